"""Read the values of a scenario that may be the researcher's own code."""

import re
from dataclasses import replace
from typing import Any

from swissopt.formats.problems import suggestion
from swissopt.formats.settings import values as read
from swissopt.models.variant import key_of
from swissopt.research.measuring.metrics import METRICS
from swissopt.research.own.functions import OwnFunction, OwnMetric, own_function
from swissopt.research.playing.outcomes import MODELS
from swissopt.solver.rules.criteria import Criterion

# The other columns of tournaments.csv. Those of a sweep are checked with the sweep.
_COLUMNS = ("tournament", "variant", "failed", "failed_round")


def outcome_model(value: object) -> str | OwnFunction:
    if callable(value) or ":" in read.text(value):
        return own_function(value, ("white", "black"))
    if (word := read.text(value).lower()) not in MODELS:
        raise ValueError(f'There is no {word!r}. {suggestion(word, MODELS)} Name your own as "module:name".')
    return word


def own_metric(name: str, value: object) -> OwnMetric:
    if not re.fullmatch(r"[^\W\d]\w*", name):
        raise ValueError("Name a metric with letters, digits and underscores, starting with a letter.")
    if name in METRICS or name in _COLUMNS:
        raise ValueError("The results already have a column of that name. Choose another.")
    table: dict[str, Any] = value if isinstance(value, dict) else {"function": value}
    if table.keys() - {"function", "better"} or table.get("better") not in (None, "higher", "lower"):
        raise ValueError('Its table takes `function`, and `better` as "higher" or "lower".')
    return OwnMetric(name, own_function(table.get("function"), ("players", "games")), table.get("better"))


class Criteria(list[Criterion]):
    """The Criterion objects of a dict, in whose places its rules are read with names."""

    def by_name(self, value: object) -> object:
        if not isinstance(value, Criterion):
            return value
        # One function may have made several under one name, as for a sweep of their parameter.
        named, count = value, 1
        while named not in self and key_of(named) in map(key_of, self):
            count += 1
            named = replace(value, name=f"{value.name}-{count}")
        if named not in self:
            self.append(named)
        return key_of(named)
