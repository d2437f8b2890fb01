"""`plan`: the rounds, the timetable and the equipment."""

from pathlib import Path

import click

from swissopt.commands.terminal.console import (
    PATH,
    folder_at,
    json_option,
    misuse,
    say_json,
    show,
    tell_all,
    voice,
    warn,
)
from swissopt.commands.terminal.operands import section_option
from swissopt.models.errors import InputError
from swissopt.models.limits import MAX_PLAYERS, MAX_ROUNDS


def _minutes(_context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    from swissopt.api.preparation import parse_hours, parse_start

    parse = parse_start if option.name == "start" else parse_hours
    try:
        return None if text is None else parse(text)
    except InputError as error:
        raise click.BadParameter(voice().say(error.message)) from None


@click.command()
@click.argument("directory", metavar="[DIR]", type=PATH, required=False)
@click.option("--players", metavar="N", type=click.IntRange(2, MAX_PLAYERS), help="How many you expect.")
@click.option("--time-control", metavar="TEXT", help='Such as "G/25 d5", G/90+30 or 15+10.')
@click.option(
    "--hours", "booked", metavar="H", required=True, callback=_minutes, help="Booked for an evening."
)
@click.option("--start", metavar="HH:MM", callback=_minutes, help="When the first round starts.")
@click.option("--rounds", metavar="N", type=click.IntRange(1, MAX_ROUNDS), help="Plan this many rounds.")
@section_option
@json_option
def plan(
    directory: Path | None,
    players: int | None,
    time_control: str | None,
    booked: int,
    start: int | None,
    rounds: int | None,
    section: str | None,
    as_json: bool,
) -> None:
    """Work out the rounds, the timetable and the equipment.

    What you leave out is taken from the tournament folder DIR, by default the current one if it is one.
    """
    from swissopt.api import preparation
    from swissopt.reports.json.plan import plan_json
    from swissopt.reports.terminal.plan import plan_text

    store = preparation.announced(folder_at(directory or Path()), warn, required=directory is not None)
    try:
        outcome = preparation.plan(
            store,
            booked,
            players=players,
            time_control=time_control,
            start=start,
            rounds=rounds,
            section=section,
        )
    except preparation.MissingValueError as error:
        raise misuse(error.message) from None
    tell_all(outcome.messages)
    if as_json:
        say_json(plan_json(outcome.value, voice()))
    else:
        show(plan_text(outcome.value, voice()))
