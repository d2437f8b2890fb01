"""Criteria: the named objectives that a rule set puts in order."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from types import SimpleNamespace

from swissopt.models.errors import InputError
from swissopt.solver.field import Field, Partition
from swissopt.solver.narrowing import Search
from swissopt.solver.rules.halves import halves_as_paired, unconstrained_halves
from swissopt.solver.terms import NOTHING, Term, tabulate

Traits = SimpleNamespace  # the features that a criterion reads, for one kind of player

_HIGHEST_COST = 10**10  # which keeps a whole round's sum inside CP-SAT's 64 bits


class Scene:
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
        self.groups_fixed = False  # whether the games between the score groups are settled
        self.holds_bye = False  # whether the bye's score is this bracket's or a higher one
        # Features that hold in this scene only. `moved_down` is an MDP's height, and 0 for anyone else.
        heights = {height: group & moved_down for height, group in field.by("height").items()}
        self.features: dict[str, Partition] = {
            "moved_down": {0: inside & ~moved_down}
            | {height: mdps for height, mdps in heights.items() if mdps}
        }

    def feature(self, name: str) -> Partition:
        if name == "half" and name not in self.features:
            partner, playing = self.search.settle(), self.search.open
            self.features[name] = (
                halves_as_paired(self.field, partner, playing)
                if self.groups_fixed
                else unconstrained_halves(self.field, playing)
            )
        return self.features.get(name) or self.field.by(name)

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


@dataclass(frozen=True)
class Criterion:
    """A cost to minimize: the sum of `pair_cost` over the games and `unpaired_cost` over the others.

    The costs see only the features named in `reads`, which is what lets the model count classes of
    players in place of players. They are whole numbers from zero up, and `pair_cost` is symmetric.
    """

    name: str
    article: str
    sentence: str
    reads: tuple[str, ...] = ()
    pair_cost: Callable[[Traits, Traits], int] | None = None
    unpaired_cost: Callable[[Traits], int] | None = None
    _: KW_ONLY
    incidental: bool = False  # see Term
    # What is wrong with a game, or with leaving a player unpaired, for explanations. {a} is the
    # higher-ranked player, {b} the other, {color} what {a} is due, and {instead} who pays otherwise.
    pair_fault: str = ""
    unpaired_fault: str = ""
    keeps_groups: bool = False  # this is the criterion that keeps players in their score groups

    def apply(self, scene: Scene) -> None:
        """Narrow the scene's search to the rounds that are best on this criterion."""
        scene.search.minimize(self.terms(scene))

    def terms(self, scene: Scene) -> list[Term]:
        """The numbers to minimize, most important first."""
        return [tabulate(self._kinds(scene), self._cost, self.incidental)]

    def _kinds(self, scene: Scene) -> list[tuple[Traits | None, int]]:
        outside = [(None, scene.outside)] if self.unpaired_cost and scene.outside else []
        return [*scene.kinds(self.reads), *outside]

    def _cost(self, a: Traits | None, b: Traits | None) -> int:
        if a is None:
            return 0
        try:
            if b is None:
                cost = self.unpaired_cost(a) if self.unpaired_cost else 0
            else:
                cost = self.pair_cost(a, b) if self.pair_cost else 0
        except Exception as error:  # whatever a user's function raises
            remedy = "Correct its function."
            if isinstance(error, AttributeError) and isinstance(error.obj, Traits):
                remedy = f"Add {error.name!r} to its `reads`."
            raise InputError(f"The criterion {self.name} failed with {error!r}. {remedy}") from error
        if not isinstance(cost, (int, Real)) or not 0 <= cost <= _HIGHEST_COST or cost % 1:
            raise InputError(
                f"The criterion {self.name} gave the cost {cost!r}. "
                f"A cost is a whole number from 0 to {_HIGHEST_COST:,}."
            )
        return int(cost)


class Listed(Criterion):
    """Compares the costs as a list from the highest down, so one high cost outweighs any lower ones."""

    def terms(self, scene: Scene) -> list[Term]:
        whole = tabulate(self._kinds(scene), self._cost)
        costs = sorted({cost for row in whole.table for cost in row if cost}, reverse=True)
        return [whole.counting(cost) for cost in costs]


@dataclass(frozen=True)
class Given(Criterion):
    """A term that was worked out for one field, as a level."""

    term: Term = NOTHING

    def terms(self, scene: Scene) -> list[Term]:
        return [self.term]


def weighted(name: str, weights: Mapping[Criterion, int]) -> Criterion:
    """Make one level out of several criteria, so that a gain on one can pay for a loss on another."""
    for criterion in weights:
        if type(criterion) is not Criterion:
            raise ValueError(f"{criterion.name} is an order and not a sum, so it cannot be weighted")
    return Criterion(
        name=name,
        article=", ".join(criterion.article for criterion in weights),
        sentence=" ".join(criterion.sentence for criterion in weights),
        reads=tuple(dict.fromkeys(feature for criterion in weights for feature in criterion.reads)),
        pair_cost=lambda a, b: sum(w * c.pair_cost(a, b) for c, w in weights.items() if c.pair_cost),
        pair_fault="the game costs more on " + " or ".join(criterion.name for criterion in weights),
        unpaired_cost=lambda a: sum(w * c.unpaired_cost(a) for c, w in weights.items() if c.unpaired_cost),
    )
