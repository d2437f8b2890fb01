"""Enter results, a key for each. The page's script keeps the grid, and asks here for its rows as JSON."""

import json
from collections.abc import Callable
from functools import cache

from starlette.responses import Response

from swissopt.api import results as api
from swissopt.desk.screen import Screen
from swissopt.desk.screens.match_parts import running_score
from swissopt.desk.visit import Visit
from swissopt.desk.voice import step_label
from swissopt.formats.folder.trail import entry_label
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Game, Result
from swissopt.models.sections import Section, sections_of
from swissopt.models.teams.matches import Match
from swissopt.reports.text import said
from swissopt.systems.event.matches import matches_in

screen = Screen(
    "results", label=msg("Results"), order=30, operations={"record": "results", "advance": "results"}
)

_SLIP_FIELDS = {"id": str, "round": int, "board": int, "white": str, "black": str, "seen": str, "result": str}


@screen.get()
def show(visit: Visit) -> Response:
    rows = _rows(visit)
    return visit.page(
        "results.html",
        sheet=_sheet(visit, rows),
        number=visit.number("round"),
        section=visit.text("section") or None,
        sections=[section.name for section in sections_of(visit.tournament) if section.name],
        is_locked=bool(visit.number("round")) and any(row.is_locked for row in rows),
        told_of=[row for row in rows if row.story and (row.is_locked or visit.number("round"))],
        story_of=_story_teller(visit),
    )


@screen.get("sheet")
def sheet(visit: Visit) -> Response:
    return visit.json(_sheet(visit, _rows(visit)))


@screen.post("enter")
def enter(visit: Visit) -> Response:
    outcome = api.hand_in(visit.store, _slips(visit.text("slips")))
    receipts = [_receipt(visit, *receipt) for receipt in outcome.value]
    return _answer(visit, receipts, *outcome.messages)


@screen.post("advance")
def advance(visit: Visit) -> Response:
    try:
        outcome = api.advance(visit.store, visit.text("player"), visit.number("round"))
    except (InputError, OutOfTurnError) as error:
        return _answer(visit, [_receipt(visit, visit.text("id"), None, error.message)])
    receipt = _receipt(visit, visit.text("id"), outcome.value.before, None)
    return _answer(visit, [receipt | {"advances": outcome.value.player.id}], *outcome.messages)


def _rows(visit: Visit) -> list[api.SheetRow]:
    return api.result_sheet(visit.state, visit.number("round"), visit.text("section") or None)


def _sheet(visit: Visit, rows: list[api.SheetRow]) -> dict[str, object]:
    players, story_of = visit.tournament.by_id, _story_teller(visit)
    in_matches = _in_matches(visit, rows)

    def described(row: api.SheetRow) -> dict[str, object]:
        game = row.game
        names = [said(players[player].name, visit.voice) for player in (game.white, game.black)]
        return {
            "round": row.round,
            "section": row.section,
            "board": game.board,
            "white": game.white,
            "black": game.black,
            "names": names,
            "result": game.result.value,
            "advances": game.advances,
            "isLocked": row.is_locked,
            "needsWinner": row.needs_winner,
            "story": story_of(row),
            **in_matches.get((row.round, game.white), {}),
        }

    return {"games": [described(row) for row in rows], "next": _next(visit)}


def _in_matches(visit: Visit, rows: list[api.SheetRow]) -> dict[tuple[int, str], dict[str, object]]:
    """What a game of a team event also has, by its round and White: its match, and its players' teams."""
    rounds = [visit.tournament.rounds[number - 1] for number in {row.round for row in rows}]
    found: dict[tuple[int, str], dict[str, object]] = {}
    for section, part in matches_in(visit.tournament, rounds):
        for match in part.matches:
            heading = _match_heading(visit, section, part.number, match)
            names = [said(team.name, visit.voice) for team in (match.white, match.black)]
            for board in match.boards:
                if board.game:
                    sides = names if board.sides[0].player == board.game.white else names[::-1]
                    found[part.number, board.game.white] = {"match": heading, "teams": sides}
    return found


def _match_heading(visit: Visit, section: Section, number: int, match: Match) -> dict[str, object]:
    empty = [
        msg("{team}: nobody on board {board}", team=team.name, board=board.number)
        for board in match.boards
        for team, side in zip((match.white, match.black), board.sides, strict=True)
        if side.player is None
    ]
    return {
        "teams": [said(team.name, visit.voice) for team in (match.white, match.black)],
        "score": running_score(match),
        "note": " · ".join(said(note, visit.voice) for note in empty),
        "url": visit.url("round/match", team=match.white.name, round=number, section=section.name or None),
    }


def _story_teller(visit: Visit) -> Callable[[api.SheetRow], list[str]]:
    label = cache(lambda entry: said(entry_label(entry), visit.voice))

    def story_of(row: api.SheetRow) -> list[str]:
        return [
            f"{time[:16].replace('T', ' ')} · {label(was)} → {label(now)} · {said(by, visit.voice)}"
            for time, was, now, by in row.story
        ]

    return story_of


def _next(visit: Visit) -> dict[str, str] | None:
    """The step to offer once it is one that is taken on another screen."""
    step = api.awaited_step(visit.tournament, visit.text("section") or None).action
    if step.operation in screen.operations:
        return None
    return {"label": visit.voice.say(step_label(step)), "url": visit.remedy_url(step) or visit.url()}


def _slips(text: str) -> list[api.SignedSlip]:
    try:
        sent = json.loads(text)
        if all(type(slip[name]) is kind for slip in sent for name, kind in _SLIP_FIELDS.items()):
            return [
                api.SignedSlip(
                    s["id"],
                    s["round"],
                    s["board"],
                    s["white"],
                    s["black"],
                    Result(s["seen"]),
                    Result(s["result"]),
                )
                for s in sent
            ]
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise InputError(msg("These results could not be read, so nothing was saved. Reload the page."))


def _receipt(visit: Visit, id_: str, game: Game | None, refusal: Message | None) -> dict[str, object]:
    return {
        "id": id_,
        "saved": refusal is None,
        "result": game and game.result.value,
        "advances": game and game.advances,
        "message": refusal and said(refusal, visit.voice),
    }


def _answer(visit: Visit, receipts: list[dict[str, object]], *messages: Message) -> Response:
    told = visit.worth_telling([*messages, *visit.heard])
    html = bytes(visit.fragment("messages.html", messages=told).body).decode() if told else ""
    return visit.json({"receipts": receipts, "told": html})
