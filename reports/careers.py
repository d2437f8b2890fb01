"""What may be published about each player, and how each of their rounds went."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple
from urllib.parse import quote

from swissopt.models.halves import with_half
from swissopt.models.messages import Message, msg
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Result
from swissopt.models.sections import Section
from swissopt.models.tournament import Tournament
from swissopt.reports.columns import shown_columns
from swissopt.reports.labels import FREE, UNPLAYED, with_id
from swissopt.reports.text import Text, decimals, printable
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

SIGNS = {
    PlayerOutcome.WIN: "1",
    PlayerOutcome.DRAW: "½",
    PlayerOutcome.LOSS: "0",
    PlayerOutcome.FORFEIT_WIN: "+",
    PlayerOutcome.FORFEIT_LOSS: "−",
    PlayerOutcome.PENDING: "",
}
_POSTPONED_SIGN = "*"


class Person(NamedTuple):
    """The public part of an entry. Pages are given nothing else, so they cannot show anything else."""

    id: str
    number: int  # the line in the crosstable
    name: Text
    title: str
    rating: str
    affiliation: str  # the columns that the director has chosen, or else club and federation
    key: str  # unique in the event: a player's id, or a team's section and number
    anchor: str  # the address of the card. It goes by the id, which no result changes.


class Step(NamedTuple):
    """One player's side of one round."""

    round: int
    outcome: PlayerOutcome
    total: int | Fraction  # the score after it, in ticks
    board: int = 0
    opponent: Person | None = None
    color: str = ""  # "w" or "b", and empty where games have no sides
    sign: str = ""  # the result of a game, as a crosstable writes it
    rated: bool = False
    postponed: bool = False
    free: bool = False  # a round robin's table has no game for the player, which is no absence
    instead: Message | None = None  # what a team's player did in place of a game, such as rest as a reserve

    @property
    def unplayed(self) -> Message:
        """Say why the player has no opponent."""
        return self.instead or (FREE if self.free else UNPLAYED[self.outcome])


