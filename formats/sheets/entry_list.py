"""The entry list under the headings of `players.csv`, read into players and written back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from swissopt.formats.problems import Problems, UnusableError
from swissopt.formats.sheets import cells
from swissopt.formats.sheets.entry_fields import COLUMNS, HIGHEST_LIKELY_RATING, LAYOUT, LOWEST_LIKELY_RATING
from swissopt.formats.sheets.entry_names import check_twins, name_in, put_name
from swissopt.formats.sheets.headings import heading_key
from swissopt.formats.sheets.table import FORMULA_ERROR, Row, Table, read_table, refused_cell
from swissopt.formats.text import Encoding, clean, read_bytes
from swissopt.models.errors import LimitError
from swissopt.models.limits import MAX_PLAYERS
from swissopt.models.messages import Warn, msg, warning
from swissopt.models.players import Player, fold

_SUMMARY = re.compile(
    r"(?:(?:grand )?totals?|average|sum|συνολο|συνολα|μεσοσ οροσ)(?: players| παικτων)?(?: ?[:=].*| \d.*)?"
)
_NOT_RATINGS = re.compile("year|birth|born|yob|ετοσ|γενν")
_RULE = re.compile(r"[-`=_*~ ]{3,}")


_BLANK = Player("", "")


@dataclass
class EntryList:
    """A list as it was read, ready to be written back once."""

    table: Table
    rows: list[Row]
    players: tuple[Player, ...]
    kept: tuple[str, ...] = ()  # the director's own headings that are written even with nothing under them

    @classmethod
    def blank(cls, name: str) -> "EntryList":
        return cls(Table.blank(name, ("id", "name", "rating")), [], ())

    def emptied(self, name: str) -> "EntryList":
        """Return a blank list that will keep this one's own columns and its semicolons."""
        blank = EntryList.blank(name)
        blank.kept = tuple(self.table.own_columns().values())
        if self.table.dialect.separator == ";":
            blank.table.separate_by(";")
        return blank

    @property
    def lacks_ids(self) -> bool:
        return not all(self.table.get(row, "id") for row in self.rows)

    def rival_numbering(self) -> str | None:
        """The heading of a column that numbers the players otherwise than the ids made up for them."""
        if any(self.table.get(row, "id") for row in self.rows):
            return None
        ids = [player.id for player in self.players]
        for place, heading in self.table.own_columns().items():
            numbers = [text.rstrip(".") for text in column_texts(self.rows, place)]
            distinct = {int(text) for text in numbers if text.isdecimal() and len(text) < 6}
            if ids and len(distinct) == len(ids) and 0 < min(distinct) <= len(ids) and numbers != ids:
                return heading
        return None

    def render(self, players: Sequence[Player]) -> bytes:
        """Return the file with these players, changing only the cells that differ."""
        table = self.table
        known = {player.id: (row, player) for row, player in zip(self.rows, self.players, strict=True)}
        pairs = [(*known.get(player.id, (Row(0, []), _BLANK)), player) for player in players]
        for name, column in COLUMNS.items():
            for row, old, new in pairs:
                value = getattr(new, name)
                if name == "name" and value != old.name:
                    put_name(table, row, value)
                elif value != getattr(old, name) or (name == "id" and not table.get(row, name)):
                    table.put(row, name, "" if value == getattr(_BLANK, name) else column.write(value))
        places = {heading: place for place, heading in table.own_columns().items()}
        places |= {heading: table.add_column(heading) for heading in self.kept if heading not in places}
        for row, old, new in pairs:
            if old.other != new.other:
                for heading, text in ({heading: "" for heading, _ in old.other} | dict(new.other)).items():
                    if heading not in places:
                        places[heading] = table.add_column(heading)
                    table.put_at(row, places[heading], text)
        for row, old, new in pairs:
            if old.uscf_id != new.uscf_id:
                place = _uscf_place(table.own_columns())
                table.put_at(row, table.add_column("uscf_id") if place is None else place, new.uscf_id)
        table.arrange(self.rows, [row for row, _, _ in pairs])
        return table.render()


def read_entry_list(path: Path, warn: Warn, encoding: Encoding = ...) -> tuple[Player, ...]:
    """Return the players of a CSV file or a workbook. Those without an id get the next free numbers."""
    entries = parse_entry_list(read_bytes(path), str(path), warn, encoding)
    warn_of_numbering(entries, warn)
    return entries.players


def warn_of_numbering(entries: EntryList, warn: Warn) -> None:
    if rival := entries.rival_numbering():
        warn(
            warning(
                "{file}: the players' ids follow the rows, and not the column {heading!r}. "
                "Round files use ids.",
                file=entries.table.name,
                heading=rival,
            )
        )


def parse_entry_list(data: bytes, name: str, warn: Warn, encoding: Encoding = ...) -> EntryList:
    return entry_list_from(read_table(data, name, LAYOUT, warn, encoding), warn)


