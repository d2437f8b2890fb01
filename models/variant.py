"""A change to a rule set, as a rules file states it."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from swissopt.models.errors import InputError
from swissopt.models.messages import Message

PATTERNS = ("slide", "fold", "adjacent")


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    base: str = "club"
    # Each level is the criteria that it sums, with their weights. None keeps the base's levels.
    levels: tuple[tuple[tuple[str, int], ...], ...] | None = None
    drop: tuple[str, ...] = ()  # criteria, or the constraints on colors
    harden: tuple[str, ...] = ()  # criteria that become hard constraints
    pattern: str = ""  # one of PATTERNS
    color_bound: Fraction | None = None  # two players meet only if |cd + cd| is less than twice this
    # Criterion objects that a program gave, which `levels` and `harden` name by `key_of`. No file holds them.
    # They stay out of the repr, from which a comparison takes the digest that lets it resume.
    objects: tuple[Any, ...] = field(default=(), repr=False)


def key_of(criterion: Any) -> str:
    """The name by which a variant refers to one of its `objects`: like `module:NAME`, with no module."""
    return f":{criterion.name}"


class VariantError(InputError):
    """A variant makes no rule set. `key` is its key at fault, and `name` the entry under it, if any."""

    def __init__(self, message: Message | str, key: str = "", name: str = "") -> None:
        super().__init__(message)
        self.key, self.name = key, name
