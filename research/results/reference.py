"""What the differences refer to: a variant, and a point of the sweep."""

from collections.abc import Sequence
from typing import NamedTuple

from swissopt.formats.problems import suggestion
from swissopt.models.errors import InputError
from swissopt.research.results.layout import Label


class Reference(NamedTuple):
    variant: str
    sweep: dict[str, str]  # a swept key that is left out keeps each cell's own value

    def at_same_point(self, cell: Label) -> tuple[str, dict[str, str]]:
        return self.variant, cell.sweep

    def of_same_variant(self, cell: Label) -> tuple[str, dict[str, str]]:
        return cell.variant, cell.sweep | self.sweep


def reference_in(cells: Sequence[Label], against: Sequence[str]) -> Reference:
    """Read a variant's name and any `KEY=VALUE` of the sweep. The defaults are the scenario's first."""
    choices: dict[str, tuple[str | None, str]] = {
        f"{key}={text}": (key, text) for cell in cells for key, text in cell.sweep.items()
    }
    choices |= {cell.variant: (None, cell.variant) for cell in cells}
    chosen: dict[str | None, str] = {}
    for name in against:
        key, value = choices[_choice(name, list(choices))]
        if chosen.setdefault(key, value) != value:
            raise InputError(
                f"Differences refer to one {key or 'variant'}, not {chosen[key]!r} and {value!r}. Keep one."
            )
    sweep = {key: value for key, value in chosen.items() if key is not None}
    return Reference(chosen.get(None, cells[0].variant), sweep or cells[0].sweep)


def _choice(name: str, choices: Sequence[str]) -> str:
    for spelling in (name, "=".join(part.strip() for part in name.split("=", 1))):
        if spelling in choices:
            return spelling
    raise InputError(
        f"The scenario has no variant or sweep value {name!r} to compare against. {suggestion(name, choices)}"
    )
