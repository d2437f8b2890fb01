"""One round's file: `rounds/NN.csv`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count

from swissopt.formats.problems import Problems, UnusableError
from swissopt.formats.roster import Roster
from swissopt.formats.sheets import cells
from swissopt.formats.sheets.conversions import looks_converted, result_before
from swissopt.formats.sheets.headings import Layout, heading_key
from swissopt.formats.sheets.results import parse_bye, parse_result
from swissopt.formats.sheets.table import Row, Table, read_table, refused_cell
from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_PLAYERS
from swissopt.models.messages import Message, Warn, msg, plural, sentences, warning
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Result, Round, Seat
from swissopt.models.teams.rosters import Team
from swissopt.systems.knockout.bracket import winner_of

LAYOUT = Layout(
    {
        "board": "bo bd table σκακιέρα",
        "white": "white_id λευκά λευκός",
        "black": "black_id μαύρα μαύρος",
        "result": "res αποτέλεσμα",
        "white_name": "",
        "black_name": "",
        "rated": "",
        "advances": "",
        "white_seed": "",
        "match": "",
        "match_board": "",
    },
    lambda found: {"white", "black", "result"} <= found,
    msg("The header must name the columns 'white', 'black' and 'result'."),
)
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


def parse_round(data: bytes, name: str, number: int, roster: Roster, warn: Warn) -> RoundFile:
    return round_from(read_table(data, name, LAYOUT, warn), number, roster, warn)


def round_from(table: Table, number: int, roster: Roster, warn: Warn) -> RoundFile:
    """Return the round of a table whose columns were matched to LAYOUT."""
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
    reader = _Reader(table, rows, roster, warn)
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


def _no_opponent(player: Player, result: str) -> Message:
    if result:
        advice = msg(
            "Fill in black, or write bye, full-bye, half-bye or absent as the result in place of {text!r}.",
            text=result[:40],
        )
    else:
        advice = msg("Fill in black, or write bye, full-bye, half-bye or absent as the result.")
    return sentences(msg("{name} has no opponent.", name=player.name), advice)


def _empty_board(player: Player) -> Message:
    advice = msg(
        "Fill in black or, if the other team leaves the board empty, write forfeit-win as the result."
    )
    return sentences(msg("{name} has no opponent.", name=player.name), advice)


class _Reader:
    def __init__(self, table: Table, rows: list[Row], roster: Roster, warn: Warn) -> None:
        self.table, self.roster, self.warn = table, roster, warn
        self.problems = Problems(table.name)
        self.seen: dict[str, int] = {}
        self.boards: dict[int, int] = {}
        self.restored: dict[Result, list[Row]] = {}
        self.free_boards = self._free_boards(rows)

    def _free_boards(self, rows: list[Row]) -> Iterator[int]:
        taken = {self.table.get(row, "board") for row in rows if self.table.get(row, "black")}
        yield from (number for number in count(1) if str(number) not in taken)

    def entry(self, row: Row) -> Game | Bye | None:
        get = self.table.get
        black, text = get(row, "black") or get(row, "black_name"), get(row, "result")
        if black not in self.roster.by_id and self._is_nobody(black):
            return self._bye(row, text or black)
        sides = self._player(row, "white"), self._player(row, "black")
        who = msg(
            "{white} against {black}",
            white=sides[0].name if sides[0] else "?",
            black=sides[1].name if sides[1] else "?",
        )
        try:
            result = self._result(row, text)
        except InputError as error:
            self.problems.add(row.line, msg("{game}: {problem}", game=who, problem=error.message))
            return None
        column = "board"
        try:
            board = cells.whole_number(given) if (given := get(row, column)) else next(self.free_boards)
            column = "rated"
            rated = cells.yes_or_no(given) if (given := get(row, column)) else True
        except UnusableError as error:
            self.problems.add(row.line, refused_cell(who, column, get(row, column), error.message))
            return None
        if (line := self.boards.setdefault(board, row.line)) != row.line:
            self.problems.add(
                row.line,
                msg(
                    "{game} is on board {board}, as {place} is. Renumber one.",
                    game=who,
                    board=board,
                    place=self.table.place(line),
                ),
            )
        if not (sides[0] and sides[1]):
            return None
        seed, seat = self._number(row, "white_seed", who), self._seat(row, who)
        game = Game(board, sides[0].id, sides[1].id, result, rated, white_seed=seed, seat=seat)
        return self._with_advances(row, game, who) if get(row, "advances") else game

    def _result(self, row: Row, text: str) -> Result:
        if (result := result_before(text)) is None:
            return parse_result(text)
        self.restored.setdefault(result, []).append(row)
        return result

    def _seat(self, row: Row, who: Message | str) -> Seat | None:
        if not self.table.get(row, "match_board"):
            return None  # so a column `match` alone stays the director's own
        match, board = self._number(row, "match", who), self._number(row, "match_board", who)
        return Seat(match, board) if match and board else None

    def _number(self, row: Row, column: str, who: Message | str) -> int | None:
        text = self.table.get(row, column)
        try:
            return cells.whole_number(text) if text else None
        except UnusableError as error:
            self.problems.add(row.line, refused_cell(who, column, text, error.message))
            return None

    def _with_advances(self, row: Row, game: Game, who: Message) -> Game:
        text = self.table.get(row, "advances")
        players = {"white": game.white, "black": game.black}
        named = [i for i in players.values() if i == text] or [
            i for side, i in players.items() if fold(text) == side or self._is_called(i, text)
        ]
        if len(named) != 1:
            advice = msg("Write white, black, or the id or name of one of the two.")
            self.problems.add(row.line, refused_cell(who, "advances", text, advice))
        elif game.result is Result.DRAW:
            return replace(game, advances=named[0])
        elif named[0] != winner_of(game):
            idle = msg(
                "{game} is not a draw, so advances does not count. Clear it, or correct the result.", game=who
            )
            self.warn(self.table.warning(row, idle))
        return game

    def _is_called(self, player_id: str, text: str) -> bool:
        words = [
            set(fold(name).replace(",", " ").split()) for name in (text, self.roster.by_id[player_id].name)
        ]
        return bool(words[0]) and words[0] <= words[1]

    def _is_nobody(self, text: str) -> bool:
        return text in ("", "-") or bool(parse_bye(text) and not self.roster.named(text))

    def _bye(self, row: Row, text: str) -> Bye | None:
        player, kind = self._player(row, "white"), parse_bye(text)
        if not player:
            return None
        seat = self._seat(row, player.name)
        if seat and heading_key(text) == heading_key(PlayerOutcome.FORFEIT_WIN):
            kind = PlayerOutcome.FORFEIT_WIN
        if not kind:
            self.problems.add(row.line, _empty_board(player) if seat else _no_opponent(player, text))
            return None
        return Bye(player.id, kind, self._number(row, "white_seed", player.name), seat)

    def _player(self, row: Row, side: str) -> Player | None:
        text, label = self.table.get(row, side), self.table.get(row, f"{side}_name")
        if not text and not label:
            self.problems.add(
                row.line,
                msg("{column} is empty. Fill it in; a player with a bye goes under white.", column=side),
            )
            return None
        try:
            player = self._by_name_instead(row, text, label) or self.roster.find(text or label)
        except UnusableError as error:
            cell = f"{side} ({label})" if text and label else side
            self.problems.add(row.line, msg("{cell}: {problem}", cell=cell, problem=error.message))
            return None
        if text and label and label != player.name and player not in self.roster.named(label):
            self._check_label(row, side, player, label)
        if player.id in self.seen:
            self.problems.add(row.line, self._seated_twice(row, player))
        self.seen.setdefault(player.id, row.line)
        return player

    def _by_name_instead(self, row: Row, text: str, label: str) -> Player | None:
        """Go by the name where a spreadsheet has made a date of the id or rounded it, here or in the list."""
        if not text or text in self.roster.by_id or len(named := self.roster.named(label)) != 1:
            return None
        if self.roster.named(text) or not (looks_converted(text) or looks_converted(named[0].id)):
            return None
        doubt = msg(
            "{text!r} is nobody's id, so the name counts: {name}, whose id is {id!r}. "
            "A spreadsheet has changed one of the two ids. Format its column as text and type it again.",
            text=text[:40],
            name=named[0].name,
            id=named[0].id,
        )
        self.warn(self.table.warning(row, doubt))
        return named[0]

    def _seated_twice(self, row: Row, player: Player) -> Message:
        if (line := self.seen[player.id]) == row.line:
            fault = msg("{name} is on both sides of the board.", name=player.name)
        else:
            fault = msg("{name} is also on {place}.", name=player.name, place=self.table.place(line))
        return sentences(fault, msg("A player appears once in a round."))

    def _check_label(self, row: Row, side: str, player: Player, label: str) -> None:
        clash = {"column": side, "id": player.id, "name": player.name, "label": label}
        others = self.roster.named(label) or self.roster.alike(label)
        if others and player not in others:
            self.problems.add(
                row.line,
                msg(
                    "{column} is {id}, who is {name}, but {column}_name says {label}, who is {other}. "
                    "Correct one of the two.",
                    other=others[0].id,
                    **clash,
                ),
            )
        elif not set(fold(label).split()) & set(fold(player.name).split()):
            # A corrected spelling leaves some of the name; a wholly new one may be another person.
            doubt = msg(
                "{column} is {id}, who is {name}, but {column}_name says {label}. "
                "The id counts; correct the wrong one.",
                **clash,
            )
            self.warn(self.table.warning(row, doubt))
