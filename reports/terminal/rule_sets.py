"""Rule sets, for a terminal and as JSON."""

from collections.abc import Iterable

from swissopt.reports.text import Column, aligned
from swissopt.solver.rules.constraints import Constraint
from swissopt.solver.rules.criteria import Criterion
from swissopt.solver.rules.rule_sets import RuleSet
from swissopt.solver.rules.us_chess.colors import HARMS

Parts = dict[str, tuple[Constraint | Criterion, ...]]

_HEADINGS = {
    "constraints": "Hard constraints",
    "levels": "Levels, most important first",
    "bracket_levels": "Then, for each bracket from the top",
    "order": "The order that makes the answer unique",
    "switches": "Then switches for color, within their limits",
    "available": "Other criteria that a rules file may add",
}


def _parts(rules: RuleSet) -> Parts:
    used = {part.name for part in (*rules.levels, *rules.bracket_levels)} | {
        c.name for c in rules.constraints
    }
    return {
        "constraints": rules.constraints,
        "levels": rules.levels,
        "bracket_levels": rules.bracket_levels,
        "order": (rules.order,),
        "switches": HARMS if rules.switches else (),
        "available": tuple(c for c in rules.offers if c.name not in used),
    }


def _table(parts: Iterable[Constraint | Criterion]) -> str:
    names, articles, sentences = zip(*((p.name, p.article, p.sentence) for p in parts), strict=True)
    return aligned([Column("Name", names), Column("Rule", articles), Column("Meaning", sentences)])


def rule_set_text(rules: RuleSet) -> str:
    tables = (f"{_HEADINGS[key]}:\n\n{_table(parts)}" for key, parts in _parts(rules).items() if parts)
    return "\n\n".join([f"The {rules.name} rules", *tables])


def rule_set_json(rules: RuleSet) -> dict[str, object]:
    listed = {
        key: [{"rule": part.name, "article": part.article, "text": part.sentence} for part in parts]
        for key, parts in _parts(rules).items()
    }
    return {"name": rules.name, **listed}