class Careers:
    """The rounds of one section. Steps are made on demand, since they would outweigh the tournament."""

    def __init__(self, section: Section, people: Mapping[str, Person]) -> None:
        """`people` also has the other sections, where a player who has moved had earlier opponents."""
        tournament, system, self.people = section.tournament, system_of(section.settings), people
        self._free = self._free_rounds(section)
        points = {outcome: tournament.settings.points.of(outcome) for outcome in PlayerOutcome}
        self._scale = lcm(*(value.denominator for value in points.values()))
        self.ticks = {outcome: int(value * self._scale) for outcome, value in points.items()}
        self.has_colors = Feature.COLORS in system.supports
        self._colors = ("w", "b") if self.has_colors else ("", "")
        self._adjusted: defaultdict[str, Fraction] = defaultdict(Fraction)
        for each in section.settings.adjustments:
            if each.round < len(section.rounds) and not each.standings_only:
                self._adjusted[each.player] += each.points
        self._texts: dict[int | Fraction, str] = {}
        absent = Bye("", PlayerOutcome.ABSENT)
        self._seats: dict[str, list[Game | Bye]] = {
            i: [absent] * len(tournament.rounds) for i in tournament.by_id
        }
        for column, round_ in enumerate(tournament.rounds):
            for game in round_.games:
                self._seats[game.white][column] = self._seats[game.black][column] = game
            for bye in round_.byes:
                self._seats[bye.player][column] = bye

    def _free_rounds(self, section: Section) -> set[tuple[int, str]]:
        return system_of(section.settings).free_rounds(section)

    def score_before(self, player_id: str) -> str:
        """Return the score before the latest round, with a mark if it waits for a postponed game."""
        seats = self._seats[player_id][:-1]
        earned = sum(self._earned(seat, player_id) for seat in seats)
        score = score_text(Fraction(earned, self._scale) + self._adjusted[player_id])
        return score + _POSTPONED_SIGN if any(map(_is_postponed, seats)) else score

    def score_after(self, player_id: str, rounds: int) -> Fraction:
        """Return the points from so many rounds, without bonuses and penalties."""
        return Fraction(
            sum(self._earned(seat, player_id) for seat in self._seats[player_id][:rounds]), self._scale
        )

    def steps(self, player_id: str, rounds: Sequence[int] | None = None) -> list[Step]:
        """Return every round, or else these, with a total that counts only these."""
        steps, seats = [], self._seats[player_id]
        total: int | Fraction = 0
        for number in rounds or range(1, len(seats) + 1):
            seat = seats[number - 1]
            outcome = _outcome(seat, player_id)
            total += self._earned(seat, player_id)
            if isinstance(seat, Bye):
                is_free = outcome is PlayerOutcome.ABSENT and (number, player_id) in self._free
                steps.append(Step(number, outcome, total, free=is_free))
                continue
            is_black = seat.white != player_id
            other, color = seat.white if is_black else seat.black, self._colors[is_black]
            rated = seat.rated and outcome not in UNPLAYED
            postponed = _is_postponed(seat)
            sign = _POSTPONED_SIGN if postponed else SIGNS[outcome]
            steps.append(
                Step(number, outcome, total, seat.board, self.people[other], color, sign, rated, postponed)
            )
        return steps

    def _earned(self, seat: Game | Bye, player_id: str) -> int | Fraction:
        return self.ticks[_outcome(seat, player_id)]

    def result(self, step: Step, is_counted: bool) -> str:
        """Return a round's result for a card. A bye's points wait until the score counts them."""
        if step.opponent:
            return step.sign
        return self.points(self.ticks[step.outcome]) if is_counted else ""

    def ticks_of(self, points: Fraction) -> Fraction:
        return points * self._scale

    def points(self, ticks: int | Fraction) -> str:
        if ticks not in self._texts:
            self._texts[ticks] = score_text(Fraction(ticks, self._scale))
        return self._texts[ticks]

    def cell(self, step: Step) -> Text:
        """Return a round as a crosstable writes it, such as 12w1 for a win with White against line 12."""
        if step.opponent and step.sign and not step.color:
            return f"{step.opponent.number} ({step.sign})"
        if step.opponent:
            return f"{step.opponent.number}{step.color}{step.sign}"
        earned = self.ticks[step.outcome]
        if step.free:
            return msg("free {points}", points=self.points(earned)) if earned else msg("free")
        if step.outcome is not PlayerOutcome.ABSENT:
            return msg("bye {points}", points=self.points(earned))
        return msg("absent {points}", points=self.points(earned)) if earned else msg("absent")


def people_of(tournament: Tournament, order: Sequence[str]) -> dict[str, Person]:
    """`order` has every player's id, as the crosstable lists them."""
    namesakes = Counter(fold(player.name) for player in tournament.players)
    players = (tournament.by_id[player_id] for player_id in order)
    is_chosen = tournament.settings.show_columns is not None
    chosen = shown_columns(tournament)
    return {
        player.id: _person(
            player,
            number,
            namesakes[fold(player.name)] > 1,
            [column.cells[player.id] for column in chosen] if is_chosen else [player.club, player.federation],
        )
        for number, player in enumerate(players, start=1)
    }


def score_text(score: Fraction) -> str:
    """Write a half as chess players do: 2½."""
    return with_half(score) or decimals([score])[0]


def _outcome(seat: Game | Bye, player_id: str) -> PlayerOutcome:
    return seat.kind if isinstance(seat, Bye) else seat.result.outcomes[seat.white != player_id]


def _is_postponed(seat: Game | Bye) -> bool:
    return isinstance(seat, Game) and seat.result is Result.POSTPONED


def _person(player: Player, number: int, has_namesake: bool, details: Sequence[str]) -> Person:
    return Person(
        id=player.id,
        number=number,
        name=with_id(player) if has_namesake else printable(player.name),
        title=printable(player.title),
        rating=str(player.rating or ""),
        affiliation=printable(", ".join(filter(None, details))),
        key=player.id,
        anchor="player-" + quote(player.id, safe="", errors="replace"),
    )
