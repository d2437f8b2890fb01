"""The list in fixed columns, each of which starts under its heading."""

import io
import re
from collections.abc import Iterator
from operator import itemgetter

from swissopt.formats.fide_list.fields import BLOCK, CUT_SHORT, NOT_A_LIST, NUMBERS, DamageError, listed
from swissopt.formats.fide_list.sieve import Sieve
from swissopt.models.messages import msg
from swissopt.models.rating_lists import Listed

_LONGEST_LINE = 1_000
_MOST_LINES = BLOCK // 20  # in a block; more than this cannot each hold an id, a name and a rating
_MONTH = re.compile(r"[a-z]{3}[0-9]{2}")  # which heads the rating of a single list
_FIELDS = {
    "id number": "fideid",
    "name": "name",
    "fed": "country",
    "sex": "sex",
    "tit": "title",
    "wtit": "w_title",
    "srtng": "rating",
    "sk": "k",
    "k": "k",
    "rrtng": "rapid_rating",
    "rk": "rapid_k",
    "brtng": "blitz_rating",
    "bk": "blitz_k",
    "b-day": "birthday",
}


class TxtList:
    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream = stream
        header = stream.readline(_LONGEST_LINE).decode("utf-8-sig", "replace").rstrip("\r\n")
        self._width = len(header)
        self._columns = _columns(header)
        if not {"fideid", "name", "rating"} <= self._columns.keys():
            raise DamageError(NOT_A_LIST)
        self._numbers = [name for name in NUMBERS if name in self._columns]
        self.is_combined = "rapid_rating" in self._columns

    def players(self, sieve: Sieve) -> Iterator[Listed]:
        ids, names = itemgetter(self._columns["fideid"]), itemgetter(self._columns["name"])
        first = 2
        while block := self._stream.read(BLOCK) + self._stream.readline(_LONGEST_LINE):
            lines = io.BytesIO(block).readlines()
            self._require_whole(lines, first)
            # A line that ends inside the name would leave its line break there.
            is_ragged = min(map(len, lines)) <= self._columns["name"].stop
            rows = [line.rstrip() for line in lines] if is_ragged else lines
            for place in sieve.places(map(ids, rows), map(names, rows)):
                yield self._player(lines[place], first + place)
            first += len(lines)

    def _require_whole(self, lines: list[bytes], first: int) -> None:
        last, number = lines[-1], first + len(lines) - 1
        if len(lines) > _MOST_LINES:
            raise DamageError(msg("The lines from here on are too short to hold players."), first)
        if len(last) >= _LONGEST_LINE:
            raise DamageError(msg("This line is too long to be a player's."), number)
        if (
            last.strip()
            and not last.endswith(b"\n")
            and len(last) < self._columns[self._numbers[-1]].start + 4
        ):
            raise DamageError(CUT_SHORT, number)

    def _player(self, raw: bytes, number: int) -> Listed:
        line = raw.decode("utf-8", "replace").rstrip("\r\n")
        fields = {name: line[column] for name, column in self._columns.items()}
        # Many arbiter's and trainer's titles overflow their column, and push the numbers to the right.
        for shift in (0, 1, max(0, len(line) - self._width)):
            numbers = {name: line[shift:][self._columns[name]] for name in self._numbers}
            if all(re.fullmatch(r"[0-9]* *", text) for text in numbers.values()):
                if len(line) <= self._columns["name"].stop:
                    break
                return listed(fields | numbers, number)
        problem = msg("The columns of {name} do not stand under their headings.", name=fields["name"].strip())
        raise DamageError(problem, number)


def _columns(header: str) -> dict[str, slice]:
    headings = list(re.finditer(r"id number|\S+", header.lower()))
    ends = [*(heading.start() for heading in headings[1:]), _LONGEST_LINE]
    return {
        field: slice(heading.start(), end)
        for heading, end in zip(headings, ends, strict=False)
        if (field := "rating" if _MONTH.fullmatch(heading[0]) else _FIELDS.get(heading[0]))
    }
