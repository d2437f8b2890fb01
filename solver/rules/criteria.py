"""Criteria: the named objectives that a rule set puts in order."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import combinations
from numbers import Real
from types import SimpleNamespace
from typing import Protocol

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, one_of, sentences, verbatim
from swissopt.solver.bitsets import first, members
from swissopt.solver.field import Field, Partition
from swissopt.solver.graphs import Graph, Pair, pairs_among
from swissopt.solver.narrowing import Run, Search
from swissopt.solver.rules.halves import halves_as_paired, unconstrained_halves
from swissopt.solver.terms import NOTHING, Term, tabulate

Traits = SimpleNamespace  # the features that a criterion reads, for one kind of player
Kinds = list[tuple[Traits | None, int]]  # each kind with its players, and None for those outside

_HIGHEST_COST = 10**10  # which keeps a whole round's sum inside CP-SAT's 64 bits


class Shortcuts(Protocol):
    """Quicker ways to the same answer, which the fast search offers and the plain model does not."""

    def first_candidates(self, whole: "Scope", criteria: Sequence["Criterion"]) -> Callable[["Scope"], bool]:
        """Return a function that tries to pair a bracket by its first candidates, and says if it did."""

    def pair_alone(self, bracket: "Scope", criteria: Sequence["Criterion"]) -> bool:
        """Try to pair a bracket without the players below it, and say whether that gave its real games."""

    def left_over(self, graph: Graph, groups: Sequence[int]) -> list[int]:
        """How many players stay unpaired at best among the first group, the first two, and so on."""


class Scope:
    """What is being paired: the whole round, or one bracket.

    A player of `inside` who is matched with one of `outside` is left unpaired here. That is the bye in
    a whole round, and a downfloat in a bracket.
    """

    def __init__(
        self,
        field: Field,
        search: Search,
        inside: int,
        outside: int,
        moved_down: int = 0,
        next_group: int = 0,
    ) -> None:
        self.field, self.search = field, search
        self.inside, self.outside = inside, outside
        self.moved_down, self.next_group = moved_down, next_group
        self.shortcuts: Shortcuts | None = None
        self.is_bracket = False
        self.groups_fixed = False  # whether the games between the score groups are settled
        self.holds_bye = False  # whether the bye's score is this bracket's or a higher one
        self.features: dict[str, Partition] = {}  # those that hold in this scope only

    def games(self) -> list[Pair]:
        """The games of the search's present round that have both players inside."""
        return [(a, b) for a, b in pairs_among(self.search.partner, self.inside) if self.inside >> b & 1]

    def feature(self, name: str) -> Partition:
        if name == "moved_down" and name not in self.features:  # an MDP's height, and 0 for anyone else
            heights = self.field.by("height").items()
            self.features[name] = {0: self.inside & ~self.moved_down} | {
                height: mdps for height, group in heights if (mdps := group & self.moved_down)
            }
        if name == "half" and name not in self.features:
            partner, playing = self.search.settle(), self.search.open
            self.features[name] = (
                halves_as_paired(self.field, partner, playing)
                if self.groups_fixed
                else unconstrained_halves(self.field, playing)
            )
        return self.features[name] if name in self.features else self.field.by(name)

    def column(self, feature: str) -> list[Hashable]:
        """Each player's value of a feature, with None for the half of one who has no game left."""
        if feature != "half":
            return self.field.column(feature)
        half_of: dict[int, Hashable] = {}
        for half, players in self.feature("half").items():
            half_of.update(dict.fromkeys(members(players), half))
        return list(map(half_of.get, range(len(self.field.players))))

    def kinds(self, reads: tuple[str, ...]) -> list[tuple[Traits, int]]:
        """Sort the players inside by these features."""
        found: list[tuple[dict[str, object], int]] = [({}, self.inside)]
        for feature in reads:
            partition = self.feature(feature)
            found = [
                ({**traits, feature: value}, both)
                for traits, players in found
                for value, having in partition.items()
                if (both := players & having)
            ]
        return [(Traits(**traits), players) for traits, players in found]


class _Unsearched(Search):
    def _minimize(self, terms: Sequence[Term]) -> None:
        raise AssertionError("nothing is searched")

    def _choose(self, player: int, opponents: Sequence[Run]) -> None:
        raise AssertionError("nothing is searched")


def unsearched(field: Field) -> Scope:
    """The whole round before any search, in which a criterion can price games but not choose them."""
    return Scope(field, _Unsearched({}, {}, [field.everyone | field.bye]), field.everyone, field.bye)


def as_message(text: Message | str) -> Message:
    """Our own sentences are messages already. A user's plain string is said as it stands."""
    return text if isinstance(text, Message) else verbatim(text)


def filled(fault: Message | str, **words: object) -> Message | None:
    """Put the players and the color into a criterion's fault, if it has one."""
    if isinstance(fault, Message):
        return replace(fault, values={k: words[k] if v is ... else v for k, v in fault.values.items()})
    # No catalog has a user's own text, so it stays as typed while its values are still translated.
    return Message(fault, words) if fault else None


