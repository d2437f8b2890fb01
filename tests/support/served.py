"""A desk on a folder: through a client with no network, or as a real server on loopback."""

import time
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from urllib.parse import quote

import httpx
from starlette.testclient import TestClient

import swissopt
from swissopt.desk.app import director_app
from swissopt.desk.events import Events
from swissopt.desk.server import Server
from swissopt.desk.shared.sharing import Sharing


def desk_client(path, language=None):
    """Paths are relative to the event's first page, or to the desk's if `path` is a folder of events."""
    events = Events(Path(path), language)
    first_page = f"e/{quote(events.only)}/" if events.only else ""
    return TestClient(
        director_app(events, "secret", Sharing(events, "127.0.0.1")),
        base_url=f"http://127.0.0.1/secret/{first_page}",
    )


def client_at(address):
    return httpx.Client(base_url=address, timeout=60, trust_env=False)


def paired_event(path, size):
    """Make a folder whose first round is paired. Player n is rated 1000 + n."""
    players = [{"id": n, "name": f"Player {n}", "rating": 1000 + n} for n in range(1, size + 1)]
    swissopt.new_tournament(players, path=path, rounds=5, first_color="white").pair()
    return path


def until(condition):
    """Return the condition's first true value. The limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


@contextmanager
def served(path, language=None):
    server = Server(Events(Path(path), language), share_on="127.0.0.1")
    thread = Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield server.address
    finally:
        server.stop()
        thread.join(10)
