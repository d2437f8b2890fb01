"""Explanations for a terminal."""

import textwrap
from collections.abc import Sequence

from swissopt.reports.text import Column, aligned, printable
from swissopt.solver.explain import overview
from swissopt.solver.explain.opponent import PATTERN_WORDS
from swissopt.solver.explain.overview import Departure
from swissopt.solver.explain.words import Reason, listed, points
from swissopt.systems.swiss.explainer import Explainer, Why, WhyNot

_WIDTH = 100
_BOARDS_ALOUD = 6


def _paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(
        printable(text), _WIDTH, initial_indent=indent, subsequent_indent=indent * 2, break_on_hyphens=False
    )


def _rules_line(reasons: Sequence[Reason]) -> list[str]:
    cited = dict.fromkeys(f"{r.rule} ({r.article})" for r in reasons if r.article)
    return [_paragraph(f"Rules: {', '.join(cited)}.")] if cited else []


def headline(explainer: Explainer, why: Why) -> str:
    name, number = explainer.name(why.player), explainer.round.number
    if why.color is not None:
        return f"Round {number}: {name} has {why.color.title()} against {explainer.name(why.opponent)}."
    has_bye = why.player in (explainer.published.bye, explainer.by_hand.bye)
    return f"Round {number}: {name} {'has the bye' if has_bye else 'has no game'}."


def why_text(explainer: Explainer, why: Why, detail: bool) -> str:
    reasons = [reason for reason in why.reasons if detail or not reason.detail]
    parts = [_paragraph(headline(explainer, why)), "\n".join(_paragraph(r.text) for r in reasons)]
    return "\n\n".join(parts + _rules_line(reasons))


def why_not_text(explainer: Explainer, answer: WhyNot, detail: bool) -> str:
    parts = ["\n".join(_paragraph(reason.text) for reason in (*explainer.caveats, answer.reason))]
    if detail and answer.facts:
        parts.append("\n".join(["The facts:", *(_paragraph(fact, "  ") for fact in answer.facts)]))
    boards = [f"  {explainer.name(white)} - {explainer.name(black)}" for white, black in answer.moved]
    if not detail and len(boards) > _BOARDS_ALOUD:
        boards[_BOARDS_ALOUD - 1 :] = [f"  and {len(boards) - _BOARDS_ALOUD + 1} more, which --detail lists"]
    if answer.round and answer.round.bye not in (None, explainer.published.bye, explainer.by_hand.bye):
        boards.append(f"  the bye for {explainer.name(answer.round.bye)}")
    if boards:
        parts.append("\n".join(["These boards would be new:", *map(printable, boards)]))
    rule = f" Rule: {answer.reason.rule}" if answer.reason.rule else ""
    article = f" ({answer.reason.article})" if answer.reason.article else ""
    return "\n\n".join([*parts, f"Verdict: {answer.verdict}.{rule}{article}{'.' * bool(rule)}"])


def round_text(explainer: Explainer, departures: Sequence[Departure]) -> str:
    inquiry, name = explainer.inquiry, explainer.name
    section = f", section {explainer.section.name}" if explainer.section.name else ""
    heading = [f"Round {explainer.round.number}{section}, by the {inquiry.rules.name} rules"]
    parts = ["\n".join(map(_paragraph, heading + [reason.text for reason in explainer.caveats]))]
    groups, floats = overview.score_groups(inquiry), dict(overview.floats(inquiry, explainer.partner))
    lines = ["Score groups:"]
    for group in groups:
        moves = [f"{name(p)} moves down to meet {name(floats[p])}" for p in group.players if p in floats]
        moves += [f"{name(p)} has the bye" for p in group.players if p == explainer.published.bye]
        size = f"{len(group.players)} player{'s' * (len(group.players) > 1)}"
        lines.append(_paragraph(f"{points(group.score)}: {size}. " + "".join(f"{m}. " for m in moves), "  "))
    if groups:
        parts.append("\n".join(lines))
    if fixed := [f"{name(white)} - {name(black)}" for white, black in explainer.by_hand.boards]:
        parts.append(_paragraph(f"Fixed by hand: {listed(fixed, None)}."))
    if explainer.best:
        parts.append(_departures_text(explainer, departures))
    levels = overview.levels(inquiry, explainer.partner)
    table = aligned(
        [
            Column("Level", [level.name for level in levels]),
            Column("Rule", [level.article for level in levels]),
            Column("Cost", [str(level.cost) for level in levels], right=True),
        ]
    )
    return "\n\n".join([*parts, table])


def _departures_text(explainer: Explainer, departures: Sequence[Departure]) -> str:
    whose = "" if explainer.best == explainer.partner else " in the rules' round"
    if not (pattern := explainer.inquiry.rules.pattern):
        return "These rules draw opponents by lot, so no game is the natural one."
    if not departures:
        other = "other " * bool(explainer.by_hand.boards)
        return f"Every {other}game{whose} is the natural one, in which the {PATTERN_WORDS[pattern]}."
    lines = [f"Departures from the natural pairing{whose}:"]
    for player, natural, _, cause in departures:
        if cause:
            text = (
                f"{explainer.name(player)} would meet {explainer.name(natural)}. {cause.text} [{cause.rule}]"
            )
            lines.append(_paragraph(text, "  "))
    if unasked := sum(departure.cause is None for departure in departures):
        lines.append(f"  And {unasked} more, which --detail explains.")
    return "\n".join(lines)
