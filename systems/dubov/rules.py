"""The Dubov rule set."""

from dataclasses import dataclass

from swissopt.models.errors import InputError
from swissopt.models.messages import msg, plural, sentences
from swissopt.models.position import Position
from swissopt.solver.explain.words import listed
from swissopt.solver.graphs import Partners
from swissopt.solver.rules.allocation import ArticleFive
from swissopt.solver.rules.bye_first import CONSTRAINTS, bye_first
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.rules.upfloaters import PullingUp
from swissopt.systems.dubov.criteria import OF_EACH_BRACKET, sought
from swissopt.systems.dubov.order import DUBOV_ORDER

_MOST_NAMES = 12


@dataclass(frozen=True)
class _AmongTheRated(PullingUp):
    def best(self, whole: Scope, order: Criterion) -> Partners:
        _require_ratings(whole.field.position)
        return super().best(whole, order)


def _require_ratings(position: Position) -> None:
    """Refuse an unrated player (1.1), even one who has left but counts in somebody's average."""
    assert position.column, "a position that was made by hand has no opponents' ratings"
    needed = {player.id for player in position.players}.union(*(p.opponents for p in position.players))
    unrated = [one for one, rating in position.column("rating").items() if not rating and one in needed]
    if not unrated:
        return
    names = position.column("name")
    fault = plural(
        "The Dubov system needs a rating for every player, and {names} has none.",
        "The Dubov system needs a rating for every player, and {names} have none.",
        len(unrated),
        names=listed([names[one] for one in unrated], _MOST_NAMES),
    )
    remedy = msg("Enter a provisional rating in the list of players, or choose other rules.")
    raise InputError(sentences(fault, remedy))


FIDE_DUBOV = RuleSet(
    name="fide-dubov",
    constraints=CONSTRAINTS,
    levels=bye_first(),
    procedure=_AmongTheRated(OF_EACH_BRACKET),
    order=DUBOV_ORDER,
    colors=ArticleFive(sought),
    due=sought,
    prescribed=True,
    pattern="",
)
