"""What all parts of the report share: the round shown, its standings and its sections."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from swissopt.director.progress import is_over
from swissopt.models.messages import Message, msg
from swissopt.models.progress import paired_round, unfinished_rounds
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.reports.careers import Careers, Person, Step
from swissopt.reports.labels import NO_SECTION, UNPLAYED, round_title, sides
from swissopt.reports.text import Text, printable
from swissopt.scoring.standings import Standings
from swissopt.systems.event.findings import free_rounds
from swissopt.systems.event.length import with_known_length
from swissopt.systems.event.ranking import standings_of
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

T = TypeVar("T")
FREE = msg("Free")


class Group(NamedTuple):
    heading: Text  # empty where the tournament has no sections
    people: dict[str, Person]  # by id, best first


@dataclass(frozen=True)
class Wall:
    tournament: Tournament  # up to the round shown
    scored: Tournament  # less that round, if none of its games has ended
    standings: Standings  # of `scored`
    careers: Careers
    sections: list[Group]
    free: set[tuple[int, str]]  # the rounds and ids for which a round robin's table has no game

    def is_free(self, person: Person, step: Step) -> bool:
        return step.outcome is PlayerOutcome.ABSENT and (step.round, person.id) in self.free

    def unplayed(self, person: Person, step: Step) -> Message:
        """Say why a player has no opponent in a round."""
        return FREE if self.is_free(person, step) else UNPLAYED[step.outcome]

    @property
    def round(self) -> int:
        return len(self.tournament.rounds)

    @property
    def has_bracket(self) -> bool:
        return Feature.BRACKET in system_of(self.tournament.settings).supports

    @property
    def round_title(self) -> Message:
        return round_title(self.tournament)

    @property
    def sides(self) -> tuple[Message, Message]:
        return sides(self.tournament)

    @property
    def stage(self) -> Message:
        """How far the scores go, in words for a heading."""
        number = len(self.scored.rounds)
        if not number:
            return msg("Before round 1")
        if unfinished_rounds(self.scored):
            return msg("Provisional, in round {round}", round=number)
        if is_over(self.tournament):
            return msg("Final, after round {round}", round=number)
        return msg("After round {round}", round=number)


def wall_of(tournament: Tournament, number: int | None = None) -> Wall:
    """Return the tournament as far as that round, or else the latest."""
    tournament = with_known_length(tournament)
    if number is not None:
        tournament = replace(tournament, rounds=tournament.rounds[: paired_round(tournament, number).number])
    scored = tournament
    # While everybody is still playing, a bye's point must not lift its holder in the standings.
    if tournament.rounds and (last := tournament.rounds[-1]).games and last.open_games == last.games:
        scored = replace(tournament, rounds=tournament.rounds[:-1])
    standings = standings_of(tournament, round=len(scored.rounds))
    careers = Careers(tournament, standings.table["id"].tolist(), len(scored.rounds))
    sections = sections_of(tournament)
    groups = [
        Group(
            "" if len(sections) == 1 else printable(section.name) or NO_SECTION,
            {p.id: p for p in sorted((careers.people[i] for i in section.ids), key=lambda p: p.number)},
        )
        for section in sections
    ]
    return Wall(tournament, scored, standings, careers, groups, free_rounds(tournament))


def even_blocks(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Cut columns that would not fit across a page into the fewest blocks of like size."""
    count = max(1, -(-len(items) // most))
    size = max(1, -(-len(items) // count))
    return [items[start : start + size] for start in range(0, max(1, len(items)), size)]
