"""Serve an application on one address, with a log that holds no address and no traceback."""

import logging
import socket
import traceback
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from swissopt.models.errors import InputError
from swissopt.models.messages import msg

_GRACE = 3  # seconds for the requests in hand to end
_KEEP_ALIVE = 30  # seconds


class Listener:
    """It takes its port at once, so that its address can be given out before it runs."""

    def __init__(
        self, app: ASGIApp, host: str, port: int, on_shutdown: Callable[[], None] = lambda: None
    ) -> None:
        try:
            self._socket = socket.create_server((host, port), backlog=1024)
        except OSError as error:
            raise InputError(
                msg(
                    "Port {port} of {host} cannot be used. Another program, or another desk, may have it. "
                    "Close that, or choose another port.",
                    port=str(port),
                    host=host,
                )
            ) from error
        # Without this, an answer's body waits up to 40 ms for its headers to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = self._socket.getsockname()[1]
        logging.getLogger("uvicorn.error").addFilter(_in_one_line)
        config = uvicorn.Config(
            app,
            log_config=None,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,  # a client could otherwise pass for many, and escape its rate
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE,
            timeout_graceful_shutdown=_GRACE,
        )
        self._server = _Uvicorn(config, on_shutdown)

    def run(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_shutdown: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_shutdown = on_shutdown

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._on_shutdown()
        await super().shutdown(sockets)


def _in_one_line(record: logging.LogRecord) -> bool:
    """Log a fault by its kind and its place. Its text might quote an address, and so a secret."""
    if record.exc_info and (error := record.exc_info[1]):
        places = [f"{Path(f.filename).name}:{f.lineno}" for f in traceback.extract_tb(error.__traceback__)]
        record.msg, record.args = "swissopt: %s at %s", (type(error).__name__, " < ".join(places[:-4:-1]))
        record.exc_info = None
    return True
