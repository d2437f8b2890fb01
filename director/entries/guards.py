"""Whether a round can still be changed, and whether a player is in it."""

from swissopt.director.progress import no_such_round
from swissopt.director.teams.entrants import Entrant
from swissopt.models.errors import InputError, LimitError, OutOfTurnError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Action, Message, action, msg, sentences
from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.systems.event.length import last_round
from swissopt.systems.event.matches import has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def round_in_play(section: Section) -> Round | None:
    """Return a section's latest round, while it has a board without a result."""
    return section.rounds[-1] if section.rounds and section.rounds[-1].open_games else None


def coming_round(section: Section, number: int | None) -> int:
    """Return that round, or else the next, provided that it is still to be paired."""
    paired = len(section.rounds)
    if number is None:
        return paired + 1
    if number > paired:
        return number
    if number == paired and round_in_play(section) and has_teams(section.settings):
        remedy = system_of(section.settings).refusal(Feature.REPAIR)
    elif number == paired and round_in_play(section):
        remedy = msg(
            "Change it with `{repair}`, or take it back with `{unpair}`.",
            repair=action("repair"),
            unpair=action("unpair"),
        )
    else:
        remedy = msg("The next is round {round}.", round=paired + 1)
    raise OutOfTurnError(sentences(msg("Round {round} is already paired.", round=number), remedy))


def require_planned(section: Section, number: int) -> None:
    planned = last_round(section)
    if planned is not None and number > planned:
        raise no_such_round(section, number)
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


def require_taking_part(entrant: Entrant, number: int) -> None:
    ranked = entrant.ranked
    if entrant.team and ranked.first_round <= number and not ranked.is_entered(number):
        raise InputError(
            msg(
                "Team {team} is withdrawn from round {round}. To bring it back, use `{remedy}`.",
                team=ranked.name,
                round=number,
                remedy=entrant.step("return_player"),
            )
        )
    require_entered(ranked, number)


def require_no_bye(entrant: Entrant, number: int) -> None:
    if entrant.ranked.requested_bye(number) is not None:
        asked = msg("{name} has asked for a bye in round {round}.", name=entrant.ranked.name, round=number)
        raise cancel_first(asked, entrant.step("bye", round=number, cancel=True))


def cancel_first(obstacle: Message, remedy: Action) -> InputError:
    return InputError(sentences(obstacle, msg("Cancel that first: `{remedy}`.", remedy=remedy)))
