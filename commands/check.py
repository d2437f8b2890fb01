"""`check`: list every inconsistency."""

import sys
from pathlib import Path

import click

from swissopt.commands.terminal.console import (
    directory_argument,
    folder_at,
    json_option,
    say,
    say_json,
    tell_all,
    voice,
)
from swissopt.models.errors import InputError
from swissopt.models.messages import msg


@click.command()
@directory_argument
@click.option("--confirm", is_flag=True, help="First enter every hand edit in corrections.csv.")
@click.option("--accept", is_flag=True, help="Accept the warnings that stand, so that they stop repeating.")
@json_option
def check(directory: Path, confirm: bool, accept: bool, as_json: bool) -> None:
    """Check the files, and each round against what was known then.

    The exit code is 3 if there is an error. DIR is the tournament folder, by default the current one.
    """
    from swissopt.api import accepting, audit
    from swissopt.reports.json.audit import audit_json
    from swissopt.reports.terminal.status import audit_text

    folder = folder_at(directory)
    if confirm:
        _, edits, offers = audit.confirm(folder)
        for edit in edits:
            say(msg("Confirmed: {edit}", edit=edit), aside=as_json)
        tell_all(offers)
    if accept:
        accepting.accept(folder)
    found = audit.check(folder)
    if as_json:
        say_json(audit_json(found, voice()))
    else:
        say(audit_text(found))
    if found.errors:
        sys.exit(InputError.exit_code)
