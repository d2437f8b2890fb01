"""`ratings`: refresh the field from FIDE's list, or show what the event does to each rating."""

from pathlib import Path

import click

from swissopt.commands.rating_changes import show_rating_changes
from swissopt.commands.terminal.console import (
    PATH,
    directory_argument,
    folder_at,
    json_option,
    misuse,
    say,
    say_json,
    show,
    tell_all,
    voice,
)
from swissopt.commands.terminal.operands import section_option
from swissopt.commands.terminal.saving import reason_not_to_save
from swissopt.models.messages import Argument, msg
from swissopt.models.rating_lists import Speed

list_option = click.option(
    "--list", "file", metavar="FILE", type=PATH, help="FIDE's rating list, as zip, TXT or XML."
)
speed_option = click.option(
    "--speed",
    type=click.Choice([speed.value for speed in Speed], case_sensitive=False),
    help="Which of the list's ratings to take. By default the one that the time control implies.",
)


@click.command()
@directory_argument
@list_option
@speed_option
@click.option("--yes", is_flag=True, help="Save without asking.")
@click.option("--dry-run", is_flag=True, help="Show the changes without saving anything.")
@click.option("--player", "who", metavar="PLAYER", help="Work out this player's estimate, game by game.")
@section_option
@json_option
def ratings(
    directory: Path,
    file: Path | None,
    speed: str | None,
    yes: bool,
    dry_run: bool,
    who: str | None,
    section: str | None,
    as_json: bool,
) -> None:
    """Estimate rating changes, or refresh the players from FIDE's list.

    With --list it shows what would change in players.csv, and asks before saving.
    """
    for name, value in {"speed": speed, "yes": yes, "dry_run": dry_run}.items():
        require_list(file, name, value)
    if file is None:
        show_rating_changes(directory, section, who, as_json)
    elif who is not None:
        raise misuse(msg("Give {flag} or {list}, not both.", flag=Argument("player"), list=Argument("list")))
    else:
        _refresh(directory, file, speed, yes, dry_run, section, as_json)


def require_list(file: Path | None, flag: str, value: object) -> None:
    if value and file is None:
        raise misuse(msg("{flag} goes with {list}.", flag=Argument(flag), list=Argument("list")))


def _refresh(
    directory: Path,
    file: Path,
    speed: str | None,
    yes: bool,
    dry_run: bool,
    section: str | None,
    as_json: bool,
) -> None:
    from swissopt.api import rating_lists
    from swissopt.reports.json.refresh import refresh_json
    from swissopt.reports.terminal.refresh import refresh_summary, refresh_table

    folder, saved = folder_at(directory), False
    state, plan, messages = rating_lists.plan_refresh(folder, file, speed, section)
    if plan.changes and not as_json:
        show(refresh_table(plan, voice()) + "\n")
    tell_all(messages)
    say(refresh_summary(plan), as_json)
    if plan.changes:
        if reason := reason_not_to_save(yes, dry_run, msg("Save these changes?")):
            say(reason, as_json)
        else:
            rating_lists.save_refresh(folder, plan)
            say(msg("Saved in {file}.", file=state.places.entries), as_json)
            saved = True
    if as_json:
        say_json(refresh_json(plan, saved))
