"""`bye`: give or cancel a bye."""

from functools import partial

import click

from swissopt.commands.terminal.console import folder_at, say, say_next_step, tell_all
from swissopt.commands.terminal.operands import player_or_team, round_option, team_option, team_section_option
from swissopt.models.byes import BYE_KINDS


@click.command()
@click.argument("words", metavar="[DIR] PLAYER", nargs=-1)
@round_option
@click.option(
    "--kind",
    type=click.Choice(list(BYE_KINDS), case_sensitive=False),
    default="half",
    show_default=True,
    help="`allocated` chooses who is left over in an odd field.",
)
@click.option("--cancel", is_flag=True, help="Take back the player's bye in that round.")
@click.option("--force", is_flag=True, help="Make an exception to the bye policy or the pairing rules.")
@team_option
@team_section_option
def bye(
    words: tuple[str, ...],
    number: int | None,
    kind: str,
    cancel: bool,
    force: bool,
    team: str | None,
    section: str | None,
) -> None:
    """Give a player or a team a bye in a coming round, or in one that they missed.

    PLAYER is an id, a name or part of one. DIR is the tournament folder, by default the current one.
    A player of a team sits out without points, and a reserve steps in.
    """
    from swissopt.api import entries, teams
    from swissopt.reports.terminal.rosters import player_bye_changed, team_bye_changed

    directory, who = player_or_team(words, team, section)
    give = entries.bye if team is None else partial(teams.team_bye, section=section)
    outcome = give(folder_at(directory), who, round=number, kind=kind, cancel=cancel, force=force)
    say((player_bye_changed if team is None else team_bye_changed)(outcome.value, outcome.state.tournament))
    tell_all(outcome.messages)
    say_next_step(outcome.state.tournament, directory)
