"""Where a tournament stands, and whether a step is in turn."""

from swissopt.models.errors import InputError, LimitError, OutOfTurnError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.rounds import Game, Round
from swissopt.models.tournament import Tournament


def unfinished_rounds(tournament: Tournament) -> list[Round]:
    """Return the rounds that lack a result. A hand edit can reopen any of them, not only the last."""
    return [round_ for round_ in tournament.rounds if round_.open_games]


def is_over(tournament: Tournament) -> bool:
    planned = tournament.settings.rounds
    return planned is not None and len(tournament.rounds) >= planned and not unfinished_rounds(tournament)


def paired_round(tournament: Tournament, number: int | None) -> Round:
    """Return the round with that number, or else the latest."""
    paired = len(tournament.rounds)
    if not paired:
        raise OutOfTurnError("No round has been paired yet. Pair round 1 with `swissopt solve-round`.")
    if number is None:
        return tournament.rounds[-1]
    if not 1 <= number <= paired:
        raise InputError(f"Round {number} has not been paired. The latest is round {paired}.")
    return tournament.rounds[number - 1]


def describe_game(tournament: Tournament, game: Game) -> str:
    return f"board {game.board}, {tournament.by_id[game.white].name} - {tournament.by_id[game.black].name}"


def require_pairable(tournament: Tournament) -> None:
    """Raise unless it is the next round's turn."""
    number, planned = len(tournament.rounds) + 1, tournament.settings.rounds
    past_the_end = planned is not None and number > planned
    open_boards = [
        f"  round {round_.number}, {describe_game(tournament, game)}"
        for round_ in tournament.rounds
        for game in round_.open_games
    ]
    if open_boards:
        heading = (
            "The last round is already paired" if past_the_end else f"Round {number} cannot be paired yet"
        )
        remedy = "Enter the results with `swissopt result`, or in the round's file."
        raise OutOfTurnError("\n".join([f"{heading}. These boards have no result:", *open_boards, remedy]))
    if number > MAX_ROUNDS:
        raise LimitError(f"A tournament can have at most {MAX_ROUNDS} rounds.")
    if past_the_end:
        raise OutOfTurnError(
            f"The tournament ends with round {planned}, so there is no round {number}. "
            f"To extend it, set `rounds = {number}` in tournament.toml."
        )
