"""Scenario files: what to simulate, and under which variants. Everything is checked before any work."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from swissopt.formats.problems import suggestion
from swissopt.formats.settings.toml_text import canonical_key
from swissopt.formats.text import clean, read_text
from swissopt.models.acceleration import virtual_points
from swissopt.models.errors import InputError
from swissopt.models.messages import Warn
from swissopt.models.settings import Points, Settings
from swissopt.models.tournament import Tournament
from swissopt.models.variant import Variant, VariantError, key_of
from swissopt.research.measuring.metrics import METRICS
from swissopt.research.own.fingerprints import Fingerprint, fingerprint, fingerprint_of_name
from swissopt.research.playing.cell import Cell
from swissopt.research.playing.design import Chosen
from swissopt.research.playing.outcomes import STRONGEST, OutcomeModel
from swissopt.research.playing.population import Population, Rates
from swissopt.research.reading.design_keys import design_faults, designed
from swissopt.research.reading.keys import RULE_CHANGES, ScenarioFile, as_text
from swissopt.research.reading.variants import Listed, variants_in
from swissopt.scoring.codes import DEFAULT_ORDER
from swissopt.systems.event.rule_sets import rules_of
from swissopt.systems.registry import FOR_SMALL_FIELDS, system_of

SHIPPED = Path(__file__).parents[2] / "scenarios"

# One list of tiebreaks for all, so that variants differ only in what they say.
_SIMULATED = {"rounds": 7, "tiebreaks": DEFAULT_ORDER}
_GENERATED = ("players", "distribution", "lowest", "highest", "mean", "deviation")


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
    variants: tuple[tuple[str, Settings], ...]  # as at the first point of the sweep
    cells: tuple[Cell, ...]  # every variant at the first point, then at the second...
    position: PositionSpec | None = None
    question: str | None = None  # the metric that answers it


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def load_scenario(source: str | PathLike[str] | Mapping[str, object], warn: Warn) -> Scenario:
    """Read a dict with a file's keys, a scenario file, or else the shipped scenario of that name."""
    file, text = _opened(source, warn)
    listed = variants_in(file)
    file.document.raise_any()
    position = _position(file)
    _refuse_idle_keys(file, listed)
    question = _question(file)
    cells = []
    for steps in product(*file.sweep.values()):
        point = dict(zip(file.sweep, steps, strict=True))
        sweep = tuple((key, shown) for key, (shown, _) in point.items())
        values = ({} if position else _SIMULATED) | file.values | {key: v for key, (_, v) in point.items()}
        for each in listed:
            cells.append(cell := _cell(file, each, sweep, values | each.values))
            for key, fault in _faults_of_rules(cell) if position else _faults(cell):
                if key in each.values:
                    file.fault_at(each.place, fault)
                else:
                    file.fault(key, fault)
    if (question or "").startswith("followed_") and question in METRICS and not any(map(_follows, cells)):
        file.fault("metric", f"{question!r} needs a player to follow. Name one, as in `follow.seed = 1`.")
    file.document.raise_any()
    cells = _with_criteria(cells)
    return Scenario(
        name=file.values.get("name") or clean(file.path.stem),
        description=file.values.get("description", ""),
        seed=file.values.get("seed", 0),
        tournaments=file.values.get("tournaments", 100),
        text=text,
        variants=tuple((cell.variant, cell.settings) for cell in cells[: len(listed)]),
        cells=tuple(cells),
        position=position,
        question=question,
    )


def _opened(source: object, warn: Warn) -> tuple[ScenarioFile, str]:
    """Return a scenario's keys, and its text for the report."""
    if isinstance(source, Mapping):
        file = ScenarioFile(Path("comparison"), source, warn)  # its paths start at the current directory
        return file, json.dumps(file.document.values, indent=2, ensure_ascii=False, default=_shown) + "\n"
    if not isinstance(source, str | PathLike):
        raise InputError(f"A scenario is a dict, a path or a shipped name, not {type(source).__name__}.")
    path = _located(fspath(source))
    text = read_text(path, warn)
    return ScenarioFile(path, text, warn), text


def _shown(value: object) -> object:
    return float(value) if isinstance(value, Decimal) else as_text(value)


def _question(file: ScenarioFile) -> str | None:
    own = [metric.name for metric in file.metrics]
    for key in file.sweep.keys() & own:
        file.fault_at(("metrics", key), f"The sweep already has a column {key!r}. Rename the metric.")
    name: str | None = file.values.get("metric", own[0] if own else None)
    if name == "solve_seconds":
        remedy = "Ask about another metric, and find the times in timing.csv and the report."
        file.fault("metric", f"{name!r} differs from run to run, so it is not compared. {remedy}")
    elif name is not None and name not in (known := [*own, *METRICS]):
        file.fault("metric", f"There is no metric {name!r}. {suggestion(name, known)}")
    return name


