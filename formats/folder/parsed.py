"""What was parsed at a folder's last reading, so that only the files that changed are parsed again."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from swissopt.models.messages import Message, Warn

T = TypeVar("T")


class Parsed:
    def __init__(self) -> None:
        self._kept: dict[object, tuple[object, Any, list[Message]]] = {}

    def get(self, name: object, source: object, parse: Callable[[Warn], T], warn: Warn) -> T:
        """Return what `parse` does, with the same warnings. `source` is everything that it depends on."""
        if name in self._kept and self._kept[name][0] == source:
            _, value, heard = self._kept[name]
            for message in heard:
                warn(message)
            return cast(T, value)
        heard = []

        def hear(message: Message) -> None:
            heard.append(message)
            warn(message)

        fresh = parse(hear)
        self._kept[name] = (source, fresh, heard)
        return fresh
