"""Fill a comparison's tables in order, with rows that were played earlier wherever there are any."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import islice

from swissopt.research.playing.simulation import Played
from swissopt.research.results.layout import RAW, RESULTS, TIMES, Block, Layout, Values
from swissopt.research.results.tables import MemoryTable, Table


class Earlier:
    """A table from before the scenario gained or reordered cells. It is read once, from the top."""

    def __init__(self, table: Table, layout: Layout) -> None:
        self._count, self._width = table.count, len(layout.cells)
        self._positions = {cell.digest: position for position, cell in reversed([*enumerate(layout.cells)])}
        self._blocks = table.blocks()
        self._index = -1
        self._tournament: list[Block] = []

    def tournaments(self, digest: str) -> int:
        if digest not in self._positions:
            return 0
        return len(range(self._positions[digest], self._count, self._width))

    def block(self, digest: str, index: int) -> Block:
        while self._index < index:
            self._tournament = list(islice(self._blocks, self._width))
            self._index += 1
        return self._tournament[self._positions[digest]]

    def close(self) -> None:
        self._blocks.close()


class Journal:
    """The results, the solve times, which differ from run to run, and any raw tables.

    Each table goes on from its own last place, so none depends on how far another got.
    """

    def __init__(
        self, layout: Layout, tables: Mapping[str, Table], earlier: Mapping[str, Sequence[Earlier]]
    ) -> None:
        self.layout, self.tables, self._earlier = layout, tables, earlier
        self.keep = frozenset(tables.keys() & RAW.keys())

    @property
    def count(self) -> int:
        """The places that every table has."""
        return min(table.count for table in self.tables.values())

    def held(self, name: str, cell: int) -> int:
        """How many of a cell's tournaments a table has, or can copy."""
        digest = self.layout.cells[cell].digest
        copies = [earlier.tournaments(digest) for earlier in self._earlier.get(name, ())]
        return max([self._written(name, cell), *copies])

    def _written(self, name: str, cell: int) -> int:
        return len(range(cell, self.tables[name].count, len(self.layout.cells)))

    def known(self, cell: int) -> int:
        """How many of a cell's tournaments need no playing. A lost time is no reason to play one again."""
        return min(self.held(name, cell) for name in self.tables if name != TIMES)

    def has_copied_all(self) -> bool:
        cells = range(len(self.layout.cells))
        return all(self.held(name, c) == self._written(name, c) for name in self.tables for c in cells)

    def append(self, played: Played | None) -> None:
        """Write the next place into the tables that lack it. One that is known needs no `played`."""
        place = self.count
        for name, table in self.tables.items():
            if table.count == place:
                table.append(self._block(name, place, played))

    def _block(self, name: str, place: int, played: Played | None) -> Block:
        index, cell = divmod(place, len(self.layout.cells))
        digest = self.layout.cells[cell].digest
        for earlier in self._earlier.get(name, ()):
            if index < earlier.tournaments(digest):
                return earlier.block(digest, index)
        return [b""] if played is None else self.layout.block(name, played)  # only a time can be blank

    def rows(self, tournaments: int) -> Iterator[Values]:
        places = zip(self.first(RESULTS, tournaments), self.first(TIMES, tournaments), strict=True)
        for (results,), (time,) in places:
            yield {**self.layout.values(RESULTS, results), **self.layout.values(TIMES, time)}

    def first(self, name: str, tournaments: int) -> Iterator[Block]:
        with closing(self.tables[name].blocks()) as blocks:
            yield from islice(blocks, tournaments * len(self.layout.cells))


def table_names(keep: Collection[str]) -> list[str]:
    """The results come last, so that a tournament seen there is in the other tables too."""
    return [TIMES, *(name for name in RAW if name in keep), RESULTS]


def journal_in_memory(layout: Layout, keep: Collection[str]) -> Journal:
    return Journal(layout, {name: MemoryTable() for name in table_names(keep)}, {})
