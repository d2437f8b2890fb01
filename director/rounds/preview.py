"""Solve a round ahead of saving it, so that it can be looked at and nothing is locked while it is solved."""

from collections.abc import Collection
from typing import NamedTuple

from swissopt.director.preparation.defaults import draw_color
from swissopt.director.rounds.pair import pair_next_round
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import OutOfTurnError
from swissopt.models.messages import action, msg
from swissopt.models.rounds import Color, Round
from swissopt.models.sections import Section
from swissopt.systems.event.planning import plan_by_system
from swissopt.systems.protocol import Planned, Solver


class Preview(NamedTuple):
    rounds: list[Round]  # the new rows, by round
    allow: tuple[str, ...]
    section: str | None
    lot: Color  # the first color, should the event have none yet
    solved: list[tuple[Section, Planned]]  # each section as its system saw it, and the answer


def preview_round(
    state: State, allow: Collection[str] = (), section: str | None = None, lot: Color | None = None
) -> Outcome[Preview]:
    """Work out the next round. The state that comes back shows it, and is not to be kept."""
    lot, solved = lot or draw_color(), list[tuple[Section, Planned]]()

    def solve(own: Section, allowed: Collection[str], solver: Solver) -> Planned:
        solved.append((own, plan_by_system(own, allowed, solver)))
        return solved[-1][1]

    shown, rounds, messages = pair_next_round(state, True, allow, section=section, lot=lot, planner=solve)
    return Outcome(shown, Preview(rounds, tuple(allow), section, lot, solved), messages)


def pair_as_previewed(state: State, preview: Preview) -> Outcome[list[Round]]:
    """Add the previewed round without solving again, or refuse if anything that it rests on has changed.

    What happened in other sections meanwhile is kept, and is no reason to refuse unless it moves a board.
    """

    def recall(own: Section, _allowed: Collection[str], _solver: Solver) -> Planned:
        for then, planned in preview.solved:
            if then == own:
                return planned
        raise _overtaken(preview)

    outcome = pair_next_round(
        state, allow=preview.allow, section=preview.section, lot=preview.lot, planner=recall
    )
    if outcome.value != preview.rounds:
        raise _overtaken(preview)
    return outcome


def _overtaken(preview: Preview) -> OutOfTurnError:
    which = {} if preview.section is None else {"section": preview.section}
    return OutOfTurnError(
        msg(
            "The tournament changed while the round was worked out, so nothing was saved. "
            "Start again with `{remedy}`.",
            remedy=action("pair", **which),
        )
    )
