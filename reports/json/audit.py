"""The answers of `status` and `check`."""

from swissopt.director.audit.check import Audit
from swissopt.director.audit.status import Status
from swissopt.formats.store import Outcome
from swissopt.models.messages import Voice


def status_json(outcome: Outcome[Status], voice: Voice) -> dict[str, object]:
    status, tournament = outcome.value, outcome.state.tournament
    return {
        "name": tournament.settings.name,
        "rules": tournament.settings.rules,
        "round": len(tournament.rounds),
        "rounds": tournament.settings.rounds,
        "players": len(tournament.players),
        "over": status.is_over,
        "next": status.next.action.command,
        "open_boards": [
            {"round": round_.number, "board": game.board, "white": game.white, "black": game.black}
            for round_ in tournament.rounds
            for game in round_.open_games
        ],
        "to_pair": status.to_pair or [],
        "hand_edits": [
            {"round": number, "board": board, "white": white, "black": black or None, "was": was, "is": now}
            for number, board, white, black, was, now in status.hand_edits
        ],
        "warnings": [voice.say(message) for message in outcome.messages],
    }


def audit_json(audit: Audit, voice: Voice) -> dict[str, object]:
    findings = [
        {"level": level.value, "kind": kind, "round": number, "text": voice.say(message)}
        for level, kind, number, message in audit.findings
    ]
    return {"ok": not audit.errors, "reproduced": audit.reproduced, "findings": findings}
