"""How many rounds a field needs, whether they fit the hours booked, and what to bring."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from swissopt.director.preparation.defaults import SPARE_PLAYERS, fewest_rounds, suggested_rounds
from swissopt.models.errors import InputError
from swissopt.models.sections import sections_of
from swissopt.models.time_control import TimeControl
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import DOUBLE_ROUND_ROBIN, KNOCKOUT, ROUND_ROBIN
from swissopt.systems.round_robin.berger import berger_length

CHANGEOVER = 5  # minutes between rounds
SMALLEST_SWISS = 10  # players
_BOARDS_PER_SPARE = 10
_USUAL_SECONDS = (30, 15, 10, 5, 3, 2, 0)


class Slot(NamedTuple):
    round: int
    evening: int
    start: int  # minutes after that evening's start
    end: int


@dataclass(frozen=True, slots=True)
class Plan:
    sections: tuple[int, ...]  # the players in each
    control: TimeControl
    booked: int  # minutes an evening
    rounds: int
    chosen: str = ""  # a round robin or a knockout, if the tournament is already set to be one

    @property
    def field(self) -> int:
        """The largest section, which needs the most rounds."""
        return max(self.sections)

    @property
    def system(self) -> str:
        return self.chosen or (ROUND_ROBIN if self.rounds == berger_length(self.field) else "swiss")

    @property
    def needed(self) -> int:
        """The minutes that all the rounds take in one sitting."""
        return self.rounds * (self.control.game_minutes + CHANGEOVER) - CHANGEOVER

    @property
    def rounds_that_fit(self) -> int:
        return (self.booked + CHANGEOVER) // (self.control.game_minutes + CHANGEOVER)

    @property
    def fits(self) -> bool:
        return self.rounds <= self.rounds_that_fit

    @property
    def timetable(self) -> list[Slot]:
        """The rounds over as many evenings as they take. Empty if an evening is too short for a game."""
        game, each = self.control.game_minutes, self.rounds_that_fit
        slots = []
        for index in range(self.rounds if each else 0):
            evening, place = divmod(index, each)
            start = place * (game + CHANGEOVER)
            slots.append(Slot(index + 1, evening + 1, start, start + game))
        return slots

    @property
    def evenings(self) -> int | None:
        return self.timetable[-1].evening if self.rounds_that_fit else None

    @property
    def faster_control(self) -> TimeControl | None:
        """The slowest control of the same kind that fits every round into one evening, if need be."""
        each = (self.booked - CHANGEOVER * (self.rounds - 1)) // (2 * self.rounds)
        if self.fits or each < 1:
            return None
        given = self.control.increment + self.control.delay
        # Most of the time stays on the clock, since nobody plays G/2+30.
        seconds = next(s for s in (given, *_USUAL_SECONDS) if s <= given and 2 * s < each)
        if self.control.delay:
            return TimeControl(each - seconds, delay=seconds)
        return TimeControl(each - seconds, increment=seconds)

    @property
    def boards(self) -> int:
        return sum(players // 2 for players in self.sections)

    @property
    def spares(self) -> int:
        return -(-self.boards // _BOARDS_PER_SPARE)

    @property
    def result_slips(self) -> int:
        if self.chosen == KNOCKOUT:
            return sum(players - 1 for players in self.sections)
        if self.chosen:
            return sum(players // 2 * _length(self.chosen, players) for players in self.sections)
        return self.boards * self.rounds


def _length(system: str, players: int) -> int:
    if system == KNOCKOUT:
        return fewest_rounds(players)
    return berger_length(players, double=system == DOUBLE_ROUND_ROBIN)


def make_plan(
    sections: Sequence[int], control: TimeControl, booked: int, rounds: int | None = None, chosen: str = ""
) -> Plan:
    """Plan the `chosen` round robin or knockout, or else whatever suits the field and these rounds."""
    field = max(sections, default=0)
    if field < 2:
        raise InputError("A plan needs two players at least. Give the number that you expect with --players.")
    if chosen:
        return Plan(tuple(sections), control, booked, _length(chosen, field), chosen)
    most = berger_length(field)
    if rounds is None:
        rounds = most if field < SMALLEST_SWISS else suggested_rounds(field)
    elif rounds > most:
        raise InputError(
            f"{field} players have all met after round {most}, so {rounds} rounds cannot be paired. "
            "Give fewer with --rounds, or the number of players that you expect with --players."
        )
    return Plan(tuple(sections), control, booked, rounds)


def section_sizes(tournament: Tournament) -> list[int]:
    """Count those who are in to the end. A house player only fills an odd seat."""
    last = tournament.settings.rounds
    staying = {
        player.id
        for player in tournament.players
        if not player.house and (player.last_round is None or (last and player.last_round >= last))
    }
    return [size for section in sections_of(tournament) if (size := len(section.ids & staying))]


def advice(plan: Plan) -> Iterator[str]:
    """Say why this number of rounds suits the field, or why it does not."""
    field, rounds, suggested = plan.field, plan.rounds, suggested_rounds(plan.field)
    if len(plan.sections) > 1:
        yield f"The rounds are planned for the largest section, of {field} players."
        if not plan.chosen and (smallest := min(plan.sections)) < min(field, rounds + SPARE_PLAYERS):
            yield f"The smallest section has only {smallest}, and may run out of opponents."
    if plan.chosen:
        yield "Its length follows from the field. To plan a Swiss in its place, give --rounds."
        return
    if plan.system == ROUND_ROBIN:
        if field < SMALLEST_SWISS:
            yield "Under ten players a round robin is usually better than a Swiss: everybody meets everybody."
        yield "Start it with `swissopt init --rules round-robin`, and `swissopt schedule` prints every round."
        if suggested + SPARE_PLAYERS <= field:
            yield f"A Swiss would take {suggested} rounds: plan it with --rounds {suggested}."
        return
    fewest = fewest_rounds(field)
    if rounds < fewest:
        perfect = -(-field // 2**rounds)
        yield f"Up to {perfect} players can win every game. It takes {fewest} rounds to leave one at most."
    else:
        yield f"After round {fewest}, one player at most has won every game. First place can still be tied."
    if rounds % 2 == 0:
        yield "An odd number of rounds is easier to pair, and gives fewer players a lopsided share of colors."
    elif rounds == suggested > fewest:
        yield "One round more makes the number odd, which is easier to pair and fairer in colors."
    if field < rounds + SPARE_PLAYERS:
        yield f"With fewer than {rounds + SPARE_PLAYERS} players, a Swiss this long may run out of opponents."
    if field < max(SMALLEST_SWISS, rounds + SPARE_PLAYERS):
        yield f"Consider a round robin, which takes {berger_length(field)} rounds."
