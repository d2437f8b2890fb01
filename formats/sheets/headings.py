"""Recognize a table's header, however its headings are spelled."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from swissopt.formats.sheets.limits import MAX_COLUMNS
from swissopt.models.messages import Message
from swissopt.models.players import fold

HEADER_WITHIN = 50  # rows

_LOOK_ALIKES = str.maketrans("αβεζηικμνορτυχ", "abezhikmnoptyx")  # their capitals cannot be told apart


@lru_cache(maxsize=1024)
def heading_key(text: str) -> str:
    """Return a heading without case, accents, spaces or punctuation, in one alphabet."""
    return re.sub(r"\(s\)|[\W_]", "", fold(text)).translate(_LOOK_ALIKES)


def is_remark(cells: Sequence[str]) -> bool:
    """Whether a row above the header is a comment. A lone "#" heads a column of numbers."""
    return bool(cells) and cells[0].startswith("# ") and cells[0].strip() != "#"


class Layout:
    """The columns that a kind of file may have: each field with its other usual headings.

    `needs` is the sentence that says which columns are enough.
    """

    def __init__(
        self, headings: Mapping[str, str], is_enough: Callable[[set[str]], bool], needs: Message
    ) -> None:
        self.fields = {
            heading_key(heading): name
            for name, others in headings.items()
            for heading in (name, *others.split())
        }
        self.is_enough = is_enough
        self.needs = needs

    def field_of(self, heading: str) -> str | None:
        return self.fields.get(heading_key(heading))

    def find_header(self, rows: Iterable[Sequence[str]]) -> tuple[int, int]:
        """Return how many fields the likeliest header names (0 if there is none), and its place."""
        best, best_place = (0, False), 0
        for place, cells in enumerate(islice(rows, HEADER_WITHIN)):
            if is_remark(cells):
                continue
            keys = {heading_key(cell) for cell in cells[:MAX_COLUMNS]} & self.fields.keys()
            found = {self.fields[key] for key in keys}
            # A title such as "Players" may stand above a header of one word, which is then "name".
            merit = (len(found), keys == found)
            if self.is_enough(found) and merit > best:
                best, best_place = merit, place
        return best[0], best_place
