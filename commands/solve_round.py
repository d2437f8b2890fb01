"""`solve-round`: pair the next round."""

from pathlib import Path

import click

from swissopt.commands.console import (
    directory_argument,
    folder_at,
    json_option,
    note,
    say,
    say_json,
    say_next,
    say_next_step,
    speller,
    warn,
)
from swissopt.commands.report import refresh_report


@click.command("solve-round")
@directory_argument
@click.option("--dry-run", is_flag=True, help="Show the round without saving anything.")
@click.option(
    "--allow",
    metavar="RULE",
    multiple=True,
    help="Break this hard constraint, such as no-rematch, if there is no legal round. It is recorded.",
)
@json_option
def solve_round(directory: Path, dry_run: bool, allow: tuple[str, ...], as_json: bool) -> None:
    """Pair the next round, save it, print it and refresh report.html.

    Every earlier game must have its result. DIR is the tournament folder, by default the current one.
    """
    from swissopt.director.rounds.pair import pair_next_round
    from swissopt.reports.json.tables import round_json
    from swissopt.reports.terminal.tables import round_table

    folder = folder_at(directory)
    tournament, notes = pair_next_round(folder, dry_run, warn, speller(directory), allow)
    number = len(tournament.rounds)
    for text in notes:
        note(text)
    if as_json:
        say_json(round_json(tournament))
    else:
        say(round_table(tournament) + "\n")
    if dry_run:
        say("This was a dry run: nothing was saved.", aside=as_json)
        say_next(f"pair and save round {number}", "solve-round", directory, aside=as_json)
    else:
        say(f"Saved as {folder.round_path(number)}.", aside=as_json)
        refresh_report(tournament, directory, aside=as_json)
        say_next_step(tournament, directory, aside=as_json)
