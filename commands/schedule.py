"""`schedule`: every round of a round robin."""

from pathlib import Path

import click

from swissopt.commands.console import (
    PATH,
    directory_argument,
    folder_at,
    json_option,
    note,
    say,
    say_json,
    say_next_step,
)


@click.command()
@directory_argument
@click.option("--output", metavar="FILE", type=PATH, help="Also write it as a page, such as schedule.html.")
@json_option
def schedule(directory: Path, output: Path | None, as_json: bool) -> None:
    """Print all the rounds of a round robin in advance.

    DIR is the tournament folder, by default the current one.
    """
    from swissopt.director.preparation.announcement import require_page_name
    from swissopt.formats.single_file import write_file
    from swissopt.reports.terminal.schedule import schedule_json, schedule_page, schedule_text
    from swissopt.systems.round_robin.schedule import schedule_of

    if output is not None:
        require_page_name(output, "schedule.html")
    tournament = folder_at(directory).load()
    found = schedule_of(tournament)
    if as_json:
        say_json(schedule_json(tournament, found))
    else:
        say(schedule_text(tournament, found))
    if not tournament.rounds:
        note("Until round 1 is paired, a change to the entry list can change this schedule.")
    if output is not None:
        write_file(output, schedule_page(tournament, found))
        note(f"To print it, open {output.resolve()}")
    say_next_step(tournament, directory, aside=as_json)
