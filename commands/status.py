"""`status`: where the event stands, and what to do next."""

from pathlib import Path

import click

from swissopt.commands.terminal.console import (
    directory_argument,
    folder_at,
    json_option,
    say,
    say_json,
    say_next,
    tell_all,
    voice,
)
from swissopt.commands.terminal.operands import section_option


@click.command()
@directory_argument
@section_option
@json_option
def status(directory: Path, section: str | None, as_json: bool) -> None:
    """Say where the event stands and what to do next.

    DIR is the tournament folder, by default the current one.
    """
    from swissopt.api import audit
    from swissopt.reports.json.audit import status_json
    from swissopt.reports.terminal.status import status_text

    outcome = audit.status(folder_at(directory), section)
    if as_json:
        say_json(status_json(outcome, voice()))
    else:
        say(status_text(outcome.value))
    tell_all(outcome.messages)
    say_next(*outcome.value.whole.next, aside=as_json)
