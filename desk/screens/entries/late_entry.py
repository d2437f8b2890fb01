"""Enter another player."""

from typing import Any

from starlette.responses import Response

from swissopt.api import entries
from swissopt.api.check_in import check_in, rolls
from swissopt.desk.screens.entries.listing import BYE_LABELS
from swissopt.desk.screens.entries.remedies import seat_offer
from swissopt.desk.visit import Visit
from swissopt.models.byes import BYE_KINDS, MISSED_KINDS
from swissopt.models.sections import section_of, sections_of
from swissopt.models.teams.rosters import team_of
from swissopt.reports.terminal.entries import entered, missed_rounds
from swissopt.reports.terminal.rosters import placed
from swissopt.systems.event.matches import has_teams


def form(visit: Visit) -> Response:
    kinds = {word: BYE_LABELS[BYE_KINDS[word]] for word in MISSED_KINDS}
    return visit.page("players_add.html", sections=sections_of(visit.tournament), kinds=kinds)


def add(visit: Visit) -> Response:
    typed: dict[str, Any] = {field: visit.text(field) for field in (*entries.DETAILS, "tags", "table")}
    state, (player, byes), notes = entries.add_player(
        visit.store,
        entries.typed_entry(**typed, house=bool(visit.text("house"))),
        section=visit.text("section") if "section" in visit.form else None,
        first_round=visit.number("first_round"),
        missed=visit.text("missed") if visit.text("missed") in MISSED_KINDS else None,
        team=visit.text("team") or None,
        board=visit.number("board"),
    )
    section = section_of(state.tournament, player.id)
    said = [entered(player), *([missed_rounds(byes, section)] if byes else []), *notes]
    back = "players"
    if has_teams(section.settings):
        said.insert(1, placed(section, player))
        back = visit.url("teams/team", team=team_of(section, player.id).name, section=section.name or None)
    at_check_in = bool(visit.text("here"))
    if at_check_in and any(player in roll.missing for roll in rolls(state)):
        check_in(visit.store, [player.id])
    back = "players/check-in" if at_check_in else back
    return visit.done(*said, *seat_offer(state.tournament, player), to=back)
