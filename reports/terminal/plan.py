"""A plan, for a terminal and as JSON."""

from swissopt.director.preparation.defaults import suggested_rounds
from swissopt.director.preparation.timetable import CHANGEOVER, Plan, advice
from swissopt.models.time_control import MOVES
from swissopt.reports.text import Column, aligned, counted


def plan_text(plan: Plan, start: int | None) -> str:
    """`start` is the first round's time in minutes after midnight, if it is known."""
    system = "a Swiss" if plan.system == "swiss" else f"a {plan.system.replace('-', ' ')}"
    rounds = [f"{sum(plan.sections)} players: {system} of {counted(plan.rounds, 'round')}.", *advice(plan)]
    clock = (
        f"{plan.control} is {plan.control.in_words}.\n"
        f"A game of {MOVES} moves takes up to {_span(plan.control.game_minutes)}. "
        f"Allow {CHANGEOVER} minutes between rounds."
    )
    equipment = (
        f"Boards, sets and clocks: {plan.boards} of each, and {plan.spares} spare.\n"
        f"Also bring {counted(plan.result_slips, 'result slip')}, pairing sheets, pens, "
        "and something to post the standings on."
    )
    return "\n\n".join(filter(None, ["\n".join(rounds), clock, _fit(plan), _table(plan, start), equipment]))


def plan_json(plan: Plan, start: int | None) -> dict[str, object]:
    return {
        "players": sum(plan.sections),
        "system": plan.system,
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
            {"round": s.round, "evening": s.evening, "start": _at(s.start, start), "end": _at(s.end, start)}
            for s in plan.timetable
        ],
        "equipment": {"boards": plan.boards, "spares": plan.spares, "result_slips": plan.result_slips},
        "advice": list(advice(plan)),
    }


def _fit(plan: Plan) -> str:
    room = f"{_span(plan.booked)} has room for {counted(plan.rounds_that_fit, 'round')}"
    if plan.fits:
        return f"It fits: you need {_span(plan.needed)}, and {room}."
    ways = [f"book {_span(plan.needed)}"]
    if plan.evenings:
        ways.append(f"take {plan.evenings} evenings, as below")
    elif plan.rounds > 1:
        ways.append(f"take {plan.rounds} evenings of {_span(plan.control.game_minutes)}")
    if plan.faster_control:
        ways.append(f"play {plan.faster_control} or faster")
    lines = [f"It does not fit: {room}. To play {counted(plan.rounds, 'round')}, do one of these:"]
    return "\n".join([*lines, *(f"  - {way}" for way in ways)])


def _table(plan: Plan, start: int | None) -> str:
    slots = plan.timetable
    if not slots:
        return ""
    columns = [
        Column("Evening", [str(slot.evening) for slot in slots], right=True),
        Column("Round", [str(slot.round) for slot in slots], right=True),
        Column("Starts", [_at(slot.start, start) for slot in slots], right=True),
        Column("Over by", [_at(slot.end, start) for slot in slots], right=True),
    ]
    table = aligned(columns[1:] if plan.fits else columns)
    if start is None:
        return f"{table}\nTimes count from the evening's start. For times of day, add --start HH:MM."
    return table


def _at(minutes: int, start: int | None) -> str:
    hours, rest = divmod(minutes + (start or 0), 60)
    return f"{hours if start is None else hours % 24:02}:{rest:02}"


def _span(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join(f"{number} {unit}" for number, unit in ((hours, "h"), (rest, "min")) if number)
