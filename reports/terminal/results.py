"""What is said back when a result is entered."""

from collections.abc import Iterator

from swissopt.director.rounds.results import Recorded
from swissopt.formats.folder.trail import NAME, entry_label
from swissopt.formats.store import State
from swissopt.models.messages import Message, action, itemized, joined, lines, msg, plural
from swissopt.models.outcome_labels import result_label
from swissopt.models.progress import describe_game
from swissopt.models.rounds import PlayerOutcome, Result
from swissopt.models.tournament import Tournament


def recorded_text(state: State, recorded: Recorded) -> Message:
    number, before, result, trail = recorded
    values = {
        "round": number,
        "game": describe_game(state.tournament, before),
        "result": result_label(result),
    }
    if before.result and before.result is not result:
        entered = msg(
            "Round {round}, {game}: {result} (was {old})", old=result_label(before.result), **values
        )
    else:
        entered = msg("Round {round}, {game}: {result}", **values)
    if not trail:
        return entered
    if before.result is Result.POSTPONED and len(trail) == 1:
        file = state.places.document(NAME)
        return lines(entered, msg("The postponed game now counts. It is noted in {file}.", file=file))
    changes = joined(
        (msg("{old} became {new}", old=entry_label(c.was), new=entry_label(c.now)) for c in trail), "; "
    )
    return lines(
        entered,
        msg("Entered in {file}: {changes}.", file=state.places.document(NAME), changes=changes),
        msg("The rounds already paired stand. Standings and new rounds use the corrected result."),
    )


def winner_text(tournament: Tournament, recorded: Recorded) -> Message | None:
    """Say who won, since a result that was given by name is said back with White first."""
    wins, (white, black) = (PlayerOutcome.WIN, PlayerOutcome.FORFEIT_WIN), recorded.result.outcomes
    if white in wins:
        return msg("{name} won, with White.", name=tournament.by_id[recorded.before.white].name)
    if black in wins:
        return msg("{name} won, with Black.", name=tournament.by_id[recorded.before.black].name)
    return None


def still_missing(tournament: Tournament) -> Iterator[Message]:
    """Count each round's open boards, and list the postponed games with the way to enter each."""
    for round_ in tournament.rounds:
        if round_.open_games:
            yield plural(
                "Round {round} has {count} board without a result.",
                "Round {round} has {count} boards without a result.",
                len(round_.open_games),
                round=round_.number,
            )
    postponed = [
        msg(
            "round {round}, {game}: {remedy}",
            round=round_.number,
            game=describe_game(tournament, game),
            remedy=action("record", board=game.board, result=..., round=round_.number),
        )
        for round_ in tournament.rounds
        for game in round_.postponed_games
    ]
    if postponed:
        yield itemized(msg("Postponed, to be entered when they end:"), postponed)
