"""`plan`: the rounds, the timetable and the equipment."""

import re
from fractions import Fraction
from pathlib import Path

import click

from swissopt.commands.console import PATH, folder_at, json_option, note, say, say_json, warn
from swissopt.models.limits import MAX_PLAYERS, MAX_ROUNDS

_DAY = 24 * 60


def _booked(_context: click.Context, _option: click.Parameter, text: str) -> int:
    minutes = 0
    if match := re.fullmatch(r"([0-9]{1,2})[:h]([0-5][0-9])", text.strip()):
        minutes = 60 * int(match[1]) + int(match[2])
    elif match := re.fullmatch(r"([0-9]{1,2})[.,](15|30|45)h?", text.strip()):
        raise click.BadParameter(f"For hours and minutes, write {match[1]}:{match[2]}.")
    elif match := re.fullmatch(r"([0-9]{1,2}(?:[.,][0-9]{1,4})?)h?", text.strip()):
        minutes = int(60 * Fraction(match[1].replace(",", ".")))
    if not 0 < minutes <= _DAY:
        raise click.BadParameter("Write the length of one evening or day, up to 24: such as 3, 2.5 or 2:30.")
    return minutes


def _time_of_day(text: str) -> int | None:
    if match := re.fullmatch(r"(0?[1-9]|1[0-2])(?:[:.]([0-5][0-9]))? ?([ap])m", text.strip().lower()):
        return 60 * (int(match[1]) % 12 + 12 * (match[3] == "p")) + int(match[2] or 0)
    match = re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])", text.strip())
    return 60 * int(match[1]) + int(match[2]) if match else None


def _start(_context: click.Context, _option: click.Parameter, text: str | None) -> int | None:
    if text is not None and _time_of_day(text) is None:
        raise click.BadParameter("Write a time such as 19:30 or 7:30pm.")
    return _time_of_day(text or "")


@click.command()
@click.argument("directory", metavar="[DIR]", type=PATH, required=False)
@click.option("--players", metavar="N", type=click.IntRange(2, MAX_PLAYERS), help="How many you expect.")
@click.option("--time-control", metavar="TEXT", help='Such as "G/25 d5", G/90+30 or 15+10.')
@click.option(
    "--hours", "booked", metavar="H", required=True, callback=_booked, help="Booked for an evening."
)
@click.option("--start", metavar="HH:MM", callback=_start, help="When the first round starts.")
@click.option("--rounds", metavar="N", type=click.IntRange(1, MAX_ROUNDS), help="Plan this many rounds.")
@json_option
def plan(
    directory: Path | None,
    players: int | None,
    time_control: str | None,
    booked: int,
    start: int | None,
    rounds: int | None,
    as_json: bool,
) -> None:
    """Work out the rounds, the timetable and the equipment.

    What you leave out is taken from the tournament folder DIR, by default the current one if it is one.
    """
    from swissopt.director.preparation.announcement import holds_tournament, load_announced
    from swissopt.director.preparation.timetable import make_plan, section_sizes
    from swissopt.models.settings import Settings
    from swissopt.models.time_control import parse_time_control
    from swissopt.models.tournament import Tournament
    from swissopt.reports.terminal.plan import plan_json, plan_text
    from swissopt.systems.registry import scheduled

    folder, tournament = folder_at(directory or Path()), Tournament(Settings(), ())
    if directory or holds_tournament(folder):
        tournament = load_announced(folder, warn)
    settings, sections = tournament.settings, [players] if players else section_sizes(tournament)
    if not sections:
        raise click.UsageError("Give the number of players that you expect with --players.")
    if not (time_control := time_control or settings.time_control):
        raise click.UsageError('Give --time-control, such as "G/25 d5", or set it in tournament.toml.')
    if start is None and settings.round_times:
        start = _time_of_day(settings.round_times[0])
    chosen = "" if rounds else scheduled(settings.rules) or ""
    if rounds is None and settings.rounds and not chosen:
        note(f"{folder.settings_path} has `rounds = {settings.rounds}`. Try another number with --rounds.")
    made = make_plan(sections, parse_time_control(time_control), booked, rounds or settings.rounds, chosen)
    if as_json:
        say_json(plan_json(made, start))
    else:
        say(plan_text(made, start))
