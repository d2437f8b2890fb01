"""How far a tournament has got, whatever its system: its rounds, their boards, and who is in them."""

from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Message, action, msg
from swissopt.models.rounds import Game, PlayerOutcome, Round
from swissopt.models.tournament import Tournament


def unfinished_rounds(tournament: Tournament) -> list[Round]:
    """Return the rounds that lack a result. A hand edit can reopen any of them, not only the last."""
    return [round_ for round_ in tournament.rounds if round_.open_games]


def paired_round(tournament: Tournament, number: int | None) -> Round:
    """Return the round with that number, or else the latest."""
    paired = len(tournament.rounds)
    if not paired:
        raise OutOfTurnError(
            msg("No round has been paired yet. Pair round 1 with `{remedy}`.", remedy=action("pair"))
        )
    if number is None:
        return tournament.rounds[-1]
    if not 1 <= number <= paired:
        raise InputError(
            msg(
                "Round {round} has not been paired. The latest is round {latest}.",
                round=number,
                latest=paired,
            )
        )
    return tournament.rounds[number - 1]


def game_on(round_: Round, board: int) -> Game:
    for game in round_.games:
        if game.board == board:
            return game
    boards = [game.board for game in round_.games]
    if not boards:
        raise InputError(
            msg("Round {round} has no board {board}. It has no games.", round=round_.number, board=board)
        )
    raise InputError(
        msg(
            "Round {round} has no board {board}. Its boards run from {first} to {last}.",
            round=round_.number,
            board=board,
            first=min(boards),
            last=max(boards),
        )
    )


def field_of(round_: Round) -> list[str]:
    """Return the ids of those who were paired in a round: on a board, or with the allocated bye."""
    seated = [player for game in round_.games for player in (game.white, game.black)]
    return seated + [bye.player for bye in round_.byes if bye.kind is PlayerOutcome.BYE or bye.seat]


def people_in(round_: Round) -> list[str]:
    """Return the ids of all who have a row in a round."""
    return [i for game in round_.games for i in (game.white, game.black)] + [b.player for b in round_.byes]


def describe_game(tournament: Tournament, game: Game) -> Message:
    white, black = tournament.by_id[game.white], tournament.by_id[game.black]
    return msg("board {board}, {white} - {black}", board=game.board, white=white.name, black=black.name)
