"""The switches of two boards that improve colors, and what each is worth in rating points (29E5)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from swissopt.models.colors import Claim, claim_after
from swissopt.models.rounds import Color
from swissopt.models.settings import UsChess
from swissopt.solver.bitsets import members
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Pair, Partners
from swissopt.solver.rules.us_chess.baseline import bye_tiers
from swissopt.solver.rules.us_chess.colors import Harm, harm_of
from swissopt.solver.terms import Term

_Valued = tuple[int | None, Pair]  # two players who could swap, after their difference in rating

# A switch has two boards, so with these weights one harm outweighs any lesser ones.
_WEIGHT = {Harm.NONE: 0, Harm.ALTERNATION: 1, Harm.EQUALIZATION: 3, Harm.THIRD_IN_A_ROW: 9}


class Switch(NamedTuple):
    """Two players on one score change places."""

    before: tuple[Pair, Pair]
    after: tuple[Pair, Pair]
    swapped: Pair
    interchange: bool  # between the halves, where a transposition stays inside one
    value: int | None  # the difference in rating; None if either is unrated
    limit: int | None  # None if the limits are lifted

    @property
    def within_limit(self) -> bool:
        return self.value is None or self.limit is None or self.value <= self.limit

    def make(self, partner: Partners) -> None:
        for a, b in self.after:
            partner[a], partner[b] = b, a


class Switchboard:
    """Judges switches in one field. A board is (higher, lower), and the bye is a board too."""

    def __init__(self, field: Field, graph: Graph, options: UsChess, held: Sequence[Term] = ()) -> None:
        self.field, self.graph, self.options, self._held = field, graph, options, held
        self._claims = [claim_after(player.colors) for player in field.players] + [Claim(False, 0, None)]
        kinds = {claim: number for number, claim in enumerate(dict.fromkeys(self._claims))}
        harms = [[harm_of(one, other) for other in kinds] for one in kinds]
        weights = [[_WEIGHT[harm] for harm in row] for row in harms]
        self._kind = [kinds[claim] for claim in self._claims]
        # These give each player's harm, and its weight, against each kind of claim.
        self._harm = [harms[kind] for kind in self._kind]
        self._weight = [weights[kind] for kind in self._kind]
        self._ratings = [player.rating for player in field.players]
        self._has_unrated = None in self._ratings
        self.group_of = [n for n, group in enumerate(field.score_groups) for _ in members(group)] + [-1]
        self._bye = len(field.players)
        tiers = bye_tiers(field) if field.bye else []
        self._bye_tier = {player: n for n, tier in enumerate(tiers) for player in members(tier)}
        self._teams = {
            player: teams for teams, both in field.by("apart_groups").items() for player in members(both)
        }

    def harm(self, board: Pair) -> Harm:
        return self._harm[board[0]][self._kind[board[1]]]

    def may_move(self, board: Pair) -> bool:
        return board[1] != self._bye or "28L2a" in self.options.variations

    def price(self, switch: Switch) -> tuple[bool, int]:
        """A small transposition comes before anything else, and then the smallest switch (29E5e)."""
        small = self.options.alternation_limit
        value = small if switch.value is None else switch.value
        return switch.interchange or value > small, value

    def improving(self, one: Pair, other: Pair) -> Switch | None:
        """The best switch of two boards that improves their colors within its limit."""
        (a, c), (b, d), weight, kind = one, other, self._weight, self._kind
        # Most boards are of no use to each other, which their colors alone show.
        now = weight[a][kind[c]] + weight[b][kind[d]]
        if weight[a][kind[d]] + weight[b][kind[c]] >= now <= weight[a][kind[b]] + weight[c][kind[d]]:
            return None
        found = [
            s for s in self._valued(one, other, improving=True) if s.within_limit and self._is_allowed(s)
        ]
        return min(found, key=self._merit) if len(found) > 1 else next(iter(found), None)

    def _merit(self, switch: Switch) -> tuple[int, list[int], tuple[bool, int], tuple[Pair, Pair]]:
        """The least harm, left in the lowest score groups, by the cheapest switch."""
        groups = sorted(self.group_of[board[0]] for board in switch.after if self.harm(board))
        return self._weigh(switch.after), [-group for group in groups], self.price(switch), switch.after

    def between(self, one: Pair, other: Pair, improving: bool = False) -> Iterator[Switch]:
        """The legal ways to re-pair two boards that keep every score difference, whatever they are worth."""
        return filter(self._is_allowed, self._valued(one, other, improving))

    def _valued(self, one: Pair, other: Pair, improving: bool) -> Iterator[Switch]:
        (a, c), (b, d), group = one, other, self.group_of
        before = one, other
        now = self._weigh(before)
        # Either of two swaps gives the same boards, and the smaller counts (29E5c).
        for after, swaps, crosses in (
            ((_board(a, d), _board(b, c)), ((a, b), (c, d)), False),
            ((_board(a, b), _board(c, d)), ((c, b), (a, d)), True),
        ):
            then = self._weigh(after)
            if improving and then >= now:
                continue
            if valued := [(self._difference(p, q), (p, q)) for p, q in swaps if group[p] == group[q]]:
                limit = self._limit(before, after, now, then)
                value, swap = _smaller(valued[0], valued[1], limit) if len(valued) > 1 else valued[0]
                interchange = crosses and group[a] == group[b] == group[c] == group[d]
                yield Switch(before, after, swap, interchange, value, limit)

    def _weigh(self, boards: tuple[Pair, Pair]) -> int:
        (a, b), (c, d) = boards
        return self._weight[a][self._kind[b]] + self._weight[c][self._kind[d]]

    def _difference(self, a: int, b: int) -> int | None:
        one, other = self._ratings[a], self._ratings[b]
        return None if one is None or other is None else abs(one - other)

    def _limit(self, before: Sequence[Pair], after: Sequence[Pair], now: int, then: int) -> int | None:
        """The limit on a switch that changes the weight of the harm from `now` to `then`."""
        options = self.options
        if "29E5h" in options.variations:
            return None
        if then // _WEIGHT[Harm.EQUALIZATION] >= now // _WEIGHT[Harm.EQUALIZATION]:
            return options.alternation_limit
        if "29E5b1" in options.variations and self._extra_blacks(after) >= self._extra_blacks(before):
            third_avoided = then // _WEIGHT[Harm.THIRD_IN_A_ROW] < now // _WEIGHT[Harm.THIRD_IN_A_ROW]
            return options.equalization_limit if third_avoided else options.alternation_limit
        return options.equalization_limit

    def _extra_blacks(self, boards: Sequence[Pair]) -> int:
        return sum(
            self.harm(b) >= Harm.EQUALIZATION and self._claims[b[0]].color is Color.WHITE for b in boards
        )

    def _is_allowed(self, switch: Switch) -> bool:
        before, after = switch.before, switch.after
        (a, b), (c, d) = after
        if not self.graph[a] >> b & self.graph[c] >> d & 1:
            return False
        if self._bye in (b, d):
            was, now = (self._bye_tier[a] for a, b in (*before, *after) if b == self._bye)
            if now > was:
                return False
        if self._has_unrated and self._unrated_drops(after) > self._unrated_drops(before):
            return False
        if self.field.position.prefer_apart and self._team_games(after) > self._team_games(before):
            return False
        return not self._held or all(term.total(after) == term.total(before) for term in self._held)

    def _team_games(self, boards: Sequence[Pair]) -> int:
        return sum(b != self._bye and not self._teams[a].isdisjoint(self._teams[b]) for a, b in boards)

    def _unrated_drops(self, boards: Sequence[Pair]) -> int:
        """No limit holds an unrated player, who must still not become the odd player for color (29D1)."""
        ratings, group = self._ratings, self.group_of
        return sum(ratings[a] is None and group[a] < group[b] for a, b in boards)


def _board(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def _smaller(one: _Valued, other: _Valued, limit: int | None) -> _Valued:
    """A swap with an unrated player is free of the limits (29E5g), but a rated one inside them is truer."""
    if one[0] is not None and other[0] is not None:
        return other if other[0] < one[0] else one
    rated = [v for v in (one, other) if v[0] is not None and (limit is None or v[0] <= limit)]
    return min(rated or (one, other), key=lambda v: v[0] or 0)
