"""Estimates of FIDE rating changes, first ratings and performances (B.02), in exact arithmetic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from swissopt.models.dates import start_date
from swissopt.models.errors import InputError
from swissopt.models.players import Player
from swissopt.models.rating_lists import Speed, speed_of
from swissopt.models.rounds import Game, PlayerOutcome, Result
from swissopt.models.sections import Section
from swissopt.models.settings import Settings
from swissopt.models.time_control import parse_time_control
from swissopt.scoring.ratings.k_factor import KFactor, k_factor
from swissopt.scoring.ratings.tables import difference_for, expected_percent

LOWEST_RATING = 1400
HIGHEST_FIRST_RATING = 2200
GAMES_FOR_FIRST_RATING = 5
WIDEST_DIFFERENCE = 400
_TOO_FEW_MINUTES = 3  # even for blitz

# Ratings take 1, ½ and 0, whatever the event's own points are.
_PERCENT = {PlayerOutcome.WIN: 100, PlayerOutcome.DRAW: 50, PlayerOutcome.LOSS: 0}


class LeftOut(StrEnum):
    """Why a round does not count."""

    NO_GAME = "no-game"
    FORFEIT = "forfeit"
    IN_PLAY = "in-play"
    POSTPONED = "postponed"
    UNRATED_GAME = "unrated-game"
    UNRATED_OPPONENT = "unrated-opponent"
    TOO_FAST = "too-fast"
    WIDE_GAP = "wide-gap"


class Withheld(StrEnum):
    """Why the event leaves a player without a rating."""

    TOO_FEW_GAMES = "too-few-games"
    NO_POINTS = "no-points"
    TOO_LOW = "too-low"


class Pace(NamedTuple):
    """What a section's time control means for ratings. One that is not known is taken as standard."""

    speed: Speed | None  # None if it is too fast for every list
    minutes: int | None  # each, for 60 moves; None if it is not known


class Line(NamedTuple):
    """One round of a player's working."""

    round: int
    outcome: PlayerOutcome
    opponent: Player | None = None
    left_out: LeftOut | None = None
    difference: int | None = None  # as it is looked up, in a game that counts for a rated player
    is_capped: bool = False

    @property
    def score(self) -> Fraction | None:
        return None if self.left_out else Fraction(_PERCENT[self.outcome], 100)

    @property
    def expected(self) -> Fraction | None:
        return None if self.difference is None else Fraction(expected_percent(self.difference), 100)


class Performance(NamedTuple):
    """An average of ratings, and the difference that FIDE's table gives for the score against them."""

    average: Fraction
    percent: int

    @property
    def difference(self) -> int:
        return difference_for(self.percent)

    @property
    def rating(self) -> int:
        return rounded(self.average) + self.difference


@dataclass(frozen=True)
class Estimate:
    player: Player
    section: str
    pace: Pace
    lines: tuple[Line, ...]
    games: int  # those that count, as for all that follows
    score: Fraction
    opposition: int  # the sum of the opponents' ratings
    expected: Fraction | None  # None for an unrated player, as is `k`
    k: KFactor | None

    @cached_property
    def exact_change(self) -> Fraction | None:
        return (
            None if self.k is None or self.expected is None else self.k.value * (self.score - self.expected)
        )

    @property
    def change(self) -> int | None:
        return None if self.exact_change is None else rounded(self.exact_change)

    @cached_property
    def performance(self) -> Performance | None:
        return _performance(self.opposition, self.score, self.games) if self.games else None

    @cached_property
    def first(self) -> Performance | None:
        """An unrated player's performance with two draws against 1800 added (8.2), before any limit."""
        if self.player.rating or not self.games:
            return None
        return _performance(self.opposition + 2 * 1800, self.score + 1, self.games + 2)

    @property
    def withheld(self) -> Withheld | None:
        if rating := self.player.rating:
            return Withheld.TOO_LOW if rating + (self.change or 0) < LOWEST_RATING <= rating else None
        if self.games and not self.score:
            return Withheld.NO_POINTS
        if self.first is None or self.games < GAMES_FOR_FIRST_RATING:
            return Withheld.TOO_FEW_GAMES
        return Withheld.TOO_LOW if self.first.rating < LOWEST_RATING else None

    @property
    def new_rating(self) -> int | None:
        if self.withheld:
            return None
        if self.first:
            return min(self.first.rating, HIGHEST_FIRST_RATING)
        return (self.player.rating or 0) + (self.change or 0)


