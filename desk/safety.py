"""What a request must pass before a screen sees it, and the headers that every answer carries."""

import ipaddress
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Packet

from swissopt.desk.rendering import render
from swissopt.desk.voice import DeskVoice
from swissopt.locales import find_language
from swissopt.models.messages import Message, msg

# An answer that sets one of these itself keeps its own, as a printed page with its style inside must.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_MOST_CLIENTS = 4096

UNKNOWN_ADDRESS = msg("There is no page at this address. Use the whole address that the desk gave.")
_FOREIGN = msg("The desk answers only its own pages, at the address that it gave.")
_TOO_LARGE = msg("That is too large for the desk to take. Nothing was changed.")
_TOO_FAST = msg("There are too many requests at once. Wait a moment, then try again.")


def is_loopback(host: str) -> bool:
    return host in ("127.0.0.1", "localhost")


def is_numeric(host: str) -> bool:
    """Whether a host is given by number. Another site can point a name of its own here, but not a number."""
    with suppress(ValueError):
        return bool(ipaddress.IPv4Address(host))
    return host == "localhost"


class Rate(NamedTuple):
    """How many requests one client may make."""

    per_second: float
    burst: int


@dataclass(frozen=True)
class Policy:
    is_own_host: Callable[[str], bool]
    most_bytes: int  # of one request's body
    rate: Rate
    secret: str | None = None  # the first part of every path
    language: str | None = None  # of a refusal; by default the browser's


class Allowances:
    """A token bucket for each of the latest clients."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def take(self, client: str) -> bool:
        now = self._clock()
        left, then = self._buckets.pop(client, (self._rate.burst, now))
        left = min(self._rate.burst, left + (now - then) * self._rate.per_second)
        self._buckets[client] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_CLIENTS:
            self._buckets.popitem(last=False)
        return left >= 1


class Guard:
    """Middleware that holds an application to a policy."""

    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self.app, self._policy, self._allowances = app, policy, Allowances(policy.rate)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        if refusal := self._refusal(scope, headers):
            status, reason = refusal
            response = notice(headers, reason, self._policy.language, status)
            if reason is _TOO_FAST:
                response.headers["Retry-After"] = "1"
            return await response(scope, receive, _with_headers(send))
        return await self.app(scope, self._counting(receive, headers), _with_headers(send))

    def _refusal(self, scope: Scope, headers: Headers) -> tuple[int, Message] | None:
        policy = self._policy
        if not policy.is_own_host(headers.get("host", "").partition(":")[0]) or _is_foreign(scope, headers):
            return 403, _FOREIGN
        first = scope["path"][1:].partition("/")[0].encode(errors="replace")
        if policy.secret and not secrets.compare_digest(first, policy.secret.encode()):
            return 404, UNKNOWN_ADDRESS
        # The rate comes after those checks, so that a stranger cannot use up the director's allowance.
        if not self._allowances.take((scope.get("client") or ("",))[0]):
            return 429, _TOO_FAST
        length = headers.get("content-length", "")
        if length.isdecimal() and float(length) > policy.most_bytes:
            return 413, _TOO_LARGE
        return None

    def _counting(self, receive: Receive, headers: Headers) -> Receive:
        """A body that comes in chunks does not say its length beforehand."""
        size = 0

        async def counted() -> Packet:
            nonlocal size
            packet = await receive()
            size += len(packet.get("body", b""))
            if size > self._policy.most_bytes:
                raise HTTPException(413, _voice(headers, self._policy.language).say(_TOO_LARGE))
            return packet

        return counted


def notice(headers: Headers, message: Message, language: str | None, status: int) -> Response:
    """Answer with one message: as a page for a browser's window, and as plain text for a script."""
    voice = _voice(headers, language)
    if "text/html" in headers.get("accept", ""):
        return HTMLResponse(render("notice.html", voice, message=message), status)
    return PlainTextResponse(voice.say(message), status)


def _voice(headers: Headers, language: str | None) -> DeskVoice:
    """Speak the given language, or else the browser's."""
    return DeskVoice(language=language or find_language(headers.get("accept-language", "")[:2]) or "en")


def _is_foreign(scope: Scope, headers: Headers) -> bool:
    """Whether another site's page made the request. It may link to a page here, and do no more."""
    own = f"http://{headers['host']}"
    if headers.get("origin", own) != own:
        return True
    is_link = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not is_link


def _with_headers(send: Send) -> Send:
    async def sending(packet: Packet) -> None:
        if packet["type"] == "http.response.start":
            headers = MutableHeaders(scope=packet)
            if "etag" in headers:  # the browser may then keep it, and ask whether it has changed
                headers.setdefault("Cache-Control", "no-cache")
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
        await send(packet)

    return sending
