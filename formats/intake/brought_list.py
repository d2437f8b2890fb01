"""Read an entry list that a director brings: judge its columns, settle the doubts, and read its players."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from swissopt.formats.intake import advice, canonical
from swissopt.formats.intake.choices import Choices
from swissopt.formats.intake.evidence import ListColumn
from swissopt.formats.intake.header import OpenLayout
from swissopt.formats.intake.judge import judge
from swissopt.formats.intake.mapping import ColumnMapping, Doubt, Reason
from swissopt.formats.intake.team_cells import tidy_team_cells
from swissopt.formats.intake.value_looks import reads
from swissopt.formats.sheets.entry_fields import COLUMNS
from swissopt.formats.sheets.entry_list import EntryList, column_texts, entry_list_from, warn_of_numbering
from swissopt.formats.sheets.table import Row, Table, check_table, find_table
from swissopt.formats.text import Encoding, clean, read_bytes
from swissopt.models.errors import InputError
from swissopt.models.messages import Warn, lines
from swissopt.models.players import Player
from swissopt.models.teams.settings import TeamSettings

# Answers a doubt with the numbers of the field's columns, which may be none, or with None to leave it open.
Settle = Callable[[Doubt, ColumnMapping], Sequence[int] | None]

NO_CHOICES: Choices = MappingProxyType({})


@dataclass(frozen=True)
class BroughtList:
    mapping: ColumnMapping
    entries: EntryList  # the list with the headings of players.csv
    is_tidied: bool = False  # whether its teams or boards had to be written another way

    @property
    def players(self) -> tuple[Player, ...]:
        return self.entries.players


def map_columns(
    source: Path | bytes,
    warn: Warn,
    choices: Choices = NO_CHOICES,
    *,
    name: str = "",
    encoding: Encoding = None,
    teams: TeamSettings | None = None,
) -> ColumnMapping:
    """Return what each column would be taken for. Neither a doubt nor a faulty cell is an error yet."""
    table = _table(source, name, choices, warn, encoding)
    return judge(_columns(table), choices, table.name, teams)


def read_brought_list(
    source: Path | bytes,
    warn: Warn,
    choices: Choices = NO_CHOICES,
    *,
    name: str = "",
    encoding: Encoding = None,
    settle: Settle | None = None,
    teams: TeamSettings | None = None,
) -> BroughtList:
    """Return the players of a CSV file or a workbook. `name` is what messages call bytes.

    A doubt that neither `choices` nor `settle` answers is a warning or, if it is blocking, an error.
    `teams` is given for a team event, whose list must also name each player's team.
    """
    brought = brought_table(_table(source, name, choices, warn, encoding), warn, choices, settle, teams)
    warn_of_numbering(brought.entries, warn)
    return brought


def brought_table(
    table: Table,
    warn: Warn,
    choices: Choices,
    settle: Settle | None = None,
    teams: TeamSettings | None = None,
) -> BroughtList:
    mapping = _settled(table, choices, settle, teams)
    if blocking := [doubt for doubt in mapping.doubts if doubt.blocking]:
        raise InputError(lines(*(advice.refusal(doubt, mapping, table.name) for doubt in blocking)))
    table = deepcopy(table)
    canonical.match_columns(table, mapping)
    check_table(table, warn)
    canonical.rehead(table, mapping, teams or TeamSettings())
    is_tidied = tidy_team_cells(table, mapping, warn)
    try:
        entries = entry_list_from(table, warn)
    except InputError as error:
        raise InputError(lines(error.message, advice.way_around(mapping, _faulty(table)))) from None
    for doubt in mapping.doubts:
        warn(advice.caution(doubt, mapping, table.name))
    return BroughtList(mapping, entries, is_tidied)


def _faulty(table: Table) -> list[str]:
    """Return the fields of which most values cannot be read, so that the column may be something else."""
    filled = {
        field: [text for row in table.records() if (text := table.get(row, field))] for field in COLUMNS
    }
    return [
        field
        for field, texts in filled.items()
        if 2 * sum(map(reads(COLUMNS[field].read), texts)) < len(texts)
    ]


def _table(source: Path | bytes, name: str, choices: Choices, warn: Warn, encoding: Encoding) -> Table:
    data, name = (source, name) if isinstance(source, bytes) else (read_bytes(source), name or str(source))
    return find_table(data, name, OpenLayout(choices), warn, encoding)


def _settled(
    table: Table, choices: Choices, settle: Settle | None, teams: TeamSettings | None
) -> ColumnMapping:
    """Ask about one doubt at a time, since an answer may settle or raise others."""
    columns, answers, asked = _columns(table), dict(choices), set()
    while True:
        mapping = judge(columns, answers, table.name, teams)
        waiting = [d for d in mapping.doubts if d.field not in asked and d.reason is not Reason.UNREADABLE]
        if settle is None or not waiting:
            return mapping
        asked.add(waiting[0].field)
        if (numbers := settle(waiting[0], mapping)) is not None:
            answers[waiting[0].field] = [mapping.column(number).reference for number in numbers]


def _columns(table: Table) -> list[ListColumn]:
    rows = _rows_to_judge(table)
    columns = []
    for place, heading in enumerate(table.header.cells):
        texts = tuple(filter(None, column_texts(rows, place)))
        if (
            clean(heading)
            or texts
            or any(column_texts([row for row in table.body if not row.comment], place))
        ):
            columns.append(ListColumn(place + 1, clean(heading), texts))
    return columns


def _rows_to_judge(table: Table) -> list[Row]:
    """Leave out the rows of one cell in a wider table, which are mostly notes under it."""
    rows = [row for row in table.body if not row.comment]
    full = [row for row in rows if sum(bool(cell.strip()) for cell in row.cells) > 1]
    return full if 2 * len(full) > sum(any(row.cells) for row in rows) else rows
