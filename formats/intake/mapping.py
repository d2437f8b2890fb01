"""What each column of a list was taken for, as plain data that any front end can show and edit."""

from dataclasses import dataclass
from enum import StrEnum

OWN = "own"  # stands where a field would, for a column that is only kept


class Certainty(StrEnum):
    CHOSEN = "chosen"  # by the director
    SURE = "sure"  # a heading of players.csv, or nothing that looks like a field
    LIKELY = "likely"  # the heading and the values point to one field
    DOUBTFUL = "doubtful"  # the column is part of a Doubt


@dataclass(frozen=True)
class MappedColumn:
    number: int  # from 1, as in the file
    heading: str  # empty if it has none
    reference: str  # what names this column, and no other, in a choice
    samples: tuple[str, ...]
    field: str  # or OWN
    certainty: Certainty
    alternatives: tuple[str, ...]  # the other fields that it looks like, likeliest first


class Reason(StrEnum):
    SEVERAL = "several"  # more than one column looks like the field
    UNCLEAR = "unclear"  # the evidence is too weak to act on
    UNREADABLE = "unreadable"  # the heading names the field, but the values are not of its kind


@dataclass(frozen=True)
class Doubt:
    """An open question about a field. A choice for that field settles it."""

    field: str
    reason: Reason
    candidates: tuple[int, ...]  # the numbers of columns, likeliest first
    blocking: bool = False  # whether the list cannot be read until it is settled


@dataclass(frozen=True)
class ColumnMapping:
    columns: tuple[MappedColumn, ...]  # all but those with neither a heading nor a value
    sources: dict[str, tuple[int, ...]]  # each field's columns; a rating may have several, in fallback order
    doubts: tuple[Doubt, ...]

    def column(self, number: int) -> MappedColumn:
        return next(column for column in self.columns if column.number == number)
