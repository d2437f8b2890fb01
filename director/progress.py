"""Whose turn it is: whether a round may be paired now, and what the tournament is waiting for."""

from collections.abc import Collection
from typing import NamedTuple

from swissopt.models.entries import players_to_pair
from swissopt.models.errors import LimitError, OutOfTurnError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Action, Message, action, itemized, msg, sentences, warning
from swissopt.models.progress import describe_game as describe_game
from swissopt.models.progress import field_of as field_of
from swissopt.models.progress import paired_round as paired_round
from swissopt.models.progress import unfinished_rounds
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.tournament import Tournament
from swissopt.systems.event.findings import undecided_games
from swissopt.systems.event.length import with_known_length
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


class NextStep(NamedTuple):
    purpose: Message
    action: Action


def is_unpaired(tournament: Tournament, round_: Round) -> bool:
    """Whether a round's file was only begun. Without a game, it counts if it leaves no two to be paired."""
    if round_.games:
        return False
    listed = {bye.player for bye in round_.byes}
    left = sum(p.is_entered(round_.number) and p.id not in listed for p in tournament.players)
    return not _supports(tournament, Feature.SCORING_BYES) or not listed or left > 1


def is_over(tournament: Tournament) -> bool:
    planned = tournament.settings.rounds
    is_paired = planned is not None and len(tournament.rounds) >= planned
    return is_paired and not unfinished_rounds(tournament) and not undecided_games(tournament)


def next_step(tournament: Tournament) -> NextStep:
    """Return the step that the tournament is waiting for."""
    paired = len(tournament.rounds)
    if unfinished := unfinished_rounds(tournament):
        return NextStep(
            msg("Next, enter the results of round {round}:", round=unfinished[0].number), action("record")
        )
    if undecided := undecided_games(tournament):
        number, game = undecided[0]
        purpose = msg(
            "Next, say who advances from round {round}, {game}:",
            round=number,
            game=describe_game(tournament, game),
        )
        return NextStep(purpose, action("advance"))
    if paired and is_unpaired(tournament, tournament.rounds[-1]):
        if _supports(tournament, Feature.REPAIR):
            return NextStep(
                msg("Next, pair the players of round {round}, which has no games:", round=paired),
                action("repair"),
            )
        return NextStep(
            msg("Next, take back round {round}, which has no games:", round=paired), action("unpair")
        )
    if is_over(with_known_length(tournament)):
        return NextStep(msg("Next, see the final standings:"), action("standings"))
    return NextStep(msg("Next, pair round {round}:", round=paired + 1), action("pair"))


def require_pairable(tournament: Tournament) -> None:
    """Raise unless it is the next round's turn."""
    number, planned = len(tournament.rounds) + 1, tournament.settings.rounds
    past_the_end = planned is not None and number > planned
    open_boards = [
        msg("round {round}, {game}", round=round_.number, game=describe_game(tournament, game))
        for round_ in tournament.rounds
        for game in round_.open_games
    ]
    if open_boards:
        heading = (
            msg("The last round is already paired. These boards have no result:")
            if past_the_end
            else msg("Round {round} cannot be paired yet. These boards have no result:", round=number)
        )
        remedy = msg("Enter the results with `{remedy}`.", remedy=action("record"))
        raise OutOfTurnError(itemized(heading, open_boards, remedy))
    if tournament.rounds and is_unpaired(tournament, tournament.rounds[-1]):
        raise OutOfTurnError(
            msg(
                "The file of round {latest} has no games, so round {round} cannot be paired yet. "
                "Pair its players with `{repair}`, or remove it with `{unpair}`.",
                latest=number - 1,
                round=number,
                repair=action("repair"),
                unpair=action("unpair"),
            )
        )
    if number > MAX_ROUNDS:
        raise LimitError(msg("A tournament can have at most {limit} rounds.", limit=MAX_ROUNDS))
    if past_the_end:
        raise no_such_round(tournament, number)


def no_such_round(tournament: Tournament, number: int) -> OutOfTurnError:
    fact = msg(
        "The tournament ends with round {last}, so there is no round {round}.",
        last=tournament.settings.rounds,
        round=number,
    )
    if system_of(tournament.settings).sets_length:
        return OutOfTurnError(sentences(fact, msg("Its length follows from the number of players.")))
    return OutOfTurnError(
        sentences(fact, msg("To extend it, set `rounds = {round}` in tournament.toml.", round=number))
    )


def no_shows(before: Tournament, field: Collection[str], is_saved: bool) -> list[Message]:
    """Return a warning for each player of the next round's field who forfeited the last one."""
    number, wanted = len(before.rounds), set(field)
    can_repair = _supports(before, Feature.REPAIR)
    if not can_repair:
        # Those who are known to be away are paired all the same, and need no warning.
        wanted &= set(players_to_pair(before, number)) & set(players_to_pair(before))
    warnings = []
    for game in before.rounds[-1].games if number else ():
        for player, outcome in zip((game.white, game.black), game.result.outcomes, strict=True):
            if outcome is PlayerOutcome.FORFEIT_LOSS and player in wanted:
                repair = action("repair", absent=[player]) if can_repair and is_saved else None
                warnings.append(
                    itemized(_no_show(before, player, is_saved), [repair, action("withdraw", player=player)])
                )
    return warnings


def _no_show(before: Tournament, player: str, is_saved: bool) -> Message:
    number = len(before.rounds)
    values = {"name": before.by_id[player].name, "id": player, "missed": number, "round": number + 1}
    if is_saved:
        return warning(
            "{name} (id {id}) did not turn up in round {missed}, and is paired in round {round}. "
            "If they have left:",
            **values,
        )
    return warning(
        "{name} (id {id}) did not turn up in round {missed}, and is to be paired in round {round}. "
        "If they have left:",
        **values,
    )


def _supports(tournament: Tournament, feature: Feature) -> bool:
    return feature in system_of(tournament.settings).supports
