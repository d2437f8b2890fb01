"""`standings`: rank the players."""

from pathlib import Path

import click

from swissopt.commands.console import (
    directory_argument,
    folder_at,
    json_option,
    say,
    say_json,
    say_next_step,
    warn,
)
from swissopt.reports.text import counted


@click.command()
@directory_argument
@click.option("--tiebreaks", metavar="A,B,...", help="Tiebreaks in place of the tournament's, such as BH,SB.")
@click.option("--section", metavar="NAME", help="Show only this section.")
@json_option
def standings(directory: Path, tiebreaks: str | None, section: str | None, as_json: bool) -> None:
    """Rank the players by score and tiebreaks.

    Sections are ranked apart. DIR is the tournament folder, by default the current one.
    """
    from swissopt.director.progress import is_over, unfinished_rounds
    from swissopt.reports.json_output import standings_json
    from swissopt.reports.tables import standings_table
    from swissopt.scoring.standings import standings_of

    tournament = folder_at(directory).load()
    ranking = standings_of(tournament, tiebreaks, section)
    for round_ in unfinished_rounds(tournament):
        boards = counted(len(round_.open_games), "board")
        warn(f"Round {round_.number} has {boards} without a result, so these standings are provisional.")
    if as_json:
        say_json(standings_json(ranking))
    else:
        say(standings_table(tournament, ranking))
    if is_over(tournament):
        say("\nThe tournament is over: there is no next step.", aside=as_json)
    else:
        say_next_step(tournament, directory, aside=as_json)
