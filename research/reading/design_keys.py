"""The keys of a scenario that make a `Design`, or give a variant the settings that its system takes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from swissopt.formats.problems import suggestion
from swissopt.formats.settings import values as read
from swissopt.formats.settings.toml_text import canonical_key
from swissopt.models.entries import column_values
from swissopt.models.keys import Kind, Whole, keys_of
from swissopt.models.limits import MAX_PLAYERS, MAX_ROUNDS
from swissopt.models.rounds import Color
from swissopt.models.settings import Settings, UsChess
from swissopt.research.playing.design import Apart, Boost, Chosen, Design, Forced
from swissopt.research.playing.population import Dice, Population
from swissopt.systems.features import Feature
from swissopt.systems.protocol import System
from swissopt.systems.registry import system_of
from swissopt.systems.swiss import system as swiss

LISTS = ("force", "keep_apart", "virtual_points")  # each is a list of tables

_NEEDS = {
    "acceleration": Feature.ACCELERATION,
    "virtual_points": Feature.ACCELERATION,
    **dict.fromkeys(("color_bound", "levels", "drop", "harden", "pattern"), Feature.CRITERIA),
    "keep_apart": Feature.KEEP_APART,
    "look_ahead": Feature.LOOK_AHEAD,
    "first_color": Feature.COLOR_LOT,
    "follow.color": Feature.COLOR_LOT,
    "knockout_draws": Feature.BRACKET,
}


def takes(system: System, key: str) -> bool:
    """Whether a key of a scenario has any effect under this system."""
    if key.startswith("us_chess."):
        return isinstance(system, swiss.UsChess)
    if key == "rounds":
        return not system.sets_length
    return key not in _NEEDS or _NEEDS[key] in system.supports


def designed(settings: Settings, values: Mapping[str, Any], players: int) -> tuple[Settings, Design]:
    """Return a variant's settings and design, with those of the values that its system takes."""
    system = system_of(settings)
    taken = {key: value for key, value in values.items() if takes(system, key)}
    options = {key: taken[f"us_chess.{key}"] for key in keys_of(UsChess) if f"us_chess.{key}" in taken}
    settings = replace(
        settings,
        rounds=system.rounds_for(players) or settings.rounds,
        variant=settings.variant if Feature.CRITERIA in system.supports else None,
        acceleration=taken.get("acceleration", ""),
        look_ahead=taken.get("look_ahead", False),
        us_chess=UsChess(**options),
    )
    plain = ("seeding", "first_color", "knockout_draws", *LISTS)
    return settings, Design(
        followed=Chosen(taken.get("follow.seed"), taken.get("follow.true_rank")),
        followed_color=taken.get("follow.color"),
        **{key: taken[key] for key in plain if key in taken},
    )


def design_faults(settings: Settings, design: Design, field: Population) -> Iterator[tuple[str, str]]:
    """What makes a design impossible or idle, each with the key to blame."""
    rounds = settings.rounds or 0
    if rounds > MAX_ROUNDS:
        text = f"A {settings.rules} of {field.size} players takes {rounds} rounds."
        yield "field.players", f"{text} The limit is {MAX_ROUNDS}, so use fewer players."
    for key, place in _places(design):
        if place > field.size:
            yield key, f"`{key}` names player {place}, but the field has {field.size}. Lower it."
    starts = [("force", forced.round) for forced in design.force]
    starts += [("keep_apart", apart.first_round) for apart in design.keep_apart]
    starts += [("virtual_points", boost.first_round) for boost in design.virtual_points]
    for key, number in starts:
        if number > rounds:
            yield (
                key,
                f"`{key}` names round {number}, but {settings.rules} ends with round {rounds}. Lower it.",
            )
    if design.virtual_points and settings.acceleration:
        yield "virtual_points", "`virtual_points` would replace `acceleration`. Keep one."
    yield from _following_faults(design)
    yield from _column_faults(design, field)


def _places(design: Design) -> Iterator[tuple[str, int]]:
    yield "follow.seed", design.followed.seed or 0
    yield "follow.true_rank", design.followed.true_rank or 0
    yield from (("force", each.player.seed or each.player.true_rank or 0) for each in design.force)
    yield from (("keep_apart", max(each.seeds, default=0)) for each in design.keep_apart)
    yield from (("virtual_points", max(each.seeds)) for each in design.virtual_points)


