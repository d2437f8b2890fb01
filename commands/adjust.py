"""`adjust` and `adjustments`: bonus and penalty points."""

import re
from pathlib import Path

import click

from swissopt.commands.terminal.console import (
    directory_argument,
    folder_at,
    json_option,
    say,
    say_json,
    say_next_step,
    show,
    tell_all,
    voice,
)
from swissopt.commands.terminal.operands import optional_directory, split_directory, team_section_option
from swissopt.models.messages import msg


# Unknown options are let through, so that -0.5 is read as the points.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="[DIR] PLAYER POINTS", nargs=-1)
@click.option("--reason", metavar="TEXT", default="", help="Why. The standings show it.")
@click.option("--standings-only", is_flag=True, help="Leave pairings and tiebreaks as they would have been.")
@click.option("--cancel", is_flag=True, help="Take back the player's latest. POINTS may be left out.")
@team_section_option
def adjust(
    words: tuple[str, ...], reason: str, standings_only: bool, cancel: bool, section: str | None
) -> None:
    """Give a player bonus or penalty points.

    POINTS is a number such as 1, or -0.5 for a penalty. PLAYER is an id, a name or part of one.
    In a team event, name a team: the points go to its primary score.
    """
    from swissopt.api import rulings
    from swissopt.reports.labels import with_id
    from swissopt.reports.standings import adjustment_label

    for word in words:
        if re.match("--[a-z]", word):
            raise click.NoSuchOption(word)
    points = None
    starts_with_directory = optional_directory(words[:1], "PLAYER")[1] is None
    if cancel and len(words) <= 1 + starts_with_directory:
        directory, (who,) = split_directory(words, "PLAYER")
    else:
        directory, (who, points) = split_directory(words, "PLAYER", "POINTS")
    state, found, messages = rulings.adjust(
        folder_at(directory),
        who,
        points,
        reason=reason,
        standings_only=standings_only,
        cancel=cancel,
        section=section,
    )
    (entrant,) = rulings.entrants(state.tournament, [found.player])
    values = {"player": with_id(entrant.ranked), "what": adjustment_label(found)}
    if cancel:
        say(msg("Taken back for {player}: {what}", **values))
    else:
        say(msg("Recorded for {player}: {what}", **values))
    tell_all(messages)
    say_next_step(state.tournament, directory)


@click.command()
@directory_argument
@json_option
def adjustments(directory: Path, as_json: bool) -> None:
    """List the bonus and penalty points.

    DIR is the tournament folder, by default the current one.
    """
    from swissopt.api import rulings
    from swissopt.reports.json.standings import adjustments_json
    from swissopt.reports.terminal.rulings import adjustments_table

    state = rulings.adjustments(folder_at(directory)).state
    if as_json:
        say_json(adjustments_json(state.tournament))
    else:
        show(adjustments_table(state.tournament, voice()))
