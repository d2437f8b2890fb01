"""What a repair changes, for the director to agree to."""

from collections.abc import Iterator

from swissopt.director.rounds.repair import Repair
from swissopt.models.messages import Message, itemized, msg, plural
from swissopt.models.outcome_labels import OUTCOMES, result_label
from swissopt.models.progress import describe_game
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import section_of
from swissopt.reports.text import decimals


def repair_text(plan: Repair) -> Message:
    return itemized(repair_heading(plan), repair_changes(plan))


def repair_heading(plan: Repair) -> Message:
    boards = len(plan.old.rounds[-1].games)
    return plural(
        "The repair keeps {kept} of {count} board.",
        "The repair keeps {kept} of {count} boards.",
        boards,
        kept=boards - len(plan.removed),
    )


def repair_changes(plan: Repair) -> list[Message]:
    return [*_boards(plan), *_players(plan)]


def _boards(plan: Repair) -> Iterator[Message]:
    yield from (msg("Removed: {game}", game=describe_game(plan.old, game)) for game in plan.removed)
    yield from (msg("Added: {game}", game=describe_game(plan.new, game)) for game in plan.added)
    results = {(game.white, game.black): game.result for game in plan.new.rounds[-1].games}
    for game in plan.old.rounds[-1].games:
        if game.result and game.result != results.get((game.white, game.black)):
            yield msg(
                "Forfeit taken back: {game} (was {result})",
                game=describe_game(plan.old, game),
                result=result_label(game.result),
            )


def _players(plan: Repair) -> Iterator[Message]:
    was, now = ({bye.player: bye.kind for bye in t.rounds[-1].byes} for t in (plan.old, plan.new))
    for player in (plan.new.by_id[i] for i in was | now if was.get(i) != now.get(i)):
        if now.get(player.id) is PlayerOutcome.BYE:
            [points] = decimals([section_of(plan.new, player.id).settings.points.of(PlayerOutcome.BYE)])
            yield msg("{name}: bye, which scores {points}", name=player.name, points=points)
        elif player.id in now:
            yield msg("{name}: {bye}", name=player.name, bye=OUTCOMES[now[player.id]])
        else:
            yield msg("{name}: no longer {bye}", name=player.name, bye=OUTCOMES[was[player.id]])
    for player in plan.new.players:
        if player != plan.old.by_id[player.id]:
            yield msg(
                "{name}: the entry list now has them in round {round}",
                name=player.name,
                round=len(plan.new.rounds),
            )
