"""A plan as JSON."""

from typing import Any

from swissopt.director.preparation.advice import advice
from swissopt.director.preparation.defaults import suggested_rounds
from swissopt.director.preparation.timetable import Plan
from swissopt.models.messages import Voice


def plan_json(plan: Plan, voice: Voice) -> dict[str, Any]:
    return {
        "players": plan.players,
        **({"teams": sum(plan.sections)} if plan.match_boards else {}),
        "system": plan.system.name if plan.system else "swiss",
        "rounds": plan.rounds,
        "swiss_rounds": suggested_rounds(plan.field),
        "time_control": str(plan.control),
        "game_minutes": plan.control.game_minutes,
        "minutes_needed": plan.needed,
        "minutes_booked": plan.booked,
        "rounds_that_fit": plan.rounds_that_fit,
        "fits": plan.fits,
        "evenings": plan.evenings,
        "faster_control": str(plan.faster_control) if plan.faster_control else None,
        "timetable": [
            {"round": s.round, "evening": s.evening, "start": plan.time(s.start), "end": plan.time(s.end)}
            for s in plan.timetable
        ],
        "equipment": {"boards": plan.boards, "spares": plan.spares, "result_slips": plan.result_slips},
        "advice": [voice.say(sentence) for sentence in advice(plan)],
    }
