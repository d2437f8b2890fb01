"""The standings and the crosstable, in blocks that fit across a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from swissopt.models.messages import Message, joined
from swissopt.reports.careers import Person, score_text
from swissopt.reports.pages.wall import SectionWall, Wall, even_blocks
from swissopt.reports.standings import adjustment_label, note_on
from swissopt.reports.text import Text, decimals

_TIEBREAKS_ACROSS = 6
_ROUNDS_ACROSS = 11


class Place(NamedTuple):
    rank: str
    marks: Message | None
    tiebreaks: dict[str, str]
    decided_by: str
    score: Text  # or in a knockout, the stage reached


def places(wall: Wall) -> dict[str, Place]:
    return {player: place for section in wall.sections for player, place in _places(section).items()}


def _places(wall: SectionWall) -> dict[str, Place]:
    standings, table = wall.standings, wall.standings.table
    codes = [tiebreak.code for tiebreak in standings.tiebreaks]
    columns = [decimals(table[code].tolist()) for code in codes]
    return {
        player_id: Place(
            "–" if wall.section.tournament.by_id[player_id].house or not standings.round else str(rank),
            note_on(standings, player_id),
            dict(zip(codes, values, strict=True)),
            standings.decided_by.get(player_id, ""),
            standings.progress[player_id].words if standings.progress else score_text(wall.scores[player_id]),
        )
        for player_id, rank, *values in zip(
            table["id"].tolist(), table["rank"].tolist(), *columns, strict=True
        )
    }


def adjustments(wall: SectionWall) -> list[Message]:
    """List the bonus and penalty points, without which the rounds would not add up to the score."""
    return [
        joined([person.name, adjustment_label(each)], ": ")
        for person in wall.people.values()
        for each in wall.standings.adjustments.get(person.id, ())
    ]


def tiebreak_blocks(wall: SectionWall) -> list[Sequence[str]]:
    tiebreaks = wall.standings.tiebreaks if wall.standings.round else ()
    return even_blocks([tiebreak.code for tiebreak in tiebreaks], _TIEBREAKS_ACROSS)


def round_blocks(wall: SectionWall) -> list[Sequence[int]]:
    return even_blocks(range(1, wall.round + 1), _ROUNDS_ACROSS)


def crosstable(wall: SectionWall, rounds: Sequence[int]) -> Iterator[tuple[Person, list[tuple[str, Text]]]]:
    """Each player with a cell for each of these rounds, as its style and its text."""
    careers = wall.careers
    for person in wall.people.values():
        steps = careers.steps(person.id, rounds)
        yield (
            person,
            [(step.outcome if step.rated else "unrated", careers.cell(step)) for step in steps],
        )
