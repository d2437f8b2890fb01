"""What the pages of a round share: its rows by section, and the seal that ties a save to its preview."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from swissopt.desk.screens.match_parts import BoardRow, board_rows, running_score
from swissopt.desk.visit import Visit
from swissopt.models.messages import Message, joined, msg
from swissopt.models.players import Player
from swissopt.models.rounds import Game, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.teams.matches import Match, TeamRound
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import NO_SECTION, UNPLAYED, round_title, sides
from swissopt.reports.terminal.tables import scores_before_last_round
from swissopt.systems.event.matches import as_matches, has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


class Sheet(NamedTuple):
    """One section's rows in one round."""

    section: Section  # with that round as its last
    title: Message
    sides: tuple[Message, Message]
    games: list[Game]
    byes: list[tuple[Message, Player]]
    teams: TeamRound | None  # the same rows as matches, if the entrants are teams

    @property
    def can_be_repaired(self) -> bool:
        return Feature.REPAIR in system_of(self.section.settings).supports

    def scores(self) -> dict[str, str]:
        """The scores that the round was paired on. A bracket has none."""
        system = system_of(self.section.settings)
        if Feature.BRACKET in system.supports:
            return {}
        return scores_before_last_round(system.entrants(self.section.as_for_pairing()).tournament)

    def matches(self) -> list[tuple[Match, str, list[BoardRow]]]:
        found = self.teams.matches if self.teams else ()
        return [(match, running_score(match), board_rows(self.section, match)) for match in found]

    def team_byes(self) -> list[tuple[Message, Team]]:
        """Return the teams without a match, also the one that a round robin leaves free."""
        if self.teams is None:
            return []
        byes = {team.id: (UNPLAYED[kind], team) for team, kind in self.teams.byes}
        free = system_of(self.section.settings).free_rounds(self.section)
        for team in teams_of(self.section):
            if (self.teams.number, team.roster[0].id) in free:
                byes.setdefault(team.id, (msg("No match"), team))
        return list(byes.values())


def sheets_of(tournament: Tournament, rounds: Sequence[Round]) -> list[Sheet]:
    sections, sheets = sections_of(tournament), []
    for section in sections:
        name = (section.name or NO_SECTION) if len(sections) > 1 else None
        for round_ in rounds:
            games = [game for game in round_.games if game.white in section.ids]
            byes = [
                (UNPLAYED[bye.kind], tournament.by_id[bye.player]) for bye in section.part_of(round_).byes
            ]
            if games or byes or name is None:
                own = section.with_rounds(section.rounds[: round_.number])
                title = joined([name, round_title(own.tournament)], " · ")
                teams = as_matches(own, round_) if has_teams(own.settings) else None
                sheets.append(Sheet(own, title, sides(own.tournament), games, byes, teams))
    return sheets


def section_asked(visit: Visit) -> str | None:
    """An empty name means the players who have no section, and no name at all means everybody."""
    return next(iter(visit.texts("section")), None)


def seal_of(*shown: object) -> str:
    """Return a short text that a form carries back, and that differs if what the page showed does."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
