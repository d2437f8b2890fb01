"""Weigh a column's heading against its values, for each field that it might hold."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from swissopt.formats.intake.heading_cues import STRONG, WEAK, cues
from swissopt.formats.intake.value_looks import is_placeholder, share_like, telltale_field
from swissopt.formats.sheets.entry_fields import LAYOUT, NAME_FIELDS
from swissopt.formats.sheets.headings import heading_key
from swissopt.models.players import fold

# With this share of values in order, the rest are mistakes to report, not another kind of column.
_MOSTLY = 0.5
_WORTH_A_WARNING = ("rating", "byes", "fide_id", "uscf_id", "birth_date")
_YEARS = re.compile("year|ετοσ|χρονολογ")


class Weight(IntEnum):
    CONTRADICTED = 1  # The heading names the field, and the values are something else.
    POSSIBLE = 2
    LIKELY = 3
    USUAL = 4  # one of the headings that players.csv may have
    LITERAL = 5  # the field's own name


@dataclass(frozen=True)
class ListColumn:
    number: int
    heading: str
    texts: tuple[str, ...]  # the cells that are not empty

    @cached_property
    def telling(self) -> list[str]:
        return [text for text in self.texts if not is_placeholder(text)]

    @cached_property
    def weights(self) -> dict[str, Weight]:
        """The fields that the column might hold, likeliest first."""
        found = {
            field: weight
            for field, strength in cues(self.heading).items()
            if (weight := self._with_values(field, strength))
        }
        if max(found.values(), default=0) < Weight.LIKELY:
            found |= self._from_values()
        if field := self._usual_field():
            found[field] = Weight.LITERAL if heading_key(self.heading) == heading_key(field) else Weight.USUAL
        # Any number could be a FIDE id, so those that also fit US Chess's narrow range are more likely that.
        return dict(sorted(found.items(), key=lambda item: (-item[1], item[0] != "uscf_id")))

    def _usual_field(self) -> str | None:
        key = heading_key(self.heading)
        if key == "uscfid":
            return "uscf_id"
        if key == "table":
            return "table" if not self.texts or share_like("table", self.texts) == 1 else None
        field = LAYOUT.field_of(self.heading)
        # A federation's ids, with 0 or NEW for all who have none, cannot tell the players apart.
        placeholders = [text for text in self.texts if is_placeholder(text)]
        return None if field == "id" and len(set(placeholders)) < len(placeholders) else field

    def _with_values(self, field: str, strength: int) -> Weight | None:
        if not self.telling:
            return Weight.LIKELY if strength == STRONG and field not in NAME_FIELDS else None
        share = share_like(field, self.telling)
        if strength == WEAK:
            return Weight.POSSIBLE if share > _MOSTLY else None
        if share >= _MOSTLY:
            return Weight.LIKELY
        return Weight.CONTRADICTED if field in _WORTH_A_WARNING else None

    def _from_values(self) -> dict[str, Weight]:
        field = telltale_field(self.telling) if self.telling else None
        if field is None or (field == "rating" and _YEARS.search(fold(self.heading))):
            return {}
        is_enough = field == "title" or (field == "sex" and len(self.heading) <= 1)
        return {field: Weight.LIKELY if is_enough else Weight.POSSIBLE}
