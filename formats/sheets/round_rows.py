"""Read each row of a round's file as a game or a bye."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from swissopt.formats.problems import Problems, UnusableError
from swissopt.formats.roster import Roster
from swissopt.formats.sheets import cells
from swissopt.formats.sheets.conversions import looks_converted, result_before
from swissopt.formats.sheets.headings import heading_key
from swissopt.formats.sheets.results import parse_bye, parse_result
from swissopt.formats.sheets.table import Row, Table, refused_cell
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, Warn, msg, sentences
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Result, Seat
from swissopt.systems.knockout.bracket import winner_of

_WINS_BY_FORFEIT = {"white": Result.WHITE_WINS_BY_FORFEIT, "black": Result.BLACK_WINS_BY_FORFEIT}


def _no_opponent(player: Player, result: str) -> Message:
    if heading_key(result) == heading_key(PlayerOutcome.FORFEIT_WIN):
        advice = msg("Fill in black or, for an empty board of a team match, match and match_board.")
    elif result:
        advice = msg(
            "Fill in black, or write bye, full-bye, half-bye or absent as the result in place of {text!r}.",
            text=result[:40],
        )
    else:
        advice = msg("Fill in black, or write bye, full-bye, half-bye or absent as the result.")
    return sentences(msg("{name} has no opponent.", name=player.name), advice)


def _empty_board(player: Player, side: str) -> Message:
    advice = msg(
        "Fill in {column} or, if the other team leaves the board empty, write forfeit-win as the result.",
        column="black" if side == "white" else "white",
    )
    return sentences(msg("{name} has no opponent.", name=player.name), advice)


def _is_forfeit_win(text: str, side: str) -> bool:
    with suppress(InputError):
        return parse_result(text) is _WINS_BY_FORFEIT[side]
    return heading_key(text) == heading_key(PlayerOutcome.FORFEIT_WIN)


class RowReader:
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
        if get(row, "match_board") and not (get(row, "white") or get(row, "white_name")):
            return self._bye(row, text, "black")  # who faces an empty board of a match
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
            return None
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

    def _bye(self, row: Row, text: str, side: str = "white") -> Bye | None:
        player, kind = self._player(row, side), parse_bye(text)
        if not player:
            return None
        seat = self._seat(row, player.name)
        if seat and _is_forfeit_win(text, side):
            kind = PlayerOutcome.FORFEIT_WIN
        if not kind:
            self.problems.add(row.line, _empty_board(player, side) if seat else _no_opponent(player, text))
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
