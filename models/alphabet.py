"""The order in which people look names up: by the Unicode Collation Algorithm.

Ø goes with O and Ά with Α, and each alphabet keeps its own order. This is for lists that are read. The
pairing numbers go by `models.players.initial_order`, which must not change with a library's tables.
"""

from collections.abc import Callable, Iterable
from functools import cache
from string import ascii_lowercase, ascii_uppercase, digits
from typing import TypeVar

from swissopt.models.players import fold

T = TypeVar("T")
Key = Callable[[str], tuple[int, ...]]

NO_LETTER = "#"
# The algorithm's order of the ASCII characters, which spares most events the loading of its whole table.
_ASCII_ORDER = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$" + digits + ascii_lowercase
_ASCII_PLACES = {ord(character): place for place, character in enumerate(_ASCII_ORDER)}


def alphabetical(items: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """Sort by name, case aside. Accents count only between names that are otherwise alike."""
    named = [(" ".join(name(item).lower().split()), item) for item in items]
    is_plain = all(text.isascii() and text.isprintable() for text, _ in named)
    key = _ascii_key if is_plain else _unicode_key()
    return [item for _, item in sorted(named, key=lambda pair: key(pair[0]))]


def initial(name: str) -> str:
    """Return the capital under which a name is listed: O for Øst, and `NO_LETTER` for 007."""
    first = name.lstrip()[:1]
    if not first.isalpha():
        return NO_LETTER
    return first.upper() if first.isascii() else _base_letter(first)


@cache
def _base_letter(letter: str) -> str:
    # The first weight of a key tells letters apart, whatever their case and accents.
    key = _unicode_key()
    candidates = (*ascii_uppercase, fold(letter)[0].upper())
    return next((each for each in candidates if key(each)[0] == key(letter)[0]), letter.upper())


def _ascii_key(text: str) -> tuple[int, ...]:
    return tuple(text.translate(_ASCII_PLACES).encode())


@cache
def _unicode_key() -> Key:
    from pyuca import Collator

    key: Key = Collator().sort_key
    return key
