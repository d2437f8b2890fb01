"""The announced policy on requested byes, and requests that came after their round was paired."""

from collections.abc import Iterator, Sequence

from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Message, all_of, msg, plural, sentences
from swissopt.models.players import Player
from swissopt.models.progress import people_in
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

# Nobody can be made to play, so the policy never limits a zero-point bye.
SCORING_BYES = (PlayerOutcome.HALF_BYE, PlayerOutcome.FULL_BYE)


def policy_breaches(tournament: Tournament) -> list[Message]:
    """Return a warning for each request that is against `bye_rounds` or `max_byes`, or came too late."""
    found: list[Message] = []
    for player in tournament.players:
        if player.byes:
            if coming := _coming(tournament, player):
                found += breaches_by(tournament, player, coming)
            found += _too_late(tournament, player)
    return [breach.as_warning() for breach in found]


def breaches_by(tournament: Tournament, player: Player, numbers: Sequence[int]) -> list[Message]:
    """Return how a player's scoring byes in these rounds go against the policy."""
    allowed, most = tournament.settings.bye_rounds, tournament.settings.max_byes
    breaches = [_not_offered(player, n, allowed) for n in numbers if allowed is not None and n not in allowed]
    if most is not None and len(total := _granted(tournament, player) + _coming(tournament, player)) > most:
        breaches.append(
            plural(
                "{name} would have a scoring bye in round {rounds}, and `max_byes` allows {most}.",
                "{name} would have a scoring bye in rounds {rounds}, and `max_byes` allows {most}.",
                len(total),
                name=player.name,
                rounds=all_of(total),
                most=most,
            )
        )
    return breaches


def is_missed(tournament: Tournament, player: Player, number: int, kind: PlayerOutcome) -> bool:
    """Whether a bye that would score is for a round that was paired without the player."""
    if kind not in SCORING_BYES or Feature.SCORING_BYES not in system_of(tournament.settings).supports:
        return False
    return 1 <= number <= len(tournament.rounds) and player.id not in people_in(tournament.rounds[number - 1])


def how_to_grant(player: Player, number: int, kind: PlayerOutcome) -> Message:
    return msg(
        "To grant it, add a row to round {round}'s file with white {id} and the result {result}.",
        round=number,
        id=player.id,
        result=kind.value,
    )


def _not_offered(player: Player, number: int, allowed: Sequence[int]) -> Message:
    if not allowed:
        return msg(
            "{name} asks for a bye that scores in round {round}, and `bye_rounds` allows none.",
            name=player.name,
            round=number,
        )
    return plural(
        "{name} asks for a bye that scores in round {round}, and `bye_rounds` allows one only in "
        "round {rounds}.",
        "{name} asks for a bye that scores in round {round}, and `bye_rounds` allows one only in "
        "rounds {rounds}.",
        len(allowed),
        name=player.name,
        round=number,
        rounds=all_of(allowed),
    )


def _too_late(tournament: Tournament, player: Player) -> Iterator[Message]:
    """Only a round's file gives points, so a request for a round that was paired without it earns none."""
    until = MAX_ROUNDS if player.last_round is None else player.last_round
    for number, kind in player.byes:
        if number <= until and is_missed(tournament, player, number, kind):
            yield sentences(
                msg(
                    "{name} asks for a bye in round {round}, but that round does not list them, so it earns "
                    "nothing.",
                    name=player.name,
                    round=number,
                ),
                how_to_grant(player, number, kind),
                msg("Otherwise clear it from the column `byes`."),
            )


def _granted(tournament: Tournament, player: Player) -> list[int]:
    return [
        round_.number
        for round_ in tournament.rounds
        if any(bye.player == player.id and bye.kind in SCORING_BYES for bye in round_.byes)
    ]


def _coming(tournament: Tournament, player: Player) -> list[int]:
    paired = len(tournament.rounds)
    return [n for n, kind in player.byes if n > paired and kind in SCORING_BYES and player.is_entered(n)]
