"""The club rules as maximum-weight matching, for fields too large to enumerate.

Each level is one digit of an exact integer weight, in a base that no round's total can reach.
"""

import networkx as nx
from support.brute_club import ClubField
from support.plain_state import ABSOLUTE, MILD, STRONG


def blossom_club(tournament):
    """Return the next round under the club rules, or None if no round is legal."""
    field = ClubField(tournament)
    size = len(field.ranks)
    base = 2 * size + 2
    digit = {groups: base**n for n, groups in enumerate(reversed(field.group_pairs))}
    score_groups = {(a, b): digit[field.group[a], field.group[b]] for a, b in sorted(field.legal)}

    # Levels 1-3. The bye is a game against one more player, numbered `size`.
    weights = {pair: value * base for pair, value in score_groups.items()}
    if size % 2:
        for place, a in enumerate(sorted(field.may_have_bye, key=field.bye_choice)):
            weights[a, size] = field.group[a] * base ** (len(digit) + 1) + size - place
    pairs = _heaviest(weights)
    if 2 * len(pairs) < size:
        return None
    bye = next((a for a, b in pairs if b == size), None)
    pairs = [(a, b) for a, b in pairs if b != size]

    # The halves are known now, and so are the two groups of every game.
    top = field.top_halves(pairs, bye)
    used = {(field.group[a], field.group[b]) for a, b in pairs}
    places = [{b: n for n, b in enumerate(field.opponent_list(a, top))} for a in field.ranks]
    weights = {}
    for (a, b), weight in score_groups.items():
        if bye in (a, b) or (field.group[a], field.group[b]) not in used:
            continue
        for cost in (
            field.wished_apart(a, b),
            field.same_half(a, b, top),
            field.denied(a, b, STRONG, ABSOLUTE),
            field.denied(a, b, MILD),
        ):
            weight = weight * base - cost
        weights[a, b] = weight * base**size - places[a][b] * base ** (size - 1 - a)
    return field.pairing(_heaviest(weights), bye)


def _heaviest(weights):
    graph = nx.Graph()
    graph.add_weighted_edges_from((a, b, weight) for (a, b), weight in weights.items())
    return [tuple(sorted(pair)) for pair in nx.max_weight_matching(graph, maxcardinality=True)]
