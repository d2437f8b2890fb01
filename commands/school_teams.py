"""`standings --teams`: rank the schools or clubs of an individual event."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from swissopt.commands.terminal.console import say, say_json, show, tell_all, voice
from swissopt.models.messages import lines, msg

if TYPE_CHECKING:
    from swissopt.formats.store import Store

_OPTIONS = (
    click.option("--teams", metavar="COLUMN", help="Rank the schools or clubs that this column names."),
    click.option(
        "--across-sections/--no-across-sections",
        default=None,
        help="Rank the teams in one list, or by section.",
    ),
    click.option("--team", metavar="NAME", help="Work out this team's score and tiebreaks."),
    click.option(
        "--all-teams", is_flag=True, default=None, help="Work out every team's score and tiebreaks."
    ),
)


class TeamOptions(NamedTuple):
    teams: str | None
    across_sections: bool | None
    team: str | None
    all_teams: bool | None

    @property
    def are_given(self) -> bool:
        return any(value is not None for value in self)

    @property
    def name_one_team(self) -> bool:
        """Whether they say nothing but which team to work out."""
        return self.team is not None and not self._replace(team=None).are_given


def team_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def show_teams(
    folder: "Store",
    options: TeamOptions,
    top: int | None,
    tiebreaks: str | None,
    section: str | None,
    number: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    from swissopt.api import school_teams
    from swissopt.reports.json.school_teams import teams_json
    from swissopt.reports.terminal.school_teams import teams_text

    asked = school_teams.Asked(options.teams, top, tiebreaks, options.across_sections)
    state, found, messages = school_teams.team_standings(folder, asked, section=section, round=number)
    tell_all(messages)
    named = [] if options.team is None else school_teams.find_team(found, options.team)
    if as_json:
        say_json(teams_json(found, named or found.teams))
    else:
        show(teams_text(state.tournament, found, found.teams if options.all_teams else named, voice()))
    if output is not None:
        school_teams.export_team_standings(found, output)
        say(lines("", msg("Saved the standings as {path}.", path=output)), aside=as_json)
