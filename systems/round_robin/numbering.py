"""Who has which number in a section's Berger table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from swissopt.models.players import Player
from swissopt.models.rounds import Game
from swissopt.models.sections import Section
from swissopt.systems.round_robin.berger import berger_length, berger_round


@dataclass(frozen=True)
class BergerTable:
    section: Section
    ids: tuple[str, ...]  # by number
    double: bool

    @property
    def rounds(self) -> int:
        return berger_length(len(self.ids), self.double)

    @property
    def games_each(self) -> int:
        return (len(self.ids) - 1) * (1 + self.double)

    def boards(self, number: int) -> list[tuple[str, str]]:
        table = berger_round(len(self.ids), number, self.double)
        return [(self.ids[w - 1], self.ids[b - 1]) for w, b in table if max(w, b) <= len(self.ids)]

    def free(self, number: int) -> str | None:
        table = berger_round(len(self.ids), number, self.double)
        return next((self.ids[min(board) - 1] for board in table if max(board) > len(self.ids)), None)

    def strays(self) -> list[tuple[int, Game]]:
        """Return the recorded games, with their rounds, whose players the table does not pair then."""
        found = []
        for round_ in self.section.rounds:
            due = set(map(frozenset, self.boards(round_.number)))
            found += [
                (round_.number, game)
                for game in round_.games
                if (pair := {game.white, game.black}) & self.section.ids and pair not in due
            ]
        return found

    def left_out(self) -> list[Player]:
        """Return those who expect to play, and have no number."""
        coming = self.section.coming
        return [
            p
            for p in self.section.entrants
            if p.id not in self.ids and not p.house and (p.last_round is None or p.last_round >= coming)
        ]


def table_of(section: Section, double: bool) -> BergerTable:
    """Once round 1 is paired, the numbers are those that account for the games, whatever was edited."""
    entries = section.entrants
    if not section.rounds:
        return BergerTable(section, _filled([p.id for p in entries if _is_starter(p)], entries), double)
    best: tuple[tuple[int, int], BergerTable] | None = None
    games = sum(game.white in section.ids for round_ in section.rounds for game in round_.games)
    for order in _orders(section, entries):
        table = BergerTable(section, _filled(order, entries), double)
        misfit = len(table.strays()), _colors_changed(table)
        # Two players who sat down the wrong way round must not redraw a table that fits every pair.
        if not misfit[0] and misfit[1] <= max(1, games // 2):
            return table
        if best is None or misfit < best[0]:
            best = misfit, table
    assert best is not None
    return best[1]


def _is_starter(player: Player) -> bool:
    return not player.house and player.last_round != 0


def _filled(order: Sequence[str], entries: Sequence[Player]) -> tuple[str, ...]:
    """Give an odd field's empty number to a late entry, or else to a house player."""
    waiting = [p for p in entries if p.id not in order and p.last_round != 0] if len(order) % 2 else []
    return (*order, *(p.id for p in sorted(waiting, key=lambda p: (p.house, p.first_round))[:1]))


def _orders(section: Section, entries: Sequence[Player]) -> Iterator[list[str]]:
    """Yield the possible orders, likeliest first: by the seeds, by the entry list, by round 1's boards."""
    if seeded := [player.id for player in entries if player.seed is not None]:
        yield seeded
    yield [player.id for player in entries if _is_starter(player)]
    games = sorted(section.rounds[0].games, key=lambda game: game.board)
    games = [game for game in games if {game.white, game.black} <= section.ids]
    seated = [game.white for game in games] + [game.black for game in reversed(games)]
    for player in sorted(entries, key=lambda p: (p.first_round, p.seed is None)):
        if player.id not in seated and _is_starter(player):
            yield [player.id, *seated]  # number 1 of an odd field is free in round 1
    yield seated


def _colors_changed(table: BergerTable) -> int:
    return sum(
        len({(game.black, game.white) for game in round_.games}.intersection(table.boards(round_.number)))
        for round_ in table.section.rounds
    )
