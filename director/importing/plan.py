"""What an import would do, as data that a terminal or a page can show before it is done."""

from dataclasses import dataclass
from typing import NamedTuple

from swissopt.models.messages import Message
from swissopt.models.players import Player


class CellChange(NamedTuple):
    column: str  # a field's name, or the heading of one of the director's own columns
    before: str
    after: str


class Update(NamedTuple):
    player: Player  # as they were
    matched_by: str  # id, fide_id, uscf_id or name
    changes: tuple[CellChange, ...]


class Skipped(NamedTuple):
    name: str
    reason: Message


@dataclass(frozen=True)
class ImportPlan:
    added: tuple[Player, ...] = ()
    updated: tuple[Update, ...] = ()
    unchanged: tuple[Player, ...] = ()
    skipped: tuple[Skipped, ...] = ()  # rows of the list that were not used
    unlisted: tuple[Player, ...] = ()  # entered, and not in the list; they stay

    @property
    def changes_anything(self) -> bool:
        return bool(self.added or self.updated)
