"""Rule sets, as data. Importing this module does not import the solver library."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction
from operator import attrgetter

from swissopt.models.colors import Preference
from swissopt.models.errors import InputError
from swissopt.models.position import PlayerState
from swissopt.models.settings import Settings, UsChess
from swissopt.solver.rules import club
from swissopt.solver.rules import max_weight as matching
from swissopt.solver.rules.allocation import ColorRule, fide_colors
from swissopt.solver.rules.constraints import ABSOLUTE_COLOR, KEEP_APART, NO_REMATCH, ONE_BYE, Constraint
from swissopt.solver.rules.criteria import Criterion
from swissopt.solver.rules.dutch import criteria as dutch
from swissopt.solver.rules.dutch.candidates import CANDIDATE_ORDER
from swissopt.solver.rules.us_chess import baseline
from swissopt.solver.rules.us_chess.colors import Ladder, due_color
from swissopt.solver.rules.us_chess.improving import ColorSwitches


@dataclass(frozen=True)
class RuleSet:
    name: str
    constraints: tuple[Constraint, ...]
    levels: tuple[Criterion, ...]  # no gain on one pays for any loss on an earlier one
    order: Criterion  # names every player, which makes the answer unique
    colors: ColorRule = fide_colors
    # If there are any, these and the order judge each bracket in turn, once `levels` has placed the bye.
    bracket_levels: tuple[Criterion, ...] = ()
    prescribed: bool = False  # a federation prescribes this very round, so look-ahead may not choose another
    due: Callable[[PlayerState], Preference] = attrgetter("preference")
    lot_by_board: bool = False  # the lot's color alternates down the boards, and not down the seeding
    unrated_stay: bool = False  # an unrated player is passed over as the odd player
    switches: ColorSwitches | None = None  # made for color once the order has named everybody
    last_resorts: tuple[Constraint, ...] = ()  # which the levels keep if they can, and so must a repair
    pattern: str = "slide"  # how a score group is paired when nothing is in the way; "" for by lot
    # What the validator holds a round to: the constraints of this rule set, with any bound on colors.
    checked_as: str = "club"
    color_bound: Fraction | None = None

    def led_by(self, criterion: Criterion) -> "RuleSet":
        """These rules, with one more level above all the others."""
        return replace(self, levels=(criterion, *self.levels))


CLUB = RuleSet(
    name="club",
    constraints=(NO_REMATCH, ABSOLUTE_COLOR, ONE_BYE, KEEP_APART),
    levels=(
        club.BYE_SCORE,
        club.SCORE_GROUPS,
        club.BYE_CHOICE,
        club.PREFER_APART,
        club.HALF_SPLIT,
        club.COLOR_EQUALIZATION,
        club.COLOR_ALTERNATION,
    ),
    order=club.NATURAL_ORDER,
)

FIDE_DUTCH = RuleSet(
    name="fide-dutch",
    constraints=(NO_REMATCH, dutch.ONE_PAB, ABSOLUTE_COLOR, KEEP_APART),
    levels=(dutch.BYE_SCORE,),
    bracket_levels=(
        dutch.DOWNFLOATERS,
        dutch.DOWNFLOATER_SCORES,
        dutch.NEXT_BRACKET,
        dutch.BYE_UNPLAYED,
        club.PREFER_APART,  # no FIDE rule: it costs nothing unless the director has such a wish
        dutch.TOPSCORER_DIFFERENCE,
        dutch.TOPSCORER_RUN,
        dutch.COLOR_PREFERENCE,
        dutch.STRONG_PREFERENCE,
        *dutch.FLOATS,
    ),
    order=CANDIDATE_ORDER,
    prescribed=True,
    checked_as="fide-dutch",
)


def us_chess(options: UsChess) -> RuleSet:
    return RuleSet(
        name="us-chess",
        constraints=(baseline.NO_REMATCH, baseline.ONE_BYE, KEEP_APART),
        levels=(
            baseline.BYE_CHOICE,
            baseline.TEAM_MATES,
            baseline.SCORE_GROUPS,
            baseline.LEADING_TEAM_MATES,
            baseline.ODD_PLAYERS,
            baseline.HALF_SPLIT,
        ),
        order=baseline.NATURAL_ORDER,
        colors=Ladder("29E4a" in options.variations, "29E4d" in options.variations),
        due=due_color,
        lot_by_board=True,
        unrated_stay=True,
        last_resorts=(ONE_BYE,),
        checked_as="us-chess",
        switches=ColorSwitches(options),
    )


def _matching(name: str, pattern: str) -> RuleSet:
    bound = Fraction(2)
    return RuleSet(
        name=f"matching-{name}",
        constraints=(NO_REMATCH, matching.color_bound(bound), ONE_BYE, KEEP_APART),
        levels=(
            replace(club.BYE_SCORE, article=""),
            replace(club.BYE_CHOICE, article=""),
            matching.SCORE_DIFFERENCE,
            replace(club.PREFER_APART, article=""),
            matching.COLOR_SUM,
            matching.PATTERNS[name],
        ),
        order=matching.RANK_ORDER,
        colors=matching.lower_difference_has_white,
        pattern=pattern,
        color_bound=bound,
    )


US_CHESS = us_chess(UsChess())
_MATCHING = map(_matching, matching.PATTERNS, ("slide", "fold", "adjacent", "", ""))
RULE_SETS = {rules.name: rules for rules in (CLUB, FIDE_DUTCH, US_CHESS, *_MATCHING)}


def rules_of(settings: Settings) -> RuleSet:
    """Return a tournament's rule set, with its own options and its rules file."""
    from swissopt.solver.rules.variants import varied  # which builds on this module

    rules = varied(settings.variant) if settings.variant else rule_set(settings.rules)
    if rules.switches is None:
        return rules
    own = us_chess(settings.us_chess)
    return replace(rules, colors=own.colors, switches=own.switches)


def rule_set(name: str) -> RuleSet:
    """Return the rule set of that name, in any letter case."""
    key = name.strip().lower()
    if key not in RULE_SETS:
        nearest = get_close_matches(key, RULE_SETS, n=1)
        hint = f" Did you mean {nearest[0]}?" if nearest else ""
        raise InputError(f"There are no rules called {name!r}.{hint} Choose from: {', '.join(RULE_SETS)}.")
    return RULE_SETS[key]
