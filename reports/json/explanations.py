"""Explanations as the plain objects that `explain --json` prints and the Python API returns."""

from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from typing import Any

from swissopt.director.answers import AboutGame, AboutPlayer, AboutProposal, AboutRound, Explanation
from swissopt.models.messages import ENGLISH, Message, Voice
from swissopt.solver.explain.reasons import Reason
from swissopt.systems.explainer import Overview, Why, WhyNot, telling
from swissopt.systems.swiss.dead_end import DeadEndError

Json = dict[str, Any]


def explanation_json(answer: Explanation, detail: bool, voice: Voice = ENGLISH) -> Json:
    """The keys are always English, and the sentences are in the voice's language."""
    return {key: _plain(value, voice) for key, value in _answer_json(answer, detail).items()}


def _answer_json(answer: Explanation, detail: bool) -> Json:
    match answer:
        case AboutPlayer():
            return _player_json(answer, detail)
        case AboutGame(opponent, judgment, about_player):
            own = _player_json(about_player, detail) if about_player else {}
            return {**own, "why_not": {"opponent": opponent, **_why_not_json(judgment.why_not)}}
        case AboutProposal(number, judgments):
            sections = [{"section": each.section.name, **_why_not_json(each.why_not)} for each in judgments]
            return {"round": number, "sections": sections}
        case AboutRound(number, _, overviews):
            return {"round": number, "sections": [_section_json(each) for each in overviews]}
        case _:
            return _dead_end_json(answer)


def _reason_json(reason: Reason) -> Json:
    return {"rule": reason.rule, "article": reason.article, "text": reason.message}


def _step_json(step: Reason) -> Json:
    return {
        "kind": step.kind.value,
        "players": list(step.players),
        "facts": step.facts,
        "text": step.message,
    }


def _plain(value: object, voice: Voice) -> object:
    """Return a value as it would be read back from JSON."""
    if isinstance(value, Message):
        return voice.say(value)
    if isinstance(value, Mapping):
        return {key: _plain(part, voice) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(part, voice) for part in value]
    if isinstance(value, Enum):
        return value.value
    return float(value) if isinstance(value, Fraction) else value


def _player_json(answer: AboutPlayer, detail: bool) -> Json:
    why = answer.why
    return {
        "round": answer.round,
        "player": why.player,
        "opponent": why.opponent,
        "color": why.color.value if why.color else None,
        "reasons": [_reason_json(reason) for reason in why.reasons if detail or not reason.detail],
        "steps": [_step_json(step) for step in telling(why, detail).steps],
        **({"team": _team_json(answer.team)} if answer.team else {}),
    }


def _team_json(why: Why) -> Json:
    return {"id": why.player, "opponent": why.opponent, "color": why.color}


def _why_not_json(answer: WhyNot) -> Json:
    return {
        "verdict": answer.verdict.value,
        "rule": answer.reason.rule or None,
        "article": answer.reason.article,
        "text": answer.reason.message,
        "boards": [{"board": game.board, "white": game.white, "black": game.black} for game in answer.games],
        "byes": list(answer.byes),
        "moved": [{"white": white, "black": black} for white, black in answer.moved],
        "facts": answer.facts,
    }


def _section_json(overview: Overview) -> Json:
    groups, floats = (overview.grouping.groups, overview.grouping.floats) if overview.grouping else ([], [])
    return {
        "section": overview.section,
        "by_the_rules": overview.by_the_rules,
        "reasons": [_reason_json(reason) for reason in overview.reasons],
        "groups": [{"score": float(group.score), "players": group.players} for group in groups],
        "floats": [{"down": down, "up": up} for down, up in floats],
        "departures": [
            {
                "player": player,
                "natural": natural,
                "opponent": opponent,
                "cause": cause and _reason_json(cause),
            }
            for player, natural, opponent, cause in overview.departures
        ],
        "levels": [
            {"rule": level.name, "article": level.article, "cost": level.cost} for level in overview.levels
        ],
    }


def _dead_end_json(error: DeadEndError) -> Json:
    ways = [
        {
            "allow": [constraint.name for constraint in way.constraints],
            "text": error.describe(way),
            "boards": [{"white": white, "black": black} for white, black in way.boards if black],
            "byes": [white for white, black in way.boards if black is None],
        }
        for way in error.ways
    ]
    conflict = {
        "section": error.section,
        "text": error.conflict,
        "facts": error.facts,
    }
    return {"round": error.round, "conflict": conflict, "ways_out": ways}
