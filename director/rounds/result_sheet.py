"""The games for which results are entered, each with the story of its result."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from swissopt.director.progress import chosen_sections
from swissopt.formats.folder.slips import filed_slips
from swissopt.formats.folder.trail import AT_THE_DESK, NO_RESULT, Trail, way_label
from swissopt.formats.store import State
from swissopt.models.messages import Message, verbatim
from swissopt.models.progress import paired_round
from swissopt.models.rounds import Game, Result
from swissopt.models.sections import Section
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

_Place = tuple[int, str, str]  # the round, White and Black


class Step(NamedTuple):
    """One change to a result. `was` and `now` are spelled as in the trail of corrections."""

    time: str
    was: str
    now: str
    by: Message  # a helper's name, or the way in which the director made it


class SheetRow(NamedTuple):
    round: int
    section: str
    game: Game
    is_locked: bool  # whether its section has paired a later round
    needs_winner: bool  # whether somebody must advance from a draw
    story: list[Step]


def result_sheet(state: State, number: int | None = None, section: str | None = None) -> list[SheetRow]:
    """Return a round's games, or else those of each section's latest and then the unfinished earlier ones."""
    if number is not None:
        paired_round(state.tournament, number)
    rows = [row for each in chosen_sections(state.tournament, section) for row in _rows(each, number)]
    stories = _stories(state, {row.round for row in rows})
    rows.sort(key=lambda row: (row.round if row.is_locked and number is None else 0, row.game.board))
    return [row._replace(story=stories[row.round, row.game.white, row.game.black]) for row in rows]


def _rows(section: Section, number: int | None) -> Iterator[SheetRow]:
    needs_winner = Feature.BRACKET in system_of(section.settings).supports
    for round_ in section.rounds if number is None else section.rounds[number - 1 : number]:
        is_locked = round_.number < len(section.rounds)
        for game in round_.games:
            is_wanted = number is not None or not is_locked or _is_unfinished(game, needs_winner)
            if is_wanted and game.white in section.ids:
                yield SheetRow(round_.number, section.name, game, is_locked, needs_winner, [])


def _is_unfinished(game: Game, needs_winner: bool) -> bool:
    is_undecided = needs_winner and game.result is Result.DRAW and not game.advances
    return is_undecided or game.result in (Result.PENDING, Result.POSTPONED)


def _stories(state: State, rounds: set[int]) -> dict[_Place, list[Step]]:
    stories = defaultdict[_Place, list[Step]](list)
    for number in rounds:
        for slip in filed_slips(state.archive, number):
            if slip.was is not slip.now:
                by = way_label(AT_THE_DESK) if slip.helper is None else verbatim(slip.helper)
                step = Step(slip.time, slip.was.value or NO_RESULT, slip.now.value or NO_RESULT, by)
                stories[number, slip.white, slip.black].append(step)
    for entry in Trail(state).entries():
        change = entry.change
        story = stories[change.round, change.white, change.black]
        step = Step(entry.time, change.was, change.now, entry.how)
        # A correction that was made at the desk has a slip too.
        if entry.way != AT_THE_DESK or not any(other[1:] == step[1:] for other in story):
            story.append(step)
            story.sort(key=lambda each: each.time)
    return stories
