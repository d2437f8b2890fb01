"""One round's file: `rounds/NN.csv`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from swissopt.formats.roster import Roster
from swissopt.formats.sheets.conversions import result_before
from swissopt.formats.sheets.headings import Layout, heading_key
from swissopt.formats.sheets.round_rows import RowReader
from swissopt.formats.sheets.table import Row, Table, read_table
from swissopt.models.errors import LimitError
from swissopt.models.limits import MAX_PLAYERS
from swissopt.models.messages import Message, Warn, msg, plural, sentences, warning
from swissopt.models.rounds import Bye, Game, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.teams.rosters import Team
from swissopt.systems.event.matches import team_tables

_HEADINGS = {
    "board": "bo bd table σκακιέρα",
    "white": "white_id λευκά λευκός",
    "black": "black_id μαύρα μαύρος",
    "result": "res αποτέλεσμα",
    "white_name": "",
    "black_name": "",
    "rated": "",
    "advances": "",
    "white_seed": "",
}
LAYOUT = Layout(
    _HEADINGS,
    lambda found: {"white", "black", "result"} <= found,
    msg("The header must name the columns 'white', 'black' and 'result'."),
)
TEAM_LAYOUT = Layout({**_HEADINGS, "match": "", "match_board": ""}, LAYOUT.is_enough, LAYOUT.needs)
_SEPARATORS_IN_A_GAME = 3  # between board, white, result and black


@dataclass
class RoundFile:
    """A round as it was read, ready to be written back once."""

    table: Table
    entries: dict[Row, Game | Bye]
    round: Round

    @classmethod
    def blank(cls, name: str, has_teams: bool = False) -> "RoundFile":
        fields: tuple[str, ...] = ("board", "white", "white_name", "result", "black", "black_name")
        if has_teams:
            fields = ("board", "match", "match_board", "white_team", *fields[1:], "black_team")
        return cls(Table.blank(name, fields), {}, Round(0))

    @property
    def uses_numbers(self) -> bool:
        """Whether a player is given by a number, with no name beside it to confirm who is meant."""
        get = self.table.get
        sides = ((row, side) for row in self.entries for side in ("white", "black"))
        return any(get(row, side).isdecimal() and not get(row, f"{side}_name") for row, side in sides)

    def render(self, round_: Round, roster: Roster, teams: Mapping[str, Team] | None = None) -> bytes:
        """Return the file with this round. A board that stays keeps its row, with any notes on it.

        `teams` has each player's team, in a team event.
        """
        known = {_people(entry): row for row, entry in self.entries.items()}
        wanted: list[Game | Bye] = [*round_.games, *round_.byes]
        rows = [known.pop(_people(entry), Row(0, [])) for entry in wanted]
        moved = rows and set(rows) != self.entries.keys()
        for row, entry in zip(rows, wanted, strict=True):
            self._write(row, entry, roster)
        if teams:
            self._write_teams(zip(rows, wanted, strict=True), teams)
        if moved or not rows:
            self.table.arrange(list(self.entries), rows)
        return self.table.render()

    def _write_teams(self, rows: Iterable[tuple[Row, Game | Bye]], teams: Mapping[str, Team]) -> None:
        """These columns are only ever written, so in any other event they stay the director's own."""
        own = {heading_key(text): place for place, text in self.table.own_columns().items()}
        columns = ("white_team", "black_team")
        self.table.columns |= {name: own[key] for name in columns if (key := heading_key(name)) in own}
        for row, entry in rows:
            players = (entry.white, entry.black) if isinstance(entry, Game) else (entry.player, "")
            for column, player in zip(columns, players, strict=True):
                self.table.put(row, column, teams[player].name if player in teams else "")

    def _write(self, row: Row, entry: Game | Bye, roster: Roster) -> None:
        table, old = self.table, self.entries.get(row)
        if isinstance(entry, Game):
            sides = {"white": entry.white, "black": entry.black}
            table.put(row, "board", str(entry.board))
        else:
            sides = {"white": entry.player, "black": ""}
        for side, player_id in sides.items():
            player = roster.by_id.get(player_id)
            if not (player and player.name == table.get(row, side) and len(roster.named(player.name)) == 1):
                table.put(row, side, player_id)
            if f"{side}_name" in table.columns:
                table.put(row, f"{side}_name", player.name if player else "")
        # A row keeps its place in the bracket for as long as it keeps its players.
        if seed := entry.seed if isinstance(entry, Bye) else entry.white_seed:
            table.put(row, "white_seed", str(seed))
        if entry.seat or (old and old.seat):
            table.put(row, "match", str(entry.seat.match) if entry.seat else "")
            table.put(row, "match_board", str(entry.seat.board) if entry.seat else "")
        if isinstance(entry, Bye):
            table.put(row, "result", entry.kind.value)
        elif entry != old or result_before(table.get(row, "result")):
            table.put(row, "result", entry.result.value)
            table.put(row, "rated", "" if entry.rated else "no")
            table.put(row, "advances", entry.advances or "")


