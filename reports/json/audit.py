"""The answers of `status` and `check`."""

from swissopt.director.audit.check import Audit
from swissopt.director.audit.status import Progress, Status
from swissopt.formats.store import Outcome
from swissopt.models.messages import Voice
from swissopt.models.progress import unfinished_rounds
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.tournament import Tournament
from swissopt.reports.json.tables import match_json
from swissopt.systems.event.matches import matches_in, team_sections


def status_json(outcome: Outcome[Status], voice: Voice) -> dict[str, object]:
    status = outcome.value
    sections = [{**_progress_json(part), "name": part.section} for part in status.sections]
    return {
        **_progress_json(status.whole),
        **({"sections": sections} if len(sections) > 1 else {}),
        "hand_edits": [
            {"round": number, "board": board, "white": white, "black": black or None, "was": was, "is": now}
            for number, board, white, black, was, now in status.hand_edits
        ],
        "warnings": [voice.say(message) for message in outcome.messages],
    }


def _progress_json(progress: Progress) -> dict[str, object]:
    tournament = progress.tournament
    return {
        "name": tournament.settings.name,
        "rules": tournament.settings.rules,
        "round": len(tournament.rounds),
        "rounds": tournament.settings.rounds,
        "players": len(tournament.players),
        "over": progress.is_over,
        "next": progress.next.action.command,
        "open_boards": [_board(r, game) for r in tournament.rounds for game in r.open_games],
        "postponed_boards": [_board(r, game) for r in tournament.rounds for game in r.postponed_games],
        "to_pair": progress.to_pair or [],
        **({"open_matches": _open_matches(tournament)} if team_sections(tournament) else {}),
    }


def _open_matches(tournament: Tournament) -> list[dict[str, object]]:
    return [
        {"round": part.number, **match_json(match)}
        for _, part in matches_in(tournament, unfinished_rounds(tournament))
        for match in part.matches
        if match.result is Result.PENDING
    ]


def _board(round_: Round, game: Game) -> dict[str, object]:
    return {"round": round_.number, "board": game.board, "white": game.white, "black": game.black}


def audit_json(audit: Audit, voice: Voice) -> dict[str, object]:
    findings = [
        {"level": level.value, "kind": kind, "round": number, "text": voice.say(message)}
        for level, kind, number, message in audit.findings
    ]
    return {"ok": not audit.errors, "reproduced": audit.reproduced, "findings": findings}
