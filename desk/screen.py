"""A screen: its place in the menu, its routes, and the remedies that it carries out."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from starlette.responses import Response

from swissopt.models.messages import Message

Handler = Callable[[Any], Response]  # it takes a Visit, which in turn needs the list of screens


class Route(NamedTuple):
    method: str
    path: str
    handler: Handler


@dataclass
class Screen:
    path: str
    label: Message | None = None  # None keeps it out of the menu
    order: int = 50
    operations: Mapping[str, str] = field(default_factory=dict)  # the path that opens each remedy
    per_event: bool = True
    for_teams: bool = False  # whether only the menu of a team event has it
    routes: list[Route] = field(default_factory=list)

    def get(self, path: str = "") -> Callable[[Handler], Handler]:
        return self._route("GET", path)

    def post(self, path: str = "") -> Callable[[Handler], Handler]:
        return self._route("POST", path)

    def _route(self, method: str, path: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.routes.append(Route(method, "/".join(filter(None, (self.path, path))), handler))
            return handler

        return register


@cache
def all_screens() -> list[Screen]:
    package = import_module("swissopt.desk.screens")
    modules = (import_module(f"{package.__name__}.{m.name}") for m in pkgutil.iter_modules(package.__path__))
    return sorted((m.screen for m in modules if hasattr(m, "screen")), key=lambda screen: screen.order)