def layout_for(settings: Settings) -> Layout:
    """Where no teams play, columns headed `match` and `match_board` are the director's own.

    A written order of teams shows that matches were paired, even if the rules have been edited since.
    """
    return TEAM_LAYOUT if team_tables(settings) or settings.teams.order else LAYOUT


def parse_round(data: bytes, name: str, number: int, roster: Roster, layout: Layout, warn: Warn) -> RoundFile:
    return round_from(read_table(data, name, layout, warn), number, roster, warn)


def round_from(table: Table, number: int, roster: Roster, warn: Warn) -> RoundFile:
    """Return the round of a table whose columns were matched to one of the two layouts."""
    rows = table.records()
    if len(rows) > MAX_PLAYERS:
        raise LimitError(
            msg(
                "{file} has {rows:,} rows. The limit is {limit:,} players.",
                file=table.name,
                rows=len(rows),
                limit=MAX_PLAYERS,
            )
        )
    for doubt in _unread(table, rows):
        warn(doubt)
    reader = RowReader(table, rows, roster, warn)
    entries = {row: entry for row in rows if (entry := reader.entry(row))}
    reader.problems.raise_any()
    for result, converted in reader.restored.items():
        warn(_restored(table, converted, result))
    games = sorted((e for e in entries.values() if isinstance(e, Game)), key=lambda game: game.board)
    byes = tuple(entry for entry in entries.values() if isinstance(entry, Bye))
    return RoundFile(table, entries, Round(number, tuple(games), byes))


def _unread(table: Table, records: list[Row]) -> Iterator[Message]:
    """Point out a round without boards, and rows that hold a whole game in their first cell."""
    read = set(records)
    others = [row for row in table.body if row not in read and "".join(row.cells).strip()]
    for row in others:
        if not row.comment and sum(map(row.cells[0].count, ",;\t")) >= _SEPARATORS_IN_A_GAME:
            yield table.warning(
                row, msg("the row is not read, because all of it is in one cell. Give each value its column.")
            )
    if records:
        return
    if others or table.above or table.workbook:
        yield warning(
            "{file} has no boards that can be read, so everyone counts as absent. "
            "Put the players under white and black or, to pair the round, move the file to another folder.",
            file=table.name,
        )
    else:
        yield warning(
            "{file} has no boards, so everyone counts as absent. Delete it to pair the round.",
            file=table.name,
        )


def _restored(table: Table, rows: list[Row], result: Result) -> Message:
    fact = plural(
        "a spreadsheet has turned a result into {text!r}. It is read as {result}.",
        "a spreadsheet has turned {count} results into dates or times such as {text!r}. "
        "They are read as {result}.",
        len(rows),
        text=table.get(rows[0], "result"),
        result=result.value,
    )
    advice = msg(
        "To end this warning, format the column as text and type {result} again.", result=result.value
    )
    return table.warning(rows[0], sentences(fact, advice))


def _people(entry: Game | Bye) -> frozenset[str]:
    return frozenset((entry.white, entry.black) if isinstance(entry, Game) else (entry.player,))
