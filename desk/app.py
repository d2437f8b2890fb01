"""The director's application: every screen's routes, under the secret."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from swissopt.desk.events import Events
from swissopt.desk.screen import Handler, all_screens
from swissopt.desk.visit import Visit
from swissopt.models.errors import SwissoptError
from swissopt.reports.pages.templating import TEMPLATES

STATIC = Path(__file__).with_name("static")


def director_app(events: Events, secret: str) -> Starlette:
    root = f"/{secret}/"

    def endpoint(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        def answer(request: Request, form: FormData) -> Response:
            if "event" in request.path_params and events.path(request.path_params["event"]) is None:
                raise HTTPException(404)
            visit = Visit(request, form, events, root)
            try:
                return handler(visit)
            except SwissoptError as error:
                return visit.refused(error)

        async def serve(request: Request) -> Response:
            async with request.form(max_fields=20_000) as form:
                return await run_in_threadpool(answer, request, form)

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
    return Starlette(routes=routes)
