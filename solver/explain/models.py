"""Every CP-SAT model that pairing a round solves, as text that OR-Tools reads back."""

from dataclasses import dataclass

from ortools.sat.python import cp_model

from swissopt.solver.explain.inquiry import Inquiry
from swissopt.solver.explain.summary import SolvedModel
from swissopt.solver.field import Field
from swissopt.solver.pairing import best_round
from swissopt.solver.rules.criteria import Criterion, Scope
from swissopt.solver.search.classes import Classes
from swissopt.solver.search.counting import CountingSearch
from swissopt.solver.search.model import WATCHER
from swissopt.solver.search.per_pair import PerPairSearch

MOST_PLAYERS_PER_PAIR = 60
_SWITCHES = "color-switch"


@dataclass(frozen=True)
class _Announced(Criterion):
    """A criterion that finishes its own solves, so that each model belongs to one level."""

    inner: Criterion | None = None
    running: list[str] | None = None

    def apply(self, scope: Scope) -> None:
        assert self.inner is not None and self.running is not None
        self.running.append(self.name)
        self.inner.apply(scope)
        scope.search.settle()


def models_of(inquiry: Inquiry) -> list[SolvedModel]:
    """Pair the round again and keep the models: per pair in a small field, and by classes in a large one."""
    field, rules = Field(inquiry.field.position), inquiry.rules  # A model that is remembered is not solved.
    running: list[str] = []
    found: list[SolvedModel] = []

    def announced(inner: Criterion) -> Criterion:
        return _Announced(inner.name, inner.article, inner.sentence, inner=inner, running=running)

    def watch(model: cp_model.CpModel, classes: Classes, objective: int | None) -> None:
        names = [
            "+".join(field.id_of(player) or "unpaired" for player in people) for people in classes.members
        ]
        if running[-1] == _SWITCHES:  # The switches pair boards and their doubles, not players.
            names = [f"node {people[0]}" for people in classes.members]
        for number, (i, j) in enumerate(classes.links):
            model.proto.variables[number].name = f"{names[i]} v {names[j]}"
        found.append(SolvedModel(running[-1], str(model.proto), objective))

    token = WATCHER.set(watch)
    try:
        small = len(field.players) <= MOST_PLAYERS_PER_PAIR
        engine = PerPairSearch if small else CountingSearch
        baseline = best_round(field, rules.baseline().with_criteria(announced), inquiry.legal, engine)
        running.append(_SWITCHES)
        rules.procedure.improve(field, inquiry.legal, baseline, (), engine)
    finally:
        WATCHER.reset(token)
    return found
