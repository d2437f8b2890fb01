"""Listen on loopback, and serve the desk until it is stopped."""

import secrets
import socket
from urllib.parse import quote

import uvicorn

from swissopt.desk.app import director_app
from swissopt.desk.events import Events


class Server:
    def __init__(self, events: Events, port: int = 0) -> None:
        self._socket = socket.create_server(("127.0.0.1", port))
        secret = secrets.token_urlsafe(18)
        first_page = f"e/{quote(events.only, safe='')}/" if events.only else ""
        self.address = f"http://127.0.0.1:{self._socket.getsockname()[1]}/{secret}/{first_page}"
        config = uvicorn.Config(director_app(events, secret), log_level="warning", access_log=False)
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
