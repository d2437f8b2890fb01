"""The application that phones reach. It shares no route with the director's."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from swissopt.desk.safety import Guard, Policy, Rate, is_numeric
from swissopt.desk.shared.event import SharedEvent
from swissopt.desk.shared.helpers import helper_routes
from swissopt.desk.shared.players import player_routes
from swissopt.reports.pages.templating import TEMPLATES

_STATIC = Path(__file__).parents[1] / "static"
# Each file is named here, so no address can lead to any other.
_ASSETS = (
    TEMPLATES / "theme.css",
    TEMPLATES / "report.js",
    *(
        _STATIC / name
        for name in ("icon.svg", "desk.css", "follow.css", "follow.js", "helper.css", "helper.js")
    ),
)
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_MOST_BYTES = 2**16
# A second router in the room makes all of its phones look like one client.
_RATE = Rate(per_second=200, burst=1_000)


def shared_app(event: SharedEvent) -> ASGIApp:
    routes = [*player_routes(event), *helper_routes(event), *map(_asset, _ASSETS)]
    return Guard(Starlette(routes=routes), Policy(is_numeric, _MOST_BYTES, _RATE))


def _asset(file: Path) -> Route:
    content = file.read_bytes()
    return Route(f"/static/{file.name}", lambda _: Response(content, media_type=_TYPES[file.suffix]))
