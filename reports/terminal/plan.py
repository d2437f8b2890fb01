"""A plan, for a terminal."""

from swissopt.director.preparation.advice import advice
from swissopt.director.preparation.timetable import CHANGEOVER, Plan
from swissopt.models.messages import Argument, Message, Voice, joined, lines, msg, plural, sentences
from swissopt.models.time_control import MOVES
from swissopt.reports.text import Column, aligned


def plan_text(plan: Plan, voice: Voice) -> str:
    parts = [
        lines(plan_headline(plan), *advice(plan)),
        clock_note(plan),
        fit_note(plan),
        _table(plan, voice),
        kit_note(plan),
    ]
    return voice.say(joined(parts, "\n\n"))


def plan_headline(plan: Plan) -> Message:
    players = plan.players
    if plan.match_boards:
        return plural(
            "{teams} teams: a {system} event of {count} round.",
            "{teams} teams: a {system} event of {count} rounds.",
            plan.rounds,
            teams=sum(plan.sections),
            system=plan.system.name if plan.system else msg("team Swiss"),
        )
    if plan.system is None:
        return plural(
            "{players} players: a Swiss of {count} round.",
            "{players} players: a Swiss of {count} rounds.",
            plan.rounds,
            players=players,
        )
    return plural(
        "{players} players: a {system} event of {count} round.",
        "{players} players: a {system} event of {count} rounds.",
        plan.rounds,
        players=players,
        system=plan.system.name,
    )


def clock_note(plan: Plan) -> Message:
    return lines(
        msg("{control} is {in_words}.", control=str(plan.control), in_words=plan.control.in_words),
        msg(
            "A game of {moves} moves takes up to {time}. Allow {minutes} minutes between rounds.",
            moves=MOVES,
            time=_span(plan.control.game_minutes),
            minutes=CHANGEOVER,
        ),
    )


def fit_note(plan: Plan) -> Message:
    if plan.fits:
        return plural(
            "It fits: you need {needed}, and {booked} has room for {count} round.",
            "It fits: you need {needed}, and {booked} has room for {count} rounds.",
            plan.rounds_that_fit,
            needed=_span(plan.needed),
            booked=_span(plan.booked),
        )
    heading = sentences(
        plural(
            "It does not fit: {booked} has room for {count} round.",
            "It does not fit: {booked} has room for {count} rounds.",
            plan.rounds_that_fit,
            booked=_span(plan.booked),
        ),
        plural(
            "To play {count} round, do one of these:", "To play {count} rounds, do one of these:", plan.rounds
        ),
    )
    return joined([heading, *_ways_to_fit(plan)], "\n  - ")


def _ways_to_fit(plan: Plan) -> list[Message]:
    ways = [msg("book {time}", time=_span(plan.needed))]
    if plan.evenings:
        ways.append(msg("take {evenings} evenings, as below", evenings=plan.evenings))
    elif plan.rounds > 1:
        game = _span(plan.control.game_minutes)
        ways.append(msg("take {evenings} evenings of {time}", evenings=plan.rounds, time=game))
    if plan.faster_control:
        ways.append(msg("play {control} or faster", control=str(plan.faster_control)))
    return ways


def _table(plan: Plan, voice: Voice) -> Message | None:
    slots = plan.timetable
    if not slots:
        return None
    columns = [
        Column(msg("Evening"), [str(slot.evening) for slot in slots], right=True),
        Column(msg("Round"), [str(slot.round) for slot in slots], right=True),
        Column(msg("Starts"), [plan.time(slot.start) for slot in slots], right=True),
        Column(msg("Over by"), [plan.time(slot.end) for slot in slots], right=True),
    ]
    hint = msg(
        "Times count from the evening's start. For times of day, add {start}.",
        start=Argument("start", "HH:MM"),
    )
    return lines(aligned(columns[1:] if plan.fits else columns, voice), hint if plan.start is None else None)


def kit_note(plan: Plan) -> Message:
    return lines(
        msg(
            "Boards, sets and clocks: {boards} of each, and {spares} spare.",
            boards=plan.boards,
            spares=plan.spares,
        ),
        plural(
            "Also bring {count} result slip, pairing sheets, pens, and something to post the standings on.",
            "Also bring {count} result slips, pairing sheets, pens, and something to post the standings on.",
            plan.result_slips,
        ),
    )


def _span(length: int) -> Message:
    hours, minutes = divmod(length, 60)
    if hours and minutes:
        return msg("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return msg("{hours} h", hours=hours) if hours else msg("{minutes} min", minutes=minutes)
