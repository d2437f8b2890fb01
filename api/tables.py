"""A program's players and games, turned into the tables that `players.csv` and round files are read as."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from enum import Enum
from itertools import islice
from numbers import Real
from reprlib import repr as brief
from typing import Any
from uuid import UUID

import numpy as np
import pandas as pd

from swissopt.api.event.arguments import refusal
from swissopt.formats.intake.brought_list import brought_table
from swissopt.formats.intake.choices import Choices, parse_choices
from swissopt.formats.problems import Problems, UnusableError
from swissopt.formats.roster import Roster
from swissopt.formats.sheets import cells, entry_list, round_file
from swissopt.formats.sheets.entry_fields import LAYOUT
from swissopt.formats.sheets.headings import Layout, heading_key
from swissopt.formats.sheets.limits import MAX_COLUMNS
from swissopt.formats.sheets.table import Row, Table, table_of
from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_PLAYERS, MAX_ROUNDS
from swissopt.models.messages import Argument, Warn, msg, sentences
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.teams.settings import TeamSettings

Rows = pd.DataFrame | Iterable[Mapping[str, Any]]

_EXACT_FLOATS = 2**53  # a longer id has lost digits on its way into a column of floats
_FLAGS = ("late", "house", "rated")


def entries_from(
    players: object, warn: Warn, choices: Choices | None = None, teams: TeamSettings | None = None
) -> entry_list.EntryList:
    """Read rows with the headings of `players.csv` or, given `choices`, with any headings."""
    table = _table("players", players, LAYOUT, MAX_PLAYERS, is_judged=choices is not None)
    if table is None:
        raise InputError(
            msg("{argument} is empty. Give a row for each player.", argument=Argument("players"))
        )
    if choices is None:
        return entry_list.entry_list_from(table, warn)
    entries = brought_table(table, warn, choices, teams=teams).entries
    _require_players(entries.table)
    return entries


def choices_from(given: object) -> Choices:
    """Read `map`: a dict from fields to a heading or several, or texts such as "rating=Elo"."""
    if given is None:
        return {}
    if isinstance(given, Mapping):
        choices = {field: _listed(headings) for field, headings in given.items()}
        if all(isinstance(text, str) for field, texts in choices.items() for text in (field, *texts)):
            return choices
    elif all(isinstance(text, str) for text in _listed(given)):
        return parse_choices(_listed(given))
    raise refusal("map", given, msg("Give a dict from each field to its heading, or to a list of headings."))


def _listed(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def rounds_from(games: object, roster: Roster, layout: Layout, warn: Warn) -> tuple[Round, ...]:
    table = _table("games", games, layout, MAX_PLAYERS * MAX_ROUNDS, optional=("black",))
    if table is None:
        return ()
    by_round = _by_round(table)
    rounds = tuple(
        round_file.round_from(replace(table, body=rows), number, roster, warn).round
        for number, rows in by_round.items()
    )
    last = rounds[-1]
    if not last.games and all(bye.kind is not PlayerOutcome.BYE for bye in last.byes):
        problems = Problems(table.name)
        problem = msg(
            "Round {round} has byes but no games. To ask for a bye ahead, give the player `byes`, "
            'such as "{round}" for half a point or "{round}:0" for none.',
            round=last.number,
        )
        problems.add(by_round[last.number][0].line, problem)
        problems.raise_any()
    return rounds


def round_from(name: str, rows: object, number: int, roster: Roster, layout: Layout, warn: Warn) -> Round:
    """Read the rows of a single round, which need no column for its number."""
    table = _table(name, rows, layout, MAX_PLAYERS, optional=("black", "result"))
    return Round(number, ()) if table is None else round_file.round_from(table, number, roster, warn).round


def _by_round(table: Table) -> dict[int, list[Row]]:
    problems = Problems(table.name)
    place = next((n for n, text in table.own_columns().items() if heading_key(text) == "round"), None)
    found: dict[int, list[Row]] = {}
    if place is None:
        problems.add(0, msg("There is no column 'round'. Give each game the number of its round."))
    else:
        for row in table.body:
            try:
                found.setdefault(cells.round_number(row.cells[place].strip()), []).append(row)
            except UnusableError as error:
                problem = msg("The round cannot be {text!r}.", text=row.cells[place][:40])
                problems.add(row.line, sentences(problem, error.message))
    problems.raise_any()
    for expected, number in enumerate(sorted(found), start=1):
        if number != expected:
            problem = msg(
                "This is in round {round}, but there is no round {missing}. Give every round from the first.",
                round=number,
                missing=expected,
            )
            problems.add(found[number][0].line, problem)
            problems.raise_any()
    return dict(sorted(found.items()))


def _table(
    name: str, given: object, layout: Layout, most: int, optional: Iterable[str] = (), is_judged: bool = False
) -> Table | None:
    """Return the rows as text, or None if none of them holds anything."""
    headings, records = _records(name, given, most)
    fields = [layout.field_of(heading) for heading in headings]
    problems, rows = Problems(Argument(name)), []
    for line, record in enumerate(records, start=1):
        row = Row(line, [])
        for heading, field, value in zip(headings, fields, record, strict=True):
            text = _text(value, field)
            if text is None:
                problem = msg(
                    "{column!r} cannot be {value}. Give text or a number.",
                    column=heading,
                    value=_shown(value),
                )
                problems.add(line, problem)
            row.cells.append(text or "")
        if any(row.cells):
            rows.append(row)
    problems.raise_any()
    if not rows:
        return None
    if is_judged:
        return Table(Argument(name), [], Row(0, headings), rows)
    table = table_of(Argument(name), [*headings, *(f for f in optional if f not in fields)], rows, layout)
    _require_players(table)
    return table


def _require_players(table: Table) -> None:
    """A sheet may have a row of remarks. From a program, such a row has misspelled keys."""
    problems = Problems(table.name)
    for row in set(table.body) - set(table.records()):
        problems.add(row.line, msg("This row names no player. Check the spelling of its keys."))
    problems.raise_any()


def _records(name: str, given: object, most: int) -> tuple[list[str], list[list[object]]]:
    """Return the headings, and each row's values under them."""
    if isinstance(given, pd.DataFrame):
        _check_size(name, len(given), len(given.columns), most)
        named = [level for level in given.index.names if level is not None and level not in given.columns]
        frame = given.reset_index(named) if named else given
        return list(map(str, frame.columns)), list(map(list, frame.itertuples(index=False, name=None)))
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping | np.ndarray):
        raise refusal(name, given, msg("Give a DataFrame or a list of dicts."))
    rows, problems = list(islice(given, most + 1)), Problems(Argument(name))
    for line, row in enumerate(rows, start=1):
        if not isinstance(row, Mapping):
            problems.add(line, msg("A row cannot be {value}. Give a dict.", value=_shown(row)))
    problems.raise_any()
    keys = list({key: None for row in rows for key in row})
    _check_size(name, len(rows), len(keys), most)
    return list(map(str, keys)), [[row.get(key) for key in keys] for row in rows]


