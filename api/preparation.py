"""The plan and the announcement, for which a folder needs no entry list yet."""

from pathlib import Path
from typing import NamedTuple

from swissopt.director.preparation.announcement import omissions
from swissopt.director.preparation.clock import parse_hours, parse_start
from swissopt.director.preparation.planning import MissingValueError, plan_event
from swissopt.director.preparation.promises import changes_since_round_one
from swissopt.director.preparation.timetable import Plan
from swissopt.formats.folder.announced import announced
from swissopt.formats.single_file import write_file
from swissopt.formats.store import Outcome, Store
from swissopt.models.messages import Voice
from swissopt.reports.announcement import Announcement, announcement_of
from swissopt.reports.pages.announcement import announcement_page
from swissopt.reports.pages.files import require_page_name

__all__ = ["MissingValueError", "announce", "announced", "parse_hours", "parse_start", "plan"]

_PAGE = "announcement.html"


class Announced(NamedTuple):
    announcement: Announcement
    page: Path | None  # where it was written


def plan(
    store: Store,
    booked: int,
    *,
    players: int | None = None,
    time_control: str | None = None,
    start: int | None = None,
    rounds: int | None = None,
    section: str | None = None,
) -> Outcome[Plan]:
    """Work out the rounds, the timetable and the equipment. `booked` and `start` are in minutes."""
    return plan_event(store.read(), booked, players, time_control, start, rounds, section)


def announce(store: Store, path: Path | None, voice: Voice) -> Outcome[Announced]:
    """Write the announcement's page to `path`, or else into the tournament's folder if it has one."""
    if path is not None:
        require_page_name(path, _PAGE)
    state = store.read()
    announcement, messages = (
        announcement_of(state.tournament),
        (*omissions(state), *changes_since_round_one(state)),
    )
    if path is None and state.places.folder is not None:
        path = state.places.folder / _PAGE
    if path is not None:
        write_file(path, announcement_page(announcement, voice))
    return Outcome(state, Announced(announcement, path and path.resolve()), messages)
