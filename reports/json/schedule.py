"""A round robin's schedule as JSON. Scripts depend on these keys, so keys are only ever added."""

from swissopt.models.tournament import Tournament
from swissopt.systems.event.schedule import Fixtures, Schedule
from swissopt.systems.registry import rules_name


def schedule_json(tournament: Tournament, schedules: list[Schedule]) -> dict[str, object]:
    rules = rules_name(tournament.settings)
    sections = [
        {"section": section.name, "draw": list(ids), "rounds": list(map(_round, rounds))}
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
