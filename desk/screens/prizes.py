"""Who wins which prize, and how the prizes were shared."""

from starlette.responses import Response

from swissopt.api.prizes import payout
from swissopt.desk.screen import Screen
from swissopt.desk.visit import Visit
from swissopt.models.messages import msg
from swissopt.reports.pages.prize_views import prize_list
from swissopt.reports.pages.ranking_views import places
from swissopt.reports.pages.wall import wall_of

screen = Screen("prizes", msg("Prizes"), 55, {"prizes": "prizes"})


@screen.get()
def winners(visit: Visit) -> Response:
    state, _, messages = payout(visit.store)
    wall = wall_of(state.tournament)
    return visit.page(
        "prizes.html", *messages, prizes=prize_list(wall), places=places(wall), stage=wall.stage
    )
