"""The desk's first page: the events here, and the ways to make one."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from babel import Locale
from starlette.responses import Response

from swissopt.api import new_events
from swissopt.desk.screen import Screen
from swissopt.desk.screens.uploaded_list import ENCODINGS, chosen_encoding
from swissopt.desk.settings.choices import rules_field
from swissopt.desk.visit import Visit
from swissopt.formats.text import decode
from swissopt.locales import languages
from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.messages import Message, joined, msg, plural

screen = Screen("", per_event=False)

_MOST_READ = 12  # Older events are listed by their folders alone, so that the page opens at once.


class Listed(NamedTuple):
    address: str
    folder: str
    name: str = ""
    facts: Message | None = None


def language_names() -> dict[str, str]:
    return {code: Locale(code).get_display_name() or code for code in languages()}


def event_address(visit: Visit, folder: str) -> str:
    return f"{visit.root}e/{quote(folder, safe='')}/"


def folder_of_events(visit: Visit) -> Path:
    """A desk that was opened on one event has no business in the folder around it."""
    if visit.events.only:
        raise InputError(msg("This desk serves one event. To make another, open it on a folder of events."))
    return visit.events.root


def open_event(visit: Visit, path: Path, *messages: Message) -> Response:
    made = msg("The event is ready. It is kept in the folder {folder}.", folder=path)
    return visit.done(made, *visit.heard, *messages, to=event_address(visit, path.name))


@screen.get()
def first_page(visit: Visit) -> Response:
    events = visit.events
    if events.only:
        return visit.done(to=event_address(visit, events.only))
    folders = sorted(events.names(), key=lambda name: (events.root / name).stat().st_mtime, reverse=True)
    listed = [_described(visit, folder) for folder in folders[:_MOST_READ]]
    listed += [Listed(event_address(visit, folder), folder) for folder in folders[_MOST_READ:]]
    return visit.page(
        "start_first.html",
        listed=listed,
        rules=rules_field(),
        encodings=ENCODINGS,
        languages=language_names(),
    )


@screen.post("sample")
def sample(visit: Visit) -> Response:
    path = new_events.sample_event(folder_of_events(visit), visit.voice.language, visit.heard.append)
    return open_event(visit, path, msg("This is a sample with a round in play. Try anything on it."))


@screen.post("trf")
def from_trf(visit: Visit) -> Response:
    if (upload := visit.upload("report")) is None:
        raise InputError(msg("Choose a file."))
    (name, data), warn = upload, visit.heard.append
    text, rules = decode(data, name, warn, chosen_encoding(visit)), visit.text("rules") or None
    made = new_events.event_from_trf(folder_of_events(visit), text, name, rules, visit.voice.language, warn)
    return open_event(visit, made.value, *made.messages)


def _described(visit: Visit, folder: str) -> Listed:
    address = event_address(visit, folder)
    try:
        tournament = visit.events.store(folder, lambda _: None).read().tournament
    except SwissoptError:
        return Listed(address, folder, facts=msg("Its files have a fault. Open it to see which."))
    facts = joined(
        [
            plural("{count} player", "{count} players", len(tournament.players)),
            plural("{count} round paired", "{count} rounds paired", len(tournament.rounds)),
        ]
    )
    return Listed(address, folder, tournament.settings.name, facts)
