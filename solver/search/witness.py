"""A first legal round for the search to start from, or the reason why there is none."""

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.messages import Message, all_of, msg, plural, sentences
from swissopt.solver.bitsets import set_of
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Partners
from swissopt.solver.search.blossom import Shortage, complete, left_unpaired, pair_up

_MOST_REASONS = 3
_MOST_NAMES = 12


def first_round(field: Field, graph: Graph, near: Partners | None = None) -> Partners:
    """Pair everyone legally. Working down the score groups leaves the model less to improve.

    So does staying `near` a round that is likely to resemble the best. No answer depends on that round.
    """
    partner: Partners = {}
    if near:
        partner = {a: b for a, b in near.items() if near.get(b) == a and graph[a] >> b & 1}
        everyone = field.everyone | field.bye
        if complete(graph, partner, everyone, everyone ^ set_of(partner)):
            return partner
        partner = {}  # The proof that there is no round is worded the same, whatever was expected.
    left = 0
    for group in field.score_groups:
        left = left_unpaired(graph, partner, left | group, left | group)
    left, shortages = pair_up(graph, partner, field.everyone | field.bye, left | field.bye)
    if left:
        verdict = msg("Round {round} has no legal pairing.", round=field.position.round)
        reasons = [_reason(field, shortage) for shortage in shortages[:_MOST_REASONS]]
        raise NoLegalPairingError(sentences(verdict, *reasons))
    return partner


def _reason(field: Field, shortage: Shortage) -> Message:
    if shortage.needy == field.bye:
        return msg("Nobody may have the bye.")
    needy = _listed(field, shortage.needy)
    if not shortage.scarce:
        if shortage.needy.bit_count() == 1:
            return msg("{player} may meet nobody who is in this round.", player=needy)
        return msg("{players} can be paired only with each other, which leaves one over.", players=needy)
    scarce = _listed(field, shortage.scarce)
    if any(odd.bit_count() > 1 for odd in shortage.odd_sets):
        return msg(
            "{players} can be paired only with {opponents} or each other, which leaves one over.",
            players=needy,
            opponents=scarce,
        )
    return msg(
        "{players} can be paired only with {opponents}, which leaves one over.",
        players=needy,
        opponents=scarce,
    )


def _listed(field: Field, players: int) -> Message:
    names: list[str | Message] = [*field.names(players)]
    if len(names) > _MOST_NAMES:
        shown = _MOST_NAMES - 2
        names[shown:] = [plural("{count} other", "{count} others", len(names) - shown)]
    if players & field.bye:
        names.append(msg("the bye"))
    return all_of(names)
