"""Explainers for rounds that a test has made itself."""

from swissopt.models.position import Pairing
from swissopt.models.sections import sections_of
from swissopt.systems.explainer import Background
from swissopt.systems.registry import system_of


def explainer_for(before, round_):
    """The explainer of an event that has one section."""
    (section,) = sections_of(before)
    return system_of(section.settings).explainer(section, round_, Background())


def round_in(answer):
    """The round that comes with a verdict, or None if there is none."""
    boards = tuple((game.white, game.black) for game in answer.games)
    return Pairing(boards, *answer.byes) if boards or answer.byes else None
