"""The answer of `repair`."""

from swissopt.director.rounds.repair import Repair
from swissopt.reports.json.tables import round_json


def repair_json(plan: Repair, saved: bool) -> dict[str, object]:
    removed, added = (
        [{"board": game.board, "white": game.white, "black": game.black} for game in games]
        for games in (plan.removed, plan.added)
    )
    return round_json(plan.new) | {"removed": removed, "added": added, "saved": saved}
