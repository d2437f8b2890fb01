"""Write a brought list's teams and boards as in `players.csv`: a team on every row, and plain numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from swissopt.formats.intake.mapping import ColumnMapping
from swissopt.formats.sheets.entry_list import column_texts
from swissopt.formats.sheets.table import Row, Table
from swissopt.models.messages import Warn, all_of, msg
from swissopt.models.players import fold

_BOARD = re.compile(r"(?:board|brd|bd|b|σκακιερα|σκ)?[ .#]*([0-9]{1,4}) ?(?:st|nd|rd|th|η|οσ|ο|\.)?")
_RESERVE = re.compile(
    r"(?:([0-9]) ?(?:st|nd|rd|th|η|οσ|ο)? )?"
    r"(?:r|res|reserve|sub|substitute|alt|alternate|αν|αναπ|αναπλ|αναπληρωματικ(?:οσ|η))[ .]*([0-9])?"
)

_Block = tuple[str, list[Row]]  # a team, and the players' rows under its name that have no team


def tidy_team_cells(table: Table, mapping: ColumnMapping, warn: Warn) -> bool:
    """Return whether a cell was changed. What cannot be read is left for the check of the rosters."""
    if "team" not in mapping.sources:
        return False
    before, team = [list(row.cells) for row in table.body], mapping.sources["team"][0] - 1
    _fill_teams_down(table, team, warn)
    if "board" in mapping.sources:
        _number_boards(table, team, mapping.sources["board"][0] - 1)
    return before != [row.cells for row in table.body]


def _fill_teams_down(table: Table, place: int, warn: Warn) -> None:
    """Read a list that names each team once, in a merged cell or at the head of its players."""
    mentions = Counter(map(fold, column_texts(table.body, place)))
    blocks = [(team, rows) for team, rows in _blocks(table, place) if rows and mentions[fold(team)] == 1]
    # Under one team alone, an empty cell is as likely to have been forgotten.
    if len(blocks) < 2:
        return
    for team, rows in blocks:
        for row in rows:
            table.put_at(row, place, team)
    filled = msg(
        "Players with no team of their own were put in the team named above them: {teams}. "
        "Check those rosters.",
        teams=all_of(team for team, _ in blocks),
    )
    warn(table.warning(blocks[0][1][0], filled))


def _blocks(table: Table, place: int) -> Iterator[_Block]:
    """A team's rows end at the next team, at a row with no player, and where the section changes."""
    players, rows = set(table.records()), [row for row in table.body if not row.comment]
    teams = column_texts(rows, place)
    for start, team in enumerate(teams):
        if not team:
            continue
        end = start + 1
        while end < len(rows) and not teams[end] and rows[end] in players:
            above = rows[end - 1]
            if above in players and fold(table.get(above, "section")) != fold(
                table.get(rows[end], "section")
            ):
                break
            end += 1
        yield team, rows[start + 1 : end]


def _number_boards(table: Table, team: int, place: int) -> None:
    rows = table.records()
    unnumbered = defaultdict[tuple[str, str], list[tuple[int, Row]]](list)
    for row, name, text in zip(rows, column_texts(rows, team), column_texts(rows, place), strict=True):
        roster = fold(table.get(row, "section")), fold(name)
        if board := _BOARD.fullmatch(fold(text)):
            table.put_at(row, place, board[1])
        elif reserve := _RESERVE.fullmatch(fold(text)):
            unnumbered[roster].append((int(reserve[1] or reserve[2] or 1), row))
        elif not text:
            unnumbered[roster].append((0, row))
    for players in unnumbered.values():
        # Empty cells keep the list's order, so a reserve who is listed out of turn needs a number.
        if (turns := [turn for turn, _ in players]) == sorted(turns):
            for row in (row for turn, row in players if turn):
                table.put_at(row, place, "")
