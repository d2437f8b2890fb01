"""Why a bracket that would have other games is worse by Dubov's criteria, or later in its orders."""

from functools import cached_property

from swissopt.models.messages import Message, msg, sentences
from swissopt.solver.bitsets import first, set_of
from swissopt.solver.explain.audit import Difference
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.inquiry import Answer
from swissopt.solver.explain.reasons import Cause, Kind
from swissopt.solver.explain.words import points
from swissopt.solver.graphs import Pair
from swissopt.solver.rules.upfloaters import Bracket
from swissopt.systems.dubov.criteria import MAX_UPFLOATS
from swissopt.systems.dubov.order import DUBOV_ORDER
from swissopt.systems.dubov.sides import Layout, layout_of, layouts_of


class DubovCauses(Causes):
    @cached_property
    def layouts(self) -> list[Layout]:
        """The brackets of the rules' own round, from the top."""
        return layouts_of(self.field, self.inquiry.best)

    def layout_with(self, player: int) -> Layout:
        return next(one for one in self.layouts if (one.residents | one.upfloaters) >> player & 1)

    def score_of(self, layout: Layout) -> Message:
        return points(self.field.players[first(layout.residents)].score)

    def of(self, answer: Answer, asked: Pair | None = None) -> Cause:
        difference = answer.difference
        if difference is None or not isinstance(difference.scope, Bracket):
            return super().of(answer, asked)
        # The two rounds agree above this bracket, so it has the same residents in both.
        ours = self.layout_with(first(difference.scope.inside))
        if difference.criterion is not DUBOV_ORDER:
            return self._dearer(difference, ours, asked)
        theirs = layout_of(difference.scope)
        if ours.upfloaters != theirs.upfloaters:
            return self._later_upfloater(ours, theirs)
        if ours.shifted != theirs.shifted:
            return self._later_shifter(ours, theirs)
        return self._later_opponent(ours, difference.scope)

    def _dearer(self, difference: Difference, ours: Layout, asked: Pair | None) -> Cause:
        criterion, cost, least = difference.criterion, difference.other.value, difference.best.value
        games = [game for game in difference.other.games if game not in difference.best.games]
        if not criterion.pair_cost:  # It is about who is pulled up, so a real upfloater shows nothing.
            games = [game for game in games if not ours.upfloaters >> game[1] & 1]
        if criterion is MAX_UPFLOATS:  # Only the one with the most upfloats surely has more than another.
            cost_of = {game: criterion.terms(difference.scope)[0].total([game]) for game in games}
            games = [game for game in games if cost_of[game] == max(cost_of.values())]
        a, b = game = asked if asked and asked in games else games[0]
        follows = msg("Then {a} would meet {b}.", a=self.name(a), b=self.name(b))
        tally = msg(
            "The bracket on {score} would count {cost} on this rule, where {least} is possible.",
            score=self.score_of(ours),
            cost=cost,
            least=least,
        )
        fault = sentences(None if game == asked else follows, self.fault_of_game(criterion, a, b), tally)
        facts = {"game": self.ids(a, b), "cost": cost, "least_cost": least}
        return Cause(criterion.name, criterion.article, Kind.WORSE, fault, self.ids(a, b), facts)

    def _later_upfloater(self, ours: Layout, theirs: Layout) -> Cause:
        got, instead = (
            first(ours.upfloaters & ~theirs.upfloaters),
            first(theirs.upfloaters & ~ours.upfloaters),
        )
        fault = msg(
            "Then {instead} would be pulled up to {score} in place of {got}, who is seeded higher and does "
            "as well.",
            instead=self.name(instead),
            got=self.name(got),
            score=self.score_of(ours),
        )
        return self._in_order("4.2", fault, got=got, instead=instead)

    def _later_shifter(self, ours: Layout, theirs: Layout) -> Cause:
        if ours.shifted.bit_count() != theirs.shifted.bit_count():
            fault = msg(
                "Then more games than necessary would lie within one half of the bracket on {score}.",
                score=self.score_of(ours),
            )
            return self._in_order("3.2.4", fault)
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
        return self._in_order("4.3", fault, got=got, instead=instead)

    def _later_opponent(self, ours: Layout, theirs: Bracket) -> Cause:
        best, other = self.inquiry.best, theirs.search.partner
        player = next(player for player in ours.s1 if best[player] != other[player])
        roles = {"player": player, "got": best[player], "instead": other[player]}
        fault = msg(
            "Then {player} would get {instead}. But {got} is seeded higher, and is still free when the turn "
            "comes to {player}.",
            **{role: self.name(one) for role, one in roles.items()},
        )
        return self._in_order("4.4", fault, **roles)

    def _in_order(self, article: str, fault: Message, **roles: int) -> Cause:
        facts = {role: self.field.id_of(player) for role, player in roles.items()}
        return Cause(DUBOV_ORDER.name, article, Kind.LATER, fault, self.ids(*roles.values()), facts)
