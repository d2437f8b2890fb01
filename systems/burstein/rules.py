"""The rule set. Its quality criteria (2.3) are four of the Dutch ones, under Burstein's numbers."""

from dataclasses import replace

from swissopt.models.messages import msg
from swissopt.models.settings import Settings
from swissopt.solver.rules import club, max_weight
from swissopt.solver.rules.allocation import ArticleFive, Ground
from swissopt.solver.rules.bye_first import CONSTRAINTS, bye_first
from swissopt.solver.rules.dutch import criteria as dutch
from swissopt.solver.rules.dutch.brackets import BracketByBracket
from swissopt.solver.rules.rule_set import RuleSet, Seeding
from swissopt.solver.rules.rule_sets import FIDE_DUTCH
from swissopt.systems.burstein.order import PAIRING_ORDER, RANK

MOST_SEEDING_ROUNDS = 4


def seeding_rounds(settings: Settings) -> int:
    """How many rounds the Dutch system pairs (1.6). An event of unknown length is taken as a long one."""
    if settings.rounds is None:
        return MOST_SEEDING_ROUNDS
    return min(settings.rounds // 2, MOST_SEEDING_ROUNDS)


FLOATERS = replace(dutch.DOWNFLOATERS, article="C5")
_BRACKET_LEVELS = (
    FLOATERS,
    replace(dutch.DOWNFLOATER_SCORES, article="C6"),
    replace(dutch.NEXT_BRACKET, article="C7"),
    club.PREFER_APART,  # no FIDE rule: it costs nothing unless the director has such a wish
    replace(dutch.COLOR_PREFERENCE, article="C8"),
)
_LAST_BY_INDEX = msg(
    "Of players with equal points and games, the last by Buchholz, then Sonneborn-Berger, "
    "then seeding has the bye."
)

FIDE_BURSTEIN = RuleSet(
    name="fide-burstein",
    constraints=CONSTRAINTS,
    levels=bye_first(RANK, _LAST_BY_INDEX),
    procedure=BracketByBracket(_BRACKET_LEVELS),
    order=PAIRING_ORDER,
    offers=(*_BRACKET_LEVELS, replace(dutch.STRONG_PREFERENCE, article=""), max_weight.COLOR_SUM),
    colors=ArticleFive(by_rank=Ground.HIGHER_INDEX),
    ranked_by=RANK,
    seeding=Seeding(FIDE_DUTCH, seeding_rounds),
    prescribed=True,
    pattern="fold",
)
