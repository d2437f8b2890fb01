"""`corrections.csv`: a line for each change to a round after it was locked or published."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import count
from typing import NamedTuple

from swissopt.formats.problems import UnusableError
from swissopt.formats.roster import Roster
from swissopt.formats.sheets import cells
from swissopt.formats.sheets.conversions import result_before
from swissopt.formats.sheets.headings import Layout
from swissopt.formats.sheets.results import parse_bye, parse_result
from swissopt.formats.sheets.table import Row, Table, read_table
from swissopt.formats.store import Filing, State
from swissopt.models.errors import InputError, LimitError
from swissopt.models.messages import Message, msg, sentences, verbatim, warning
from swissopt.models.outcome_labels import OUTCOMES, result_label
from swissopt.models.rounds import PlayerOutcome, Result

NAME = "corrections.csv"
NO_RESULT = "no result"
NOT_PAIRED = "not paired"
ON_BOARD = "match board "  # and its number: where a game stands within its match
BY_HAND = "edited by hand"
BY_COMMAND = "result command"
BY_LINE_UP = "lineup command"
BY_FORFEIT = "forfeit command"
AT_THE_DESK = "desk"

_FIELDS = (
    "number",
    "time",
    "round",
    "board",
    "white",
    "white_name",
    "black",
    "black_name",
    "was",
    "is",
    "how",
)
_LAYOUT = Layout(
    dict.fromkeys(_FIELDS, ""),
    lambda found: {"number", "round", "white", "black", "is"} <= found,
    msg("The header must name the columns 'number', 'round', 'white', 'black' and 'is'."),
)
_LABELS: dict[str, Message] = {
    **{kind.value: label for kind, label in OUTCOMES.items()},
    **{result.value: result_label(result) for result in Result if result},
    NO_RESULT: msg("no result"),
    NOT_PAIRED: msg("not paired"),
}
_WAYS = {
    BY_HAND: msg("edited by hand"),
    **dict.fromkeys((BY_COMMAND, BY_LINE_UP, BY_FORFEIT), msg("by command")),
    AT_THE_DESK: msg("at the desk"),
}


class Change(NamedTuple):
    """A game or a bye that changed. `was` and `now` are a result, a kind of bye, NO_RESULT or NOT_PAIRED.

    For one that moved within its match, they begin with ON_BOARD.
    """

    round: int
    board: int | None
    white: str
    black: str  # empty for a bye
    was: str
    now: str

    @property
    def is_move(self) -> bool:
        return self.now.startswith(ON_BOARD)


class Entry(NamedTuple):
    """A line of the trail, for showing."""

    number: int
    time: str  # ISO 8601, unless a spreadsheet has rewritten it
    change: Change
    white_name: str
    black_name: str
    way: str  # as the file has it

    @property
    def how(self) -> Message:
        return way_label(self.way)


def way_label(way: str) -> Message:
    return _WAYS.get(way, verbatim(way))


def entry_label(entry: str) -> Message:
    """Return what a change's `was` or `now` is called in a message."""
    if entry.startswith(ON_BOARD):
        return msg("on board {board} of the match", board=entry.removeprefix(ON_BOARD))
    return _LABELS.get(entry, verbatim(entry))


class Trail:
    """The trail as it was saved. The director may have sorted it or added notes, which are kept."""

    def __init__(self, state: State, at_least: int = 0) -> None:
        """`at_least` is a number that was once used, and must not be again even if its line is deleted."""
        self._archive = state.archive
        self._table = Table.blank(NAME, _FIELDS)
        self._table.separate_by(state.separator)
        self._roster = Roster(state.tournament.players)
        self._unreadable: bytes | None = None
        self._lines: list[tuple[int, Change]] = []
        self._added = False
        self.faults: list[Message] = []
        path = state.places.document(NAME)
        if data := state.archive.get(NAME):
            try:
                self._table = read_table(data, str(path), _LAYOUT, lambda _: None)
            except (InputError, LimitError) as error:
                self._unreadable = data
                self.faults.append(error.message.as_warning())
        self.last = at_least
        for row in self._table.records():
            with suppress(ValueError):
                self.last = max(self.last, cells.whole_number(self._table.get(row, "number")))
            try:
                self._lines.append(self._line(row))
            except (UnusableError, InputError) as error:
                self.faults.append(
                    sentences(
                        warning("{file}, line {line} is skipped.", file=path, line=row.line), error.message
                    )
                )

    def since(self, number: int) -> list[Change]:
        """The changes after the line with that number, oldest first."""
        return [change for n, change in sorted(self._lines, key=lambda line: line[0]) if n > number]

    def entries(self) -> list[Entry]:
        """The lines that can be read, oldest first."""
        entries = []
        for row in self._table.records():
            time, board, white, black, way = (
                self._table.get(row, name) for name in ("time", "board", "white_name", "black_name", "how")
            )
            with suppress(UnusableError, InputError):
                number, change = self._line(row)
                with suppress(ValueError):
                    change = change._replace(board=cells.whole_number(board))
                entries.append(Entry(number, time, change, white, black, way))
        return sorted(entries, key=lambda entry: entry.number)

    def add(self, changes: Iterable[Change], how: str, names: Mapping[str, str]) -> None:
        time = datetime.now().astimezone().isoformat(timespec="seconds")
        for change in changes:
            self.last += 1
            white, black = ((i, names.get(i, "")) for i in (change.white, change.black))
            place = (self.last, time, change.round, change.board or "")
            row = Row(0, [])
            for name, value in zip(
                _FIELDS, (*place, *white, *black, change.was, change.now, how), strict=True
            ):
                self._table.put(row, name, str(value))
            self._table.body.append(row)
            self._lines.append((self.last, change))
            self._added = True

    def filing(self) -> Filing:
        """What to save. A trail that could not be read is set aside, since it must not stop a round."""
        if not self._added:
            return {}
        files: dict[str, bytes | None] = {NAME: self._table.render()}
        if self._unreadable is not None:
            names = (f"corrections-unreadable-{n}.csv" for n in count(1))
            files[next(name for name in names if name not in self._archive)] = self._unreadable
        return files

    def _id(self, text: str) -> str:
        """Return an id with any leading zeros that a spreadsheet dropped. Its player may be gone."""
        with suppress(UnusableError):
            return self._roster.find(text).id if text.isdecimal() else text
        return text

    def _line(self, row: Row) -> tuple[int, Change]:
        number, round_, white, black, was, now = (
            self._table.get(row, name) for name in ("number", "round", "white", "black", "was", "is")
        )
        was, now = (result.value if (result := result_before(text)) else text for text in (was, now))
        white, black = self._id(white), self._id(black)
        if now not in (NO_RESULT, NOT_PAIRED, PlayerOutcome.FORFEIT_WIN) and not now.startswith(ON_BOARD):
            now = (parse_bye(now) or parse_result(now)).value or NO_RESULT
        return cells.whole_number(number), Change(cells.round_number(round_), None, white, black, was, now)
