"""`prizes`: share out the cash and the trophies."""

from pathlib import Path

import click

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
    warn,
)
from swissopt.commands.terminal.operands import section_option
from swissopt.models.messages import action, lines, msg

_EXAMPLE = """\
[[prize]]
name = "First"
amount = 100
trophy = true"""


@click.command()
@directory_argument
@section_option
@json_option
def prizes(directory: Path, section: str | None, as_json: bool) -> None:
    """Share out the cash and the trophies, and show the working.

    The prizes are the [[prize]] tables of tournament.toml. DIR is the tournament folder, by default the
    current one.
    """
    from swissopt.api.prizes import payout
    from swissopt.reports.json.prizes import prizes_json
    from swissopt.reports.terminal.prizes import prizes_table

    state, (awards, is_over), messages = payout(folder_at(directory), section)
    if as_json:
        say_json(prizes_json(awards, voice()))
    if not state.tournament.settings.prizes:
        tell_all(messages)
        advice = msg(
            "There are no prizes in tournament.toml. Add a table like this for each, at the end of the file:"
        )
        say(lines(advice, "", _EXAMPLE), aside=as_json)
        say_next(msg("Next, share them out:"), action("prizes"), aside=as_json)
        return
    if not as_json:
        show(prizes_table(state.tournament, awards, voice()))
    elif awards.why_provisional:
        warn(awards.why_provisional)
    tell_all(messages)
    if is_over:
        say_next(msg("Next, print the results:"), action("report"), aside=as_json)
    else:
        say_next_step(state.tournament, directory, aside=as_json)
