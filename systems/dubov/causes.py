"""Why a bracket that would have other games is worse by Dubov's criteria, or later in its orders."""

from functools import cached_property

from swissopt.models.messages import msg
from swissopt.solver.bitsets import set_of
from swissopt.solver.explain.audit import Difference
from swissopt.solver.explain.bracket_causes import BracketCauses
from swissopt.solver.explain.reasons import Cause
from swissopt.solver.graphs import Pair
from swissopt.solver.rules.upfloaters import Bracket
from swissopt.systems.dubov.criteria import MAX_UPFLOATS
from swissopt.systems.dubov.order import DUBOV_ORDER
from swissopt.systems.dubov.sides import Layout, layout_of, layouts_of


class DubovCauses(BracketCauses[Layout]):
    @cached_property
    def layouts(self) -> list[Layout]:
        return layouts_of(self.field, self.inquiry.best)

    def _behind(self, difference: Difference, ours: Layout, theirs: Bracket, asked: Pair | None) -> Cause:
        if difference.criterion is not DUBOV_ORDER:
            return self._dearer(difference, ours, asked)
        layout = layout_of(theirs)
        if ours.upfloaters != layout.upfloaters:
            return self._later_upfloater(DUBOV_ORDER, "4.2", ours, layout)
        if ours.shifted != layout.shifted:
            return self._later_shifter(ours, layout)
        return self._later_opponent("4.4", ours, theirs)

    def _dearer(self, difference: Difference, ours: Layout, asked: Pair | None) -> Cause:
        criterion, cost, least = difference.criterion, difference.other.value, difference.best.value
        games = [game for game in difference.other.games if game not in difference.best.games]
        if not criterion.pair_cost:  # It is about who is pulled up, so a real upfloater shows nothing.
            games = [game for game in games if not ours.upfloaters >> game[1] & 1]
        if criterion is MAX_UPFLOATS:  # Only the one with the most upfloats surely has more than another.
            cost_of = {game: criterion.terms(difference.scope)[0].total([game]) for game in games}
            games = [game for game in games if cost_of[game] == max(cost_of.values())]
        tally = msg(
            "The bracket on {score} would count {cost} on this rule, where {least} is possible.",
            score=self.score_of(ours),
            cost=cost,
            least=least,
        )
        return self._with_game(difference, games, asked, tally)

    def _later_shifter(self, ours: Layout, theirs: Layout) -> Cause:
        if ours.shifted.bit_count() != theirs.shifted.bit_count():
            fault = msg(
                "Then more games than necessary would lie within one half of the bracket on {score}.",
                score=self.score_of(ours),
            )
            return self._in_order(DUBOV_ORDER, "3.2.4", fault)
        pool = next(pool for pool in ours.pools if set_of(pool) & (ours.shifted ^ theirs.shifted))
        got, instead = (
            next(player for player in pool if (one.shifted & ~other.shifted) >> player & 1)
            for one, other in ((ours, theirs), (theirs, ours))
        )
        fault = msg(
            "Then {instead} would change sides in the bracket on {score}. But {got} comes first for that, "
            "counting from the middle of their side.",
            instead=self.name(instead),
            got=self.name(got),
            score=self.score_of(ours),
        )
        return self._in_order(DUBOV_ORDER, "4.3", fault, got=got, instead=instead)
