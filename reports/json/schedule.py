"""A round robin's schedule as JSON. Scripts depend on these keys, so keys are only ever added."""

from swissopt.models.teams.rosters import teams_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams
from swissopt.systems.event.schedule import Fixtures, Schedule
from swissopt.systems.registry import rules_name


def schedule_json(tournament: Tournament, schedules: list[Schedule]) -> dict[str, object]:
    rules = rules_name(tournament.settings)
    sections = [
        {"section": section.name}
        | (
            _of_teams(Schedule(section, ids, rounds))
            if has_teams(section.settings)
            else {"draw": list(ids), "rounds": list(map(_round, rounds))}
        )
        | ({"rules": own} if (own := rules_name(section.settings)) != rules else {})
        for section, ids, rounds in schedules
    ]
    return {"rules": rules, "sections": sections}


def _round(fixtures: Fixtures) -> dict[str, object]:
    boards = [
        {"board": game.board, "white": game.white, "black": game.black, "result": game.result.value or None}
        for game in fixtures.games
    ]
    return {"round": fixtures.round, "boards": boards, "free": fixtures.free}


def _of_teams(schedule: Schedule) -> dict[str, object]:
    teams = teams_of(schedule.section)
    ids = {team.roster[0].id: team.id for team in teams}
    rounds = [
        {
            "round": number,
            "matches": [
                {
                    "match": m.board,
                    "white": ids[m.white],
                    "black": ids[m.black],
                    "result": m.result.value or None,
                }
                for m in matches
            ],
            "free": ids.get(free or ""),
        }
        for number, matches, free in schedule.rounds
    ]
    names = [{"id": team.id, "name": team.name} for team in teams]
    return {"teams": names, "draw": [ids[first] for first in schedule.ids], "rounds": rounds}
