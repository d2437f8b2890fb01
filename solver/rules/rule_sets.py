"""The rule sets that swissopt ships, as data. Importing this module does not import the solver library."""

from dataclasses import replace
from difflib import get_close_matches
from fractions import Fraction

from swissopt.models.colors import preference_after
from swissopt.models.errors import InputError
from swissopt.models.settings import Settings, UsChess
from swissopt.solver.rules import club
from swissopt.solver.rules import max_weight as matching
from swissopt.solver.rules.allocation import no_sides
from swissopt.solver.rules.constraints import ABSOLUTE_COLOR, KEEP_APART, NO_REMATCH, ONE_BYE
from swissopt.solver.rules.dutch import criteria as dutch
from swissopt.solver.rules.dutch.candidates import CANDIDATE_ORDER
from swissopt.solver.rules.rule_set import RuleSet as RuleSet
from swissopt.solver.rules.us_chess import baseline
from swissopt.solver.rules.us_chess.colors import Ladder, due_color
from swissopt.solver.rules.us_chess.improving import BaselineThenSwitches
from swissopt.solver.rules.variants import rules_for

_SIDELESS_LEVELS = (club.BYE_SCORE, club.SCORE_GROUPS, club.BYE_CHOICE, club.PREFER_APART, club.HALF_SPLIT)
_CLUB_LEVELS = (*_SIDELESS_LEVELS, club.COLOR_EQUALIZATION, club.COLOR_ALTERNATION)
_WHOLE_ROUND_OFFERS = (
    *_CLUB_LEVELS,
    matching.SCORE_DIFFERENCE,
    matching.COLOR_SUM,
    *matching.PATTERNS.values(),
    dutch.COLOR_PREFERENCE,
    dutch.STRONG_PREFERENCE,
)
_BRACKET_LEVELS = (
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
)
_BRACKET_OFFERS = (*_BRACKET_LEVELS, matching.COLOR_SUM)
ALL_OFFERS = (*_WHOLE_ROUND_OFFERS, *_BRACKET_OFFERS)

CLUB = RuleSet(
    name="club",
    constraints=(NO_REMATCH, ABSOLUTE_COLOR, ONE_BYE, KEEP_APART),
    levels=_CLUB_LEVELS,
    order=club.NATURAL_ORDER,
    offers=_WHOLE_ROUND_OFFERS,
)

NO_COLORS = RuleSet(
    name="no-colors",
    constraints=(NO_REMATCH, ONE_BYE, KEEP_APART),
    levels=_SIDELESS_LEVELS,
    order=club.NATURAL_ORDER,
    offers=(*_SIDELESS_LEVELS, matching.SCORE_DIFFERENCE, *matching.PATTERNS.values()),
    colors=no_sides,
    due=lambda player: preference_after(""),
)

FIDE_DUTCH = RuleSet(
    name="fide-dutch",
    constraints=(NO_REMATCH, dutch.ONE_PAB, ABSOLUTE_COLOR, KEEP_APART),
    levels=(dutch.BYE_SCORE,),
    bracket_levels=_BRACKET_LEVELS,
    offers=_BRACKET_OFFERS,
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
        switches=BaselineThenSwitches(options),
        adjusted=_with_us_chess_options,
    )


def _with_us_chess_options(rules: RuleSet, settings: Settings) -> RuleSet:
    own = us_chess(settings.us_chess)
    return replace(rules, colors=own.colors).with_procedure(own.procedure)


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
        offers=_WHOLE_ROUND_OFFERS,
        color_bound=bound,
    )


US_CHESS = us_chess(UsChess())
MATCHINGS = dict(
    zip(
        matching.PATTERNS,
        map(_matching, matching.PATTERNS, ("slide", "fold", "adjacent", "", "")),
        strict=True,
    )
)
SHIPPED = (CLUB, FIDE_DUTCH, US_CHESS, NO_COLORS, *MATCHINGS.values())
RULE_SETS = {rules.name: rules for rules in SHIPPED}


def rules_of(settings: Settings) -> RuleSet:
    """Return a tournament's rule set, with its own options and its rules file."""
    return rules_for(rule_set(settings.variant.base if settings.variant else settings.rules), settings)


def rule_set(name: str) -> RuleSet:
    """Return the rule set of that name, in any letter case."""
    key = name.strip().lower()
    if key not in RULE_SETS:
        nearest = get_close_matches(key, RULE_SETS, n=1)
        hint = f" Did you mean {nearest[0]}?" if nearest else ""
        raise InputError(f"There are no rules called {name!r}.{hint} Choose from: {', '.join(RULE_SETS)}.")
    return RULE_SETS[key]
