"""Tick those who have come, and then deal with the others in one step."""

from starlette.responses import Response

from swissopt.api import check_in
from swissopt.desk.screens.entries.listing import badges
from swissopt.desk.visit import Visit
from swissopt.models.messages import plural
from swissopt.models.players import fold
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.systems.event.matches import has_teams, teams_by_player


def roll_call(visit: Visit) -> Response:
    rolls = [
        {
            "section": roll.section,
            "players": sorted(roll.section.entrants, key=lambda player: fold(player.name)),
            "teams": sorted(_teams(roll.section), key=lambda team: fold(team.name)),
            "here": {player.id for player in roll.here},
            "missing": {player.id for player in roll.missing},
        }
        for roll in check_in.rolls(visit.state)
    ]
    return visit.page("players_check_in.html", rolls=rolls, badges=badges)


def _teams(section: Section) -> list[Team]:
    return teams_of(section) if has_teams(section.settings) else []


def tick(visit: Visit) -> Response:
    check_in.check_in(visit.store, visit.texts("player"), cancel=bool(visit.text("cancel")))
    return visit.done(to="players/check-in")


def no_shows(visit: Visit) -> Response:
    section = visit.text("section") or None
    missing = check_in.no_shows(visit.state, section)
    teams = teams_by_player(visit.tournament)
    return visit.page("players_no_shows.html", missing=missing, section=section, team_of=teams)


def close(visit: Visit) -> Response:
    withdraw = bool(visit.text("withdraw"))
    _, missing, notes = check_in.close_check_in(
        visit.store, section=visit.text("section") or None, withdraw=withdraw, shown=visit.texts("shown")
    )
    if withdraw:
        done = plural("{count} player is withdrawn.", "{count} players are withdrawn.", len(missing))
    elif visit.has_only_teams:
        done = plural(
            "{count} player sits this round out.", "{count} players sit this round out.", len(missing)
        )
    else:
        done = plural(
            "{count} player has a zero-point bye.", "{count} players have a zero-point bye.", len(missing)
        )
    return visit.done(done, *notes, to="players/check-in")
