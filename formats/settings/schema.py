"""Read a document's tables by the keys that their records declare (see `models/keys.py`)."""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, is_dataclass
from enum import StrEnum
from functools import partial
from typing import Any, get_args

from swissopt.formats.problems import UnusableError, suggestion
from swissopt.formats.settings import values as read
from swissopt.formats.settings.document import Document, heading, label
from swissopt.formats.settings.toml_text import Place, canonical_key
from swissopt.formats.settings.values import Read
from swissopt.models.keys import Declared, Whole, keys_of
from swissopt.models.messages import Message, all_of, msg, sentences


class Reader:
    """Notes every problem in its document, and leaves out the values that have one."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.readers = dict(read.READERS)

    def table(self, given: object, readers: Mapping[str, Read], place: Place) -> dict[str, Any]:
        """Return a table's values by key."""
        if not isinstance(given, dict):
            raise UnusableError(
                msg("Write it as a table, under the heading [{table}].", table=heading(place))
            )
        values = {}
        for spelling, value in given.items():
            key = canonical_key(spelling)
            at = (*place, key)
            if key in values:
                self.document.fault(at, msg("{key} is given twice. Keep one.", key=label(at, spelling)))
            elif key in readers:
                with self.document.reading(at, spelling):
                    values[key] = readers[key](value)
            else:
                self.unknown(at, spelling, readers)
        return values

    def unknown(self, place: Place, spelling: str, known: Mapping[str, Read]) -> None:
        problem = msg("{key} is not a setting.", key=label(place, spelling))
        self.document.fault(place, sentences(problem, suggestion(str(place[-1]), known)))

    def faults(self, record: Any, place: Place) -> Iterator[tuple[str, Message]]:
        """Yield each key of a record that contradicts another, or "" for the record as a whole."""
        yield from ()

    def readers_of(self, record: type, place: Place = ()) -> dict[str, Read]:
        return {name: self._reader(each, (*place, name)) for name, each in keys_of(record).items()}

    def _reader(self, each: Declared, place: Place) -> Read:
        kind = each.key.kind or each.type
        if kind in self.readers:
            return self.readers[kind]
        if isinstance(kind, Whole):
            return partial(read.whole, kind)
        if each.key.kind and callable(kind):
            return kind
        if is_dataclass(each.type):
            return partial(self._record, each.type, place)
        if items := get_args(each.type):
            return partial(self._records, items[0], place)
        assert issubclass(each.type, StrEnum), f"no reader for {each.field}"
        return partial(read.choice, each.type)

    def _record(self, record: Any, place: Place, given: Any) -> Any:
        before, keys = len(self.document.found), keys_of(record)
        values = self.table(given, self.readers_of(record, place), place)
        required = {name for name, each in keys.items() if each.default is MISSING}
        if missing := sorted(required - set(map(canonical_key, given))):
            # One of several tables, whose place ends in its number, is headed with double brackets.
            table = f"[[{heading(place)}]]" if isinstance(place[-1], int) else f"[{heading(place)}]"
            self.document.fault(place, msg("{table} needs {keys}.", table=table, keys=all_of(missing)))
        if len(self.document.found) > before:
            return None
        made = record(**{each.field: values.get(name, each.default) for name, each in keys.items()})
        for key, problem in self.faults(made, place):
            self.document.fault((*place, key) if key else place, problem)
        return made

    def _records(self, record: type, place: Place, given: object) -> tuple[Any, ...]:
        if isinstance(given, dict):
            return (self._record(record, place, given),)
        if not isinstance(given, list) or not all(isinstance(item, dict) for item in given):
            raise UnusableError(msg("Write each as a table, under a heading in double square brackets."))
        return tuple(self._record(record, (*place, index), item) for index, item in enumerate(given))
