"""`rosters` and `rename-team`: the teams of a team event."""

from pathlib import Path

import click

from swissopt.commands.terminal.console import (
    directory_argument,
    folder_at,
    json_option,
    say,
    say_json,
    show,
    voice,
)
from swissopt.commands.terminal.operands import section_option, split_directory, team_section_option
from swissopt.models.messages import msg


@click.command()
@directory_argument
@section_option
@json_option
def rosters(directory: Path, section: str | None, as_json: bool) -> None:
    """List the teams, each with its players in board order."""
    from swissopt.api import teams
    from swissopt.reports.json.rosters import rosters_json
    from swissopt.reports.terminal.rosters import rosters_text

    sections = teams.rosters(folder_at(directory), section).value
    if as_json:
        say_json(rosters_json(sections))
    else:
        show(rosters_text(sections, voice()))


@click.command("rename-team")
@click.argument("words", metavar="[DIR] TEAM NAME", nargs=-1)
@team_section_option
def rename_team(words: tuple[str, ...], section: str | None) -> None:
    """Give a team another name.

    It keeps its number and its matches. TEAM is a number, a name or part of one.
    """
    from swissopt.api import teams

    directory, (team, name) = split_directory(words, "TEAM", "NAME")
    old, new = teams.rename_team(folder_at(directory), team, name, section=section).value
    say(msg("Team {old} is now called {new}.", old=old.name, new=new))
