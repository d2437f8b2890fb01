"""What is said back when a result is entered."""

from swissopt.director.rounds.results import Recorded
from swissopt.formats.folder.trail import NAME, entry_label
from swissopt.formats.store import State
from swissopt.models.messages import Message, joined, lines, msg
from swissopt.models.progress import describe_game


def recorded_text(state: State, recorded: Recorded) -> Message:
    number, before, result, trail = recorded
    values = {
        "round": number,
        "game": describe_game(state.tournament, before),
        "result": result.value or msg("no result"),
    }
    if before.result and before.result is not result:
        entered = msg("Round {round}, {game}: {result} (was {old})", old=before.result.value, **values)
    else:
        entered = msg("Round {round}, {game}: {result}", **values)
    if not trail:
        return entered
    changes = joined(
        (msg("{old} became {new}", old=entry_label(c.was), new=entry_label(c.now)) for c in trail), "; "
    )
    return lines(
        entered,
        msg("Entered in {file}: {changes}.", file=state.places.document(NAME), changes=changes),
        msg("The rounds already paired stand. Standings and new rounds use the corrected result."),
    )
