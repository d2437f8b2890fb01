"""The standings of the schools or clubs in an individual event."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from swissopt.api import ranking
from swissopt.api.columns import filled_column
from swissopt.formats.problems import suggestion
from swissopt.formats.store import Outcome, Store
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, msg, sentences
from swissopt.models.players import fold
from swissopt.models.school_teams import SchoolTeams
from swissopt.models.tournament import Tournament
from swissopt.scoring.school_teams import Team, TeamStandings, team_tiebreaks
from swissopt.systems.event.length import with_known_length
from swissopt.systems.event.school_teams import school_teams_of


class Asked(NamedTuple):
    """What is to differ from the announced terms. None leaves a term as it is."""

    teams: str | None = None  # the column
    top: int | None = None
    tiebreaks: Sequence[str] | None = None
    across_sections: bool | None = None


def team_standings(
    store: Store, asked: Asked, *, section: str | None = None, round: int | None = None
) -> Outcome[TeamStandings]:
    """Rank the teams after a round, by default the latest."""
    state, players, messages = ranking.standings(store, section=section, round=round)
    tournament = with_known_length(state.tournament)
    found = school_teams_of(tournament, _terms(tournament, asked), section, round=round)
    return Outcome(state, found, tuple(dict.fromkeys((*players.provisional, *messages, *found.notices))))


def find_team(standings: TeamStandings, name: str) -> list[Team]:
    """Return the team of that name in each section that has one."""
    if found := [team for team in standings.teams if fold(team.name) == fold(name)]:
        return found
    names = dict.fromkeys(team.name for team in standings.teams)
    problem = msg("There is no team {name!r} in these standings.", name=name)
    raise InputError(sentences(problem, suggestion(name, names) if names else None))


def export_team_standings(standings: TeamStandings, path: Path) -> None:
    """Save these standings as a .csv or .xlsx file."""
    from swissopt.reports.exports import school_teams

    school_teams.export_team_standings(standings, path)


def _terms(tournament: Tournament, asked: Asked) -> SchoolTeams:
    terms = tournament.settings.school_teams
    if asked.teams is not None:
        column = filled_column(tournament.players, asked.teams)
        terms = replace(terms, column=column) if terms else SchoolTeams(column)
    if terms is None:
        raise InputError(
            msg(
                "Say which column of the entry list names the teams, as in {argument}, "
                "or announce it under [school_teams] in tournament.toml.",
                argument=Argument("teams", "club"),
            )
        )
    return replace(
        terms,
        top=asked.top or terms.top,
        tiebreaks=terms.tiebreaks if asked.tiebreaks is None else _codes(asked.tiebreaks),
        across_sections=terms.across_sections if asked.across_sections is None else asked.across_sections,
    )


def _codes(typed: Sequence[str]) -> tuple[str, ...]:
    return tuple(tiebreak.code for tiebreak in team_tiebreaks(typed))
