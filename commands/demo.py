"""`demo`: play a sample tournament through."""

from pathlib import Path

import click

from swissopt.commands.report import update_report
from swissopt.commands.terminal.console import PATH, folder_at, say, say_next, show, voice, warn
from swissopt.models.messages import action, lines, msg


@click.command()
@click.argument("directory", metavar="[DIR]", type=PATH, required=False)
@click.option("--seed", metavar="N", type=int, default=1, show_default=True, help="Decides the results.")
def demo(directory: Path | None, seed: int) -> None:
    """Make a sample tournament and play it through.

    DIR must be new or empty. By default it is a new folder named swissopt-demo.
    """
    from swissopt.api import ranking
    from swissopt.api.demo import play_demo, unused_demo_path
    from swissopt.reports.terminal.standings import standings_table
    from swissopt.reports.terminal.tables import round_table

    directory = directory or unused_demo_path()
    folder = folder_at(directory)
    for tournament in play_demo(directory, seed, warn):
        show(round_table(tournament, voice()) + "\n")
    show(standings_table(tournament, ranking.standings(folder).value.standings, voice()))
    say(lines("", msg("The files are in {folder}.", folder=directory.resolve())))
    say_next(
        msg("Next, change a result in one of its round files and rank the players again:"),
        action("standings"),
    )
    show("")
    update_report(directory, why=True)
