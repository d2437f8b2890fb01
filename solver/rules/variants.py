"""Build a rule set from a base and the changes of a rules file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from swissopt.models.errors import InputError
from swissopt.models.variant import PATTERNS, Variant
from swissopt.solver.bitsets import members
from swissopt.solver.field import FEATURES, Field
from swissopt.solver.narrowing import Run, Search
from swissopt.solver.rules import club
from swissopt.solver.rules import max_weight as matching
from swissopt.solver.rules.constraints import Bars, Constraint
from swissopt.solver.rules.criteria import Criterion, Scene, weighted
from swissopt.solver.rules.dutch import criteria as dutch
from swissopt.solver.rules.own_criteria import own_criterion
from swissopt.solver.rules.rule_sets import CLUB, FIDE_DUTCH, RuleSet, rule_set
from swissopt.solver.terms import Term

Level = Sequence[tuple[str, int]]  # criteria by name, with their weights

# What a bracket is depends on these, so they stay where they are.
_BRACKET_FRAME = (dutch.DOWNFLOATERS, dutch.DOWNFLOATER_SCORES, dutch.NEXT_BRACKET)
_COLOR_CONSTRAINTS = ("absolute-color", "color-bound")
_MATCHING_PATTERN = {"slide": "dutch", "fold": "burstein", "adjacent": "monrad"}


def criteria_for(base: RuleSet) -> dict[str, Criterion]:
    """The criteria that a variant of this rule set may put in order."""
    if base.bracket_levels:
        return {c.name: c for c in (*base.bracket_levels, matching.COLOR_SUM)}
    if base.switches:
        return {c.name: c for c in base.levels}
    matchings = (matching.SCORE_DIFFERENCE, matching.COLOR_SUM, *matching.PATTERNS.values())
    return {c.name: c for c in (*CLUB.levels, *matchings, dutch.COLOR_PREFERENCE, dutch.STRONG_PREFERENCE)}


@lru_cache(maxsize=256)
def varied(variant: Variant) -> RuleSet:
    """Return the rule set, or raise InputError with what is wrong and the nearest valid name."""
    base = rule_set(variant.base)
    if base.switches and (variant.levels or variant.drop or variant.harden or variant.pattern):
        raise InputError(
            f"The order of {base.name} is the rulebook's. Use its [us_chess] settings to vary it."
        )
    known = criteria_for(base)
    levels = list(base.bracket_levels or base.levels)
    if variant.levels is not None:
        levels = [_level(level, known, base) for level in _movable(variant.levels, base)]
        known |= {level.name: level for level in levels}
    constraints = list(base.constraints)
    for name in variant.drop:
        droppable = [c.name for c in levels] + [c.name for c in constraints if c.name in _COLOR_CONSTRAINTS]
        _require(name, droppable, "level or color constraint to drop")
    hardened = [_hardened(_criterion(name, known, base)) for name in variant.harden]
    gone = {*variant.drop, *variant.harden}
    if variant.color_bound is not None:
        if variant.color_bound <= 0:
            raise InputError("color_bound must be more than 0. At 2, no color difference passes ±2.")
        constraints = [c for c in constraints if c.name not in _COLOR_CONSTRAINTS]
        hardened.insert(0, matching.color_bound(variant.color_bound))
    rules = replace(
        base,
        name=variant.name,
        constraints=(*(c for c in constraints if c.name not in gone), *hardened),
        color_bound=variant.color_bound or (None if "color-bound" in gone else base.color_bound),
    )
    levels = [level for level in levels if level.name not in gone]
    if len({level.name for level in levels}) < len(levels):
        raise InputError("A criterion is listed twice in `levels`. Keep the first.")
    if not base.bracket_levels:
        return _with_pattern(replace(rules, levels=tuple(levels)), variant.pattern)
    if tuple(levels[:3]) != _BRACKET_FRAME or variant.pattern:
        frame = ", ".join(c.name for c in _BRACKET_FRAME)
        raise InputError(
            f"A variant of {FIDE_DUTCH.name} keeps its pattern, and its levels start with {frame}, "
            'because they define the brackets. For other changes use base = "club".'
        )
    return replace(rules, bracket_levels=tuple(levels), prescribed=False)


def _movable(levels: Sequence[Level], base: RuleSet) -> Sequence[Level]:
    """`swissopt rules` prints the levels that frame the others too, so they may be listed in their place."""
    if levels and levels[-1] == ((base.order.name, 1),):
        levels = levels[:-1]
    frame = [((level.name, 1),) for level in base.levels] if base.bracket_levels else []
    return levels[len(frame) :] if list(levels[: len(frame)]) == frame else levels


def _require(name: str, choices: Iterable[str], what: str) -> None:
    choices = list(choices)
    if name not in choices:
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, choices, n=1))
        raise InputError(f"There is no {what} called {name!r}.{hint} Choose from: {', '.join(choices)}.")


def _level(parts: Level, known: Mapping[str, Criterion], base: RuleSet) -> Criterion:
    weights = {_criterion(name, known, base): weight for name, weight in parts}
    if not weights or min(weights.values()) < 1:
        raise InputError("A level needs at least one criterion, and each weight is a whole number from 1 up.")
    if len(weights) == 1:
        return next(iter(weights))
    try:
        return weighted("+".join(criterion.name for criterion in weights), weights)
    except ValueError as error:
        raise InputError(f"{error}. Give it a level of its own.") from None


def _criterion(name: str, known: Mapping[str, Criterion], base: RuleSet) -> Criterion:
    if ":" not in name:
        _require(name, known, f"criterion for {base.name}")
        return known[name]
    found = own_criterion(name)
    for feature in found.reads:
        _require(feature, (*FEATURES, "half", "moved_down"), f"feature for {name} to read")
    for clause in (found.pair_fault, found.unpaired_fault):
        try:
            clause.format(a="", b="", color="", instead="")
        except (LookupError, AttributeError, ValueError):
            raise InputError(
                f"The criterion {name} cannot fill in {clause!r}. Use {{a}} and {{b}} for the players, "
                "and double any other brace."
            ) from None
    return found


class _Unsearched(Search):
    """Lets a criterion be priced before there is any round."""

    def _minimize(self, terms: Sequence[Term]) -> None:
        raise AssertionError("nothing is searched")

    def _choose(self, player: int, opponents: Sequence[Run]) -> None:
        raise AssertionError("nothing is searched")


def _hardened(criterion: Criterion) -> Constraint:
    if type(criterion) is not Criterion or "moved_down" in criterion.reads or "place" in criterion.reads:
        raise InputError(f"{criterion.name} is not a yes or no about one game, so it cannot be hardened.")

    def bars(field: Field) -> Bars:
        scene = Scene(field, _Unsearched({}, {}, [field.everyone | field.bye]), field.everyone, field.bye)
        for part, costly in criterion.terms(scene)[0].costly:
            yield from ((player, costly) for player in members(part))

    return Constraint(criterion.name, criterion.article, criterion.sentence, bars)


def _with_pattern(rules: RuleSet, pattern: str) -> RuleSet:
    if not pattern and rules.order is matching.RANK_ORDER:
        # `levels` may have brought in another pattern, and explanations must speak of that one.
        named = {matching.PATTERNS[name]: shape for shape, name in _MATCHING_PATTERN.items()}
        shapes = (named.get(level, "") for level in rules.levels if level in matching.PATTERNS.values())
        return replace(rules, pattern=next(shapes, "adjacent"))
    if not pattern:
        return rules
    _require(pattern, PATTERNS, "pattern")
    if rules.order is matching.RANK_ORDER:
        new = matching.PATTERNS[_MATCHING_PATTERN[pattern]]
        levels = tuple(new if c in matching.PATTERNS.values() else c for c in rules.levels)
        return replace(rules, levels=levels, pattern=pattern)
    if pattern == "adjacent":
        levels = tuple(level for level in rules.levels if level is not club.HALF_SPLIT)
        return replace(rules, levels=levels, order=matching.RANK_ORDER, pattern=pattern)
    return replace(
        rules, order=club.FOLDED_ORDER if pattern == "fold" else club.NATURAL_ORDER, pattern=pattern
    )
