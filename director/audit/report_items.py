"""What a rating report needs, and the settings or the entry list do not give."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from swissopt.formats.store import State
from swissopt.formats.trf.dates import trf_date
from swissopt.formats.trf.description import is_federation, round_days
from swissopt.formats.uschess.requirements import is_us_chess_rated, missing_for_us_chess
from swissopt.models.dates import end_date, start_date
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, itemized, joined, lines, msg, plural, sentences
from swissopt.models.players import Player
from swissopt.models.rated import is_fide_rated
from swissopt.models.sections import Section, sections_of
from swissopt.models.settings import Settings, section_heading
from swissopt.models.time_control import parse_time_control

_MOST_NAMES = 20
_PLAYER_ITEMS: dict[str, tuple[Message, str, Callable[[str], object]]] = {
    "fide_id": (msg("FIDE id"), "4200000", re.compile("[0-9]{1,11}").fullmatch),
    "federation": (msg("federation"), "GRE", is_federation),
    "birth_date": (msg("birth date"), "2001-03-25", trf_date),
}


class _Lack(NamedTuple):
    item: Message
    key: str
    example: str  # as TOML


def missing_for_rating(state: State) -> Iterator[Message]:
    """Yield one list for each rating report that the event will need, if it lacks anything."""
    rated = [section for section in sections_of(state.tournament) if needs_trf(section.settings)]
    if missing := missing_for_trf(state, rated):
        is_unnamed = any(section.settings.rated == "yes" for section in rated)
        hint = msg('If only US Chess rates the event, write `rated = "US Chess"` instead.')
        yield lines(missing, hint if is_unnamed else None)
    if faults := missing_for_us_chess(state.tournament):
        yield itemized(msg("The US Chess rating report also needs these:"), faults)


def needs_trf(settings: Settings) -> bool:
    """Whether an event or a section is rated, and not by US Chess alone."""
    return settings.is_rated and (is_fide_rated(settings) or not is_us_chess_rated(settings))


def missing_for_trf(state: State, sections: Sequence[Section], old: bool = False) -> Message | None:
    """List all that these sections' reports lack, each item once and with the line that supplies it."""
    items = dict.fromkeys(
        _with_remedy(lack, section) for section in sections for lack in _lacks(section, old)
    )
    players = [p for section in sections for p in section.tournament.players if p.id in section.ids]
    closing = msg(
        "Settings go in {settings}, above the first heading unless one is named.",
        settings=state.places.settings,
    )
    if not (listed := [*items, *_player_lacks(state, players)]):
        return None
    return itemized(msg("A FIDE rating report (TRF) also needs these:"), listed, closing if items else None)


def _lacks(section: Section, old: bool) -> Iterator[_Lack]:
    settings = section.settings
    if not settings.name:
        yield _Lack(msg("The tournament's name (record 012)."), "name", '"Winter Open"')
    if not settings.city:
        yield _Lack(msg("The city (record 022)."), "city", '"Athens"')
    if not is_federation(settings.federation):
        yield _Lack(msg("The federation, in three letters (record 032)."), "federation", '"GRE"')
    yield from _date_lacks(settings, len(section.rounds))
    if not settings.arbiter:
        item = msg("The chief arbiter (record 102).")
        yield _Lack(item, "arbiter", '"Family name, Given name (FIDE id)"')
    if not settings.time_control:
        yield _Lack(msg("The time control (record 122)."), "time_control", '"G/90+30"')
    elif not (old or settings.time_control_code or _is_readable(settings.time_control)):
        yield _Lack(msg("The time control in seconds (record 222)."), "time_control_code", '"5400+30"')


def _date_lacks(settings: Settings, paired: int) -> Iterator[_Lack]:
    first, last = start_date(settings), end_date(settings)
    example = f'"{first or last or "2026-03-14"}"'
    if not first:
        yield _Lack(msg("The first day, with the year first (record 042)."), "date", example)
    if not last:
        yield _Lack(msg("The last day, with the year first (record 052)."), "end_date", example)
    elif first and last < first:
        yield _Lack(msg("A last day that is not before the first (record 052)."), "end_date", example)
    if not all(days := round_days(settings, paired) or [first if first == last else None]):
        item = msg("The day of each round, unless the first day is also the last (record 132).")
        dates = ", ".join(f'"{day}"' if day else example for day in days)
        yield _Lack(item, "round_dates", f"[{dates}]")


def _is_readable(time_control: str) -> bool:
    with suppress(InputError):
        return bool(parse_time_control(time_control))
    return False


def _with_remedy(lack: _Lack, section: Section) -> Message:
    line, own = f"{lack.key} = {lack.example}", section.settings.own_of(section.name)
    # A code in seconds belongs beside the time control that it stands for.
    keys = {lack.key, lack.key.removesuffix("_code")} - {"name"}
    if any(getattr(own, key, None) is not None for key in keys):
        table = section_heading(own.name)
        remedy = msg("Set something like `{line}` below the heading [{table}].", line=line, table=table)
    elif getattr(section.settings, lack.key):
        remedy = msg("Change the present line to something like `{line}`.", line=line)
    else:
        remedy = msg("Add something like `{line}`.", line=line)
    return sentences(lack.item, remedy)


def _player_lacks(state: State, players: Sequence[Player]) -> Iterator[Message]:
    for column, (field, example, is_usable) in _PLAYER_ITEMS.items():
        if names := [player.name for player in players if not is_usable(getattr(player, column))]:
            rest = len(names) - _MOST_NAMES
            more = plural("and {count} other", "and {count} others", rest) if rest > 0 else None
            yield plural(
                "A detail ({field}) of {count} player: {names}. "
                "Fill in the column `{column}` of {file}, as in {example}.",
                "A detail ({field}) of {count} players: {names}. "
                "Fill in the column `{column}` of {file}, as in {example}.",
                len(names),
                field=field,
                names=joined([joined(names[:_MOST_NAMES], "; "), more], " "),
                column=column,
                file=state.places.entries,
                example=example,
            )
