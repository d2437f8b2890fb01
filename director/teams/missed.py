"""Write into a paired round the match that a late team missed in a round robin."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from swissopt.director.entries.guards import round_in_play
from swissopt.director.teams.lookup import locate_team
from swissopt.director.teams.match_changes import boards_in_use, with_match
from swissopt.formats.store import State
from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.models.progress import paired_round
from swissopt.models.rounds import Result, Round
from swissopt.models.sections import Section
from swissopt.models.teams.line_ups import LineUp, default_line_up, match_rows
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import round_of_teams
from swissopt.systems.registry import system_of


class Missed(NamedTuple):
    round: int
    team: Team  # the one that was asked about
    section: Section
    number: int  # after the round's other matches
    teams: tuple[Team, Team]  # White and Black

    def usual_line_up(self, team: Team) -> LineUp:
        """A late team had nobody in that round, so it fields those whom it has now."""
        settings = self.section.settings.teams
        return (
            default_line_up(team, self.round, settings)
            or default_line_up(team, self.section.coming, settings)
            or [player.id for player in team.roster[: settings.boards]]
        )


def missed_match(tournament: Tournament, text: str, number: int | None, name: str | None) -> Missed | None:
    """Return the match that the table gives a team in a paired round, if the round lacks it."""
    section, team = locate_team(tournament, text, name)
    number = paired_round(section.tournament, number).number
    matches, teams = round_of_teams(section, number).matches, {each.id: each for each in teams_of(section)}
    busy = {each.id for match in matches for each in (match.white, match.black)}
    for white, black in system_of(section.settings).drawn(section, number):
        if team.id in (white, black) and busy.isdisjoint((white, black)):
            last = max((match.number for match in matches), default=0)
            return Missed(number, team, section, last + 1, (teams[white], teams[black]))
    return None


def with_missed_match(state: State, missed: Missed, line_ups: Mapping[str, LineUp], how: str) -> State:
    """Add the match. Once its round is over the games are postponed, so that they hold up no pairing."""
    section = missed.section
    white, black = (line_ups.get(team.id) or missed.usual_line_up(team) for team in missed.teams)
    games, byes = match_rows(missed.number, white, black, section.settings.teams)
    if not games:
        raise InputError(msg("The match would have no game."))
    is_in_play = missed.round == len(section.rounds) and round_in_play(section)
    result = Result.PENDING if is_in_play else Result.POSTPONED
    last = max(boards_in_use(state.tournament, section, missed.round), default=0)
    numbered = (replace(game, board=last + game.seat.board, result=result) for game in games if game.seat)
    return with_match(state, missed.teams, Round(missed.round, tuple(numbered), tuple(byes)), how)
