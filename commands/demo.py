"""`demo`: play a sample tournament through."""

from pathlib import Path

import click

from swissopt.commands.console import PATH, say, say_next, warn
from swissopt.commands.report import refresh_report


@click.command()
@click.argument("directory", metavar="[DIR]", type=PATH, required=False)
@click.option("--seed", metavar="N", type=int, default=1, show_default=True, help="Decides the results.")
def demo(directory: Path | None, seed: int) -> None:
    """Make a sample tournament and play it through.

    DIR must be new or empty. By default it is a new folder named swissopt-demo.
    """
    from swissopt.director.preparation.demo import play_demo, unused_demo_path
    from swissopt.reports.terminal.tables import round_table, standings_table
    from swissopt.scoring.standings import standings_of

    directory = directory or unused_demo_path()
    for tournament in play_demo(directory, seed, warn):
        say(round_table(tournament) + "\n")
    say(standings_table(tournament, standings_of(tournament)))
    say(f"\nThe files are in {directory.resolve()}.")
    say_next("change a result in one of its round files and rank the players again", "standings", directory)
    say()
    refresh_report(tournament, directory, why=True)
