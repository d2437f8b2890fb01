"""A table that grows one place at a time, in memory or in a CSV file.

A file is only ever appended to, so an interruption can spoil no more than its last place.
"""

import struct
import zlib
from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, msg
from swissopt.research.results.layout import RAW, Block, Layout, spelled

_RECEIPT = struct.Struct("<II")  # a block's length in bytes, and its CRC-32


class Table(ABC):
    count = 0  # of finished places

    @abstractmethod
    def append(self, block: Block) -> None: ...

    @abstractmethod
    def blocks(self) -> Generator[Block, None, None]: ...


class MemoryTable(Table):
    def __init__(self) -> None:
        self._blocks: list[Block] = []

    def append(self, block: Block) -> None:
        self._blocks.append(block)
        self.count += 1

    def blocks(self) -> Generator[Block, None, None]:
        yield from self._blocks


class FileTable(Table):
    """Opening one checks and counts its places. It changes nothing until it is mended."""

    def __init__(self, folder: Path, name: str, layout: Layout) -> None:
        self.path = csv_path(folder, name)
        self._name, self._layout = name, layout
        self._size = len(layout.heading(name))
        for block in self.blocks():
            self._size += len(self._lines(self.count, block))
            self.count += 1

    def files(self) -> list[Path]:
        return [self.path]

    def mend(self) -> None:
        """Cut off an unfinished place, or start the file."""
        with self.path.open("ab") as file:
            file.truncate(self._size if self.count else 0)
            if not self.count:
                file.write(self._layout.heading(self._name))

    def append(self, block: Block) -> None:
        self._write(self._lines(self.count, block))
        self.count += 1

    def _write(self, lines: bytes) -> None:
        with self.path.open("ab") as file:
            file.write(lines)

    def _lines(self, place: int, block: Block) -> bytes:
        prefix = self._layout.prefix(place)
        return b"".join(prefix + row + b"\n" for row in block)

    def _body_start(self) -> int | None:
        """Where the rows begin, or None if the file does not get that far."""
        if not self.path.exists():
            return None
        heading = self._layout.heading(self._name)
        with self.path.open("rb") as file:
            found = file.read(len(heading))
        if not heading.startswith(found):
            raise self._changed("line 1")
        return len(heading) if found == heading else None

    def _changed(self, where: str) -> InputError:
        return InputError(
            msg(
                "{file}, {where}, is not as `compare` wrote it; a spreadsheet may have saved the file. "
                "Delete the file to have it written again, or name another folder with {out}.",
                file=str(self.path),
                where=where,
                out=Argument("out"),
            )
        )


class _Numbers(FileTable):
    """One row of numbers for each place."""

    def blocks(self) -> Generator[Block, None, None]:
        if (start := self._body_start()) is None:
            return
        with self.path.open("rb") as file:
            file.seek(start)
            for place, line in enumerate(file):
                if not line.endswith(b"\n"):
                    return
                yield [self._row(place, line)]

    def _row(self, place: int, line: bytes) -> bytes:
        row = line[len(self._layout.prefix(place)) : -1]
        with suppress(ValueError):
            if line == self._lines(place, [spelled(self._layout.values(self._name, row).values())]):
                return row
        raise self._changed(f"line {place + 2}")


class _Raw(FileTable):
    """Any number of rows for each place. A hidden file gets a receipt once they are all written."""

    @property
    def _receipts(self) -> Path:
        return self.path.with_name(f".{self._name}.receipts")

    def files(self) -> list[Path]:
        return [self.path, self._receipts]

    def mend(self) -> None:
        with self._receipts.open("ab") as file:
            file.truncate(self.count * _RECEIPT.size)
        super().mend()

    def _write(self, lines: bytes) -> None:
        super()._write(lines)
        with self._receipts.open("ab") as file:
            file.write(_RECEIPT.pack(len(lines), zlib.crc32(lines)))

    def blocks(self) -> Generator[Block, None, None]:
        if (start := self._body_start()) is None or not self._receipts.exists():
            return
        place, line = 0, 2
        with self.path.open("rb") as file, self._receipts.open("rb") as receipts:
            file.seek(start)
            while len(receipt := receipts.read(_RECEIPT.size)) == _RECEIPT.size:
                size, checksum = _RECEIPT.unpack(receipt)
                if len(lines := file.read(size)) < size:
                    return
                if zlib.crc32(lines) != checksum:
                    raise self._changed(f"from line {line} on")
                skipped = len(self._layout.prefix(place))
                block = [row[skipped:] for row in lines.split(b"\n")[:-1]]
                yield block
                place, line = place + 1, line + len(block)


def csv_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.csv"


def open_table(folder: Path, name: str, layout: Layout) -> FileTable:
    return _Raw(folder, name, layout) if name in RAW else _Numbers(folder, name, layout)
