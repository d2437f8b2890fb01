"""Board numbers: a block for each section that stays put, and the players' fixed tables.

A number is given once the games are known, so it never changes who plays whom.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, islice

from swissopt.models.messages import Message, action, warning
from swissopt.models.players import Player
from swissopt.models.rounds import Game, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament


class Seating:
    """Numbers the boards of one round, for the sections that are paired together."""

    def __init__(self, tournament: Tournament, sections: Sequence[Section]) -> None:
        self._tournament, self._moving = tournament, {section.name for section in sections}
        self._games: list[Game] = []
        self._ends: dict[str, int] = {}  # the last board in the block of each section that is seated

    @property
    def games(self) -> tuple[Game, ...]:
        return tuple(sorted(self._games, key=lambda game: game.board))

    def seat(self, section: Section, games: Sequence[Game]) -> list[Message]:
        """Number a section's games, and return a warning for each fixed table that cannot be had."""
        start, used = _room(self._tournament, section, section.coming, self._moving, self._ends)
        used.update(game.board for game in self._games)
        if games and games[0].seat:
            return self._seat_matches(section, games, (board for board in count(start) if board not in used))
        seated, warnings = _numbered(section, games, count(start), used)
        self._games += seated
        self._ends[section.name] = max(_block(section, seated), default=start - 1)
        return warnings

    def _seat_matches(self, section: Section, games: Sequence[Game], free: Iterable[int]) -> list[Message]:
        """An empty board keeps its number free, since a line-up may still fill it."""
        size = section.settings.teams.boards
        boards = list(islice(free, max(game.seat.match for game in games if game.seat) * size))
        for game in games:
            if seat := game.seat:
                self._games.append(replace(game, board=boards[(seat.match - 1) * size + seat.board - 1]))
        self._ends[section.name] = boards[-1]
        return []


def reseated(
    tournament: Tournament, section: Section, published: Round, kept: Sequence[Game], new: Sequence[Game]
) -> tuple[list[Game], list[Message]]:
    """Number the games that a repair adds: on the section's boards that fell free, then after the last.

    `kept` are all the games that already have their boards.
    """
    first, used = _room(tournament, section, published.number, (), {})
    used.update(game.board for game in kept)
    own = [game for game in published.games if game.white in section.ids]
    last = max(_block(section, own), default=first - 1)
    return _numbered(section, new, chain(_block(section, own), count(last + 1)), used)


def _first_board(section: Section, after: int) -> int:
    """Return where a section's boards start: as it is set, else as so far, else `after` those before it."""
    if own := section.settings.own_of(section.name).first_board:
        return own
    games = [game for round_ in section.rounds for game in round_.games]
    if starts := [g.board - g.seat.board + 1 for g in games if g.seat and g.seat.match == 1]:
        return max(1, min(starts))  # the first match's first board may have been empty
    return min(_block(section, games), default=after + 1)


def _room(
    tournament: Tournament, section: Section, number: int, moving: Collection[str], ends: Mapping[str, int]
) -> tuple[int, set[int]]:
    """Return a section's first board, and the boards that it must leave to the others in a round.

    The sections in `moving` are being paired now, so their last boards are free unless they are set.
    """
    sections, after = sections_of(tournament), (tournament.settings.first_board or 1) - 1
    if len(sections) == 1:
        return section.settings.first_board or 1, set()
    same_round = (game for round_ in tournament.rounds[number - 1 : number] for game in round_.games)
    first, used = 1, {game.board for game in same_round if game.white not in section.ids}
    for other in sections:
        latest = next((round_.games for round_ in reversed(other.rounds) if round_.games), ())
        start = _first_board(other, after)
        block = _block(other, latest) or range(start, start + len(other.present()) // 2)
        after = ends.get(other.name, max(block, default=after))
        if other.name == section.name:
            first = start
            continue
        # A table that both sections need goes to whichever is seated first.
        needed = {p.table for p in other.entrants if p.table and p.is_entered(other.coming)}
        used |= needed - {player.table for player in section.entrants}
        if other.name not in moving or other.settings.own_of(other.name).first_board:
            used.update(block, (game.board for game in latest if other.name not in moving))
    return first, used


def _numbered(
    section: Section, games: Sequence[Game], free: Iterable[int], used: Collection[int]
) -> tuple[list[Game], list[Message]]:
    """Put each game at its player's fixed table, or else on the next `free` board that is not `used`."""
    players = section.tournament.by_id
    tables: dict[int, Game] = {}
    warnings: list[Message] = []
    for game in games:
        claims = sorted(
            (p for p in (players[game.white], players[game.black]) if p.table), key=lambda p: p.table or 0
        )
        table = next((p.table for p in claims if p.table not in tables and p.table not in used), None)
        if table:
            tables[table] = game
        warnings += [_displaced(section, p, tables, game) for p in claims if p.table != table]
    seats = {game: table for table, game in tables.items()}
    spare = (board for board in free if board not in tables and board not in used)
    return [replace(game, board=seats.get(game) or next(spare)) for game in games], warnings


def _block(section: Section, games: Iterable[Game]) -> list[int]:
    """The boards of those games that were numbered in order, and not by a fixed table."""
    tables = {player.id: player.table for player in section.tournament.players}
    own = (game for game in games if game.white in section.ids)
    return [game.board for game in own if game.board not in (tables[game.white], tables.get(game.black))]


def _displaced(section: Section, player: Player, tables: dict[int, Game], game: Game) -> Message:
    players, values = section.tournament.by_id, {"name": player.name, "table": player.table}
    if rival := tables.get(player.table or 0):
        holder = next(players[i] for i in (rival.white, rival.black) if players[i].table == player.table)
        return warning(
            "{name} and {other} both need table {table}. {other} has it in this round, so {name} plays "
            "elsewhere. Give one of them another table with `{remedy}`.",
            remedy=action("set_table"),
            other=holder.name,
            **values,
        )
    if game in tables.values():
        opponent = players[game.black if game.white == player.id else game.white]
        return warning(
            "{name} needs table {table}, but meets {other}, who needs table {theirs}. They play at table "
            "{theirs}.",
            other=opponent.name,
            theirs=opponent.table,
            **values,
        )
    return warning(
        "{name} needs table {table}, but another game has it, so they play elsewhere in this "
        "round. Choose another table with `{remedy}`.",
        remedy=action("set_table"),
        **values,
    )
