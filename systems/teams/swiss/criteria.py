"""The quality criteria (2.3). C4 to C7 choose a bracket's upfloaters, and C8 to C10 then choose its pairs."""

from dataclasses import replace

from swissopt.models.colors import Strength
from swissopt.models.messages import msg
from swissopt.solver.rules import club, upfloaters
from swissopt.solver.rules.criteria import Criterion, Scope, Traits
from swissopt.solver.rules.upfloaters import Bracket, InBracket, pull_up
from swissopt.solver.search.leaving import tightened
from swissopt.solver.terms import Term, games_between, tabulate


class NextGroup(Criterion):
    def apply(self, scope: Scope) -> None:
        """It is met or it is not: a score group that needs extra upfloaters anyway may need any number."""
        assert isinstance(scope, Bracket)
        following = following_group(scope)
        # C5 has settled how many teams leave that group, and so whether an odd number stays.
        pulled_up = (following & scope.upfloaters()).bit_count()
        odd = (following.bit_count() - pulled_up) % 2
        needed = games_between(following, scope.outside & ~following, floor=odd)
        scope.search.reach(tightened(scope.search, needed, elsewhere=pulled_up), odd)


def following_group(bracket: Bracket) -> int:
    """The unpaired teams on the next score of the round, which may be held by the bye's receiver alone."""
    groups = bracket.field.score_groups
    place = next(place for place, group in enumerate(groups) if group & bracket.inside)
    return sum(groups[place + 1 : place + 2]) & bracket.outside


def _floaters(scope: Scope) -> int:
    """The last round's floaters, for as long as C7 and C10 apply."""
    return scope.field.having("floater") & ~scope.field.having("last_two_rounds")


class FloatersPulledUp(Criterion):
    def terms(self, scope: Scope) -> list[Term]:
        return [games_between(scope.inside, scope.outside & _floaters(scope))]


class FloatersMet(Criterion):
    def terms(self, scope: Scope) -> list[Term]:
        return [games_between(scope.inside & _floaters(scope), scope.outside)]


class UpfloaterOrder(Criterion):
    def apply(self, scope: Scope) -> None:
        assert isinstance(scope, Bracket)
        pull_up(scope)


class DeniedColors(Criterion):
    """Sums `pair_cost` over the matches of a bracket whose upfloaters are known."""

    def terms(self, scope: Scope) -> list[Term]:
        assert isinstance(scope, Bracket)
        teams = scope.inside | scope.upfloaters()
        term = tabulate(Scope(scope.field, scope.search, teams, 0).kinds(self.reads), self.cost)
        return [_beyond_the_surplus(term, teams) if scope.search.takes_shortcuts else term]


def _beyond_the_surplus(term: Term, teams: int) -> Term:
    """Leave out the cost that is certain where most of a bracket wants one color.

    Each match inside that majority beyond the unavoidable ones goes with one match outside it. Counting the
    latter instead changes every pairing's cost by the same amount. The least cost is then usually zero,
    which a real pairing proves without a solve.
    """
    most = next((n for n, part in enumerate(term.parts) if 2 * part.bit_count() > teams.bit_count()), None)
    if most is None:
        return term
    kinds = [kind for kind in (*enumerate(term.parts), (-1, teams & ~term.players)) if kind[1]]
    return tabulate(kinds, lambda a, b: term.table[a][b] + 1 - (a == most) - (b == most))


def _denied(a: Traits, b: Traits) -> Strength:
    """The strength of the preference that a match denies: the weaker of two that want one color."""
    (color, strength), (other_color, other_strength) = a.team_preference, b.team_preference
    return Strength(min(strength, other_strength)) if color is other_color else Strength.NONE


FEWEST_UPFLOATERS = replace(
    upfloaters.UPFLOATERS,
    article="C4",
    sentence=msg("As few teams as possible are pulled up from lower scores."),
    pair_fault=msg("{b} would be pulled up, and so more teams would be than is necessary.", b=...),
)
UPFLOATER_SCORES = replace(
    upfloaters.UPFLOATER_SCORES,
    article="C5",
    sentence=msg("The teams that are pulled up have the highest scores possible."),
    pair_fault=msg("{b} would be pulled up, although a team with more points could be.", b=...),
)
NEXT_GROUP = NextGroup(
    "next-score-group",
    "C6",
    msg("What is left of the next score group can be paired with no more upfloaters than its size requires."),
    pair_fault=msg("The next score group would then need more upfloaters than its size requires."),
)
# No FIDE rule: it costs nothing unless the director has such a wish.
PREFER_APART = replace(
    InBracket(**vars(club.PREFER_APART)),
    article="",
    sentence=msg("Teams that the director would rather separate do not meet."),
)
UPFLOATER_REPEAT = FloatersPulledUp(
    "upfloater-repeat",
    "C7",
    msg("Before the last two rounds, a team that met a different score in the last round is not pulled up."),
    reads=("floater", "last_two_rounds"),
    pair_fault=msg("{b} would be pulled up, after meeting a different score in the last round.", b=...),
)
UPFLOATER_ORDER = UpfloaterOrder(
    "upfloater-order",
    "3.5",
    msg("Of equally good upfloaters, those with the smallest pairing numbers are pulled up."),
    pair_fault=msg("{b} would be pulled up, although a team that is seeded higher does as well.", b=...),
)
COLOR_PREFERENCE = DeniedColors(
    "color-preference",
    "C8",
    msg("As many teams as possible get the color that they prefer."),
    reads=("team_preference",),
    pair_cost=lambda a, b: int(_denied(a, b) >= Strength.MILD),
    pair_fault=msg("{a} and {b} are both due {color}.", a=..., b=..., color=...),
)
STRONG_PREFERENCE = DeniedColors(
    "strong-preference",
    "C9",
    msg("With type B colors, as many teams as possible get a color that they strongly prefer."),
    reads=("team_preference",),
    pair_cost=lambda a, b: int(_denied(a, b) >= Strength.STRONG),
    pair_fault=msg("{a} and {b} both have a strong preference for {color}.", a=..., b=..., color=...),
)
OPPONENT_REPEAT = FloatersMet(
    "opponent-repeat",
    "C10",
    msg(
        "Before the last two rounds, a team that met a different score in the last round meets no upfloater."
    ),
    reads=("floater", "last_two_rounds"),
    pair_fault=msg("{a} would meet an upfloater, after meeting a different score in the last round.", a=...),
)
OF_EACH_BRACKET = (
    FEWEST_UPFLOATERS,
    UPFLOATER_SCORES,
    NEXT_GROUP,
    PREFER_APART,
    UPFLOATER_REPEAT,
    UPFLOATER_ORDER,
    COLOR_PREFERENCE,
    STRONG_PREFERENCE,
    OPPONENT_REPEAT,
)
