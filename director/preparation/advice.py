"""Why a plan's number of rounds suits its field, or why it does not."""

from collections.abc import Iterator

from swissopt.director.preparation.defaults import SPARE_PLAYERS, fewest_rounds, suggested_rounds
from swissopt.director.preparation.timetable import SMALLEST_SWISS, Plan, rounds_to_meet_all
from swissopt.models.messages import Argument, Message, action, msg, plural


def advice(plan: Plan) -> Iterator[Message]:
    if plan.match_boards:
        yield from _on_teams(plan)
        return
    if len(plan.sections) > 1 and not plan.is_mixed:
        yield from _on_sections(plan)
    if plan.chosen:
        yield msg(
            "Its length follows from the field. To plan a Swiss in its place, give {rounds}.",
            rounds=Argument("rounds"),
        )
    elif plan.system:
        yield from _on_meeting_all(plan.field, plan.system.name)
    else:
        yield from _on_swiss(plan.field, plan.rounds)


def _on_teams(plan: Plan) -> Iterator[Message]:
    if plan.chosen:
        yield msg(
            "Its length follows from the field. To plan a Swiss in its place, give {rounds}.",
            rounds=Argument("rounds"),
        )
    elif plan.system:
        yield msg(
            "Start it with `{start}`, and `{schedule}` prints every round.",
            start=action("new_tournament", rules=plan.system.name),
            schedule=action("schedule"),
        )
    else:
        yield msg(
            "It takes {rounds} rounds to leave one team at most that has won every match.",
            rounds=fewest_rounds(plan.field),
        )
        if plan.field < plan.rounds + SPARE_PLAYERS:
            yield msg(
                "With fewer than {teams} teams, a Swiss this long may run out of opponents.",
                teams=plan.rounds + SPARE_PLAYERS,
            )
            yield msg(
                "Consider a round robin, which takes {rounds} rounds.", rounds=rounds_to_meet_all(plan.field)
            )


def _on_sections(plan: Plan) -> Iterator[Message]:
    yield msg("The rounds are planned for the largest section, of {players} players.", players=plan.field)
    if not plan.chosen and (smallest := min(plan.sections)) < min(plan.field, plan.rounds + SPARE_PLAYERS):
        yield msg("The smallest section has only {players}, and may run out of opponents.", players=smallest)


def _on_meeting_all(field: int, rules: str) -> Iterator[Message]:
    if field < SMALLEST_SWISS:
        yield msg(
            "Under ten players a round robin is usually better than a Swiss: everybody meets everybody."
        )
    yield msg(
        "Start it with `{start}`, and `{schedule}` prints every round.",
        start=action("new_tournament", rules=rules),
        schedule=action("schedule"),
    )
    if (suggested := suggested_rounds(field)) + SPARE_PLAYERS <= field:
        yield plural(
            "A Swiss would take {count} round: plan it with {rounds}.",
            "A Swiss would take {count} rounds: plan it with {rounds}.",
            suggested,
            rounds=Argument("rounds", suggested),
        )


def _on_swiss(field: int, rounds: int) -> Iterator[Message]:
    fewest, enough = fewest_rounds(field), rounds + SPARE_PLAYERS
    if rounds < fewest:
        yield msg(
            "Up to {players} players can win every game. It takes {rounds} rounds to leave one at most.",
            players=-(-field // 2**rounds),
            rounds=fewest,
        )
    else:
        yield msg(
            "After round {round}, one player at most has won every game. First place can still be tied.",
            round=fewest,
        )
    if rounds % 2 == 0:
        yield msg(
            "An odd number of rounds is easier to pair, and gives fewer players a lopsided share of colors."
        )
    elif rounds == suggested_rounds(field) > fewest:
        yield msg("One round more makes the number odd, which is easier to pair and fairer in colors.")
    if field < enough:
        yield msg(
            "With fewer than {players} players, a Swiss this long may run out of opponents.", players=enough
        )
    if field < max(SMALLEST_SWISS, enough):
        yield msg("Consider a round robin, which takes {rounds} rounds.", rounds=rounds_to_meet_all(field))
