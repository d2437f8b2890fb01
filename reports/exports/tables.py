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
from swissopt.reports.columns import shown_columns
from swissopt.reports.standings import note_on
from swissopt.reports.text import decimals, printable

if TYPE_CHECKING:
    from swissopt.reports.pages.wall import Wall
    from swissopt.scoring.ratings.changes import Estimate
    from swissopt.scoring.standings import Standings

Value = str | int | Fraction | None

_FORMULA = re.compile(r"\s*[=+\-@]")
# A spreadsheet that splits on semicolons, as many in Europe do, starts a new cell inside our quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+\-@])')
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_PLACES = 6  # for an average that no decimal writes exactly


def export_standings(tournament: Tournament, standings: "Standings", path: Path, voice: Voice) -> None:
    """Write these standings to a .csv or .xlsx file."""
    write_table(path, "Standings", _standings_rows(tournament, standings, voice))


def export_boards(standings: "Standings", path: Path) -> None:
    """Write the players' own results in a team event."""
    section = ["section"] if standings.has_sections else []
    rows: list[list[Value]] = [
        ["board", "rank", "id", "name", "team", "score", "games", "percentage", "performance", *section]
    ]
    for name, results in standings.by_board().items():
        rows += [
            [
                *(each.board, each.rank, each.player.id, each.player.name, each.team.name),
                *(each.score, each.games, round(each.percentage, 1), each.performance),
                *[name] * len(section),
            ]
            for each in results
        ]
    write_table(path, "Boards", rows)


def export_crosstable(wall: "Wall", path: Path, voice: Voice) -> None:
    """Write every round of every player, as the report's crosstable has them."""
    write_table(path, "Crosstable", _crosstable_rows(wall, voice))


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
    codes += ["match_points", "game_points"] if standings.has_teams else []
    groups = [column for column in ("section", "group") if column in standings.table]
    progress = ["progress"] if standings.progress else []
    estimated = ["estimated_change", "performance"] if standings.estimates else []
    own = shown_columns(tournament)
    usual = ["rank", "id", "name", "rating", "score", *codes, *groups, "note", *progress, *estimated]
    yield [*usual, *(column.key for column in own)]
    parts = {part.section.name: part for part in standings.sections}
    for row in standings.table.to_dict("records"):
        part = parts[row["section"]] if standings.has_sections else standings.sections[0]
        player, remarks = part.section.tournament.by_id[row["id"]], standings.of(part)
        reached = remarks.progress.get(player.id)
        yield [
            None if player.house else row["rank"],
            *(player.id, player.name, player.rating),
            *(row[column] for column in ("score", *codes, *groups)),
            voice.say(note_on(remarks, player.id) or ""),
            *([voice.say(reached.words) if reached else None] if progress else []),
            *(_estimate_cells(standings.estimates[player.id]) if estimated else []),
            *(None if part.teams else column.cells[player.id] for column in own),
        ]


def _estimate_cells(estimate: "Estimate") -> list[Value]:
    return [estimate.change, estimate.performance.rating if estimate.performance else None]


def _crosstable_rows(wall: "Wall", voice: Voice) -> Iterator[list[Value]]:
    last = max(each.round for each in wall.sections)
    section = ["section"] if wall.sections[0].heading else []
    has_rulings = any(each.standings.adjustments or each.standings.playoffs for each in wall.sections)
    note = ["note"] if has_rulings else []
    rounds = [f"round {number}" for number in range(1, last + 1)]
    usual = ["no", "rank", "id", "name", "rating", *rounds, "score", *section, *note]
    yield [*usual, *(column.key for column in wall.columns)]
    for each in (section.entrants for section in wall.sections):
        for person, rank in zip(each.people.values(), each.standings.table["rank"].tolist(), strict=True):
            player = each.section.tournament.by_id[person.id]
            yield [
                *(person.number, None if player.house else rank, player.id, player.name, player.rating),
                *(_round_cell(each.careers, step, voice) for step in each.careers.steps(player.id)),
                *[None] * (last - each.round),
                each.scores[player.id],
                *[each.section.name] * len(section),
                *[voice.say(note_on(each.standings, player.id) or "")] * len(note),
                *(None if each.is_of_teams else column.cells[player.id] for column in wall.columns),
            ]


def _round_cell(careers: Careers, step: Step, voice: Voice) -> str:
    text = voice.say(careers.cell(step)).replace("−", "-")
    if step.postponed:
        return voice.say(msg("{round} (postponed)", round=text))
    return text if step.rated or step.free else voice.say(msg("{round} (unrated)", round=text))


def write_table(path: Path, title: str, rows: Iterable[list[Value]]) -> None:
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
