"""Tick those who have come, and then deal with the others in one step."""

from starlette.responses import Response

from swissopt.api import check_in
from swissopt.desk.screens.entries.listing import badges
from swissopt.desk.visit import Visit
from swissopt.models.messages import plural
from swissopt.models.players import fold


def roll_call(visit: Visit) -> Response:
    rolls = [
        {
            "section": roll.section,
            "players": sorted(roll.section.entrants, key=lambda player: fold(player.name)),
            "here": {player.id for player in roll.here},
            "missing": {player.id for player in roll.missing},
        }
        for roll in check_in.rolls(visit.state)
    ]
    return visit.page("players_check_in.html", rolls=rolls, badges=badges)


def tick(visit: Visit) -> Response:
    check_in.check_in(visit.store, visit.texts("player"), cancel=bool(visit.text("cancel")))
    return visit.done(to="players/check-in")


def no_shows(visit: Visit) -> Response:
    section = visit.text("section") or None
    return visit.page(
        "players_no_shows.html", missing=check_in.no_shows(visit.state, section), section=section
    )


def close(visit: Visit) -> Response:
    withdraw = bool(visit.text("withdraw"))
    _, missing, notes = check_in.close_check_in(
        visit.store, section=visit.text("section") or None, withdraw=withdraw, shown=visit.texts("shown")
    )
    if withdraw:
        done = plural("{count} player is withdrawn.", "{count} players are withdrawn.", len(missing))
    else:
        done = plural(
            "{count} player has a zero-point bye.", "{count} players have a zero-point bye.", len(missing)
        )
    return visit.done(done, *notes, to="players/check-in")
