"""The systems and their criteria, for a terminal and as JSON."""

from collections.abc import Sequence

from swissopt.models.messages import Message, Voice, joined, msg
from swissopt.reports.text import Column, aligned
from swissopt.solver.rules.constraints import Constraint
from swissopt.solver.rules.criteria import Criterion
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.systems.protocol import System

Parts = Sequence[Constraint | Criterion]

_HEADINGS = {
    "constraints": msg("Hard constraints:"),
    "levels": msg("Levels, most important first:"),
    "bracket_levels": msg("Then, for each bracket from the top:"),
    "order": msg("The order that makes the answer unique:"),
    "switches": msg("Then switches for color, within their limits:"),
    "available": msg("Other criteria that a rules file may add:"),
}


def systems_text(systems: Sequence[System], voice: Voice) -> str:
    names, summaries = [system.name for system in systems], [system.summary for system in systems]
    return aligned([Column(msg("Name"), names), Column(msg("Pairs by"), summaries)], voice)


def systems_json(systems: Sequence[System]) -> dict[str, object]:
    return {"rules": [{"name": system.name, "text": str(system.summary)} for system in systems]}


def rules_text(rules: RuleSet | System, voice: Voice) -> Message:
    if isinstance(rules, System):
        return _without_criteria(rules)
    blocks: list[object] = [msg("The {rules} rules", rules=rules.name)]
    if rules.seeding:
        seeding = msg(
            "The first rounds are seeding rounds, which the {rules} rules pair. "
            "What follows is for the rest.",
            rules=rules.seeding.rules.name,
        )
        blocks.append(seeding)
    for key, parts in _parts(rules).items():
        blocks += [_HEADINGS[key], _table(parts, voice)] if parts else []
    return joined(blocks, "\n\n")


def rules_json(rules: RuleSet | System) -> dict[str, object]:
    if isinstance(rules, System):
        return {"name": rules.name, "text": str(_without_criteria(rules))}
    listed = {
        key: [{"rule": part.name, "article": part.article, "text": str(part.meaning)} for part in parts]
        for key, parts in _parts(rules).items()
    }
    return {"name": rules.name, **listed}


def _without_criteria(system: System) -> Message:
    return msg("{summary}. It has a fixed schedule, and so no criteria.", summary=system.summary)


def _parts(rules: RuleSet) -> dict[str, Parts]:
    used = {c.name for c in (*rules.levels, *rules.procedure.levels)} | {c.name for c in rules.constraints}
    return {
        "constraints": rules.constraints,
        "levels": rules.levels,
        "bracket_levels": rules.procedure.levels,
        "order": (rules.order,),
        "switches": rules.procedure.afterward,
        "available": tuple(criterion for criterion in rules.offers if criterion.name not in used),
    }


def _table(parts: Parts, voice: Voice) -> str:
    names, articles, meanings = zip(*((p.name, p.article, p.meaning) for p in parts), strict=True)
    columns = [Column(msg("Name"), names), Column(msg("Rule"), articles), Column(msg("Meaning"), meanings)]
    return aligned(columns, voice)
