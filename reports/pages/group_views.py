"""The diagram of score groups and floats: a box for each group, a mark for each player, and arrows."""

from collections import defaultdict
from typing import NamedTuple

from swissopt.models.messages import Message, msg, plural
from swissopt.reports.careers import Person, score_text
from swissopt.reports.pages.wall import SectionWall
from swissopt.systems.explainer import Explainer

# In the drawing's own units, which are about a pixel each on a phone.
_BOX_WIDTH = 300
_LABEL_WIDTH = 76
_LEAST_HEIGHT = 38
_PADDING = 6
_GAP = 8
_LANE = 30
_PITCHES = ((60, 18), (500, 12), (2000, 6))  # up to so many players, this far from mark to mark
_LEAST_PITCH = 4


class Mark(NamedTuple):
    x: int
    y: int
    kind: str  # "down", "up" or "bye", and empty for a game within the group


class Box(NamedTuple):
    top: int
    height: int
    score: str
    size: Message
    marks: list[Mark]


class Arrow(NamedTuple):
    start: int
    end: int
    x: int
    label: str


class Float(NamedTuple):
    board: int
    down: Person
    down_score: str
    up: Person
    up_score: str


class Diagram(NamedTuple):
    width: int
    height: int
    box_width: int
    radius: float
    boxes: list[Box]
    arrows: list[Arrow]
    floats: list[Float]
    bye: Person | None
    notes: list[Message]
    pulls_up: bool


def diagram(wall: SectionWall, explainer: Explainer) -> Diagram | None:
    """Draw one section's round as it was published, if it has score groups. That takes no solve."""
    grouping = explainer.grouping()
    if grouping is None or not grouping.groups:
        return None
    groups, pairs, bye, people = grouping.groups, grouping.floats, grouping.bye, wall.careers.people
    row = {player: index for index, group in enumerate(groups) for player in group.players}
    board = {player: game.board for game in explainer.round.games for player in (game.white, game.black)}
    kinds = {bye: "bye"} | {down: "down" for down, _ in pairs} | {up: "up" for _, up in pairs}
    pitch = next((pitch for most, pitch in _PITCHES if len(row) <= most), _LEAST_PITCH)

    boxes, top = list[Box](), 1
    for group in groups:
        marks = [kinds.get(p, "") for p in group.players]
        boxes.append(_box(top, score_text(group.score), _size(wall, len(marks)), marks, pitch))
        top += boxes[-1].height + _GAP
    links = defaultdict[tuple[int, int], list[int]](list)
    for down, up in pairs:
        links[row[down], row[up]].append(board[down])
    arrows = _arrows(boxes, links)
    if grouping.pulls_up:
        arrows = [arrow._replace(start=arrow.end, end=arrow.start) for arrow in arrows]
    floats = [
        Float(board[down], people[down], boxes[row[down]].score, people[up], boxes[row[up]].score)
        for down, up in pairs
    ]
    notes = [note.message for note in grouping.notes]
    if grouping.by_hand.boards or grouping.by_hand.bye:
        notes.append(msg("Boards and byes that were fixed by hand are left out."))
    return Diagram(
        width=max((arrow.x for arrow in arrows), default=_BOX_WIDTH + _LANE) + _LANE // 2,
        height=top,
        box_width=_BOX_WIDTH,
        radius=pitch * 3 / 8,
        boxes=boxes,
        arrows=arrows,
        floats=sorted(floats, key=lambda each: each.board),
        bye=people[bye] if bye else None,
        notes=notes,
        pulls_up=grouping.pulls_up,
    )


def _size(wall: SectionWall, count: int) -> Message:
    if wall.is_of_teams:
        return plural("{count} team", "{count} teams", count)
    return plural("{count} player", "{count} players", count)


def _box(top: int, score: str, size: Message, kinds: list[str], pitch: int) -> Box:
    across = (_BOX_WIDTH - _LABEL_WIDTH - _PADDING) // pitch
    filled = -(-len(kinds) // across) * pitch
    height = max(_LEAST_HEIGHT, filled + 2 * _PADDING)
    x, y = _LABEL_WIDTH + pitch // 2, top + (height - filled + pitch) // 2
    marks = [Mark(x + n % across * pitch, y + n // across * pitch, kind) for n, kind in enumerate(kinds)]
    return Box(top, height, score, size, marks)


def _arrows(boxes: list[Box], links: dict[tuple[int, int], list[int]]) -> list[Arrow]:
    """Give each two groups one arrow, in the innermost lane that is free all the way down."""
    arrows, taken = [], defaultdict[int, set[int]](set)
    for (upper, lower), boards in sorted(links.items(), key=lambda link: link[0][1] - link[0][0]):
        gaps, lane = set(range(upper, lower)), 1
        while taken[lane] & gaps:
            lane += 1
        taken[lane] |= gaps
        # An outer arrow starts higher and ends lower, so that it goes around the inner ones.
        inset = 11 if lane == 1 else 16
        start, end = boxes[upper].top + boxes[upper].height - inset, boxes[lower].top + inset
        label = f"×{len(boards)}" if boards[1:] else str(boards[0])
        arrows.append(Arrow(start, end, _BOX_WIDTH + lane * _LANE, label))
    return arrows
