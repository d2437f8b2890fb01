"""The teams and their players, as JSON."""

from collections.abc import Sequence
from typing import Any

from swissopt.models.sections import Section
from swissopt.models.teams.rosters import Team, reserves_of, teams_of


def rosters_json(sections: Sequence[Section]) -> dict[str, Any]:
    return {"teams": [_team(section, team) for section in sections for team in teams_of(section)]}


def _team(section: Section, team: Team) -> dict[str, Any]:
    reserves = reserves_of(section, team)
    players = [
        {"board": place, "id": p.id, "name": p.name, "rating": p.rating, "reserve": p in reserves}
        for place, p in enumerate(team.roster, start=1)
    ]
    return {
        "id": team.id,
        "name": team.name,
        "section": section.name,
        "rating": team.rating,
        "players": players,
    }
