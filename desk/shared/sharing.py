"""Start and stop the listeners for the local network, one for each event that is shared."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address
from threading import Lock, Thread

from starlette.types import ASGIApp

from swissopt.desk.events import Events
from swissopt.desk.listener import Listener
from swissopt.desk.shared.app import shared_app
from swissopt.desk.shared.event import SharedEvent
from swissopt.desk.shared.links import Links
from swissopt.desk.shared.network import local_addresses
from swissopt.models.errors import InputError
from swissopt.models.messages import msg

# The first that is free is taken, so printed codes and phones' unsent results outlast a restart.
PORTS = range(8750, 8800)
_STOP_WAIT = 5  # seconds


class Sharing:
    def __init__(self, events: Events, address: str | None = None) -> None:
        """With an address of this computer, that is the only one to share on."""
        self._events, self._address = events, address
        self._listeners: dict[str, _Running] = {}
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
                self._listeners[event] = _Running(shared_app(shared), self._chosen(address))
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
                msg(
                    "This computer is on no local network. "
                    "Join the Wi-Fi or a phone's hotspot, and try again."
                )
            )
        if address and address not in choices:
            raise _not_ours(address)
        return address or choices[0]


class _Running:
    def __init__(self, app: ASGIApp, address: str) -> None:
        self._listener = _listen(app, address)
        self.address = f"http://{address}:{self._listener.port}/"
        self._thread = Thread(target=self._listener.run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._listener.stop()
        self._thread.join(_STOP_WAIT)


def _listen(app: ASGIApp, address: str) -> Listener:
    try:
        if IPv4Address(address).is_unspecified:
            raise _not_ours(address)
        socket.create_server((address, 0)).close()
    except (OSError, ValueError) as error:
        raise _not_ours(address) from error
    for port in PORTS:
        with suppress(InputError):
            return Listener(app, address, port)
    raise InputError(
        msg(
            "Ports {first} to {last} are all in use. Close other desks, and try again.",
            first=str(PORTS[0]),
            last=str(PORTS[-1]),
        )
    )


def _not_ours(address: str) -> InputError:
    return InputError(
        msg("{address!r} is not an address of this computer. Choose another.", address=address[:40])
    )
