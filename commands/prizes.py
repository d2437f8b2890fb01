"""`prizes`: share out the cash and the trophies."""

from pathlib import Path

import click

from swissopt.commands.console import (
    directory_argument,
    folder_at,
    json_option,
    say,
    say_json,
    say_next,
    say_next_step,
    warn,
)

_NO_PRIZES = """\
There are no prizes in tournament.toml. Add a table like this for each, at the end of the file:

[[prize]]
name = "First"
amount = 100
trophy = true"""


@click.command()
@directory_argument
@json_option
def prizes(directory: Path, as_json: bool) -> None:
    """Share out the cash and the trophies, and show the working.

    The prizes are the [[prize]] tables of tournament.toml. DIR is the tournament folder, by default the
    current one.
    """
    from swissopt.director.preparation.announcement import changes_since_round_one
    from swissopt.director.progress import is_over
    from swissopt.reports.terminal.prizes import prizes_json, prizes_table
    from swissopt.scoring.prizes import prizes_of
    from swissopt.systems.length import with_known_length
    from swissopt.systems.round_robin.rounds import early_leavers

    folder = folder_at(directory)
    tournament = with_known_length(folder.load())
    for change in changes_since_round_one(folder, tournament):
        warn(change)
    awards = prizes_of(tournament)
    if as_json:
        say_json(prizes_json(awards))
    if not tournament.settings.prizes:
        say(_NO_PRIZES, aside=as_json)
        say_next("share them out", "prizes", directory, aside=as_json)
        return
    if not as_json:
        say(prizes_table(tournament, awards))
    elif awards.provisional:
        warn(awards.working[0])
    for warning in awards.warnings:
        warn(warning)
    for player in early_leavers(tournament) if tournament.settings.prize_fund.withdrawn else ():
        warn(
            f"{tournament.by_id[player].name} left before playing half of their games, which bars a prize in "
            "a round robin (US Chess 30B). The settings admit withdrawn players, so check the list for them."
        )
    if is_over(tournament):
        say_next("print the results", "report", directory, aside=as_json)
    else:
        say_next_step(tournament, directory, aside=as_json)
