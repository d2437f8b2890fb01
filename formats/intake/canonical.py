"""Head a judged table as `players.csv` is headed, so that the strict reader finds the same in it."""

import re
from collections.abc import Sequence
from itertools import count

from swissopt.formats.intake.mapping import OWN, Certainty, ColumnMapping, MappedColumn
from swissopt.formats.intake.team_columns import TEAM_FIELDS, announced_headings
from swissopt.formats.problems import UnusableError
from swissopt.formats.sheets import cells
from swissopt.formats.sheets.entry_fields import LAYOUT
from swissopt.formats.sheets.entry_list import column_texts
from swissopt.formats.sheets.headings import heading_key
from swissopt.formats.sheets.table import Table
from swissopt.models.teams.settings import TeamSettings

# The strict reader finds these among the director's own columns, by their headings.
_FOUND_LATER = ("table", "uscf_id")
# players.csv always has these, and a column with a field's own name outranks one with another usual heading.
_ALWAYS_WRITTEN = ("id", "name", "rating")


def match_columns(table: Table, mapping: ColumnMapping) -> None:
    """Tell the table where each field is. Several ratings are merged later."""
    table.columns = {
        field: numbers[0] - 1
        for field, numbers in mapping.sources.items()
        if len(numbers) == 1 and field not in (*_FOUND_LATER, *TEAM_FIELDS)
    }


def rehead(table: Table, mapping: ColumnMapping, teams: TeamSettings) -> None:
    of_teams = {field: text for field, text in announced_headings(teams).items() if field in mapping.sources}
    used = {text.casefold() for text in of_teams.values()}
    for column in mapping.columns:
        is_field = len(mapping.sources.get(column.field, ())) == 1
        heading = (
            of_teams.get(column.field, column.field) if is_field else _own_heading(column, mapping, used)
        )
        used.add(heading.casefold())
        table.put_at(table.header, column.number - 1, heading)
    _tidy_ids(table, mapping)
    if "rating" not in table.columns:
        # Even an empty column is needed, since it tells the strict reader that no ratings were overlooked.
        place = table.columns["rating"] = table.add_column("rating")
        sources = [column_texts(table.body, number - 1) for number in mapping.sources.get("rating", ())]
        for row, *texts in zip(table.body, *sources, strict=True):
            if not row.comment and (text := _first_rating(texts)):
                table.put_at(row, place, text)


def reads_as_it_is(mapping: ColumnMapping) -> bool:
    """Whether the strict reader would take the list's own headings the same way."""
    for column in mapping.columns:
        is_of_teams = column.field in TEAM_FIELDS and column.certainty is Certainty.SURE
        usual = column.field if is_of_teams else _usual_field(column.heading) or OWN
        if usual != column.field or len(mapping.sources.get(usual, ())) > 1:
            return False
    return True


def _tidy_ids(table: Table, mapping: ColumnMapping) -> None:
    """Other programs write 0 for a player whom a federation has given no id, or add empty decimals."""
    for number in (*mapping.sources.get("fide_id", ()), *mapping.sources.get("uscf_id", ())):
        for row, text in zip(table.body, column_texts(table.body, number - 1), strict=True):
            if match := re.fullmatch(r"([0-9]+)(?:[.,]0{1,2})?", text):
                table.put_at(row, number - 1, match[1] if match[1].strip("0") else "")


def _usual_field(heading: str) -> str | None:
    key = heading_key(heading)
    return LAYOUT.field_of(heading) or next((f for f in _FOUND_LATER if heading_key(f) == key), None)


def _own_heading(column: MappedColumn, mapping: ColumnMapping, used: set[str]) -> str:
    """Return a heading that no other column has, and that will never be taken for a field."""
    heading = column.heading or f"Column {column.number}"
    field = _usual_field(heading)
    is_outranked = (
        field in _ALWAYS_WRITTEN and field in mapping.sources and heading_key(heading) != heading_key(field)
    )
    # The strict reader says why a column of other things under "table" holds no fixed tables.
    is_explained = (
        field == "table" and field not in mapping.sources and column.certainty is not Certainty.CHOSEN
    )
    if field and not is_outranked and not is_explained:
        heading = f"{heading} ({OWN})"
    variants = (heading if n == 1 else f"{heading} ({n})" for n in count(1))
    return next(variant for variant in variants if variant.casefold() not in used)


def _first_rating(texts: Sequence[str]) -> str:
    for text in texts:
        try:
            if cells.rating(text):
                return text
        except UnusableError:
            return text  # It is reported with its line, not passed over.
    return ""
