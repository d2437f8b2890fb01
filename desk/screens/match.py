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
from swissopt.director.teams.coming import is_coming
from swissopt.director.teams.missed import missed_match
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
    asked = visit.tournament, _team(visit), visit.number("round"), section_asked(visit)
    if is_coming(*asked):
        return visit.done(to=_address(visit, "teams/line-up"))
    if missed := missed_match(*asked):
        return visit.page("match_missed.html", missed=missed)
    try:
        return _page(visit)
    except InputError as error:
        # A team that is free in that round has no match to show, but its own page has the next line-up.
        return visit.done(error.message, to=_team_page(visit))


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


@screen.post("cancel-line-up")
def cancel_line_up(visit: Visit) -> Response:
    _, found, notes = line_ups.cancel_line_up(
        visit.store, _team(visit), visit.number("round"), section_asked(visit)
    )
    done = msg(
        "{team}: the line-up for round {round} is taken back.", team=found.team.name, round=found.round
    )
    return visit.done(done, *notes, to=_page_of(visit, found))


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


@screen.post("cancel-forfeit")
def cancel_forfeit(visit: Visit) -> Response:
    _, (found,), notes = line_ups.cancel_forfeit(
        visit.store, [_team(visit)], visit.number("round"), section_asked(visit), how=AT_THE_DESK
    )
    done = msg("{team}: the forfeit is taken back.", team=found.team.name)
    return visit.done(done, *notes, to=_page_of(visit, found))


def _team(visit: Visit) -> str:
    return visit.text("team") or visit.text("teams")


def _address(visit: Visit, path: str) -> str:
    return visit.url(path, team=_team(visit), round=visit.number("round"), section=section_asked(visit))


def _team_page(visit: Visit) -> str:
    return visit.url("teams/team", team=_team(visit), section=section_asked(visit))


def _page_of(visit: Visit, changed: object) -> str:
    """Return the address that shows a change. Until its round is paired, a line-up has no match."""
    if not isinstance(changed, line_ups.ComingLineUp):
        return _address(visit, screen.path)
    return _team_page(visit) if changed.round == changed.section.coming else _address(visit, "teams/line-up")


def _saving(visit: Visit, path: str, done: Message, change: Callable[[bool], Outcome[T]]) -> Response:
    """A change that would drop results is shown again, with a button to make it all the same."""
    try:
        _, changed, messages = change(bool(visit.text("force")))
    except (InputError, OutOfTurnError) as error:
        if not offers_force(error.message):
            raise
        return _page(visit, error.message, refused=path)
    return visit.done(done, *messages, to=_page_of(visit, changed))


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
        forfeiting=found.forfeiting,
        section=found.section,
        seated=[[board.sides[side].player for board in found.match.boards] for side in (0, 1)],
        rows=board_rows(found.section, found.match),
        score=running_score(found.match),
    )
