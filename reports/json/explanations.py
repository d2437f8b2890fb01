"""Explanations as the plain objects that `explain --json` prints and the Python API returns."""

from collections.abc import Sequence

from swissopt.solver.explain import overview
from swissopt.solver.explain.overview import Departure
from swissopt.solver.explain.words import Reason
from swissopt.systems.swiss.dead_end import DeadEndError
from swissopt.systems.swiss.explainer import Explainer, Why, WhyNot

Json = dict[str, object]


def _reason_json(reason: Reason) -> Json:
    return {"rule": reason.rule, "article": reason.article, "text": reason.text}


def why_json(explainer: Explainer, why: Why, detail: bool) -> Json:
    return {
        "round": explainer.round.number,
        "player": why.player,
        "opponent": why.opponent,
        "color": why.color,
        "reasons": [_reason_json(reason) for reason in why.reasons if detail or not reason.detail],
    }


def why_not_json(answer: WhyNot) -> Json:
    boards = answer.round.boards if answer.round else ()
    return {
        "verdict": answer.verdict,
        "rule": answer.reason.rule or None,
        "article": answer.reason.article,
        "text": answer.reason.text,
        "boards": [
            {"board": n, "white": white, "black": black} for n, (white, black) in enumerate(boards, 1)
        ],
        "byes": [answer.round.bye] if answer.round and answer.round.bye else [],
        "moved": [{"white": white, "black": black} for white, black in answer.moved],
        "facts": list(answer.facts),
    }


def section_json(explainer: Explainer, departures: Sequence[Departure]) -> Json:
    inquiry = explainer.inquiry
    return {
        "section": explainer.section.name,
        "by_the_rules": explainer.best == explainer.partner,
        "reasons": [_reason_json(reason) for reason in explainer.caveats],
        "groups": [{"score": float(g.score), "players": g.players} for g in overview.score_groups(inquiry)],
        "floats": [{"down": down, "up": up} for down, up in overview.floats(inquiry, explainer.partner)],
        "departures": [
            {
                "player": d.player,
                "natural": d.natural,
                "opponent": d.opponent,
                "cause": d.cause and _reason_json(d.cause),
            }
            for d in departures
        ],
        "levels": [
            {"rule": level.name, "article": level.article, "cost": level.cost}
            for level in overview.levels(inquiry, explainer.partner)
        ],
    }


def dead_end_json(error: DeadEndError) -> Json:
    ways = [
        {
            "allow": [constraint.name for constraint in way.constraints],
            "text": error.describe(way),
            "boards": [{"white": white, "black": black} for white, black in way.boards if black],
            "byes": [white for white, black in way.boards if black is None],
        }
        for way in error.ways
    ]
    conflict = {"section": error.section, "text": error.conflict, "facts": error.facts}
    return {"round": error.round, "conflict": conflict, "ways_out": ways}
