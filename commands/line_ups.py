"""`lineup` and `forfeit`: who plays in a team's match, and a match that is not played."""

from pathlib import Path

import click

from swissopt.commands.report import update_report
from swissopt.commands.terminal.console import folder_at, misuse, say, say_next_step, show, tell_all, voice
from swissopt.commands.terminal.operands import optional_directory, section_option
from swissopt.models.messages import msg

_force_option = click.option("--force", is_flag=True, help="Drop results that are already entered.")


@click.command()
@click.argument("words", metavar="[DIR] TEAM [PLAYER]...", nargs=-1)
@click.option(
    "--round", "number", metavar="N", type=int, help="Any round, also a coming one. By default the latest."
)
@section_option
@_force_option
@click.option("--cancel", is_flag=True, help="Take back the line-up that was handed in for a coming round.")
def lineup(
    words: tuple[str, ...], number: int | None, section: str | None, force: bool, cancel: bool
) -> None:
    """Show or set a team's line-up.

    Name the players from board 1 down, each by an id, a name or part of one. `-` leaves a board empty, and
    so does a list that ends early. A board whose players stay keeps its result. A line-up for a round that
    is not paired yet is kept for it.
    """
    from swissopt.api import line_ups
    from swissopt.reports.terminal.matches import coming_line_up_text, line_up_text

    directory, (team, *players) = _understand(words)
    folder = folder_at(directory)
    state, found, messages = (
        line_ups.cancel_line_up(folder, team, number, section)
        if cancel
        else line_ups.set_line_up(folder, team, players, number, section, force)
        if players
        else line_ups.any_line_up(folder, team, number, section)
    )
    if isinstance(found, line_ups.TeamInMatch):
        show(line_up_text(found, voice()))
    else:
        show(coming_line_up_text(found, voice()))
    tell_all(messages)
    if players or cancel:
        say(msg("The line-up of {team} is saved.", team=found.team.name))
        update_report(directory)
        say_next_step(state.tournament, directory, section=section)


@click.command()
@click.argument("words", metavar="[DIR] TEAM...", nargs=-1)
@click.option("--round", "number", metavar="N", type=int, help="A paired round. By default the latest.")
@section_option
@_force_option
@click.option("--cancel", is_flag=True, help="Take the forfeit back, so that the games can be played.")
def forfeit(
    words: tuple[str, ...], number: int | None, section: str | None, force: bool, cancel: bool
) -> None:
    """Record that a team forfeits its whole match.

    Name both teams of a match for a double forfeit. For one game, give `result` its board and a forfeit.
    """
    from swissopt.api import line_ups
    from swissopt.reports.terminal.matches import match_score

    directory, teams = _understand(words)
    state, matches, messages = (
        line_ups.cancel_forfeit(folder_at(directory), teams, number, section)
        if cancel
        else line_ups.forfeit_match(folder_at(directory), teams, number, section, force)
    )
    for found in {(found.section.name, found.match.number): found for found in matches}.values():
        say(match_score(found.round, found.match))
    tell_all(messages)
    say_next_step(state.tournament, directory, section=section)


def _understand(words: tuple[str, ...]) -> tuple[Path, tuple[str, ...]]:
    directory, first = optional_directory(words[:1], "TEAM")
    if not (rest := words[1:] if first is None else words):
        raise misuse(msg("Give {operands}.", operands="TEAM"))
    return directory, rest
