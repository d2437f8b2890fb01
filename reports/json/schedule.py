"""A round robin's schedule as JSON. Scripts depend on these keys, so keys are only ever added."""

from swissopt.models.tournament import Tournament
from swissopt.reports.schedule import Schedule
from swissopt.systems.registry import rules_name
from swissopt.systems.round_robin.schedule import Fixtures


def schedule_json(tournament: Tournament, schedule: Schedule) -> dict[str, object]:
    sections = [
        {"section": table.section.name, "draw": list(table.ids), "rounds": list(map(_round, rounds))}
        for table, rounds in schedule
    ]
    return {"rules": rules_name(tournament.settings), "sections": sections}


def _round(fixtures: Fixtures) -> dict[str, object]:
    boards = [
        {"board": game.board, "white": game.white, "black": game.black, "result": game.result.value or None}
        for game in fixtures.games
    ]
    return {"round": fixtures.round, "boards": boards, "free": fixtures.free}
