"""`repair`: mend the latest round after no-shows and latecomers."""

from pathlib import Path

import click

from swissopt.commands.report import update_report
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
from swissopt.commands.terminal.operands import section_option
from swissopt.commands.terminal.saving import reason_not_to_save
from swissopt.models.messages import Argument, lines, msg


@click.command()
@directory_argument
@click.option("--absent", metavar="PLAYER", multiple=True, help="A player who did not turn up.")
@click.option("--arrive", metavar="PLAYER", multiple=True, help="A player who is here after all.")
@click.option("--started", metavar="BOARD", type=int, multiple=True, help="A board that must stay as it is.")
@click.option("--yes", is_flag=True, help="Save without asking.")
@click.option("--dry-run", is_flag=True, help="Show the change without saving anything.")
@section_option
@json_option
def repair(
    directory: Path,
    absent: tuple[str, ...],
    arrive: tuple[str, ...],
    started: tuple[int, ...],
    yes: bool,
    dry_run: bool,
    section: str | None,
    as_json: bool,
) -> None:
    """Mend the latest round, moving the fewest boards.

    It shows the change and asks before saving. Repeat --absent, --arrive and --started as needed. Changes
    to players.csv count too: a new entry comes in, and whoever is no longer in this round goes out.
    """
    from swissopt.api import rounds
    from swissopt.reports.json.repair import repair_json
    from swissopt.reports.terminal.repair import repair_text
    from swissopt.reports.terminal.tables import round_table

    folder = folder_at(directory)
    state, plan, messages = rounds.plan_repair(folder, absent, arrive, started, section)
    tell_all(messages)
    number, saved = len(plan.new.rounds), False
    if plan.changes_anything:
        if not as_json:
            show(round_table(plan.new, voice()) + "\n")
        say(lines(repair_text(plan), ""), as_json)
        if reason := reason_not_to_save(yes, dry_run, msg("Save this round?")):
            say(reason, as_json)
        else:
            state, copy, _ = rounds.save_repair(folder, plan)
            file, saved = state.places.round(number), True
            say(msg("Saved as {file}. The old round is kept as {copy}.", file=file, copy=copy), as_json)
    else:
        names = {"absent": Argument("absent"), "arrive": Argument("arrive")}
        say(
            msg(
                "Round {round} needs no repair. Name players with {absent} or {arrive}.",
                round=number,
                **names,
            ),
            as_json,
        )
    if as_json:
        say_json(repair_json(plan, saved))
    if saved:
        update_report(directory, as_json)
        say_next_step(state.tournament, directory, as_json)
