"""Build a rule set from a base and the changes of a rules file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, joined, msg
from swissopt.models.settings import Settings
from swissopt.models.variant import PATTERNS, Variant, VariantError, key_of
from swissopt.solver.bitsets import members
from swissopt.solver.field import Field
from swissopt.solver.rules import club, max_weight
from swissopt.solver.rules.constraints import Bars, Constraint
from swissopt.solver.rules.criteria import Criterion, unsearched, weighted
from swissopt.solver.rules.own_criteria import checked, own_criterion, with_choices
from swissopt.solver.rules.rule_set import RuleSet

Level = Sequence[tuple[str, int]]  # criteria by name, with their weights
Own = tuple[tuple[str, Criterion], ...]  # the user's own criteria, by the names that a variant gives them

_BRACKET_FRAME = 3  # What a bracket is depends on so many of its first levels, so they stay where they are.
_COLOR_CONSTRAINTS = ("absolute-color", "color-bound")
_MATCHING_PATTERN = {"slide": "dutch", "fold": "burstein", "adjacent": "monrad"}


def rules_for(base: RuleSet, settings: Settings) -> RuleSet:
    """Return a rule set as a tournament has it, with its rules file and its own options."""
    rules = vary(base, settings.variant) if settings.variant else base
    return rules.adjusted(rules, settings) if rules.adjusted else rules


def vary(base: RuleSet, variant: Variant) -> RuleSet:
    """Return the rule set, or raise VariantError with what is wrong and the nearest valid name."""
    # The user's criteria are looked up every time, since a notebook may have defined them again.
    return _vary(base, variant, _own_criteria(variant))


def hardened_criteria(variant: Variant, offers: Iterable[Criterion]) -> list[Criterion]:
    """The criteria that a variant makes into hard constraints, of those on offer and the user's own."""
    known = {criterion.name: criterion for criterion in offers} | dict(_own_criteria(variant))
    for level in variant.levels or ():
        # `harden` may name a whole level of several criteria, or a user's criterion by its own name.
        if all(name in known for name, _ in level):
            summed = _level(level, known, variant.base)
            known[summed.name] = summed
    return [_criterion(name, known, variant.base, "harden") for name in variant.harden]


def _own_criteria(variant: Variant) -> Own:
    objects = {key_of(criterion): criterion for criterion in variant.objects}
    named = [("levels", name) for level in variant.levels or () for name, _ in level]
    found = []
    for key, name in (*named, *(("harden", name) for name in variant.harden)):
        if ":" in name:
            try:
                found.append((name, checked(name, objects.get(name) or own_criterion(name))))
            except InputError as error:
                raise VariantError(error.message, key, name) from None
    return tuple(found)


@lru_cache(maxsize=256)
def _vary(base: RuleSet, variant: Variant, own: Own) -> RuleSet:
    if not base.offers:
        _refuse_any_change(base, variant)
    known = {criterion.name: criterion for criterion in base.offers} | dict(own)
    levels = list(base.procedure.levels or base.levels)
    if variant.levels is not None:
        levels = [_level(level, known, base.name) for level in _movable(variant.levels, base)]
    droppable = [c.name for c in levels] + [c.name for c in base.constraints if c.name in _COLOR_CONSTRAINTS]
    for name in variant.drop:
        unknown = msg("There is no level or color constraint to drop called {name!r}.", name=name)
        _require(name, droppable, unknown, "drop")
    rules = replace(base, name=variant.name, constraints=_constraints(base, variant))
    levels = [level for level in levels if level.name not in (*variant.drop, *variant.harden)]
    names = [level.name for level in levels]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise VariantError(msg("A criterion is listed twice in `levels`. Keep the first."), "levels", twice)
    if base.procedure.levels:
        _require_frame(base, levels, variant)
        return replace(rules, prescribed=False, procedure=base.procedure.with_levels(tuple(levels)))
    return _with_pattern(replace(rules, levels=tuple(levels)), variant.pattern)


def _refuse_any_change(base: RuleSet, variant: Variant) -> None:
    for key in ("levels", "drop", "harden", "pattern"):
        if getattr(variant, key):
            fixed = msg(
                "The order of {rules} is the rulebook's. Use its [us_chess] settings to vary it.",
                rules=base.name,
            )
            if not base.procedure.afterward:  # Only US Chess has switches, and settings for them.
                fixed = msg(
                    "The order of {rules} is the rulebook's. Leave out `{key}`.", rules=base.name, key=key
                )
            raise VariantError(fixed, key)