def entry_list_from(table: Table, warn: Warn) -> EntryList:
    """Return the players of a table whose columns were matched to LAYOUT."""
    rows = [row for row in table.records() if not _is_footer(table, row, warn)]
    if len(rows) > MAX_PLAYERS:
        raise LimitError(
            msg(
                "{file} lists {players:,} players. The limit is {limit:,}.",
                file=table.name,
                players=len(rows),
                limit=MAX_PLAYERS,
            )
        )
    _find_tables(table, rows, warn)
    own = table.own_columns()
    if "rating" not in table.columns:
        for place, heading in own.items():
            if _may_hold_ratings(heading, column_texts(rows, place)):
                warn(
                    warning(
                        "{file}: everyone is unrated. If {heading!r} holds the ratings, head it 'rating'. "
                        "If not, an empty column with that heading ends this warning.",
                        file=table.name,
                        heading=heading,
                    )
                )
    given = [table.get(row, "id") for row in rows]
    # Gaps are not filled: they may be the ids of players who were removed.
    numbers = (re.fullmatch(r"(\d{1,18})(?:[.,]0+)?", text) for text in given)
    free = count(1 + max((int(match[1]) for match in numbers if match), default=0))
    problems = Problems(table.name)
    players = tuple(
        _player(table, row, player_id or str(next(free)), own, problems, warn)
        for row, player_id in zip(rows, given, strict=True)
    )
    check_twins(table, rows, players, problems, warn)
    problems.raise_any()
    return EntryList(table, rows, players)


def heads_tables(heading: str) -> bool:
    return heading_key(heading) == "table"


def _find_tables(table: Table, rows: Sequence[Row], warn: Warn) -> None:
    """Take a column headed "table" for the fixed tables, unless a cell holds something else.

    Lists from before there were fixed tables may use that heading for their own ends, and must still open.
    """
    place = next((place for place, heading in table.own_columns().items() if heads_tables(heading)), None)
    if place is None:
        return
    for row, text in zip(rows, column_texts(rows, place), strict=True):
        try:
            cells.fixed_table(text)
        except UnusableError:
            fault = msg(
                "{name} has {text!r} under `table`, which is not a table's number, so nobody has a fixed "
                "table. Correct it or, if the column is your own, give it another heading.",
                name=name_in(table, row),
                text=text[:40],
            )
            warn(table.warning(row, fault))
            return
    table.columns["table"] = place


def _uscf_place(own: dict[int, str]) -> int | None:
    """The column of US Chess ids, which also stays one of the director's own.

    Lists from before there was such a field have it as their own, and their settings may name it so.
    """
    places = [place for place, heading in own.items() if heading_key(heading) == "uscfid"]
    return min(places, key=lambda place: own[place] != "uscf_id", default=None)


def column_texts(rows: Sequence[Row], place: int) -> list[str]:
    return [clean(row.cells[place]) if place < len(row.cells) else "" for row in rows]


def _may_hold_ratings(heading: str, texts: Sequence[str]) -> bool:
    if any(heading_key(word) in heading_key(heading) for word in ("rating", "rtg", "elo", "ελο")):
        return True
    if _NOT_RATINGS.search(fold(heading)):
        return False
    ratings = []
    for text in texts:
        try:
            ratings.append(cells.rating(text))
        except UnusableError:
            return False
    found = [rating for rating in ratings if rating]
    return bool(found) and all(LOWEST_LIKELY_RATING <= rating <= HIGHEST_LIKELY_RATING for rating in found)


def _is_footer(table: Table, row: Row, warn: Warn) -> bool:
    """Whether a row is a total or a ruled line. A row with an id is always a player."""
    if table.get(row, "id"):
        return False
    name = name_in(table, row)
    if _SUMMARY.fullmatch(fold(name)):
        warn(
            table.warning(
                row, msg("{name!r} was skipped as a total. If it is a player, add an id.", name=name)
            )
        )
        return True
    return bool(_RULE.fullmatch(name))


def _player(
    table: Table, row: Row, player_id: str, own: dict[int, str], problems: Problems, warn: Warn
) -> Player:
    name = name_in(table, row)
    if not name:
        problems.add(row.line, msg("the name is missing. Fill it in or delete the row."))
    elif FORMULA_ERROR.fullmatch(name):
        problems.add(
            row.line, msg("{name!r} is a spreadsheet's error, not a name. Type the name as text.", name=name)
        )
    elif "??" in name or "\ufffd" in name:
        warn(table.warning(row, msg("{name!r} has lost letters. Retype it and save as UTF-8.", name=name)))
    values: dict[str, Any] = {}
    for field in table.columns:
        if field in COLUMNS and (text := table.get(row, field)):
            try:
                values[field] = COLUMNS[field].read(text)
            except UnusableError as error:
                problems.add(row.line, refused_cell(name or player_id, field, text, error.message))
    texts = {place: text for place in own if place < len(row.cells) and (text := clean(row.cells[place]))}
    if texts and (member := _uscf_place(own)) is not None:
        values["uscf_id"] = texts.get(member, "")
    other = tuple((own[place], text) for place, text in texts.items() if own[place] != "uscf_id")
    values.update(id=player_id, name=name, other=other)
    player = Player(**values)
    if (player.rating or 0) > HIGHEST_LIKELY_RATING:
        warn(
            table.warning(
                row,
                msg(
                    "check the rating of {name}. {rating} is unusually high.", name=name, rating=player.rating
                ),
            )
        )
    return player
