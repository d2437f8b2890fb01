"""A knockout's bracket, cut into trees that are narrow enough for a phone."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from swissopt.models.messages import msg
from swissopt.models.rounds import Result
from swissopt.reports.careers import Person
from swissopt.reports.labels import POSTPONED
from swissopt.reports.pages.wall import SectionWall
from swissopt.reports.text import Text
from swissopt.systems.knockout.bracket import Bracket, Match, bracket_of, is_undecided

_STAGES_ACROSS = 3


class Side(NamedTuple):
    person: Person | None
    seed: int | None = None
    sign: str = ""
    state: str = ""  # "won" or "lost"
    blank: Text = ""  # what stands in place of a name


class Box(NamedTuple):
    sides: list[Side]
    note: Text


class Tree(NamedTuple):
    title: Text
    columns: Sequence[tuple[Text, list[Box]]]


class Drawing(NamedTuple):
    champion: Person | None
    trees: list[Tree]


def drawing(wall: SectionWall) -> Drawing | None:
    if not wall.has_bracket or not (bracket := bracket_of(wall.section)).stages:
        return None
    return Drawing(wall.careers.people.get(bracket.champion or ""), list(_trees(wall, bracket)))


def _trees(wall: SectionWall, bracket: Bracket) -> Iterator[Tree]:
    """The winner of each tree goes on to a later one, which names the tree until that winner is known."""
    sources: list[str] = []
    named = 0
    for start in range(0, len(bracket.stages), _STAGES_ACROSS):
        stages = bracket.stages[start : start + _STAGES_ACROSS]
        count = len(stages[-1].matches)
        parts = [_letters(named + n) for n in range(count)]
        for tree, part in enumerate(parts):
            columns = []
            for depth, stage in enumerate(stages, start=start):
                share = len(stage.matches) // count
                places = range(tree * share, (tree + 1) * share)
                boxes = [_box(wall, bracket, depth, n, sources if depth == start else []) for n in places]
                columns.append((stage.name, boxes))
            if count > 1:
                yield Tree(msg("Part {part}", part=part), columns)
            else:
                yield Tree(msg("The winners of the parts") if start else "", columns)
        sources, named = parts, named + count


def _letters(number: int) -> str:
    return (_letters(number // 26 - 1) if number >= 26 else "") + ascii_uppercase[number % 26]


def _box(wall: SectionWall, bracket: Bracket, depth: int, place: int, sources: list[str]) -> Box:
    stage = bracket.stages[depth]
    match, sides = stage.matches[place], []
    for line, player in enumerate(match.sides, start=2 * place):
        if player:
            sign = wall.careers.steps(player, [stage.round])[0].sign if match.game and stage.round else ""
            state = "won" if player == match.winner else "lost" if match.settled else ""
            sides.append(Side(wall.careers.people[player], bracket.seeds[player], sign, state))
        elif not depth:
            sides.append(Side(None, blank=msg("Bye")))
        elif bracket.stages[depth - 1].matches[line].settled:
            sides.append(Side(None, blank=msg("Nobody")))
        else:
            sides.append(Side(None, blank=msg("From Part {part}", part=sources[line]) if sources else ""))
    return Box(sides, _note(match, depth))


def _note(match: Match, depth: int) -> Text:
    if match.game is None:
        return msg("Walkover") if depth and match.winner else ""
    if match.game.result is Result.POSTPONED:
        return POSTPONED
    if is_undecided(match.game):
        return msg("Tie to be broken")
    if not match.settled:
        return msg("Board {board}", board=match.game.board)
    return msg("On tiebreak") if match.game.advances else ""