def _check_size(name: str, rows: int, columns: int, most: int) -> None:
    if rows > most or columns > MAX_COLUMNS:
        raise LimitError(
            msg(
                "{argument} is past the limit of {rows:,} rows or {columns:,} columns.",
                argument=Argument(name),
                rows=most,
                columns=MAX_COLUMNS,
            )
        )


def _text(value: Any, field: str | None) -> str | None:
    """Return a value as a cell would hold it, or None if it has no such form."""
    if isinstance(value, Enum):
        return _text(value.value, field)
    if isinstance(value, str):
        return str(value)
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return str(value) if field is None or field in _FLAGS else None
    if isinstance(value, Real | Decimal):
        return _number(value, field)
    if isinstance(value, list | tuple | np.ndarray) and field in ("tags", "byes"):
        items = [_text(item, "item") for item in (value.flat if isinstance(value, np.ndarray) else value)]
        return None if None in items else cells.tags_text(tuple(filter(None, items)))
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(value) if field is None or isinstance(value, UUID) else None


def _number(value: Any, field: str | None) -> str | None:
    limit = _EXACT_FLOATS if isinstance(value, float | np.floating) else 10**100
    if not -limit < value < limit:
        return None if field else _shown(value)
    return str(int(value)) if value == int(value) else str(value)


def _shown(value: object) -> str:
    try:
        return brief(value)
    except ValueError:  # Python will not print a number of thousands of digits.
        return type(value).__name__
