"""Listen on loopback, and serve the desk until it is stopped."""

import secrets
from urllib.parse import quote

from swissopt.desk import work
from swissopt.desk.app import director_app
from swissopt.desk.events import Events
from swissopt.desk.listener import Listener
from swissopt.desk.shared.sharing import Sharing


class Server:
    def __init__(self, events: Events, port: int = 0, share_on: str | None = None) -> None:
        secret = secrets.token_urlsafe(18)
        self._events, self.sharing = events, Sharing(events, share_on)
        self._listener = Listener(
            director_app(events, secret, self.sharing), "127.0.0.1", port, on_shutdown=work.stop
        )
        first_page = f"e/{quote(events.only, safe='')}/" if events.only else ""
        self.address = f"http://127.0.0.1:{self._listener.port}/{secret}/{first_page}"

    def run(self) -> None:
        try:
            self._listener.run()
        finally:
            self.sharing.close()
            self._events.close()

    def stop(self) -> None:
        self._listener.stop()
