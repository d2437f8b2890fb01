"""A desk on a folder: through a client with no network, or as a real server on loopback."""

from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from urllib.parse import quote

from starlette.testclient import TestClient

from swissopt.desk.app import director_app
from swissopt.desk.events import Events
from swissopt.desk.server import Server


def desk_client(path, language=None):
    """Paths are relative to the event's first page, or to the desk's if `path` is a folder of events."""
    events = Events(Path(path), language)
    first_page = f"e/{quote(events.only)}/" if events.only else ""
    return TestClient(director_app(events, "secret"), base_url=f"http://127.0.0.1/secret/{first_page}")


@contextmanager
def served(path, language=None):
    server = Server(Events(Path(path), language))
    thread = Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield server.address
    finally:
        server.stop()
        thread.join(10)
