"""The one event that a shared listener knows."""

from typing import NamedTuple

from starlette.responses import HTMLResponse

from swissopt.desk.events import Events
from swissopt.desk.rendering import render
from swissopt.desk.shared.links import Links
from swissopt.desk.voice import DeskVoice
from swissopt.formats.store import Store


class SharedEvent(NamedTuple):
    events: Events
    name: str
    links: Links

    @property
    def store(self) -> Store:
        """Warnings about the files are for the director, whose own screens show them."""
        return self.events.store(self.name, lambda _: None)

    @property
    def version(self) -> str:
        return self.events.version(self.name)

    @property
    def voice(self) -> DeskVoice:
        return DeskVoice(self.events.root / self.name, language=self.events.language_of(self.name) or "en")

    def page(self, template: str, status: int = 200, **context: object) -> HTMLResponse:
        return HTMLResponse(render(template, self.voice, **context), status)
