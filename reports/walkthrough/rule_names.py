"""The rules that an answer cites, in words for somebody who does not know their codes."""

from collections.abc import Iterable
from typing import NamedTuple

from swissopt.models.messages import Message, msg
from swissopt.solver.explain.reasons import Kind, Reason, article_label
from swissopt.systems.explainer import Explainer

_COLORS = msg("The rule that decides who gets which color.")


class CitedRule(NamedTuple):
    meaning: Message | str  # the rule's name, if its rule set has no sentence for it
    article: Message | str


def cited_rules(explainer: Explainer, reasons: Iterable[Reason]) -> list[CitedRule]:
    """Return each rule that these reasons cite by article, once."""
    meanings = explainer.meanings
    cited = {
        (reason.rule, reason.article): _COLORS
        if reason.kind in (Kind.COLOR, Kind.COLOR_HISTORY)
        else meanings.get(reason.rule, reason.rule.replace("-", " "))
        for reason in reasons
        if reason.article
    }
    return [CitedRule(meaning, article_label(article)) for (_, article), meaning in cited.items()]
