"""The players' routes, which only read: a page that follows the report, the report, and its version."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from swissopt.desk.shared.edition import Edition
from swissopt.desk.shared.event import SharedEvent
from swissopt.reports.pages.script import report_script


def player_routes(event: SharedEvent) -> list[Route]:
    edition = Edition(event)
    # The report is one file, with its style and its script inside.
    policy = {
        "Content-Security-Policy": "default-src 'none'; connect-src 'self'; img-src 'self'; "
        f"style-src 'self' 'unsafe-inline'; script-src 'self' '{report_script().digest}'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    }

    def first_page(_: Request) -> Response:
        response = event.page("shared_follow.html")
        response.headers.update(policy)
        return response

    async def version(_: Request) -> Response:
        await edition.catch_up()
        if edition.page is None or not edition.is_current:
            return Response(status_code=503)
        return PlainTextResponse(edition.page.version)

    async def report(request: Request) -> Response:
        await edition.catch_up()
        if (page := edition.page) is None:
            return Response(status_code=503)
        headers = {**policy, "X-Version": page.version, "Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("accept-encoding", ""):
            return HTMLResponse(page.gzipped, headers={**headers, "Content-Encoding": "gzip"})
        return HTMLResponse(page.html, headers=headers)

    return [Route("/", first_page), Route("/version", version), Route("/report", report)]
