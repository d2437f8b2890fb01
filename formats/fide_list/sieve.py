"""Pick out the few players of the list who are worth reading in full.

The list has two million players. A sieve sees their ids and names as raw bytes, thousands at a time, and may
let too many through but never too few.
"""

import string
from collections.abc import Iterable, Iterator
from itertools import compress, count, permutations

from swissopt.models.rating_lists import listed_words

_LOWER = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalnum() and byte != ord("\n"))
_MOST_PERMUTED = 4  # words; five have 120 orders, which is too many to keep for each entrant


class Sieve:
    """Lets through these ids, these whole names in any order, and any name that holds all of `words`."""

    def __init__(self, ids: Iterable[str] = (), names: Iterable[str] = (), words: Iterable[str] = ()) -> None:
        self._ids = {number.encode() for number in ids}
        self._names = {spelling.encode() for name in names for spelling in spellings(name)}
        self._words = [word.encode() for word in words]

    def places(self, ids: Iterable[bytes], names: Iterable[bytes]) -> list[int]:
        """Return the places of the players who pass. No name may hold a line break."""
        found: set[int] = set()
        if self._ids:
            found.update(compress(count(), map(self._ids.__contains__, map(bytes.strip, ids))))
        if self._names or self._words:
            found.update(self._by_name(names))
        return sorted(found)

    def _by_name(self, names: Iterable[bytes]) -> Iterator[int]:
        block = b"\n".join(names).translate(_LOWER, _NOT_LETTERS)
        letters = block.split(b"\n")
        yield from compress(count(), map(self._names.__contains__, letters))
        if self._words:
            holding = list(enumerate(letters))
            for word in self._words:
                holding = [pair for pair in holding if word in pair[1]]
            yield from (place for place, _ in holding)
        if not block.isascii():  # accents can be folded only in text
            yield from (place for place, name in enumerate(letters) if not name.isascii())


def spellings(name: str) -> set[str]:
    """Return the letters of a name in each order of its words, or for a long name from each word on."""
    words = listed_words(name)
    if len(words) > _MOST_PERMUTED:
        return {"".join(words[start:] + words[:start]) for start in range(len(words))}
    return {"".join(order) for order in permutations(words)} - {""}
