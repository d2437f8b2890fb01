"""How many rounds a field needs, whether they fit the hours booked, and what to bring."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from swissopt.director.preparation.defaults import suggested_rounds
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, msg
from swissopt.models.time_control import TimeControl
from swissopt.systems.protocol import System
from swissopt.systems.registry import FOR_FEW_TEAMS, FOR_SMALL_FIELDS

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
    sections: tuple[int, ...]  # the players in each, or its teams
    control: TimeControl
    booked: int  # minutes an evening
    rounds: int
    chosen: System | None = None  # the tournament's own, if that sets the number of rounds
    start: int | None = None  # of the first round, in minutes after midnight
    is_mixed: bool = False  # whether some sections have other rules, rounds or times than are planned
    match_boards: tuple[int, ...] = ()  # of a match in each section, if teams play

    @property
    def players(self) -> int:
        """Of teams, those who play in a round."""
        return sum(size * boards for size, boards in self._sizes)

    @property
    def _sizes(self) -> list[tuple[int, int]]:
        """Each section's entrants, and the boards that two of them need."""
        return list(zip(self.sections, self.match_boards or [1] * len(self.sections), strict=True))

    @property
    def field(self) -> int:
        """The largest section, which needs the most rounds."""
        return max(self.sections)

    @property
    def system(self) -> System | None:
        """What is planned. None stands for a Swiss, under any rules."""
        all_play_all = FOR_FEW_TEAMS if self.match_boards else FOR_SMALL_FIELDS
        return self.chosen or (all_play_all if self.rounds == rounds_to_meet_all(self.field) else None)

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
        return sum(size // 2 * boards for size, boards in self._sizes)

    @property
    def spares(self) -> int:
        return -(-self.boards // _BOARDS_PER_SPARE)

    @property
    def result_slips(self) -> int:
        if self.chosen:
            return sum((self.chosen.games_for(size) or 0) * boards for size, boards in self._sizes)
        return self.boards * self.rounds

    def time(self, minutes: int) -> str:
        """Write a moment of an evening as a time of day, or if the start is not known as the time since."""
        hours, rest = divmod(minutes + (self.start or 0), 60)
        return f"{hours if self.start is None else hours % 24:02}:{rest:02}"


def rounds_to_meet_all(players: int) -> int:
    """The rounds after which everybody has met everybody. In an odd field each also sits one out."""
    return players if players % 2 else players - 1


def make_plan(
    sections: Sequence[int],
    control: TimeControl,
    booked: int,
    rounds: int | None = None,
    chosen: System | None = None,
    start: int | None = None,
    match_boards: Sequence[int] = (),
) -> Plan:
    """Plan the `chosen` system at its own length, or else whatever suits the field and these rounds."""
    field = max(sections, default=0)
    if match_boards:
        _require_teams(field, None if chosen else rounds)
    if field < 2:
        raise InputError(
            msg(
                "A plan needs two players at least. Give the number that you expect with {players}.",
                players=Argument("players"),
            )
        )
    length = (chosen.rounds_for(field) if chosen else None) or _length(field, rounds)
    return Plan(tuple(sections), control, booked, length, chosen, start, match_boards=tuple(match_boards))


def _require_teams(teams: int, rounds: int | None) -> None:
    if teams < 2:
        raise InputError(
            msg(
                "A plan needs two teams at least. "
                "Give the players that you expect, without reserves, with {players}.",
                players=Argument("players"),
            )
        )
    if rounds and rounds > (most := rounds_to_meet_all(teams)):
        raise InputError(
            msg(
                "{teams} teams have all met after round {most}, so {wanted} rounds cannot be paired. "
                "Give fewer with {rounds}, or the number of players that you expect with {players}.",
                teams=teams,
                most=most,
                wanted=rounds,
                rounds=Argument("rounds"),
                players=Argument("players"),
            )
        )


def _length(field: int, wanted: int | None) -> int:
    most = rounds_to_meet_all(field)
    if wanted is None:
        return most if field < SMALLEST_SWISS else suggested_rounds(field)
    if wanted > most:
        raise InputError(
            msg(
                "{field} players have all met after round {most}, so {wanted} rounds cannot be paired. "
                "Give fewer with {rounds}, or the number of players that you expect with {players}.",
                field=field,
                most=most,
                wanted=wanted,
                rounds=Argument("rounds"),
                players=Argument("players"),
            )
        )
    return wanted
