"""Scenario files: what to simulate, and under which variants. Everything is checked before any work."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import Any

from swissopt.formats.problems import suggestion
from swissopt.formats.text import clean, read_text
from swissopt.models.acceleration import virtual_points
from swissopt.models.errors import InputError
from swissopt.models.messages import Warn
from swissopt.models.settings import Points, Settings
from swissopt.models.tournament import Tournament
from swissopt.models.variant import Variant
from swissopt.research.outcomes import STRONGEST, OutcomeModel
from swissopt.research.playing.design import Design
from swissopt.research.playing.design_keys import design_faults, designed
from swissopt.research.population import Population, Rates
from swissopt.research.scenario_keys import ScenarioFile
from swissopt.research.scenario_variants import Listed, variants_in
from swissopt.scoring.codes import DEFAULT_ORDER
from swissopt.systems.event.rule_sets import rules_of
from swissopt.systems.registry import FOR_SMALL_FIELDS, system_of

SHIPPED = Path(__file__).parents[1] / "scenarios"

# One list of tiebreaks for all, so that variants differ only in what they say.
_SIMULATED = {"rounds": 7, "tiebreaks": DEFAULT_ORDER}
_GENERATED = ("players", "distribution", "lowest", "highest", "mean", "deviation")


@dataclass(frozen=True)
class Cell:
    """One variant at one point of the sweep: all that a simulated tournament needs, but for its luck."""

    variant: str
    sweep: tuple[tuple[str, str], ...]
    settings: Settings
    population: Population
    outcomes: OutcomeModel
    rates: Rates
    design: Design


@dataclass(frozen=True)
class PositionSpec:
    path: Path  # a TRF file or a tournament folder
    round: int | None = None  # None is every round, or the next one of an unfinished event


@dataclass(frozen=True)
class Scenario:
    name: str
    description: str
    seed: int
    tournaments: int
    text: str
    digest: str  # of everything that affects a tournament's row, but for the seed
    variants: tuple[tuple[str, Settings], ...]  # as at the first point of the sweep
    cells: tuple[Cell, ...]  # every variant at the first point, then at the second...
    position: PositionSpec | None = None


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def load_scenario(source: str, warn: Warn) -> Scenario:
    """Read a scenario file, or else the shipped scenario of that name."""
    path = _located(source)
    text = read_text(path, warn)
    file = ScenarioFile(path, text, warn)
    listed = variants_in(file)
    file.document.raise_any()
    position = _position(file)
    _refuse_idle_keys(file, listed)
    cells = []
    for steps in product(*file.sweep.values()):
        point = dict(zip(file.sweep, steps, strict=True))
        sweep = tuple((key, shown) for key, (shown, _) in point.items())
        values = ({} if position else _SIMULATED) | file.values | {key: v for key, (_, v) in point.items()}
        for each in listed:
            cells.append(cell := _cell(each, sweep, values | each.values))
            for key, fault in () if position else _faults(cell):
                if key in each.values:
                    file.fault_at(each.place, fault)
                else:
                    file.fault(key, fault)
    file.document.raise_any()
    return Scenario(
        name=file.values.get("name") or clean(path.stem),
        description=file.values.get("description", ""),
        seed=file.values.get("seed", 0),
        tournaments=file.values.get("tournaments", 100),
        text=text,
        digest=_digest(cells, position),
        variants=tuple((cell.variant, cell.settings) for cell in cells[: len(listed)]),
        cells=tuple(cells),
        position=position,
    )


def _located(source: str) -> Path:
    if Path(source).is_file():
        return Path(source)
    name = source.replace("\\", "/").removeprefix("./").removeprefix("scenarios/").removesuffix(".toml")
    if name not in shipped_names():
        hint = suggestion(name, shipped_names())
        raise InputError(f"There is no scenario file {source!r}, and none of that name is shipped. {hint}")
    return SHIPPED / f"{name}.toml"


def _position(file: ScenarioFile) -> PositionSpec | None:
    if "position.path" not in file.values:
        if ("position",) in file.document.lines:
            file.fault("position", "[position] needs the `path` of a TRF file or a tournament folder.")
        return None
    simulated = [
        key for key in file.values if key.startswith(("field.", "outcomes.", "rates.", "rounds", "tiebreaks"))
    ]
    for key in (*simulated, *(f"sweep.{key}" for key in file.sweep)):
        file.fault(key, f"{key!r} is for simulated tournaments. Remove it, or remove [position].")
    return PositionSpec(**_table(file.values, "position"))


def _refuse_idle_keys(file: ScenarioFile, listed: list[Listed]) -> None:
    """A key that changes nothing would let its author believe in an experiment that never ran."""
    given = file.values.keys() | file.sweep.keys()

    def is_normal(key: str) -> bool:
        return "normal" in ([v for _, v in file.sweep[key]] if key in file.sweep else [file.values.get(key)])

    idle = {}
    if not is_normal("outcomes.model"):
        idle["outcomes.draws"] = 'unless `model = "normal"`'
    if not is_normal("field.distribution"):
        idle |= dict.fromkeys(("field.mean", "field.deviation"), 'unless `distribution = "normal"`')
    if "field.entries" in given:
        idle |= {f"field.{key}": "beside an entry list" for key in _GENERATED}
    else:
        idle["field.unrated"] = "without an entry list"
    for key in given & idle.keys():
        file.fault(key, f"{key!r} has no effect {idle[key]}. Remove it.")
    for each in listed:
        for key in file.sweep.keys() & each.values.keys():
            file.fault(key, f"{key!r} is swept, but the variant {each.name!r} sets it too. Keep one.")


def _table(values: Mapping[str, Any], name: str) -> dict[str, Any]:
    return {key.partition(".")[2]: value for key, value in values.items() if key.startswith(f"{name}.")}


def _cell(listed: Listed, sweep: tuple[tuple[str, str], ...], values: Mapping[str, Any]) -> Cell:
    variant = replace(listed.variant, color_bound=values.get("color_bound"))
    settings = Settings(
        rounds=values.get("rounds"),
        rules=variant.base,
        variant=None if variant == Variant(variant.name, variant.base) else variant,
        tiebreaks=values.get("tiebreaks"),
        points=Points(**_table(values, "points")),
        acceleration=values.get("acceleration", ""),
    )
    field = _table(values, "field")
    if field.get("distribution") == "normal":
        field = {"lowest": 0, "highest": STRONGEST} | field
    outcomes, rates = OutcomeModel(**_table(values, "outcomes")), Rates(**_table(values, "rates"))
    population = Population(**field)
    settings, design = designed(settings, values, population.size)
    return Cell(listed.name, sweep, settings, population, outcomes, rates, design)


def _faults(cell: Cell) -> Iterator[tuple[str, str]]:
    """What makes a cell impossible, each with the key to blame."""
    field, settings, points = cell.population, cell.settings, cell.settings.points
    most = FOR_SMALL_FIELDS.rounds_for(field.size) or 0  # as in a round robin
    yield from design_faults(settings, cell.design, field)
    if (settings.rounds or 0) > most and not system_of(settings).sets_length:
        yield (
            "rounds",
            (
                f"{field.size} players run out of opponents after round {most}, short of {settings.rounds}. "
                "Lower `rounds`, or add players."
            ),
        )
    if field.lowest > field.highest:
        yield "field.lowest", f"`lowest`, {field.lowest}, is above `highest`, {field.highest}. Change one."
    elif field.distribution == "normal" and not field.lowest <= field.mean <= field.highest:
        yield "field.mean", f"Put `mean`, now {field.mean}, between {field.lowest} and {field.highest}."
    if cell.rates.half_byes + cell.rates.absences >= 1:
        yield "rates.half_byes", "`half_byes` and `absences` leave nobody to play. Keep their sum below 1."
    if (
        cell.outcomes.model == "logistic"
        and not cell.outcomes.clamp
        and cell.outcomes.needs_clamp(field.weakest)
    ):
        yield (
            "outcomes.model",
            (
                f"At strength {field.weakest:.0f} the logistic model's draw probability is below zero. "
                "Use a stronger field, or add `clamp = true` to [outcomes] to take it as zero."
            ),
        )
    if not points.loss <= points.draw <= points.win or points.loss == points.win:
        yield "points.win", "A win must be worth more than a loss, and a draw between them. Change [points]."
    for key, check in (
        ("acceleration", lambda: virtual_points(Tournament(settings, ()))),
        ("color_bound", lambda: settings.variant and rules_of(settings)),
    ):
        try:
            check()
        except InputError as error:
            yield key, f"In the variant {cell.variant!r}: {error}"


def _digest(cells: list[Cell], position: PositionSpec | None) -> str:
    digest = sha256(repr((cells, position)).encode())
    # A user's criterion is named in the rules, but defined by its module.
    variants = [cell.settings.variant for cell in cells if cell.settings.variant]
    names = {name for v in variants for level in v.levels or () for name, _ in level}
    for name in sorted(names.union(*(variant.harden for variant in variants))):
        source = getattr(sys.modules.get(name.rpartition(":")[0]), "__file__", None)
        if source and Path(source).is_file():
            digest.update(Path(source).read_bytes())
    return digest.hexdigest()
