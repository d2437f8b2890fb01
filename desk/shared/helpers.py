"""A helper's routes: the current boards, and handing in results. The library says which may be taken."""

import json
from collections.abc import Awaitable, Callable

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from swissopt.api.results import SignedSlip, hand_in
from swissopt.desk.shared.event import SharedEvent
from swissopt.models.errors import LimitError, SwissoptError
from swissopt.models.messages import Voice, msg
from swissopt.models.outcome_labels import result_cell
from swissopt.models.rounds import Result
from swissopt.models.sections import Section, sections_of
from swissopt.reports.labels import sides
from swissopt.reports.text import printable, said
from swissopt.systems.event.matches import teams_by_player

_FIELDS = {"id": str, "round": int, "board": int, "white": str, "black": str, "seen": str, "result": str}

Handler = Callable[[SharedEvent, str, Request, bytes], Response]  # the text is the helper's name


def helper_routes(event: SharedEvent) -> list[Route]:
    def for_helpers(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        def answer(request: Request, body: bytes) -> Response:
            if (helper := event.links.holder(request.path_params["token"])) is None:
                return event.page("shared_helper.html", 403, helper=None)
            try:
                return handler(event, helper, request, body)
            except (SwissoptError, OSError):
                # The reason may quote the folder's files, so it is left to the director's screens.
                return Response(status_code=503)

        async def serve(request: Request) -> Response:
            return await run_in_threadpool(answer, request, await request.body())

        return serve

    return [
        Route("/h/{token}/", for_helpers(_page)),
        Route("/h/{token}/boards", for_helpers(_boards)),
        Route("/h/{token}/slips", for_helpers(_take_slips), methods=["POST"]),
    ]


def _page(event: SharedEvent, helper: str, request: Request, body: bytes) -> Response:
    return event.page("shared_helper.html", helper=helper)


def _boards(event: SharedEvent, helper: str, request: Request, body: bytes) -> Response:
    version = {"ETag": f'"{event.version}"'}
    if request.headers.get("if-none-match") == version["ETag"]:
        return Response(status_code=304, headers=version)
    tournament, voice = event.store.read().tournament, event.voice
    boards = [board for section in sections_of(tournament) for board in _boards_of(section, voice)]
    return JSONResponse({"event": printable(tournament.settings.name), "boards": boards}, headers=version)


def _boards_of(section: Section, voice: Voice) -> list[dict[str, object]]:
    players, labels = section.tournament.by_id, [voice.say(side) for side in sides(section.tournament)]
    teams = {player: team.name for player, team in teams_by_player(section.tournament).items()}
    return [
        {
            "round": round_.number,
            "board": game.board,
            "white": game.white,
            "black": game.black,
            "seen": game.result.value,
            "shown": said(result_cell(game.result), voice),
            "names": [printable(players[player].name) for player in (game.white, game.black)],
            "teams": [printable(teams[player]) for player in (game.white, game.black) if player in teams],
            "sides": labels,
            "place": said(
                section.about(msg("Round {round}, board {board}", round=round_.number, board=game.board)),
                voice,
            ),
        }
        for round_ in section.rounds[-1:]
        for game in round_.games
        if game.white in section.ids
    ]


def _take_slips(event: SharedEvent, helper: str, request: Request, body: bytes) -> Response:
    try:
        receipts = hand_in(event.store, _slips_in(body), helper).value
    except LimitError as error:
        raise HTTPException(413) from error
    voice = event.voice
    return JSONResponse([{"id": r.id, "refusal": r.refusal and said(r.refusal, voice)} for r in receipts])


def _slips_in(body: bytes) -> list[SignedSlip]:
    try:
        rows = json.loads(body)
        if not isinstance(rows, list) or any({k: type(v) for k, v in row.items()} != _FIELDS for row in rows):
            raise HTTPException(400)
        json.dumps(rows, ensure_ascii=False).encode()  # half of a surrogate pair could not be sent back
        return [SignedSlip(**row | {name: Result(row[name]) for name in ("seen", "result")}) for row in rows]
    except (ValueError, AttributeError, RecursionError) as error:
        raise HTTPException(400) from error
