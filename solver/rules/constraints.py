"""Hard constraints: the games, and the byes, that no round may have."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Color
from swissopt.solver.bitsets import first, members
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph
from swissopt.solver.rules.criteria import as_message

_Item = TypeVar("_Item")
Bars = Iterator[tuple[int, int]]  # a player, and a set whom that player may not meet; listed from both sides


@dataclass(frozen=True)
class Constraint:
    name: str
    article: str
    sentence: Message | str
    bars: Callable[[Field], Bars]
    # The same bans as an explanation tells them, if that is not pair by pair: see Fact.
    facts: Callable[[Field], Iterable[tuple[int, Color | None]]] | None = None

    @property
    def meaning(self) -> Message:
        return as_message(self.sentence)


class Fact(NamedTuple):
    """One thing that is true of a position: no two of `players` meet, counting all facts of one pool."""

    constraint: Constraint
    players: int
    pool: Color | None = None


def facts_about(field: Field, constraints: Iterable[Constraint], players: int) -> list[Fact]:
    """Return the facts that can bar a game of one of these players."""
    facts: list[Fact] = []
    for constraint in constraints:
        if constraint.facts:
            facts += [
                Fact(constraint, *f) for f in _listed(field, constraint.facts) if f[0] & players or f[1]
            ]
        else:
            bars = ((a, barred) for a, barred in _listed(field, constraint.bars) if players >> a & 1)
            games = {1 << a | 1 << b: None for a, barred in bars for b in members(barred) if a != b}
            facts += [Fact(constraint, game) for game in games]
    return facts


def _listed(field: Field, items: Callable[[Field], Iterable[_Item]]) -> Iterable[_Item]:
    if field.memory is None:
        return items(field)
    return field.memory.recall(items, 8 * len(field.players), lambda: list(items(field)))


def legal_games(field: Field, constraints: Iterable[Constraint]) -> Graph:
    anyone = field.everyone | field.bye
    graph = {player: anyone ^ 1 << player for player in members(anyone)}
    for constraint in constraints:
        for player, barred in constraint.bars(field):
            graph[player] ^= graph[player] & barred  # On long sets, this is quicker than a complement.
    return graph


def _rematches(field: Field) -> Bars:
    for number, player in enumerate(field.players):
        yield number, field.set_of(player.opponents)


def _among(players: int) -> Bars:
    return ((player, players) for player in members(players))


def _absolute_color(sentence: Message, spares_topscorers: bool) -> Constraint:
    def must_have(field: Field, color: Color) -> int:
        spared = field.having("topscorer") if spares_topscorers else 0
        return field.having("absolute_color", color) & ~spared

    def bars(field: Field) -> Bars:
        for color in Color:
            yield from _among(must_have(field, color))

    def facts(field: Field) -> Iterator[tuple[int, Color]]:
        return ((1 << player, color) for color in Color for player in members(must_have(field, color)))

    return Constraint("absolute-color", "C3", sentence, bars, facts)


def _kept_apart(field: Field) -> Bars:
    for group in field.position.keep_apart:
        yield from _among(field.set_of(group))


def no_bye_after(*features: str) -> Callable[[Field], Bars]:
    """Bar the bye to every player who has any of these features."""

    def bars(field: Field) -> Bars:
        for feature in features if field.bye else ():
            barred = field.having(feature)
            yield first(field.bye), barred
            yield from ((player, field.bye) for player in members(barred))

    return bars


NO_REMATCH = Constraint(
    "no-rematch", "C1", msg("Two players who have played a game do not meet again."), _rematches
)
ONE_BYE = Constraint(
    "one-bye",
    "C2",
    msg("The bye does not go to a player who has had it, has won by forfeit or has had a full-point bye."),
    no_bye_after("had_bye", "had_free_win"),
)
ABSOLUTE_COLOR = _absolute_color(
    msg(
        "Two players who must have the same color do not meet, unless one is a topscorer in the final round."
    ),
    spares_topscorers=True,
)
ABSOLUTE_COLOR_FOR_ALL = _absolute_color(
    msg("Two players who must have the same color do not meet, even in the final round."),
    spares_topscorers=False,
)
KEEP_APART = Constraint(
    "keep-apart",
    "",
    msg("Players whom the director strictly separates do not meet."),
    _kept_apart,
    lambda field: ((field.set_of(group), None) for group in field.position.keep_apart),
)
