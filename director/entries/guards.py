"""Whether a round can still be changed, and whether a player is in it."""

from swissopt.director.progress import no_such_round
from swissopt.models.errors import InputError, LimitError, OutOfTurnError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Message, action, msg, sentences
from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.tournament import Tournament


def round_in_play(tournament: Tournament) -> Round | None:
    """Return the latest round, while it has a board without a result."""
    return tournament.rounds[-1] if tournament.rounds and tournament.rounds[-1].open_games else None


def coming_round(tournament: Tournament, number: int | None) -> int:
    """Return that round, or else the next, provided that it is still to be paired."""
    paired = len(tournament.rounds)
    if number is None:
        return paired + 1
    if number > paired:
        return number
    if number == paired and round_in_play(tournament):
        remedy = msg(
            "Change it with `{repair}`, or take it back with `{unpair}`.",
            repair=action("repair"),
            unpair=action("unpair"),
        )
    else:
        remedy = msg("The next is round {round}.", round=paired + 1)
    raise OutOfTurnError(sentences(msg("Round {round} is already paired.", round=number), remedy))


def require_planned(tournament: Tournament, number: int) -> None:
    planned = tournament.settings.rounds
    if planned is not None and number > planned:
        raise no_such_round(tournament, number)
    if number > MAX_ROUNDS:
        raise LimitError(msg("A tournament can have at most {most} rounds.", most=MAX_ROUNDS))


def require_entered(player: Player, number: int) -> None:
    if number < player.first_round:
        raise InputError(
            msg(
                "{name} enters in round {first}, after round {round}.",
                name=player.name,
                first=player.first_round,
                round=number,
            )
        )
    if not player.is_entered(number):
        withdrawn = msg("{name} is withdrawn from round {round}.", name=player.name, round=number)
        raise InputError(sentences(withdrawn, how_to_return(player)))


def how_to_return(player: Player) -> Message:
    return msg("To bring them back, use `{remedy}`.", remedy=action("return_player", player=player.id))


def takes_part(player: Player, round_: Round) -> bool:
    """Whether a round gives the player a game, or a bye other than an absence."""
    return any(player.id in (game.white, game.black) for game in round_.games) or any(
        bye.player == player.id and bye.kind is not PlayerOutcome.ABSENT for bye in round_.byes
    )
