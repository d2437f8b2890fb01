"""The parts of a round's summary. Importing this module does not import the solver library."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from swissopt.models.messages import Message
from swissopt.solver.explain.reasons import Reason

Progress = Callable[[Sequence[int]], Iterable[int]]


class ScoreGroup(NamedTuple):
    score: Fraction
    players: list[str]  # ids in rank order


class Departure(NamedTuple):
    """A game of the natural pairing that was not played."""

    player: str
    natural: str
    opponent: str | None
    cause: Reason | None  # None if it was not asked for


class LevelCost(NamedTuple):
    name: str
    article: str
    sentence: Message
    cost: int


class SolvedModel(NamedTuple):
    level: str
    text: str  # the CpModelProto in text format
    objective: int | None  # None if the model has no solution
