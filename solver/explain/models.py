"""Every CP-SAT model that pairing a round solves, as text that OR-Tools reads back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ortools.sat.python import cp_model

from swissopt.solver.explain.inquiry import Inquiry
from swissopt.solver.pairing import best_round
from swissopt.solver.rules.criteria import Criterion, Scene
from swissopt.solver.search.classes import Classes
from swissopt.solver.search.counting import CountingSearch
from swissopt.solver.search.model import WATCHER
from swissopt.solver.search.per_pair import PerPairSearch

MOST_PLAYERS_PER_PAIR = 60
_SWITCHES = "color-switch"


class Solved(NamedTuple):
    level: str
    text: str  # the CpModelProto in text format
    objective: int | None  # None if the model has no solution


@dataclass(frozen=True)
class _Announced(Criterion):
    """A criterion that finishes its own solves, so that each model belongs to one level."""

    inner: Criterion | None = None
    running: list[str] | None = None

    def apply(self, scene: Scene) -> None:
        assert self.inner is not None and self.running is not None
        self.running.append(self.name)
        self.inner.apply(scene)
        scene.search.settle()


def models_of(inquiry: Inquiry) -> list[Solved]:
    """Pair the round again and keep the models: per pair in a small field, and by classes in a large one."""
    field, rules = inquiry.field, inquiry.rules
    running: list[str] = []
    found: list[Solved] = []

    def announced(criteria: Sequence[Criterion]) -> tuple[Criterion, ...]:
        return tuple(_Announced(c.name, c.article, c.sentence, inner=c, running=running) for c in criteria)

    def watch(model: cp_model.CpModel, classes: Classes, objective: int | None) -> None:
        names = [
            "+".join(field.id_of(player) or "unpaired" for player in people) for people in classes.members
        ]
        if running[-1] == _SWITCHES:  # which pair boards and their doubles, not players
            names = [f"node {people[0]}" for people in classes.members]
        for number, (i, j) in enumerate(classes.links):
            model.proto.variables[number].name = f"{names[i]} v {names[j]}"
        found.append(Solved(running[-1], str(model.proto), objective))

    rules = replace(
        rules,
        levels=announced(rules.levels),
        bracket_levels=announced(rules.bracket_levels),
        order=announced([rules.order])[0],
        switches=None,
    )
    token = WATCHER.set(watch)
    try:
        small = len(field.players) <= MOST_PLAYERS_PER_PAIR
        engine = PerPairSearch if small else CountingSearch
        baseline = best_round(field, rules, inquiry.legal, engine)
        if inquiry.rules.switches:
            running.append(_SWITCHES)
            inquiry.rules.switches(field, inquiry.legal, baseline, (), engine)
    finally:
        WATCHER.reset(token)
    return found
