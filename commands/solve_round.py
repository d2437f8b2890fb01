"""`solve-round`: pair the next round."""

from pathlib import Path
from typing import Literal

import click

from swissopt.commands.report import update_report
from swissopt.commands.terminal.console import (
    directory_argument,
    folder_at,
    json_option,
    say,
    say_json,
    say_next,
    say_next_step,
    show,
    tell_all,
    voice,
)
from swissopt.commands.terminal.operands import section_option
from swissopt.models.messages import action, all_of, msg


@click.command("solve-round")
@directory_argument
@click.option("--dry-run", is_flag=True, help="Show the round without saving anything.")
@click.option(
    "--allow",
    metavar="RULE",
    multiple=True,
    help="Break this hard constraint, such as no-rematch, if there is no legal round. It is recorded.",
)
@click.option(
    "--solver",
    type=click.Choice(["fast", "plain"]),
    default="fast",
    help="`plain` finds the same round with the plain CP-SAT model, which is slow.",
)
@section_option
@json_option
def solve_round(
    directory: Path,
    dry_run: bool,
    allow: tuple[str, ...],
    solver: Literal["fast", "plain"],
    section: str | None,
    as_json: bool,
) -> None:
    """Pair the next round, save it, print it and refresh report.html.

    Every earlier game must have its result, or be postponed. DIR is the tournament folder, by default the
    current one.
    """
    from swissopt.api import rounds
    from swissopt.reports.json.tables import round_json
    from swissopt.reports.terminal.tables import round_table

    state, paired, messages = rounds.pair(folder_at(directory), dry_run, allow, solver, section)
    tell_all(messages)
    if as_json:
        say_json(round_json(state.tournament, paired))
    else:
        show(round_table(state.tournament, voice(), paired) + "\n")
    if dry_run:
        say(msg("This was a dry run: nothing was saved."), aside=as_json)
        again = action("pair", **({} if section is None else {"section": section}))
        say_next(msg("Next, pair and save round {round}:", round=paired[-1].number), again, aside=as_json)
    else:
        files = all_of(state.places.round(round_.number) for round_ in paired)
        say(msg("Saved as {file}.", file=files), aside=as_json)
        update_report(directory, aside=as_json)
        say_next_step(state.tournament, directory, aside=as_json)
