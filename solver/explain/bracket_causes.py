"""The causes that the systems with upfloaters share. Each compares two versions of one bracket."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from swissopt.models.messages import Message, msg, sentences
from swissopt.solver.bitsets import first
from swissopt.solver.explain.audit import Difference
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.inquiry import Answer
from swissopt.solver.explain.reasons import Cause, Kind
from swissopt.solver.graphs import Pair
from swissopt.solver.rules.criteria import Criterion
from swissopt.solver.rules.upfloaters import Bracket


class Paired(Protocol):
    """A bracket as it was paired: each of `s1` in turn got the first of `g2` who was free and fitted."""

    @property
    def residents(self) -> int: ...

    @property
    def upfloaters(self) -> int: ...

    @property
    def below(self) -> int: ...

    @property
    def s1(self) -> list[int]: ...

    @property
    def g2(self) -> list[int]: ...


Layout = TypeVar("Layout", bound=Paired)


class BracketCauses(Causes, Generic[Layout]):
    """A subclass lays out the brackets by its rulebook, and finds the fault in another version of one."""

    @property
    def layouts(self) -> Sequence[Layout]:
        """The brackets of the rules' own round, from the top."""
        raise NotImplementedError

    def _behind(self, difference: Difference, ours: Layout, theirs: Bracket, asked: Pair | None) -> Cause:
        raise NotImplementedError

    def layout_with(self, player: int) -> Layout:
        return next(one for one in self.layouts if (one.residents | one.upfloaters) >> player & 1)

    def score_of(self, layout: Paired) -> Message:
        return self._score(first(layout.residents))

    def of(self, answer: Answer, asked: Pair | None = None) -> Cause:
        difference = answer.difference
        if difference is None or not isinstance(difference.scope, Bracket):
            return super().of(answer, asked)
        # The two rounds agree above this bracket, so it has the same residents in both.
        return self._behind(
            difference, self.layout_with(first(difference.scope.inside)), difference.scope, asked
        )

    def _with_game(
        self, difference: Difference, games: list[Pair], asked: Pair | None, tally: Message
    ) -> Cause:
        """Show a cost by one of the games that make it up: the one asked about, if that is among them."""
        a, b = game = asked if asked and asked in games else games[0]
        follows = None if game == asked else msg("Then {a} would meet {b}.", a=self.name(a), b=self.name(b))
        return self._costly(
            difference, sentences(follows, self.fault_of_game(difference.criterion, a, b), tally), game
        )

    def _costly(self, difference: Difference, fault: Message, game: Pair, *others: int) -> Cause:
        rule = difference.criterion
        facts = {"game": self.ids(*game), "cost": difference.other.value, "least_cost": difference.best.value}
        return Cause(rule.name, rule.article, Kind.WORSE, fault, self.ids(*game, *others), facts)

    def _in_order(self, rule: Criterion, article: str, fault: Message, **roles: int) -> Cause:
        facts = {role: self.field.id_of(player) for role, player in roles.items()}
        return Cause(rule.name, article, Kind.LATER, fault, self.ids(*roles.values()), facts)

    def _later_upfloater(self, rule: Criterion, article: str, ours: Paired, theirs: Paired) -> Cause:
        got = first(ours.upfloaters & ~theirs.upfloaters)
        instead = first(theirs.upfloaters & ~ours.upfloaters)
        fault = msg(
            "Then {instead} would be pulled up to {score} in place of {got}, who is seeded higher and does "
            "as well.",
            instead=self.name(instead),
            got=self.name(got),
            score=self.score_of(ours),
        )
        return self._in_order(rule, article, fault, got=got, instead=instead)

    def _later_opponent(self, article: str, ours: Paired, theirs: Bracket) -> Cause:
        best, other = self.inquiry.best, theirs.search.partner
        player = next(player for player in ours.s1 if best[player] != other[player])
        roles = {"player": player, "got": best[player], "instead": other[player]}
        fault = msg(
            "Then {player} would get {instead}. But {got} is seeded higher, and is still free when the turn "
            "comes to {player}.",
            **{role: self.name(one) for role, one in roles.items()},
        )
        return self._in_order(self.inquiry.rules.order, article, fault, **roles)
