"""The standings and the crosstable, in blocks that fit across a page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from swissopt.models.messages import Message, joined, msg
from swissopt.models.teams.settings import Score
from swissopt.reports.careers import Person, score_text
from swissopt.reports.pages.wall import SectionWall, Wall, even_blocks
from swissopt.reports.standings import TEAM_SCORES, adjustment_label, note_on
from swissopt.reports.text import Text, decimals
from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.standings import TEAM_COLUMNS

_TIEBREAKS_ACROSS = 6
_ROUNDS_ACROSS = 11
# FIDE's codes are short enough to head a column. US Chess's are whole words.
_SHORT_HEADS = {
    "modified-median": "MMed",
    "solkoff": "Solk",
    "cumulative": "Cum",
    "median": "Med",
    "head-to-head": "H2H",
    "most-blacks": "Blk",
    "kashdan": "Kash",
    "sonneborn-berger": "S-B",
    "opposition-cumulative": "OCum",
    "opposition-performance": "OPerf",
    "opposition-rating": "ORtg",
}


class Place(NamedTuple):
    rank: str  # such as "3", or "3–4" for two players who share it
    marks: Message | None
    tiebreaks: dict[str, str]
    decided_by: str
    score: Text  # or in a knockout, the stage reached
    is_shared: bool


def places(wall: Wall) -> dict[str, Place]:
    """Return the place of each player and team, by key. A team's player has a score, and no rank."""
    found: dict[str, Place] = {}
    for section in wall.sections:
        ranked = section.entrants
        found |= {ranked.people[each].key: place for each, place in places_in(ranked).items()}
        for player, score in section.scores.items() if section.teams else ():
            found[player] = Place("–", None, {}, "", score_text(score), is_shared=False)
    return found


def places_in(wall: SectionWall) -> dict[str, Place]:
    """Return the places of those whom a section ranks, by id."""
    standings, table = wall.standings, wall.standings.table
    codes = [tiebreak.code for tiebreak in standings.tiebreaks]
    columns = [decimals(table[code].tolist()) for code in codes]
    spans = _rank_spans(wall)
    shared = {player_id for player_id, span in spans.items() if len(span) > 1}
    return {
        player_id: Place(
            _span_text(spans[player_id]) if player_id in spans else "–",
            note_on(standings, player_id),
            dict(zip(codes, values, strict=True)),
            "" if player_id in shared else standings.decided_by.get(player_id, ""),
            standings.progress[player_id].words if standings.progress else score_text(wall.scores[player_id]),
            player_id in shared,
        )
        for player_id, *values in zip(table["id"].tolist(), *columns, strict=True)
    }


def team_scores(wall: SectionWall) -> list[tuple[Message, dict[str, str]]]:
    """Return the teams' two scores, the primary first, each with its name and its values by id."""
    if not wall.is_of_teams:
        return []
    table, primary = wall.standings.table, wall.section.settings.teams.primary
    return [
        (TEAM_SCORES[score], dict(zip(wall.people, map(score_text, table[TEAM_COLUMNS[score]]), strict=True)))
        for score in (primary, primary.other)
    ]


def _rank_spans(wall: SectionWall) -> dict[str, range]:
    """Return the places that each ranked player holds, alone or with others."""
    table, players = wall.standings.table, wall.section.tournament.by_id
    ranks = {
        player_id: rank
        for player_id, rank in zip(table["id"].tolist(), table["rank"].tolist(), strict=True)
        if wall.standings.round and not players[player_id].house
    }
    holders = Counter(ranks.values())
    return {player_id: range(rank, rank + holders[rank]) for player_id, rank in ranks.items()}


def _span_text(span: range) -> str:
    return f"{span[0]}–{span[-1]}" if len(span) > 1 else str(span[0])


def head(code: str) -> str:
    """Return a tiebreak's code in a form that is short enough to head a column."""
    base, mark, turn = code.partition("#")
    return _SHORT_HEADS.get(base, base) + mark + turn


def tiebreak_key(tiebreaks: Sequence[Tiebreak]) -> Message:
    """Give the order of the tiebreaks, and what each head stands for."""
    if labels := [msg("{tiebreak} ({code})", tiebreak=each.name, code=head(each.code)) for each in tiebreaks]:
        return msg("Tiebreaks, in order: {tiebreaks}.", tiebreaks=joined(labels))
    return msg("Tiebreaks, in order: none.")


def adjustments(wall: SectionWall) -> list[Message]:
    """List the bonus and penalty points, without which the rounds would not add up to the score."""
    return [
        joined([person.name, adjustment_label(each)], ": ")
        for person in wall.people.values()
        for each in wall.adjustments.get(person.id, ())
    ]


def tiebreak_blocks(wall: SectionWall) -> list[Sequence[str]]:
    tiebreaks = wall.standings.tiebreaks if wall.standings.round else ()
    codes = [tiebreak.code for tiebreak in tiebreaks if tiebreak.code not in second_score_codes(wall)]
    return even_blocks(codes, _TIEBREAKS_ACROSS)


def second_score_codes(wall: SectionWall) -> tuple[str, ...]:
    """Return the tiebreaks that are the teams' secondary score, which has a column in any case."""
    if not wall.is_of_teams:
        return ()
    return "MPvGP", "GPTS" if wall.section.settings.teams.primary is Score.MATCH_POINTS else "MPTS"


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
