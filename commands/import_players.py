"""`import-players`: add and update entries from a newer list."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from swissopt.commands.start import encoding_option, map_option
from swissopt.commands.terminal.asking import has_terminal
from swissopt.commands.terminal.console import (
    folder_at,
    say,
    say_next,
    say_next_step,
    show,
    tell_all,
    voice,
    warn,
)
from swissopt.commands.terminal.operands import split_directory
from swissopt.commands.terminal.saving import reason_not_to_save
from swissopt.models.messages import action, msg

if TYPE_CHECKING:
    from swissopt.api.importing import ImportPlan
    from swissopt.models.tournament import Tournament


@click.command("import-players")
@click.argument("words", metavar="[DIR] FILE", nargs=-1)
@map_option
@encoding_option
@click.option("--dry-run", is_flag=True, help="Show the changes without saving anything.")
@click.option("--yes", is_flag=True, help="Save without asking.")
def import_players(
    words: tuple[str, ...], choices: tuple[str, ...], encoding: str | None, dry_run: bool, yes: bool
) -> None:
    """Add and update entries from a newer list.

    It shows the changes, and asks before saving. Nobody is removed, and an empty cell clears nothing.
    """
    from swissopt.api import importing
    from swissopt.commands.terminal.column_questions import settle_at_terminal
    from swissopt.formats.intake.brought_list import read_brought_list
    from swissopt.formats.intake.choices import parse_choices
    from swissopt.reports.terminal.importing import import_tables, import_totals
    from swissopt.reports.terminal.mapping import mapping_table

    directory, (file,) = split_directory(words, "FILE")
    folder, settle = folder_at(directory), settle_at_terminal if has_terminal() else None
    brought = read_brought_list(
        Path(file),
        warn,
        parse_choices(choices),
        encoding=encoding,
        settle=settle,
        teams=importing.teams_in(folder),
    )
    _, plan, messages = importing.plan_import(folder, brought)
    show(mapping_table(brought.mapping.columns, voice()) + "\n")
    for table in import_tables(plan, voice()):
        show(table)
    tell_all(messages)
    say(import_totals(plan))
    if not plan.changes_anything:
        return
    if reason := reason_not_to_save(yes, dry_run, msg("Save these changes?")):
        say(reason)
        return
    state = importing.import_players(folder, brought, plan).state
    say(msg("Saved in {file}.", file=state.places.entries))
    _say_what_follows(state.tournament, plan, directory)


def _say_what_follows(tournament: "Tournament", plan: "ImportPlan", directory: Path) -> None:
    from swissopt.api.entries import awaits_a_seat

    if waiting := [player.id for player in plan.added if awaits_a_seat(tournament, player)]:
        purpose = msg("The round in play was paired without the new entries. Next, to seat them in it:")
        say_next(purpose, action("repair", arrive=waiting))
    else:
        say_next_step(tournament, directory)
