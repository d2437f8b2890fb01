"""One request to a screen: what it asks, the event that it is about, and the ways to answer."""

import secrets
from collections import OrderedDict
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from swissopt.desk import work
from swissopt.desk.closing import step_from
from swissopt.desk.events import Events
from swissopt.desk.rendering import render
from swissopt.desk.screen import all_screens
from swissopt.desk.voice import DeskVoice
from swissopt.director.teams.subjects import team_reference
from swissopt.formats.folder.accepted import Accepted
from swissopt.formats.store import State, Store
from swissopt.locales import find_language
from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.messages import Action, Level, Message, msg
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_only_teams, team_sections

T = TypeVar("T")

_MOST_UNREAD = 200
# What a step said, until the page that follows it shows that. Each has its own key, so tabs do not mix them.
_unread: OrderedDict[str, tuple[Message, ...]] = OrderedDict()


def whole_number(text: str) -> int | None:
    if text and not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise InputError(msg("{text!r} is not a whole number.", text=text[:40]))
    return int(text) if text else None


class Visit:
    def __init__(self, request: Request, form: FormData, events: Events, root: str) -> None:
        """`root` is the path of the desk's first page, which holds the secret."""
        self.request, self.form, self.events, self.root = request, form, events, root
        self.query = request.query_params
        self.event: str | None = request.path_params.get("event")
        self.base = f"{root}e/{quote(self.event, safe='')}/" if self.event else root
        self.heard: list[Message] = []  # what was odd about the files
        self.version = events.version(self.event) if self.event else ""

    @cached_property
    def store(self) -> Store:
        assert self.event is not None
        return self.events.store(self.event, self.heard.append)

    @cached_property
    def state(self) -> State:
        return self.store.read()

    @property
    def tournament(self) -> Tournament:
        return self.state.tournament

    @cached_property
    def has_teams(self) -> bool:
        return bool(team_sections(self.tournament))

    @cached_property
    def team_names(self) -> list[str]:
        return [team.name for section in team_sections(self.tournament) for team in teams_of(section)]

    @cached_property
    def has_only_teams(self) -> bool:
        """What is only for players who enter alone is then not offered."""
        return has_only_teams(self.tournament)

    @cached_property
    def voice(self) -> DeskVoice:
        """Before there is an event, the language is the one asked for, or else the browser's."""
        wishes = [
            self.query.get("language", ""),
            *self.request.headers.get("accept-language", "").split(",")[:1],
        ]
        asked = "en" if self.event else next(filter(None, map(find_language, wishes)), "en")
        folder = self.events.root / (self.event or "")
        return DeskVoice(folder, language=self.events.language_of(self.event) or asked)

    def texts(self, name: str) -> list[str]:
        """Return every value of a field of the form, or else of the query."""
        given = self.form.getlist(name) or self.query.getlist(name)
        return [value.strip() for value in given if isinstance(value, str)]

    def text(self, name: str) -> str:
        return next(iter(self.texts(name)), "")

    def number(self, name: str) -> int | None:
        return whole_number(self.text(name))

    def upload(self, name: str) -> tuple[str, bytes] | None:
        """Return an uploaded file's name and content. The name is the sender's word, and never a path."""
        file = self.form.get(name)
        return (file.filename, file.file.read()) if isinstance(file, UploadFile) and file.filename else None

    def url(self, path: str = "", /, **query: object) -> str:
        given = {name: value for name, value in query.items() if value is not None and value is not ...}
        return self.base + path + (f"?{urlencode(given, doseq=True)}" if given else "")

    def why_team_url(self, section: Section, team: Team, number: int | None = None) -> str:
        return self.url("why", player=team_reference(section, team), round=number)

    def remedy_url(self, action: Action) -> str | None:
        """Return the address at which a step is taken, if some screen takes it."""
        paths = (screen.operations.get(action.operation) for screen in all_screens())
        path = next((path for path in paths if path is not None), None)
        return None if path is None or not self.event else self.url(path, **dict(action.arguments))

    def remedies(self, message: Message) -> list[Action]:
        """Return the steps of a message that can be offered as buttons."""
        return [action for action in message.actions if self.remedy_url(action) is not None]

    def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        return work.compute(function, *arguments)

    def fragment(self, template: str, /, status: int = 200, **context: object) -> Response:
        shared = {"visit": self, "url": self.url, "static": lambda name: f"{self.root}static/{name}"}
        return HTMLResponse(render(template, self.voice, **shared, **context), status)

    def page(self, template: str, /, *messages: Message, status: int = 200, **context: object) -> Response:
        """Return a whole page, which shows these messages and whatever the step before it said."""
        frame = self._frame()
        told = self.worth_telling([*_unread.pop(self.query.get("told", ""), ()), *messages, *self.heard])
        return self.fragment(template, status=status, **{"messages": told, **frame, **context})

    def done(self, *messages: Message, to: str = "") -> Response:
        """Go on to a page, by its path or its whole address, and tell the director there what happened."""
        address, mark, anchor = (to if to.startswith("/") else self.base + to).partition("#")
        if messages:
            key = secrets.token_urlsafe(8)
            _unread[key] = messages
            while len(_unread) > _MOST_UNREAD:
                _unread.popitem(last=False)
            address += f"{'&' if '?' in address else '?'}told={key}"
        if self.request.headers.get("x-desk"):
            # A script's request would follow a redirection unseen, and use up what is to be told.
            return Response(status_code=204, headers={"X-Desk-Next": address + mark + anchor})
        return RedirectResponse(address + mark + anchor, 303)

    def refused(self, error: SwissoptError) -> Response:
        """A form that the page's script sent stays as it is, and only gets the reason."""
        messages = [*error.warnings, error.message]
        if self.request.headers.get("x-desk") and self.request.method == "POST":
            return self.fragment("messages.html", status=422, messages=messages)
        return self.page("refused.html", *messages, status=422)

    def json(self, value: object, status: int = 200) -> Response:
        return JSONResponse(value, status)

    def download(self, name: str, data: bytes) -> Response:
        disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
        return Response(
            data, media_type="application/octet-stream", headers={"Content-Disposition": disposition}
        )

    def _frame(self) -> dict[str, object]:
        """The event's name, the menu and the next step. A folder that does not read still gets its menu."""
        here = self.request.scope["path"].removeprefix(f"{self.root}e/{self.event}/").partition("/")[0]
        menu = [screen for screen in all_screens() if screen.label and screen.per_event and self.event]
        frame: dict[str, object] = {"here": here, "event_name": self.event, "next_step": None}
        has_teams = False
        try:
            if self.event:
                name = self.tournament.settings.name or self.event
                frame |= {"event_name": name, "next_step": step_from(here, self.tournament)}
                has_teams = self.has_teams
        except SwissoptError:
            pass
        return frame | {"menu": [screen for screen in menu if has_teams or not screen.for_teams]}

    def worth_telling(self, messages: list[Message]) -> list[Message]:
        told = [message for place, message in enumerate(messages) if message not in messages[:place]]
        if not self.event:
            return told
        accepted = Accepted.in_folder(self.events.root / self.event)
        return [m for m in told if m.level is not Level.WARNING or m not in accepted]
