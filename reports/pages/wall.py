"""What all parts of the report share: each section at the round shown, with its standings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, TypeVar

from swissopt.director.progress import has_finished
from swissopt.models.messages import Message, msg
from swissopt.models.progress import paired_round
from swissopt.models.rated import is_fide_rated
from swissopt.models.rounds import Round
from swissopt.models.rulings import Adjustment
from swissopt.models.sections import Section, sections_of, with_round
from swissopt.models.tournament import Tournament
from swissopt.reports.careers import Careers, Person, people_of
from swissopt.reports.columns import ShownColumn, shown_columns
from swissopt.reports.labels import NO_SECTION, round_title, sides
from swissopt.reports.pages.paper import is_small
from swissopt.reports.team_careers import MemberCareers, TeamCareers, team_person
from swissopt.reports.text import Text, printable
from swissopt.scoring.ratings.changes import Estimate, estimates_of
from swissopt.scoring.sections import find_section
from swissopt.scoring.standings import Stage, Standings
from swissopt.systems.event.length import last_round, with_known_length
from swissopt.systems.event.ranking import standings_of
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of, title_of

T = TypeVar("T")


@dataclass(frozen=True)
class SectionWall:
    section: Section  # up to the round shown
    number: int  # its place among the event's sections, from 1
    heading: Text  # empty where the tournament has no sections
    people: dict[str, Person]  # by id, best first, or team by team
    standings: Standings  # less the round shown, if none of its games has ended. With teams, it ranks those.
    careers: Careers
    teams: "TeamWall | None" = None

    is_of_teams: ClassVar[bool] = False

    @property
    def entrants(self) -> "SectionWall":
        """The wall of those who are paired and ranked: the teams if there are any, or else the players."""
        return self.teams or self

    @property
    def games(self) -> Section:
        """The section with its players and their games."""
        return self.section

    @property
    def adjustments(self) -> Mapping[str, tuple[Adjustment, ...]]:
        """The bonus and penalty points of its people, by id. A team's are not its players'."""
        return {} if self.teams else self.standings.adjustments

    @cached_property
    def team_of(self) -> dict[str, Person]:
        """Each player's team, by the player's id."""
        if self.teams is None:
            return {}
        teams = self.teams.careers.teams.values()
        return {player.id: self.teams.people[team.id] for team in teams for player in team.roster}

    @property
    def round(self) -> int:
        return len(self.section.rounds)

    @cached_property
    def has_bracket(self) -> bool:
        return Feature.BRACKET in system_of(self.section.settings).supports

    @property
    def is_small(self) -> bool:
        """Whether it may share a sheet of paper with others."""
        return bool(self.heading) and is_small(self.games)

    @property
    def system(self) -> Message:
        return title_of(self.section.settings)

    @cached_property
    def round_title(self) -> Message:
        # Round robins of several sizes may share one setting, which is the length of the longest.
        settings = replace(self.section.settings, rounds=last_round(self.games))
        return round_title(replace(self.section.tournament, settings=settings))

    @cached_property
    def sides(self) -> tuple[Message, Message]:
        return sides(self.section.tournament)

    @cached_property
    def scores(self) -> dict[str, Fraction]:
        """By id, as the standings count them."""
        if self.teams:
            return {player: self.careers.score_after(player, self.standings.round) for player in self.people}
        return dict(zip(self.people, self.standings.table["score"].tolist(), strict=True))

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """By id, once a section that is announced as FIDE-rated has results."""
        if self.is_of_teams or not (is_fide_rated(self.section.settings) and self.standings.round):
            return {}
        (part,) = self.standings.sections
        return estimates_of(part.teams.players if part.teams else part.section)

    @cached_property
    def stage(self) -> Message:
        """How far the scores go, in words for a heading."""
        (part,) = self.standings.sections
        if part.stage is Stage.NOT_STARTED:
            return msg("Before round 1")
        if part.stage is Stage.FINAL:
            return msg("Final, after round {round}", round=part.round)
        if part.stage is Stage.INTERIM:
            return msg("After round {round}", round=part.round)
        if part.section.rounds[-1].open_games:
            return msg("Provisional, in round {round}", round=part.round)
        return msg("Provisional, after round {round}", round=part.round)


@dataclass(frozen=True, kw_only=True)
class TeamWall(SectionWall):
    """A team section once more, with its teams as the people and its matches as the games."""

    careers: TeamCareers
    players: Section

    is_of_teams: ClassVar[bool] = True

    @property
    def games(self) -> Section:
        return self.players


@dataclass(frozen=True)
class Wall:
    tournament: Tournament  # up to the round shown
    scored: Tournament  # less each section's round in which no game has ended
    people: Mapping[str, Person]  # of every section, shown or not
    sections: list[SectionWall]
    columns: list[ShownColumn]
    is_partial: bool  # some sections are left out

    @property
    def round_title(self) -> Message | None:
        """Name the round, if every section is in the same one."""
        first = self.sections[0]
        if not first.round or any(each.round != first.round for each in self.sections):
            return None
        is_shared = all(each.round_title == first.round_title for each in self.sections)
        return first.round_title if is_shared else msg("Round {round}", round=first.round)

    @property
    def stage(self) -> Message:
        """How far the scores go, for a sheet that covers all the sections."""
        if all(each.stage == self.sections[0].stage for each in self.sections):
            return self.sections[0].stage
        if all(has_finished(each.section) for each in self.sections):
            return msg("Final results")
        return msg("Provisional")


def wall_of(tournament: Tournament, number: int | None = None, name: str | None = None) -> Wall:
    """Return each section, or the one named, as far as that round or else its latest.

    Lines are numbered through the whole event, so that a section's own page agrees with everybody's.
    """
    tournament = with_known_length(tournament)
    chosen = None if name is None else find_section(tournament, name)
    if number is not None:
        paired_round(chosen.tournament if chosen else tournament, number)
        tournament = replace(tournament, rounds=tournament.rounds[:number])
    sections = sections_of(tournament)
    tables = [standings_of(s.tournament, section=s.name, round=_rounds_scored(s)) for s in sections]
    people = people_of(tournament, [player for each in tables for player in _players_in_order(each)])
    shown = [
        _section_wall(
            section,
            place,
            "" if len(sections) == 1 else printable(section.name) or NO_SECTION,
            standings,
            people,
        )
        for place, (section, standings) in enumerate(zip(sections, tables, strict=True), start=1)
        if chosen is None or section.name == chosen.name
    ]
    scored = _scored(tournament, sections)
    return Wall(tournament, scored, people, shown, shown_columns(tournament), len(shown) < len(sections))


def _players_in_order(standings: Standings) -> list[str]:
    """List a section's players by rank, or by their teams' ranks and then by board."""
    (part,) = standings.sections
    ranked: list[str] = part.table["id"].tolist()
    if part.teams is None:
        return ranked
    members = [player for team in ranked for player in part.teams.by_id[team].roster]
    return list(dict.fromkeys(player.id for player in (*members, *part.teams.players.entrants)))


def _section_wall(
    section: Section, place: int, heading: Text, standings: Standings, people: Mapping[str, Person]
) -> SectionWall:
    (part,) = standings.sections
    own = {player: people[player] for player in _players_in_order(standings)}
    if part.teams is None:
        return SectionWall(section, place, heading, own, standings, Careers(section, people))
    ranked = (part.teams.by_id[team] for team in part.table["id"].tolist())
    named = {team.id: team_person(team, line, section, place) for line, team in enumerate(ranked, start=1)}
    matches = TeamCareers(section, named)
    teams = TeamWall(matches.section, place, heading, named, standings, careers=matches, players=section)
    return SectionWall(
        section, place, heading, own, standings, MemberCareers(section, people, matches), teams
    )


def _rounds_scored(section: Section) -> int:
    """While everybody is still playing, a bye's point must not lift its holder in the standings."""
    for last in map(section.part_of, section.rounds[-1:]):
        if last.open_games and len(last.open_games) + len(last.postponed_games) == len(last.games):
            return last.number - 1
    return len(section.rounds)


def _scored(tournament: Tournament, sections: Sequence[Section]) -> Tournament:
    for section in sections:
        if _rounds_scored(section) < len(section.rounds):
            tournament = with_round(tournament, section.ids, Round(len(section.rounds)))
    return replace(tournament, rounds=tournament.rounds[: max(map(_rounds_scored, sections))])


def even_blocks(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Cut columns that would not fit across a page into the fewest blocks of like size."""
    count = max(1, -(-len(items) // most))
    size = max(1, -(-len(items) // count))
    return [items[start : start + size] for start in range(0, max(1, len(items)), size)]
