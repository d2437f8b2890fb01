"""The teams with their rosters, and every change to a whole team."""

from starlette.responses import Response

from swissopt.desk.screen import Screen
from swissopt.desk.screens.entries import one_team
from swissopt.desk.screens.entries.listing import badges
from swissopt.desk.visit import Visit
from swissopt.director.teams.lookup import sections_with_teams
from swissopt.models.messages import msg
from swissopt.models.players import Player, fold
from swissopt.models.sections import Section
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.rosters import Team, teams_of

screen = Screen(
    "teams", msg("Teams"), 5, {"rosters": "teams", "rename_team": "teams/rename_team"}, for_teams=True
)


@screen.get()
def rosters(visit: Visit) -> Response:
    words = fold(visit.text("q")).replace(",", " ").split()
    found = [(section, _fitting(section, words)) for section in sections_with_teams(visit.tournament)]
    return visit.page("teams.html", found=found, badges=badges)


screen.get("team")(one_team.page)
screen.get("line-up")(one_team.form_of("lineup"))
for operation in one_team.CHANGES:
    screen.get(operation)(one_team.form_of(operation))
    screen.post(operation)(one_team.saving(operation))


def _fitting(section: Section, words: list[str]) -> list[tuple[Team, Player]]:
    """Return the teams that a search finds, each also as an entrant, which has its byes and its rounds."""
    entrants = team_section(section).tournament.by_id
    return [
        (team, entrants[team.id])
        for team in teams_of(section)
        if any(all(word in fold(f"{team.name} {p.name}") for word in words) for p in team.roster)
    ]
