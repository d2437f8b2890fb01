"""Pairings or standings in large type, for a projector. The page's script turns the pages."""

from starlette.responses import Response

from swissopt.desk.screen import Screen
from swissopt.desk.visit import Visit
from swissopt.reports.pages import match_views, pairing_views, ranking_views
from swissopt.reports.pages.wall import wall_of

screen = Screen("projector")


@screen.get()
def slides(visit: Visit) -> Response:
    wall = wall_of(visit.tournament, None, visit.text("section") or None)
    return visit.page(
        "projector.html",
        wall=wall,
        shows_standings=visit.text("show") == "standings",
        pairing_views=pairing_views,
        match_views=match_views,
        team_scores=ranking_views.team_scores,
        places=ranking_views.places(wall),
    )
