"""The rule sets that swissopt ships, as data. Importing this module does not import the solver library."""

from dataclasses import replace
from fractions import Fraction

from swissopt.models.colors import preference_after
from swissopt.models.settings import Settings, UsChess
from swissopt.solver.rules import club, max_weight
from swissopt.solver.rules.allocation import no_sides
from swissopt.solver.rules.constraints import ABSOLUTE_COLOR, KEEP_APART, NO_REMATCH, ONE_BYE
from swissopt.solver.rules.dutch import criteria as dutch
from swissopt.solver.rules.dutch.brackets import BracketByBracket
from swissopt.solver.rules.dutch.candidates import CANDIDATE_ORDER
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.rules.us_chess import baseline
from swissopt.solver.rules.us_chess.colors import Ladder, due_color
from swissopt.solver.rules.us_chess.improving import BaselineThenSwitches

_SIDELESS_LEVELS = (club.BYE_SCORE, club.SCORE_GROUPS, club.BYE_CHOICE, club.PREFER_APART, club.HALF_SPLIT)
_CLUB_LEVELS = (*_SIDELESS_LEVELS, club.COLOR_EQUALIZATION, club.COLOR_ALTERNATION)
_WHOLE_ROUND_OFFERS = (
    *_CLUB_LEVELS,
    max_weight.SCORE_DIFFERENCE,
    max_weight.COLOR_SUM,
    *max_weight.PATTERNS.values(),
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
_BRACKET_OFFERS = (*_BRACKET_LEVELS, max_weight.COLOR_SUM)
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
    offers=(*_SIDELESS_LEVELS, max_weight.SCORE_DIFFERENCE, *max_weight.PATTERNS.values()),
    colors=no_sides,
    due=lambda player: preference_after(""),
)

FIDE_DUTCH = RuleSet(
    name="fide-dutch",
    constraints=(NO_REMATCH, dutch.ONE_PAB, ABSOLUTE_COLOR, KEEP_APART),
    levels=(dutch.BYE_SCORE,),
    procedure=BracketByBracket(_BRACKET_LEVELS),
    offers=_BRACKET_OFFERS,
    order=CANDIDATE_ORDER,
    prescribed=True,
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
        last_resorts=(ONE_BYE,),
        procedure=BaselineThenSwitches(options),
        adjusted=_with_us_chess_options,
    )


def _with_us_chess_options(rules: RuleSet, settings: Settings) -> RuleSet:
    own = us_chess(settings.us_chess)
    return replace(rules, colors=own.colors, procedure=own.procedure)


def _matching(name: str, pattern: str) -> RuleSet:
    return RuleSet(
        name=f"matching-{name}",
        constraints=(NO_REMATCH, max_weight.color_bound(Fraction(2)), ONE_BYE, KEEP_APART),
        levels=(
            replace(club.BYE_SCORE, article=""),
            replace(club.BYE_CHOICE, article=""),
            max_weight.SCORE_DIFFERENCE,
            replace(club.PREFER_APART, article=""),
            max_weight.COLOR_SUM,
            max_weight.PATTERNS[name],
        ),
        order=max_weight.RANK_ORDER,
        colors=max_weight.lower_difference_has_white,
        pattern=pattern,
        offers=_WHOLE_ROUND_OFFERS,
    )


US_CHESS = us_chess(UsChess())
_SHAPES = {"dutch": "slide", "burstein": "fold", "monrad": "adjacent", "random": "", "random2": ""}
MATCHINGS = {name: _matching(name, shape) for name, shape in _SHAPES.items()}