@dataclass(frozen=True)
class Criterion:
    """A cost to minimize: the sum of `pair_cost` over the games and `unpaired_cost` over the others.

    The costs see only the features named in `reads`, which is what lets the model count classes of
    players in place of players. They are whole numbers from zero up, and `pair_cost` is symmetric.
    """

    name: str
    article: str
    sentence: Message | str
    reads: tuple[str, ...] = ()
    pair_cost: Callable[[Traits, Traits], int] | None = None
    unpaired_cost: Callable[[Traits], int] | None = None
    _: KW_ONLY
    incidental: bool = False  # see Term
    # What is wrong with a game, or with leaving a player unpaired, for explanations. {a} is the
    # higher-ranked player, {b} the other, {color} what {a} is due, and {instead} who pays otherwise.
    pair_fault: Message | str = ""
    unpaired_fault: Message | str = ""
    keeps_groups: bool = False  # this is the criterion that keeps players in their score groups
    is_own: bool = False  # a user wrote it, so its `pair_cost` is checked for symmetry

    def __post_init__(self) -> None:
        # Users write lists too, and a criterion must be hashable.
        object.__setattr__(self, "reads", tuple(self.reads))

    @property
    def meaning(self) -> Message:
        return as_message(self.sentence)

    @property
    def is_a_sum(self) -> bool:
        """Whether it is just the sum of its costs. A subclass is an order, or a list of sums."""
        return type(self) is Criterion

    def fault_of_game(
        self, *, a: object = "", b: object = "", color: object = "", instead: object = ""
    ) -> Message | None:
        return filled(self.pair_fault, a=a, b=b, color=color, instead=instead)

    def fault_of_unpaired(
        self, *, a: object = "", b: object = "", color: object = "", instead: object = ""
    ) -> Message | None:
        return filled(self.unpaired_fault, a=a, b=b, color=color, instead=instead)

    def apply(self, scope: Scope) -> None:
        """Narrow the scope's search to the rounds that are best on this criterion."""
        scope.search.minimize(self.terms(scope))

    def terms(self, scope: Scope) -> list[Term]:
        """The numbers to minimize, most important first."""
        kinds, memory = self._kinds(scope), scope.field.memory
        if memory is None:
            return self.terms_of(kinds)
        question = self, *((traits and tuple(vars(traits).values()), players) for traits, players in kinds)
        size = len(kinds) ** 2 + 4 * len(scope.field.players)
        return list(memory.recall(question, size, lambda: self.terms_of(kinds)))

    def terms_of(self, kinds: Kinds) -> list[Term]:
        """Price the kinds of player. Nothing else may decide the terms, since they are remembered."""
        return [tabulate(kinds, self.cost, self.incidental)]

    def cost(self, a: Traits | None, b: Traits | None) -> int:
        """What a game costs, or with None for `b`, what it costs to leave `a` unpaired."""
        if a is None:
            return 0
        try:
            if b is None:
                cost = self.unpaired_cost(a) if self.unpaired_cost else 0
            else:
                cost = self.pair_cost(a, b) if self.pair_cost else 0
        except Exception as error:  # whatever a user's function raises
            remedy = msg("Correct its function.")
            if isinstance(error, AttributeError) and isinstance(error.obj, Traits):
                remedy = msg("Add {feature!r} to its `reads`.", feature=error.name)
            failed = msg("The criterion {name} failed with {error}.", name=self.name, error=repr(error))
            raise InputError(sentences(failed, remedy)) from error
        if not isinstance(cost, (int, Real)) or not 0 <= cost <= _HIGHEST_COST or cost % 1:
            raise InputError(
                msg(
                    "The criterion {name} gave the cost {cost}. "
                    "A cost is a whole number from 0 to {limit:,}.",
                    name=self.name,
                    cost=repr(cost),
                    limit=_HIGHEST_COST,
                )
            )
        return int(cost)

    def _kinds(self, scope: Scope) -> Kinds:
        kinds = scope.kinds(self.reads)
        if self.is_own and self.pair_cost:
            self._require_symmetry(scope.field, kinds)
        outside = [(None, scope.outside)] if self.unpaired_cost and scope.outside else []
        return [*kinds, *outside]

    def _require_symmetry(self, field: Field, kinds: Sequence[tuple[Traits, int]]) -> None:
        """A game is priced in one order only, so the round would depend on which that happens to be."""
        for (a, some), (b, others) in combinations(kinds, 2):
            if self.cost(a, b) != self.cost(b, a):
                raise InputError(
                    msg(
                        "The criterion {name} gives the cost {cost} for {a} and {b}, but {reverse} "
                        "for {b} and {a}. Make its `pair_cost` the same in both orders.",
                        name=self.name,
                        a=field.players[first(some)].name,
                        b=field.players[first(others)].name,
                        cost=self.cost(a, b),
                        reverse=self.cost(b, a),
                    )
                )


class HighestFirst(Criterion):
    """Compares the costs as a list from the highest down, so one high cost outweighs any lower ones."""

    def terms_of(self, kinds: Kinds) -> list[Term]:
        whole = tabulate(kinds, self.cost)
        costs = sorted({cost for row in whole.table for cost in row if cost}, reverse=True)
        return [whole.counting(cost) for cost in costs]


@dataclass(frozen=True)
class Precomputed(Criterion):
    """A term that was worked out for one field, as a level."""

    term: Term = NOTHING

    def terms(self, scope: Scope) -> list[Term]:
        return [self.term]


def weighted(name: str, weights: Mapping[Criterion, int]) -> Criterion:
    """Make one level out of several criteria, so that a gain on one can pay for a loss on another."""
    return Criterion(
        name=name,
        is_own=any(criterion.is_own for criterion in weights),
        article=", ".join(criterion.article for criterion in weights),
        sentence=sentences(*(criterion.meaning for criterion in weights)),
        reads=tuple(dict.fromkeys(feature for criterion in weights for feature in criterion.reads)),
        pair_cost=lambda a, b: sum(w * c.pair_cost(a, b) for c, w in weights.items() if c.pair_cost),
        pair_fault=msg(
            "{a} against {b} costs more on {rules}.", a=..., b=..., rules=one_of(c.name for c in weights)
        ),
        unpaired_cost=lambda a: sum(w * c.unpaired_cost(a) for c, w in weights.items() if c.unpaired_cost),
    )
