"""A first legal round for the search to start from, or the reason why there is none."""

from collections.abc import Sequence

from swissopt.models.errors import NoLegalPairingError
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Partners
from swissopt.solver.search.blossom import Shortage, pair_up


def first_round(field: Field, graph: Graph) -> Partners:
    """Pair everyone legally. Working down the score groups leaves the model less to improve."""
    partner: Partners = {}
    left = 0
    for group in field.score_groups:
        left, _ = pair_up(graph, partner, left | group, left | group)
    left, shortages = pair_up(graph, partner, field.everyone | field.bye, left | field.bye)
    if left:
        raise NoLegalPairingError(
            f"Round {field.position.round} has no legal pairing. {_describe(field, shortages)}"
        )
    return partner


def _describe(field: Field, shortages: Sequence[Shortage]) -> str:
    sentences = []
    for shortage in shortages[:3]:
        needy = _listed(field, shortage.needy)
        if shortage.needy == field.bye:
            sentences.append("Nobody may have the bye.")
        elif shortage.scarce:
            others = " or each other" if any(odd.bit_count() > 1 for odd in shortage.odd_sets) else ""
            scarce = _listed(field, shortage.scarce)
            sentences.append(f"{needy} can be paired only with {scarce}{others}, which leaves one over.")
        elif shortage.needy.bit_count() == 1:
            sentences.append(f"{needy} may meet nobody who is in this round.")
        else:
            sentences.append(f"{needy} can be paired only with each other, which leaves one over.")
    return " ".join(sentences)


def _listed(field: Field, players: int) -> str:
    names = field.names(players)
    if len(names) > 12:
        names[10:] = [f"{len(names) - 10} others"]
    if players & field.bye:
        names.append("the bye")
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
