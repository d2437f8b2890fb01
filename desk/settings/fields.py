"""A form's fields, and the way between a setting's plain value and what a field holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from swissopt.api.configuring import Plain
from swissopt.models.messages import Message

Choices = Mapping[str, Message | str]  # labels by value; "" leaves the key out


class Control(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    SERIES = "series"  # short items on one line
    LINES = "lines"  # an item on each line
    SELECT = "select"
    ORDER = "order"  # several choices, one after another
    CHECKS = "checks"  # several choices, in no order


@dataclass(frozen=True)
class Field:
    name: str  # the key, after those of its tables and a point: points.win
    label: Message
    control: Control = Control.TEXT
    hint: Message | None = None
    usual: str = ""  # what counts while it is empty
    choices: Choices = field(default_factory=dict)  # of a text, these are the words shown for its values
    helps: Choices = field(default_factory=dict)  # a line for each choice, which are then all in view
    # Said in place of the library's reason, where that speaks of keys and quotes.
    problem: Message | None = None

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(self.name.split("."))

    def shown(self, values: Plain) -> list[str]:
        """Return what the field holds for these settings: a text, or one for each item of a list."""
        value: Any = values
        for key in self.path:
            value = value.get(key) if isinstance(value, dict) else None
        if isinstance(value, bool):
            return ["yes" if value else "no"]
        if value == "" and "none" in self.choices:
            return ["none"]  # a section's way to do without what the event has
        texts = [str(item) for item in (value if isinstance(value, list) else [value]) if item is not None]
        is_typed = self.control in (Control.TEXT, Control.LINES)
        return [str(self.choices.get(text, text)) for text in texts] if is_typed else texts

    def typed(self, texts: Sequence[str]) -> list[str]:
        """Return what a browser sent, in the shape that `shown` gives."""
        if self.control is Control.LINES:  # An empty line keeps its round's place.
            return [line.strip() for text in texts for line in text.rstrip().splitlines()]
        if self.control is Control.SERIES:
            words = (word.strip(",") for text in texts for word in text.replace(";", " ").split())
            return _parted([word for word in words if word])
        return [text.strip() for text in texts if text.strip()]

    def is_changed(self, typed: list[str], values: Plain) -> bool:
        shown = self.shown(values)
        return set(typed) != set(shown) if self.control is Control.CHECKS else typed != shown

    def given(self, typed: list[str]) -> object:
        """Return the plain value for what was typed. An empty field takes its key out."""
        is_single = self.control in (Control.TEXT, Control.NUMBER, Control.SELECT)
        return (typed[0] if is_single else typed) if typed else None


@dataclass(frozen=True)
class Group:
    title: Message
    fields: Sequence[Field]
    note: Message | None = None
    is_folded: bool = False  # rarely needed, and so closed until it holds something


def _parted(words: list[str]) -> list[str]:
    """Read 50,30 as two items. Beside spaces a comma is a decimal one, and 1,000 is left to be refused."""
    return words[0].split(",") if len(words) == 1 and ",0" not in words[0] else words


def fields_of(groups: Sequence[Group]) -> list[Field]:
    return [each for group in groups for each in group.fields]


def nested(values: Mapping[tuple[str, ...], object]) -> Plain:
    """Return values that are given by their paths as tables within tables."""
    tables: Plain = {}
    for (*outer, key), value in values.items():
        table = tables
        for name in outer:
            table = table.setdefault(name, {})
        table[key] = value
    return tables