def estimates_of(section: Section) -> dict[str, Estimate]:
    """Return an estimate for each of the section's players, by id in the order of pairing numbers."""
    pace, year = pace_of(section.settings), (start_date(section.settings) or date.today()).year
    lines = _lines(section, pace)
    return {p.id: _estimate(p, section.name, pace, year, lines[p.id]) for p in section.entrants}


def pace_of(settings: Settings) -> Pace:
    try:
        minutes = parse_time_control(settings.time_control).player_minutes
    except InputError:
        return Pace(Speed.STANDARD, None)
    return Pace(speed_of(settings.time_control) if minutes > _TOO_FEW_MINUTES else None, minutes)


def rounded(value: Fraction) -> int:
    """Round halves away from zero (8.3.4), where Python would round them to the even number."""
    size = (2 * abs(value.numerator) + value.denominator) // (2 * value.denominator)
    return size if value.numerator >= 0 else -size


def _performance(opposition: int, score: Fraction, games: int) -> Performance:
    return Performance(Fraction(opposition, games), rounded(100 * score / games))


def _estimate(player: Player, section: str, pace: Pace, year: int, lines: Sequence[Line]) -> Estimate:
    counted = [line for line in lines if not line.left_out]
    expected = sum(expected_percent(line.difference) for line in counted if line.difference is not None)
    return Estimate(
        player,
        section,
        pace,
        tuple(lines),
        games=len(counted),
        score=Fraction(sum(_PERCENT[line.outcome] for line in counted), 100),
        opposition=sum(line.opponent.rating or 0 for line in counted if line.opponent),
        expected=Fraction(expected, 100) if player.rating else None,
        k=k_factor(player, year, len(counted)) if player.rating else None,
    )


def _lines(section: Section, pace: Pace) -> dict[str, list[Line]]:
    lines: dict[str, list[Line]] = {player: [] for player in section.ids}
    for round_ in section.rounds:
        found = {bye.player: Line(round_.number, bye.kind, None, LeftOut.NO_GAME) for bye in round_.byes}
        for game in round_.games:
            found.update(_sides(section, round_.number, game, pace))
        absent = Line(round_.number, PlayerOutcome.ABSENT, None, LeftOut.NO_GAME)
        for player, own in lines.items():
            own.append(found.get(player, absent))
    return lines


def _sides(section: Section, number: int, game: Game, pace: Pace) -> Iterator[tuple[str, Line]]:
    players = section.tournament.by_id[game.white], section.tournament.by_id[game.black]
    for own, other, outcome in zip(players, players[::-1], game.result.outcomes, strict=True):
        reason = _unplayed(game, outcome) or _unratable(own.rating, other.rating, pace)
        if reason or not own.rating or not other.rating:
            yield own.id, Line(number, outcome, other, reason)
            continue
        gap = used = own.rating - other.rating
        # Article 8.3.1 lifts the cap by the player's own rating, so the two sides of a game may differ.
        if own.rating < 2650 or pace.speed is not Speed.STANDARD:
            used = max(-WIDEST_DIFFERENCE, min(gap, WIDEST_DIFFERENCE))
        yield own.id, Line(number, outcome, other, None, used, used != gap)


def _unplayed(game: Game, outcome: PlayerOutcome) -> LeftOut | None:
    if outcome is PlayerOutcome.PENDING:
        return LeftOut.POSTPONED if game.result is Result.POSTPONED else LeftOut.IN_PLAY
    if not outcome.played:
        return LeftOut.FORFEIT
    return None if game.rated else LeftOut.UNRATED_GAME


def _unratable(own: int | None, other: int | None, pace: Pace) -> LeftOut | None:
    if not other:
        return LeftOut.UNRATED_OPPONENT
    higher = max(own or 0, other)
    if pace.speed is None:
        return LeftOut.TOO_FAST
    if pace.speed is not Speed.STANDARD:
        return LeftOut.WIDE_GAP if own and abs(own - other) >= 600 and higher > 2600 else None
    needed = 120 if higher >= 2400 else 90 if higher >= 1800 else 60
    return LeftOut.TOO_FAST if pace.minutes is not None and pace.minutes < needed else None
