"""Find the header of a list whose headings may be anything."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from swissopt.formats.intake.choices import Choices
from swissopt.formats.intake.heading_cues import STRONG, cues
from swissopt.formats.sheets.entry_fields import LAYOUT, NAME_FIELDS
from swissopt.formats.sheets.headings import HEADER_WITHIN, Layout, is_remark
from swissopt.formats.sheets.limits import MAX_COLUMNS
from swissopt.models.messages import Argument, msg, sentences
from swissopt.models.players import fold

# A cell with these in it is several headings that were split at the wrong separator.
_UNSPLIT = re.compile(r"[\t|]|;\S|\S,[^\s\d].*\S,\S")
# These are no fields, but they show which row is the header of a web form's export.
_OF_A_FORM = re.compile(
    r"(?P<time>timestamp|start time|χρονικη σημανση)|(?P<mail>(διευθυνση )?e-?mail( address)?|διευθυνση ηλ.*)"
)


class OpenLayout(Layout):
    """Accepts any header with a cue for a name, or for two other columns."""

    def __init__(self, choices: Choices) -> None:
        advice = msg(
            "If it has one, say which heading is the name with {map}.", map=Argument("map", "name=HEADING")
        )
        super().__init__({}, lambda _: True, sentences(LAYOUT.needs, advice))
        self.fields = LAYOUT.fields
        self._chosen = {fold(text): field for field, texts in choices.items() for text in texts if text}

    def find_header(self, rows: Iterable[Sequence[str]]) -> tuple[int, int]:
        top = list(islice(rows, HEADER_WITHIN))
        usual, place = LAYOUT.find_header(top)
        best = max(usual, len(self._fields(top[place]))) if usual else 0
        if usual > 1:
            return best, place
        # One usual word, such as "Player", may be a title above the header or an answer below it.
        is_title = not usual or sum(bool(cell.strip()) for cell in top[place]) == 1
        for number, cells in enumerate(top if is_title else top[:place]):
            if is_remark(cells) or any(cell.strip().isdecimal() and len(cell) > 2 for cell in cells):
                continue
            found = self._fields(cells)
            if len(found) > best and (found & set(NAME_FIELDS) or (len(found) > 1 and not usual)):
                best, place = len(found), number
        return best, place

    def _fields(self, cells: Sequence[str]) -> set[str]:
        return {field for cell in cells[:MAX_COLUMNS] if cell and (field := self._suggested(cell))}

    def _suggested(self, cell: str) -> str | None:
        if field := self._chosen.get(fold(cell)) or self.field_of(cell):
            return field
        if _UNSPLIT.search(cell):
            return None
        if of_form := _OF_A_FORM.fullmatch(fold(cell)):
            return of_form.lastgroup
        return next((field for field, strength in cues(cell).items() if strength == STRONG), None)
