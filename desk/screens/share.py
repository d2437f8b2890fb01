"""Share the event with phones: start and stop, the codes to print, and the helpers' links."""

from typing import NamedTuple

import segno
from starlette.responses import Response

from swissopt.desk.screen import Screen
from swissopt.desk.shared.links import LONGEST_NAME, Links
from swissopt.desk.shared.sharing import Sharing
from swissopt.desk.visit import Visit
from swissopt.models.errors import StorageError
from swissopt.models.messages import msg

screen = Screen("share", label=msg("Phones"), order=75)


class Code(NamedTuple):
    address: str
    picture: str  # SVG


@screen.get()
def show(visit: Visit) -> Response:
    sharing, event = _sharing(visit)
    address = sharing.address_of(event)
    try:
        helpers, trouble = _links(visit).helpers(), []
    except StorageError as error:
        helpers, trouble = [], [error.message]
    return visit.page(
        "share.html",
        *trouble,
        players=address and _code(address),
        helpers=[
            (name, token, address and token and _code(f"{address}h/{token}/")) for name, token in helpers
        ],
        is_damaged=bool(trouble),
        choices=sharing.choices(),
        longest_name=LONGEST_NAME,
    )


@screen.post("start")
def start(visit: Visit) -> Response:
    sharing, event = _sharing(visit)
    address = sharing.start(event, visit.text("address"))
    return visit.done(msg("Phones on this network can follow at {address}", address=address), to="share")


@screen.post("stop")
def stop(visit: Visit) -> Response:
    sharing, event = _sharing(visit)
    sharing.stop(event)
    return visit.done(msg("Sharing has stopped."), to="share")


@screen.post("add")
def add(visit: Visit) -> Response:
    _links(visit).make(visit.text("name"))
    return visit.done(msg("{name} has a new link.", name=visit.text("name")), to="share")


@screen.post("renew")
def renew(visit: Visit) -> Response:
    _links(visit).revoke(visit.text("name"))
    _links(visit).make(visit.text("name"))
    return visit.done(
        msg("{name} has a new link. The old one no longer works.", name=visit.text("name")), to="share"
    )


@screen.post("revoke")
def revoke(visit: Visit) -> Response:
    _links(visit).revoke(visit.text("name"))
    return visit.done(msg("{name}: the link no longer works.", name=visit.text("name")), to="share")


@screen.post("revoke-all")
def revoke_all(visit: Visit) -> Response:
    _links(visit).revoke_all()
    return visit.done(msg("No helper's link works any more."), to="share")


def _sharing(visit: Visit) -> tuple[Sharing, str]:
    assert visit.event is not None
    return visit.request.app.state.sharing, visit.event


def _links(visit: Visit) -> Links:
    sharing, event = _sharing(visit)
    return sharing.links(event)


def _code(address: str) -> Code:
    return Code(address, segno.make_qr(address, error="m").svg_inline(omitsize=True, light="#fff"))
