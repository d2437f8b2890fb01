"""The cheapest ways to pair a round that has no legal pairing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from swissopt.models.messages import msg
from swissopt.models.position import Position
from swissopt.models.rounds import Color
from swissopt.solver.bitsets import first
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Pair, Partners
from swissopt.solver.pairing import best_round
from swissopt.solver.rules.constraints import Constraint, legal_games
from swissopt.solver.rules.criteria import Precomputed
from swissopt.solver.rules.procedure import WHOLE_ROUND
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.search.blossom import pair_up
from swissopt.solver.search.fewest import fewest_unwanted

# From the director's own wish to the one rule that both federations put first.
_DEARNESS = ("keep-apart", "absolute-color", "one-bye", "no-rematch")

# Ranking the rounds that have a breach is as much work as pairing one, for each way out.
_MOST_PLAYERS = 60


class WayOut(NamedTuple):
    constraints: tuple[Constraint, ...]  # those given up, usually one
    boards: tuple[tuple[str, str | None], ...]  # the games that break them, White first; None is the bye


def ways_out(position: Position, rules: RuleSet) -> list[WayOut]:
    """Return each smallest set of rules whose waiver allows a round, the cheapest first.

    Each comes with the fewest games that must break them, taken from the best such round, or in a
    large field from any.
    """
    field = Field(position)
    anyone = field.everyone | field.bye
    legal = legal_games(field, rules.constraints)
    found: list[WayOut] = []
    for waived in _waivers(rules.constraints):
        if any(set(way.constraints) <= set(waived) for way in found):
            continue
        graph = legal_games(field, [c for c in rules.constraints if c not in waived])
        partner: Partners = {}
        left, _ = pair_up(legal, partner, anyone, anyone)
        if pair_up(graph, partner, anyone, left)[0]:
            continue
        # A breach seats two more players at most, so a round with no more than that has the fewest.
        if len(field.players) <= _MOST_PLAYERS or 2 * len(_breaches(partner, legal)) > left.bit_count():
            partner = _fewest_breaches(field, rules, graph, legal)
        breaches = _breaches(partner, legal)
        found.append(WayOut(waived, tuple(_board(field, rules, pair) for pair in breaches)))
    return found


def _waivers(constraints: Sequence[Constraint]) -> Iterator[tuple[Constraint, ...]]:
    """Every set of constraints, ordered by its dearest member, then by its next dearest."""
    rank = {c: _DEARNESS.index(c.name) if c.name in _DEARNESS else -1 for c in constraints}
    ranked = sorted(constraints, key=rank.__getitem__)
    sets = (chosen for size in range(1, len(ranked) + 1) for chosen in combinations(ranked, size))
    return iter(sorted(sets, key=lambda chosen: [ranked.index(c) for c in reversed(chosen)]))


def _breaches(partner: Partners, legal: Graph) -> list[Pair]:
    return sorted((a, b) for a, b in partner.items() if a < b and not legal[a] >> b & 1)


def _fewest_breaches(field: Field, rules: RuleSet, graph: Graph, legal: Graph) -> Partners:
    fewest = fewest_unwanted(graph, legal)
    assert fewest is not None
    sentence = msg("As few games as possible break a rule.")
    level = Precomputed("fewest-breaches", "", sentence, term=fewest.crossings)
    if len(field.players) <= _MOST_PLAYERS:
        return best_round(field, rules.led_by(level), fewest.graph)
    return best_round(field, replace(rules, levels=(), order=level, procedure=WHOLE_ROUND), fewest.graph)


def _board(field: Field, rules: RuleSet, pair: Pair) -> tuple[str, str | None]:
    higher = field.players[pair[0]]
    if field.bye and pair[1] == first(field.bye):
        return higher.id, None
    lower = field.players[pair[1]]
    has_white = rules.allocation(field, *pair, field.position.first_color).color is Color.WHITE
    return (higher.id, lower.id) if has_white else (lower.id, higher.id)
