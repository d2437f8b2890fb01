"""The director's application: every screen's routes, under the secret."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from swissopt.desk import work
from swissopt.desk.events import Events
from swissopt.desk.safety import UNKNOWN_ADDRESS, Guard, Policy, Rate, is_loopback, notice
from swissopt.desk.screen import Handler, all_screens
from swissopt.desk.shared.sharing import Sharing
from swissopt.desk.visit import Visit
from swissopt.models.errors import SwissoptError
from swissopt.models.limits import MAX_FILE_BYTES
from swissopt.models.messages import Message, msg
from swissopt.reports.pages.templating import TEMPLATES

STATIC = Path(__file__).with_name("static")

_MOST_BYTES = MAX_FILE_BYTES + 2**20  # the largest file that can be read, and the form around it
_MOST_FIELDS = 50_000
_RATE = Rate(per_second=500, burst=2_000)
_FAULT = msg("The desk met a fault of its own. What was shown as saved is safe. Reload the page.")


def director_app(events: Events, secret: str, sharing: Sharing | None = None) -> Guard:
    root = f"/{secret}/"

    def endpoint(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        def answer(request: Request, form: FormData) -> Response:
            if "event" in request.path_params and events.path(request.path_params["event"]) is None:
                raise HTTPException(404)
            visit = Visit(request, form, events, root)
            try:
                return _marking_download(handler(visit))
            except SwissoptError as error:
                return visit.refused(error)

        async def serve(request: Request) -> Response:
            async with request.form(max_files=10, max_fields=_MOST_FIELDS, max_part_size=_MOST_BYTES) as form:
                work.current_job.set(job := work.Job())
                watcher = asyncio.create_task(_cancel_when_left(request, job))
                try:
                    return await run_in_threadpool(answer, request, form)
                finally:
                    watcher.cancel()

        return serve

    routes: list[BaseRoute] = [
        Route(f"{root}{'e/{event}/' if screen.per_event else ''}{path}", endpoint(handler), methods=[method])
        for screen in all_screens()
        for method, path, handler in screen.routes
    ]
    routes.append(Route(root + "e/{event}/version", endpoint(lambda visit: PlainTextResponse(visit.version))))
    theme = (TEMPLATES / "theme.css").read_text(encoding="utf-8")
    routes.append(Route(f"{root}static/theme.css", lambda _: Response(theme, media_type="text/css")))
    routes.append(Mount(f"{root}static", StaticFiles(directory=STATIC)))
    app = application(routes, events.language)
    app.state.sharing = sharing or Sharing(events)
    return Guard(app, Policy(is_loopback, _MOST_BYTES, _RATE, secret, events.language))


def application(routes: list[BaseRoute], language: str | None) -> Starlette:
    """Return an application that tells of its failures in a plain sentence."""

    def saying(message: Message, status: int) -> Callable[[Request, Exception], Response]:
        return lambda request, _: notice(request.headers, message, language, status)

    return Starlette(
        routes=routes,
        exception_handlers={
            404: saying(UNKNOWN_ADDRESS, 404),
            ClientDisconnect: lambda *_: Response(status_code=400),
            Exception: saying(_FAULT, 500),
        },
    )


def _marking_download(response: Response) -> Response:
    """The page that asked for a file watches for this cookie, and then stops showing progress."""
    if "content-disposition" in response.headers:
        response.set_cookie("desk-download", "1", max_age=2, samesite="strict")
    return response


async def _cancel_when_left(request: Request, job: work.Job) -> None:
    """Cancel, a closed tab and a move to another page all end the connection."""
    while (await request.receive())["type"] != "http.disconnect":
        pass
    job.cancel()
