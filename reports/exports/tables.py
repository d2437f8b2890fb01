"""The standings and the crosstable as CSV or xlsx files. Their headings are the same in every language."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from swissopt.formats.folder.trail import NAME as TRAIL
from swissopt.formats.folder.transaction import WORK
from swissopt.formats.single_file import replacing
from swissopt.models.errors import InputError
from swissopt.models.messages import Voice, msg
from swissopt.models.tournament import Tournament
from swissopt.reports.careers import Careers, Step
from swissopt.reports.labels import marks_label
from swissopt.reports.text import decimals, printable

if TYPE_CHECKING:
    from swissopt.scoring.standings import Standings

Value = str | int | Fraction | None

_FORMULA = re.compile(r"\s*[=+\-@]")
# A spreadsheet that splits on semicolons, as many in Europe do, starts a new cell inside our quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+\-@])')
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_PLACES = 6  # for an average that no decimal writes exactly


def export_standings(tournament: Tournament, standings: "Standings", path: Path, voice: Voice) -> None:
    """Write these standings to a .csv or .xlsx file."""
    _write(path, "Standings", _standings_rows(tournament, standings, voice))


def export_crosstable(tournament: Tournament, standings: "Standings", path: Path, voice: Voice) -> None:
    """Write every round of every player, in the order of these standings, which must hold everybody."""
    _write(path, "Crosstable", _crosstable_rows(tournament, standings, voice))


def require_exportable(path: Path) -> None:
    """Refuse another kind of file, and a name that a tournament folder uses for its own data."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(
            msg("{path} must end in .csv or .xlsx, which says what kind of file to write.", path=path)
        )
    for place in (path.absolute(), path.resolve()):
        is_named_so = place.stem.lower() == "players" or place.name.lower() == TRAIL
        if (is_named_so and is_tournament_folder(place.parent)) or any(
            folder.name.lower() in ("rounds", "unpaired", WORK) and is_tournament_folder(folder.parent)
            for folder in place.parents
        ):
            raise InputError(
                msg("{path} is where the tournament keeps its own data. Choose another name.", path=path)
            )


def is_tournament_folder(folder: Path) -> bool:
    return any(file.stem.lower() == "players" for file in folder.glob("[Pp]*"))


def _standings_rows(tournament: Tournament, standings: "Standings", voice: Voice) -> Iterator[list[Value]]:
    codes = [tiebreak.code for tiebreak in standings.tiebreaks]
    section = ["section"] if "section" in standings.table else []
    progress = ["progress"] if standings.progress else []
    yield ["rank", "id", "name", "rating", "score", *codes, *section, "note", *progress]
    for row in standings.table.to_dict("records"):
        player = tournament.by_id[row["id"]]
        yield [
            None if player.house else row["rank"],
            *(player.id, player.name, player.rating),
            *(row[column] for column in ("score", *codes, *section)),
            voice.say(marks_label(standings.marks.get(player.id, ())) or ""),
            *([voice.say(standings.progress[player.id].words)] if progress else []),
        ]


def _crosstable_rows(tournament: Tournament, standings: "Standings", voice: Voice) -> Iterator[list[Value]]:
    careers = Careers(tournament, standings.table["id"].tolist(), standings.round)
    section = ["section"] if "section" in standings.table else []
    rounds = [f"round {round_.number}" for round_ in tournament.rounds]
    yield ["no", "rank", "id", "name", "rating", *rounds, "score", *section]
    for number, row in enumerate(standings.table.to_dict("records"), start=1):
        player = tournament.by_id[row["id"]]
        yield [
            *(number, None if player.house else row["rank"], player.id, player.name, player.rating),
            *(_round_cell(careers, step, voice) for step in careers.steps(player.id)),
            careers.exact(careers.score[player.id]),
            *(row[column] for column in section),
        ]


def _round_cell(careers: Careers, step: Step, voice: Voice) -> str:
    text = voice.say(careers.cell(step)).replace("−", "-")
    return text if step.rated else voice.say(msg("{round} (unrated)", round=text))


def _write(path: Path, title: str, rows: Iterable[list[Value]]) -> None:
    require_exportable(path)
    with replacing(path) as file:
        if path.suffix.lower() == ".csv":
            _write_csv(file, rows)
        else:
            _write_workbook(file, title, rows)


def _write_csv(file: BinaryIO, rows: Iterable[list[Value]]) -> None:
    # The byte order mark is what makes Excel read UTF-8.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace", newline="")
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    text.detach()


def _csv_cell(value: Value) -> str | int | None:
    if isinstance(value, Fraction):
        return decimals([round(value, _PLACES)])[0]
    if isinstance(value, str):
        text = _FORMULA_AFTER_SEMICOLON.sub(";'", printable(value))
        return f"'{text}" if _FORMULA.match(text) else text
    return value


def _write_workbook(file: BinaryIO, title: str, rows: Iterable[list[Value]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"

    def cell_of(value: Value, is_heading: bool) -> Cell | float | None:
        if not isinstance(value, str):
            return float(value) if isinstance(value, Fraction) else value
        cell = WriteOnlyCell(sheet, _NOT_XML.sub("?", printable(value)))
        cell.data_type = "s"  # text stays text, even after a leading "="
        if is_heading:
            cell.font = Font(bold=True)
        return cell if value else None

    for line, row in enumerate(rows):
        if not line:
            for column, heading in enumerate(map(str, row), start=1):
                width = 32 if heading == "name" else 16 if heading.startswith("round") else 10
                sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.append([cell_of(value, not line) for value in row])
    book.save(file)
