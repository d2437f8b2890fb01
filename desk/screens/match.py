"""One match: each team's line-up, and a forfeit of the whole match."""

from collections.abc import Callable
from typing import TypeVar

from starlette.responses import Response

from swissopt.api import line_ups
from swissopt.desk.screen import Screen
from swissopt.desk.screens.entries.remedies import offers_force
from swissopt.desk.screens.match_parts import board_rows, running_score
from swissopt.desk.screens.round_parts import section_asked
from swissopt.desk.visit import Visit
from swissopt.formats.folder.trail import AT_THE_DESK
from swissopt.formats.store import MemoryStore, Outcome
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Message, all_of, msg

T = TypeVar("T")

screen = Screen("round/match", operations={"lineup": "round/match", "forfeit": "round/match"})


@screen.get()
def show(visit: Visit) -> Response:
    if not _team(visit):
        return visit.done(to="round")
    return _page(visit)


@screen.post("line-up")
def set_line_up(visit: Visit) -> Response:
    players = [player or None for player in visit.texts("player")]
    return _saving(
        visit,
        "round/match/line-up",
        msg("{team}: the line-up is saved.", team=_team(visit)),
        lambda force: line_ups.set_line_up(
            visit.store,
            _team(visit),
            players,
            visit.number("round"),
            section_asked(visit),
            force=force,
            how=AT_THE_DESK,
        ),
    )


@screen.post("forfeit")
def forfeit(visit: Visit) -> Response:
    if not (teams := visit.texts("teams")):
        raise InputError(msg("Tick the team that forfeits, or both."))
    return _saving(
        visit,
        "round/match/forfeit",
        msg("The match is forfeited by: {teams}.", teams=all_of(teams)),
        lambda force: line_ups.forfeit_match(
            visit.store, teams, visit.number("round"), section_asked(visit), force=force, how=AT_THE_DESK
        ),
    )


def _team(visit: Visit) -> str:
    return visit.text("team") or visit.text("teams")


def _saving(visit: Visit, path: str, done: Message, change: Callable[[bool], Outcome[T]]) -> Response:
    """A change that would drop results is shown again, with a button to make it all the same."""
    try:
        messages = change(bool(visit.text("force"))).messages
    except (InputError, OutOfTurnError) as error:
        if not offers_force(error.message):
            raise
        return _page(visit, error.message, refused=path)
    here = visit.url(
        screen.path, team=_team(visit), round=visit.number("round"), section=section_asked(visit)
    )
    return visit.done(done, *messages, to=here)


def _page(visit: Visit, *refusal: Message, refused: str | None = None) -> Response:
    store = MemoryStore(visit.state)
    found = line_ups.line_up(store, _team(visit), visit.number("round"), section_asked(visit)).value
    return visit.page(
        "match.html",
        *refusal,
        status=422 if refusal else 200,
        refused=refused,
        number=found.round,
        match=found.match,
        section=found.section.name or None,
        rows=board_rows(found.section, found.match),
        score=running_score(found.match),
    )
