"""The answers that `explain` gives, one type for each kind of question."""

from collections.abc import Sequence
from typing import NamedTuple

from swissopt.models.sections import Section
from swissopt.models.tournament import Tournament
from swissopt.solver.explain.reasons import Reason
from swissopt.systems.explainer import Overview, Why, WhyNot
from swissopt.systems.swiss.dead_end import DeadEndError


class AboutPlayer(NamedTuple):
    round: int
    why: Why
    team: Why | None = None  # in a team event, the answer for the team, or for the player's team


class Judgment(NamedTuple):
    """A verdict, with what is needed to read it beside the section's published round."""

    section: Section
    caveats: Sequence[Reason]
    why_not: WhyNot
    new_byes: Sequence[str]  # those who would have the bye, and do not have it now


class AboutGame(NamedTuple):
    opponent: str | None  # None stands for the bye
    judgment: Judgment
    about_player: AboutPlayer | None  # None if only the verdict was asked for


class AboutProposal(NamedTuple):
    round: int
    sections: Sequence[Judgment]


class AboutRound(NamedTuple):
    round: int
    before: Tournament  # as it was known when the round was paired
    sections: Sequence[Overview]


Explanation = AboutPlayer | AboutGame | AboutProposal | AboutRound | DeadEndError
