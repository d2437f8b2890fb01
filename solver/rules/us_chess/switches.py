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

Harms = tuple[int, int, int]  # the boards with each harm, the gravest first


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
        self.group_of = [n for n, group in enumerate(field.score_groups) for _ in members(group)] + [-1]
        self._bye = len(field.players)
        tiers = bye_tiers(field) if field.bye else []
        self._bye_tier = {player: n for n, tier in enumerate(tiers) for player in members(tier)}
        self._teams = {
            player: teams for teams, both in field.by("apart_groups").items() for player in members(both)
        }

    def harm(self, board: Pair) -> Harm:
        return harm_of(self._claims[board[0]], self._claims[board[1]])

    def harms(self, boards: Sequence[Pair]) -> Harms:
        found = [self.harm(board) for board in boards]
        return found.count(Harm.THIRD_IN_A_ROW), found.count(Harm.EQUALIZATION), found.count(Harm.ALTERNATION)

    def may_move(self, board: Pair) -> bool:
        return board[1] != self._bye or "28L2a" in self.options.variations

    def price(self, switch: Switch) -> tuple[bool, int]:
        """A small transposition comes before anything else, and then the smallest switch (29E5e)."""
        small = self.options.alternation_limit
        value = small if switch.value is None else switch.value
        return switch.interchange or value > small, value

    def improving(self, one: Pair, other: Pair) -> Switch | None:
        """The best switch of two boards that improves their colors within its limit."""
        found = [switch for switch in self.between(one, other, improving=True) if switch.within_limit]
        return min(found, key=self._merit, default=None)

    def _merit(self, switch: Switch) -> tuple[Harms, list[int], tuple[bool, int], tuple[Pair, Pair]]:
        """The least harm, left in the lowest score groups, by the cheapest switch."""
        groups = sorted(self.group_of[board[0]] for board in switch.after if self.harm(board))
        return self.harms(switch.after), [-group for group in groups], self.price(switch), switch.after

    def between(self, one: Pair, other: Pair, improving: bool = False) -> Iterator[Switch]:
        """The legal ways to re-pair two boards that keep every score difference, whatever they are worth."""
        (a, c), (b, d) = one, other
        harms = self.harms((one, other))
        # Either of two swaps gives the same boards, and the smaller counts (29E5c).
        for boards, swaps, crosses in (
            (((a, d), (b, c)), ((a, b), (c, d)), False),
            (((a, b), (c, d)), ((c, b), (a, d)), True),
        ):
            first, second = ((min(board), max(board)) for board in boards)
            then = self.harms((first, second))
            if (improving and then >= harms) or not self._is_allowed((one, other), (first, second)):
                continue
            valued = [(self._difference(*swap), swap) for swap in swaps if self._may_swap(*swap)]
            if valued:
                limit = self._limit((one, other), (first, second))
                # A swap with an unrated player is free of the limits (29E5g), but a rated one inside them
                # is the truer measure.
                rated = [v for v in valued if v[0] is not None and (limit is None or v[0] <= limit)]
                value, swap = min(rated or valued, key=lambda v: v[0] or 0)
                inside_one_group = len({self.group_of[player] for player in (a, b, c, d)}) == 1
                yield Switch((one, other), (first, second), swap, crosses and inside_one_group, value, limit)

    def _may_swap(self, a: int, b: int) -> bool:
        return self.group_of[a] == self.group_of[b]

    def _difference(self, a: int, b: int) -> int | None:
        one, other = self.field.players[a].rating, self.field.players[b].rating
        return None if one is None or other is None else abs(one - other)

    def _limit(self, before: Sequence[Pair], after: Sequence[Pair]) -> int | None:
        options = self.options
        if "29E5h" in options.variations:
            return None
        if self.harms(after)[:2] >= self.harms(before)[:2]:
            return options.alternation_limit
        if "29E5b1" in options.variations and self._extra_blacks(after) >= self._extra_blacks(before):
            third_avoided = self.harms(after)[0] < self.harms(before)[0]
            return options.equalization_limit if third_avoided else options.alternation_limit
        return options.equalization_limit

    def _extra_blacks(self, boards: Sequence[Pair]) -> int:
        return sum(
            self.harm(b) >= Harm.EQUALIZATION and self._claims[b[0]].color is Color.WHITE for b in boards
        )

    def _is_allowed(self, before: Sequence[Pair], after: Sequence[Pair]) -> bool:
        if not all(self.graph[a] >> b & 1 for a, b in after):
            return False
        receivers = [self._bye_tier[a] for a, b in (*before, *after) if b == self._bye]
        if receivers and receivers[1] > receivers[0]:
            return False
        if self._unrated_drops(after) > self._unrated_drops(before):
            return False
        return self._team_games(after) <= self._team_games(before) and all(
            term.total(after) == term.total(before) for term in self._held
        )

    def _team_games(self, boards: Sequence[Pair]) -> int:
        return sum(b != self._bye and not self._teams[a].isdisjoint(self._teams[b]) for a, b in boards)

    def _unrated_drops(self, boards: Sequence[Pair]) -> int:
        """No limit holds an unrated player, who must still not become the odd player for color (29D1)."""
        players, group = self.field.players, self.group_of
        return sum(players[a].rating is None and group[a] < group[b] for a, b in boards)