def _constraints(base: RuleSet, variant: Variant) -> tuple[Constraint, ...]:
    kept = [constraint for constraint in base.constraints if constraint.name not in variant.drop]
    if variant.color_bound is not None:
        if not base.has_colors:
            sideless = msg(
                "The {rules} rules have no colors to bound. Leave out color_bound.", rules=base.name
            )
            raise VariantError(sideless, "color_bound")
        if variant.color_bound <= 0:
            low = msg("color_bound must be more than 0. At 2, no color difference passes ±2.")
            raise VariantError(low, "color_bound")
        kept = [constraint for constraint in kept if constraint.name not in _COLOR_CONSTRAINTS]
        kept.append(max_weight.color_bound(variant.color_bound))
    return (*kept, *map(_hardened, hardened_criteria(variant, base.offers)))


def _require_frame(base: RuleSet, levels: Sequence[Criterion], variant: Variant) -> None:
    frame = base.procedure.levels[:_BRACKET_FRAME]
    if tuple(levels[:_BRACKET_FRAME]) == frame and not variant.pattern:
        return
    framed = msg(
        "A variant of {rules} keeps its pattern, and its levels start with {frame}, "
        'because they define the brackets. For other changes use base = "club".',
        rules=base.name,
        frame=joined(criterion.name for criterion in frame),
    )
    raise VariantError(
        framed, "pattern" if variant.pattern else "drop" if variant.levels is None else "levels"
    )


def _movable(levels: Sequence[Level], base: RuleSet) -> Sequence[Level]:
    """`swissopt rules` prints the levels that frame the others too, so they may be listed in their place."""
    if levels and levels[-1] == ((base.order.name, 1),):
        levels = levels[:-1]
    frame = [((level.name, 1),) for level in base.levels] if base.procedure.levels else []
    return levels[len(frame) :] if list(levels[: len(frame)]) == frame else levels


def _require(name: str, choices: Iterable[str], unknown: Message, key: str) -> None:
    choices = list(choices)
    if name not in choices:
        raise VariantError(with_choices(unknown, name, choices), key, name)


def _level(parts: Level, known: Mapping[str, Criterion], base: str) -> Criterion:
    weights = {_criterion(name, known, base, "levels"): weight for name, weight in parts}
    if not weights or min(weights.values()) < 1:
        empty = msg("A level needs at least one criterion, and each weight is a whole number from 1 up.")
        raise VariantError(empty, "levels")
    if len(weights) == 1:
        return next(iter(weights))
    for criterion in weights:
        if not criterion.is_a_sum:
            unweighable = msg(
                "{name} is an order and not a sum, so it cannot be weighted. Give it a level of its own.",
                name=criterion.name,
            )
            raise VariantError(unweighable, "levels", criterion.name)
    return weighted("+".join(criterion.name for criterion in weights), weights)


def _criterion(name: str, known: Mapping[str, Criterion], base: str, key: str) -> Criterion:
    _require(
        name, known, msg("There is no criterion for {rules} called {name!r}.", rules=base, name=name), key
    )
    return known[name]


def _hardened(criterion: Criterion) -> Constraint:
    if not criterion.is_a_sum or "moved_down" in criterion.reads or "place" in criterion.reads:
        unfit = msg(
            "{name} is not a yes or no about one game, so it cannot be hardened.", name=criterion.name
        )
        raise VariantError(unfit, "harden", criterion.name)

    def bars(field: Field) -> Bars:
        for part, costly in criterion.terms(unsearched(field))[0].costly:
            yield from ((player, costly) for player in members(part))

    return Constraint(criterion.name, criterion.article, criterion.sentence, bars)


def _with_pattern(rules: RuleSet, pattern: str) -> RuleSet:
    patterns = max_weight.PATTERNS
    if not pattern and rules.order is max_weight.RANK_ORDER:
        # `levels` may have brought in another pattern, and explanations must speak of that one.
        named = {patterns[name]: shape for shape, name in _MATCHING_PATTERN.items()}
        shapes = (named.get(level, "") for level in rules.levels if level in patterns.values())
        return replace(rules, pattern=next(shapes, "adjacent"))
    if not pattern:
        return rules
    _require(pattern, PATTERNS, msg("There is no pattern called {name!r}.", name=pattern), "pattern")
    if rules.order is max_weight.RANK_ORDER:
        new = patterns[_MATCHING_PATTERN[pattern]]
        levels = tuple(new if level in patterns.values() else level for level in rules.levels)
        return replace(rules, levels=levels, pattern=pattern)
    if pattern == "adjacent":
        levels = tuple(level for level in rules.levels if level is not club.HALF_SPLIT)
        return replace(rules, levels=levels, order=max_weight.RANK_ORDER, pattern=pattern)
    return replace(
        rules, order=club.FOLDED_ORDER if pattern == "fold" else club.NATURAL_ORDER, pattern=pattern
    )