def _follows(cell: Cell) -> bool:
    return cell.design.followed != Chosen()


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
        if "position" in map(canonical_key, file.document.values):
            file.fault("position", "[position] needs the `path` of a TRF file or a tournament folder.")
        return None
    simulated = [
        key
        for key in file.values
        if key.startswith(("field.", "outcomes.", "rates.", "rounds", "tiebreaks", "metric"))
    ] + ["metrics"] * bool(file.metrics)
    for key in (*simulated, *(f"sweep.{key}" for key in file.sweep)):
        file.fault(key, f"{key!r} is for simulated tournaments. Remove it, or remove [position].")
    return PositionSpec(**_table(file.values, "position"))


def _refuse_idle_keys(file: ScenarioFile, listed: list[Listed]) -> None:
    """A key that changes nothing would let its author believe in an experiment that never ran."""
    given = file.values.keys() | file.sweep.keys()

    def taken(key: str) -> list[object]:
        return [value for _, value in file.sweep[key]] if key in file.sweep else [file.values.get(key)]

    idle = {}
    if taken("outcomes.model") == ["coin"]:
        idle["outcomes.white_advantage"] = "on a model that ignores strength"
    if "normal" not in taken("field.distribution"):
        idle |= dict.fromkeys(("field.mean", "field.deviation"), 'unless `distribution = "normal"`')
    if "field.entries" in given:
        idle |= {f"field.{key}": "beside an entry list" for key in _GENERATED}
    else:
        idle["field.unrated"] = "without an entry list"
    for key in given & idle.keys():
        file.fault(key, f"{key!r} has no effect {idle[key]}. Remove it.")
    for each in listed:
        for key in file.sweep.keys() & (each.values.keys() | _changes(each.variant).keys()):
            file.fault(key, f"{key!r} is swept, but the variant {each.name!r} sets it too. Keep one.")


def _table(values: Mapping[str, Any], name: str) -> dict[str, Any]:
    return {key.partition(".")[2]: value for key, value in values.items() if key.startswith(f"{name}.")}


def _changes(variant: Variant) -> dict[str, Any]:
    """The changes that a variant itself makes to its base."""
    plain = Variant(variant.name, variant.base)
    return {
        key: getattr(variant, key) for key in RULE_CHANGES if getattr(variant, key) != getattr(plain, key)
    }


def _cell(
    file: ScenarioFile, listed: Listed, sweep: tuple[tuple[str, str], ...], values: Mapping[str, Any]
) -> Cell:
    changes = {key: values[key] for key in RULE_CHANGES if key in values} | _changes(listed.variant)
    variant = replace(listed.variant, **changes)
    # Another variant's criteria must stay out of this one's digest.
    variant = replace(variant, objects=tuple(c for c in file.criteria if key_of(c) in _own_criteria(variant)))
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
    return Cell(listed.name, sweep, settings, population, outcomes, rates, design, tuple(file.metrics))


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
    try:
        virtual_points(Tournament(settings, ()))
    except InputError as error:
        yield "acceleration", f"In the variant {cell.variant!r}: {error}"
    yield from _faults_of_rules(cell)


def _faults_of_rules(cell: Cell) -> Iterator[tuple[str, str]]:
    try:
        if cell.settings.variant:
            rules_of(cell.settings)
    except InputError as error:
        key = error.key if isinstance(error, VariantError) else "variants"
        yield key, f"In the variant {cell.variant!r}: {error}"


def _with_criteria(cells: list[Cell]) -> list[Cell]:
    variants = dict.fromkeys(cell.settings.variant for cell in cells)
    prints = {variant: _fingerprints(variant) if variant else () for variant in variants}
    return [replace(cell, criteria=prints[cell.settings.variant]) for cell in cells]


def _fingerprints(variant: Variant) -> tuple[Fingerprint, ...]:
    """A user's criterion is named in the rules, but defined by its code."""
    objects = {key_of(criterion): criterion for criterion in variant.objects}
    return tuple(
        fingerprint(objects[name]) if name in objects else fingerprint_of_name(name)
        for name in _own_criteria(variant)
    )


def _own_criteria(variant: Variant) -> list[str]:
    names = {name for level in variant.levels or () for name, _ in level}.union(variant.harden)
    return sorted(name for name in names if ":" in name)
