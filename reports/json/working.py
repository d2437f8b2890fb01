"""One player's tiebreak working as JSON. Scripts depend on these keys, so keys are only ever added."""

from swissopt.models.messages import Voice
from swissopt.reports.json.standings import standings_json
from swissopt.reports.working import Line, Tie


def working_json(tie: Tie, voice: Voice) -> dict[str, object]:
    working = {each.tiebreak.code: [_line(line, voice) for line in each.lines] for each in tie.workings}
    if tie.standings.has_teams:
        steps = {each.tiebreak.code: [voice.say(step) for step in each.steps] for each in tie.workings}
        return standings_json(tie.standings) | {"team": tie.player.id, "working": working, "steps": steps}
    return standings_json(tie.standings) | {"player": tie.player.id, "working": working}


def _line(line: Line, voice: Voice) -> dict[str, object]:
    return {
        "round": line.round,
        "opponent": line.opponent and line.opponent.id,
        "outcome": line.outcome.value,
        "term": None if line.term is None else float(line.term),
        "counted": line.counted,
        "note": voice.say(line.note or ""),
    }
