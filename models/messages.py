"""What swissopt says to a director or a player, as data that any front end can show in any language.

A message is a whole sentence with named placeholders, never spliced from clauses, so that a translator
sees all of it. Users' text goes in the values, where nothing translates, capitalizes or reads it again.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import ClassVar, cast

from swissopt.locales import catalog

# The operations whose command is not simply their name with hyphens.
_COMMANDS = {
    "new_tournament": "init",
    "pair": "solve-round",
    "rating_changes": "ratings",
    "read_trf": "import-trf",
    "record": "result",
    "return_player": "return",
}


class Level(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True)
class Action:
    """A step to take: an operation of the API and its arguments, by their names in `Event`.

    A terminal spells it as a command, and a program reads it as a call. An argument that is `...` is left
    for the director to fill in.
    """

    operation: str
    arguments: tuple[tuple[str, object], ...] = ()

    @property
    def command(self) -> str:
        return _COMMANDS.get(self.operation, self.operation.replace("_", "-"))


@dataclass(frozen=True)
class Argument:
    """An argument of the operation at hand. A terminal spells it as a flag. `...` gives the name alone."""

    name: str
    value: object = ...


@dataclass(frozen=True)
class Message:
    """A whole sentence for gettext, or a whole label. `str()` gives it in English, as a program reads it."""

    text: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    level: Level = Level.NOTE
    plural: str = ""  # the text for a `count` other than one
    # What is said in its place where the settings are forms, if it speaks of their file and its keys.
    form_wording: "Message | None" = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return ENGLISH.say(self)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @property
    def remedy(self) -> Action | None:
        """The first step that the message suggests."""
        return next(iter(self.actions), None)

    @property
    def actions(self) -> list[Action]:
        return [action for value in self.values.values() for action in _actions_in(value)]

    def each_line(self) -> list["Message"]:
        """Return the messages that `lines` put together, or else just this one."""
        whole = self.values.get("0")
        if not isinstance(whole, Joined) or whole.separator != "\n":
            return [self]
        parts = (part if isinstance(part, Message) else verbatim(part) for part in whole.parts)
        return [line for part in parts for line in part.each_line()]

    def in_forms(self, wording: "Message") -> "Message":
        """Return this message with other words for a director who sets the event up in forms."""
        return replace(self, form_wording=wording)

    def with_values(self, values: Mapping[str, object]) -> "Message":
        return Message(self.text, values, self.level, self.plural, self.form_wording)

    def as_warning(self) -> "Message":
        return replace(self, level=Level.WARNING)


@dataclass(frozen=True)
class Joined:
    """A value made of several, which are said one by one with a separator between them."""

    parts: tuple[object, ...]
    separator: str


Warn = Callable[[Message], None]

_OURS = (Message, Joined, Action, Argument)  # the values that a voice says


def msg(text: str, /, **values: object) -> Message:
    """Return a message. `text` must be a literal, since the catalog is collected from the source."""
    return Message(text, values)


def warning(text: str, /, **values: object) -> Message:
    return Message(text, values, Level.WARNING)


def plural(one: str, many: str, count: int, /, **values: object) -> Message:
    """Return a message whose wording depends on a number, which its texts know as {count}."""
    return Message(one, {"count": count, **values}, plural=many)


def action(operation: str, /, **arguments: object) -> Action:
    return Action(operation, tuple(arguments.items()))


def verbatim(value: object) -> Message:
    """Return as a message what no catalog holds: a user's own sentence, or the operating system's."""
    return Message("{0}", {"0": value})


def joined(parts: Iterable[object], separator: str = ", ") -> Message:
    """Return whole messages or names one after another, leaving out any that is None."""
    present = tuple(part for part in parts if part is not None)
    level = next((part.level for part in present if isinstance(part, Message)), Level.NOTE)
    return Message("{0}", {"0": Joined(present, separator)}, level)


def sentences(*parts: Message | None) -> Message:
    return joined(parts, " ")


def lines(*parts: object) -> Message:
    return joined(parts, "\n")


def itemized(heading: Message, items: Iterable[object], closing: Message | None = None) -> Message:
    """Return a heading, an indented line for each item, and perhaps a closing line."""
    return lines(joined([heading, *items], "\n  "), closing)


def all_of(items: Iterable[object]) -> Message:
    """Return a list such as "A, B and C"."""
    *first, last = list(items) or [""]
    return msg("{first} and {last}", first=joined(first), last=last) if first else verbatim(last)


def one_of(items: Iterable[object]) -> Message:
    """Return a list such as "A, B or C"."""
    *first, last = list(items) or [""]
    return msg("{first} or {last}", first=joined(first), last=last) if first else verbatim(last)


def _actions_in(value: object) -> Iterator[Action]:
    if isinstance(value, Action):
        yield value
    elif isinstance(value, Message):
        yield from value.actions
    elif isinstance(value, Joined):
        for part in value.parts:
            yield from _actions_in(part)


# In Greek this sign is the question mark, so a catalog has a say in what stands between the items of a list.
_SEMICOLON = msg(";")


@dataclass(frozen=True)
class Voice:
    """Turns messages into text. This one speaks to a program; a front end overrides what differs."""

    language: str = field(default="en", kw_only=True)
    has_forms: ClassVar[bool] = False  # whether its listener changes the settings in forms

    def say(self, value: object) -> str:
        if isinstance(value, Message):
            if self.has_forms and value.form_wording:
                return self.say(value.form_wording)
            # Only what is ours is said here, so that a format such as {name!r} or {limit:,} still applies.
            values = {
                name: self.say(item) if isinstance(item, _OURS) else item
                for name, item in value.values.items()
            }
            return str(values["0"]) if "0" in values else self.wording(value).format_map(values)
        if isinstance(value, Joined):
            separator = f"{self.wording(_SEMICOLON)} " if value.separator == "; " else value.separator
            return separator.join(map(self.say, value.parts))
        if isinstance(value, Action):
            return self.action(value)
        return self.argument(value) if isinstance(value, Argument) else str(value)

    def wording(self, message: Message) -> str:
        translations = catalog(self.language)
        if message.plural:
            return translations.ngettext(message.text, message.plural, cast(int, message.values["count"]))
        return translations.gettext(message.text) if message.text else ""

    def action(self, action: Action) -> str:
        arguments = (f"{name}={'...' if value is ... else repr(value)}" for name, value in action.arguments)
        return f"{action.operation}({', '.join(arguments)})"

    def argument(self, argument: Argument) -> str:
        return f"`{argument.name}`" if argument.value is ... else f"`{argument.name}={argument.value!r}`"


ENGLISH = Voice()