def _following_faults(design: Design) -> Iterator[tuple[str, str]]:
    if design.followed.seed and design.followed.true_rank:
        yield "follow.seed", "[follow] takes `seed` or `true_rank`. Keep one."
    if design.followed_color and design.first_color:
        yield "follow.color", "`follow.color` sets the first color. Remove it, or `first_color`."
    if design.followed == Chosen():
        remedy = "Give [follow] a `seed` or a `true_rank`."
        if design.followed_color:
            yield "follow.color", f"`follow.color` is for the followed player, and there is none. {remedy}"
        if any(forced.player == Chosen() for forced in design.force):
            yield "force", f"`force` names no player, and none is followed. {remedy}"


def _column_faults(design: Design, field: Population) -> Iterator[tuple[str, str]]:
    if field.clubs and field.entries:
        yield "field.clubs", "'field.clubs' has no effect beside an entry list. Remove it."
    for column in (apart.column for apart in design.keep_apart if apart.column):
        if not any(column_values(player, column) for player in field.draw(Dice(0, 0))[0]):
            remedy = 'Name a column of the entry list, or give [field] `clubs = 4` and use "club".'
            yield "keep_apart", f"No player has a value in the column {column!r}. {remedy}"


def one_of(*choices: str) -> read.Read:
    def choice(value: object) -> str:
        if (word := read.text(value).lower()) not in choices:
            raise ValueError(f"There is no {word!r}. {suggestion(word, choices)}")
        return word

    return choice


def _tables(
    make: Callable[..., object], readers: Mapping[str, read.Read], required: tuple[str, ...], example: str
) -> read.Read:
    """Return the reader of a list of tables. One table may stand without its list."""

    def table(given: object) -> object:
        if not isinstance(given, dict):
            raise ValueError(f"Write a list of tables, such as [{example}].")
        values = {}
        for spelling, value in given.items():
            if (key := canonical_key(spelling)) not in readers:
                raise ValueError(f"It has no key {key!r}. {suggestion(key, readers)}")
            try:
                values[key] = readers[key](value)
            except ValueError as error:
                raise ValueError(f"`{key}`: {error}") from None
        if missing := [key for key in required if key not in values]:
            raise ValueError(f"Each table needs `{missing[0]}`, as in {example}.")
        if values.get("last_round", MAX_ROUNDS) < values.get("first_round", 1):
            raise ValueError("`last_round` is before `first_round`. Swap them.")
        return make(**values)

    return lambda value: tuple(map(table, value if isinstance(value, list) else [value]))


def _forced(round: int, result: str | None = None, color: Color | None = None, **player: int) -> Forced:
    if not (result or color):
        raise ValueError('Each table needs a `result` or a `color`, as in {round = 1, result = "loss"}.')
    if len(player) > 1:
        raise ValueError("A table takes `seed` or `true_rank`. Keep one.")
    return Forced(round, Chosen(**player), result, color)


def _apart(**values: Any) -> Apart:
    apart = Apart(**values)
    if len(apart.seeds) < 2 and not apart.column:
        raise ValueError("Each table needs two or more `seeds`, or a `column`.")
    return apart


def _seeds(value: object) -> tuple[int, ...]:
    if not isinstance(value, list) or not value:
        raise ValueError("Write a list of seeds, such as [1, 2].")
    return tuple(sorted(set(map(_PLACE, value))))


_PLACE = partial(read.whole, Whole(1, MAX_PLAYERS))
_ROUND = partial(read.whole, Whole(1, MAX_ROUNDS))
_LIMIT = partial(read.whole, Whole(0, 9999))
_GROUP: dict[str, read.Read] = {"seeds": _seeds, "first_round": _ROUND, "last_round": _ROUND}

# Each may be set for all, be swept, or be set by a variant.
READERS: dict[str, read.Read] = {
    "seeding": one_of("rating", "random"),
    "first_color": read.READERS[Color],
    "knockout_draws": one_of("replay", "lot", "black"),
    "look_ahead": read.READERS[bool],
    "follow.seed": _PLACE,
    "follow.true_rank": _PLACE,
    "follow.color": read.READERS[Color],
    "us_chess.alternation_limit": _LIMIT,
    "us_chess.equalization_limit": _LIMIT,
    "us_chess.variations": read.READERS[Kind.VARIATIONS],
    "force": _tables(
        _forced,
        {
            "round": _ROUND,
            "result": one_of("win", "draw", "loss"),
            "color": read.READERS[Color],
            "seed": _PLACE,
            "true_rank": _PLACE,
        },
        ("round",),
        '{round = 1, result = "loss"}',
    ),
    "keep_apart": _tables(
        _apart, _GROUP | {"column": read.text, "strict": read.READERS[bool]}, (), '{column = "club"}'
    ),
    "virtual_points": _tables(
        Boost,
        _GROUP | {"points": read.points},
        ("seeds", "points", "last_round"),
        "{seeds = [1, 2], points = 1, last_round = 2}",
    ),
}
