"""Start and stop the listeners for the local network, one for each event that is shared."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address
from threading import Lock, Thread

import uvicorn

from swissopt.desk.events import Events
from swissopt.desk.shared.app import shared_app
from swissopt.desk.shared.event import SharedEvent
from swissopt.desk.shared.links import Links
from swissopt.desk.shared.network import local_addresses
from swissopt.models.errors import InputError
from swissopt.models.messages import msg

# The first that is free is taken, so printed codes and phones' unsent results outlast a restart.
PORTS = range(8750, 8800)
_GRACE = 2  # seconds for the requests that are under way when sharing stops


class Sharing:
    def __init__(self, events: Events, address: str | None = None) -> None:
        """With an address of this computer, that is the only one to share on."""
        self._events, self._address = events, address
        self._listeners: dict[str, _Listener] = {}
        self._links: dict[str, Links] = {}
        self._lock = Lock()

    def choices(self) -> list[str]:
        return [self._address] if self._address else local_addresses()

    def links(self, event: str) -> Links:
        return self._links.setdefault(event, Links(self._events.root / event))

    def address_of(self, event: str) -> str | None:
        """Return the players' address, if the event is being shared."""
        listener = self._listeners.get(event)
        return listener.address if listener else None

    def start(self, event: str, address: str | None = None) -> str:
        """Share the event, unless it is shared already, and return the players' address."""
        with self._lock:
            if event not in self._listeners:
                shared = SharedEvent(self._events, event, self.links(event))
                self._listeners[event] = _Listener(shared, _listen(self._chosen(address)))
            return self._listeners[event].address

    def stop(self, event: str) -> None:
        with self._lock:
            if listener := self._listeners.pop(event, None):
                listener.stop()

    def close(self) -> None:
        for event in list(self._listeners):
            self.stop(event)

    def _chosen(self, address: str | None) -> str:
        if not (choices := self.choices()):
            raise InputError(
                msg("This computer is on no local network. Join the Wi-Fi or a phone's hotspot, and try again.")
            )
        if address and address not in choices:
            raise _not_ours(address)
        return address or choices[0]


class _Listener:
    def __init__(self, event: SharedEvent, listening: socket.socket) -> None:
        host = "{}:{}".format(*listening.getsockname())
        self.address = f"http://{host}/"
        config = uvicorn.Config(
            shared_app(event, host),
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE,
        )
        self._server = uvicorn.Server(config)
        self._thread = Thread(target=self._server.run, args=([listening],), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._server.should_exit = True
        self._thread.join(2 * _GRACE)


def _listen(address: str) -> socket.socket:
    try:
        if IPv4Address(address).is_unspecified:
            raise _not_ours(address)
        socket.create_server((address, 0)).close()
    except (OSError, ValueError) as error:
        raise _not_ours(address) from error
    for port in PORTS:
        with suppress(OSError):
            return socket.create_server((address, port))
    raise InputError(
        msg("Ports {first} to {last} are all in use. Close other desks, and try again.", first=PORTS[0], last=PORTS[-1])
    )


def _not_ours(address: str) -> InputError:
    return InputError(msg("{address!r} is not an address of this computer. Choose another.", address=address[:40]))
