"""The records that name teams: byes, prohibited pairs, virtual points, bonuses and penalties.

In a team event, a setting that names a player stands for that player's team. These name the first.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from swissopt.formats.trf.adjustments import adjusted_round
from swissopt.formats.trf.directives import bye_record, round_range
from swissopt.formats.trf.results import BYES
from swissopt.formats.trf.scoring import is_adjustment
from swissopt.formats.trf.source import Record, Source
from swissopt.formats.trf.teams.rosters import Rosters, TeamLine
from swissopt.formats.trf.teams.settings import both_scores, only_record
from swissopt.models.messages import msg
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.rulings import Adjustment
from swissopt.models.settings import KeepApart, VirtualPoints
from swissopt.models.teams.settings import Score


class TeamBye(NamedTuple):
    record: Record
    kind: PlayerOutcome


TeamByes = dict[tuple[int, TeamLine], TeamBye]  # by round and team


def refuse_player_directives(source: Source) -> None:
    for record in source.records("XXA", "XXP", "XXZ"):
        raise source.error(
            record,
            msg(
                "record {record} names players, but this is a team event. "
                "Name the teams in record {other} instead.",
                record=record.code,
                other={"XXA": "250", "XXP": "260", "XXZ": "240"}[record.code],
            ),
        )


def read_team_byes(source: Source, rosters: Rosters) -> TeamByes:
    byes: TeamByes = {}
    for number, team, bye in _stated_byes(source, rosters):
        if (first := byes.setdefault((number, team), bye)).kind is not bye.kind:
            raise source.error(
                bye.record,
                msg(
                    "{team} already has another bye in round {round} on line {line}. Remove the wrong one.",
                    team=team.label,
                    round=number,
                    line=first.record.line,
                ),
            )
    return byes


def _stated_byes(source: Source, rosters: Rosters) -> Iterator[tuple[int, TeamLine, TeamBye]]:
    if record_320 := only_record(source, "320"):
        text = record_320.text
        for number, at in enumerate(range(13, len(text), 4), start=1):
            if text[at] != " ":
                fault = msg(
                    "record 320 is out of line. Put the team of round {round} in columns {first}-{last}.",
                    round=number,
                    first=at + 2,
                    last=at + 4,
                )
                raise source.error(record_320, fault)
            for team in rosters.named(record_320, text[at : at + 4].split()):
                yield number, team, TeamBye(record_320, PlayerOutcome.BYE)
    for record in source.records("240"):
        code, number, listed = bye_record(source, record)
        yield from ((number, team, TeamBye(record, BYES[code])) for team in rosters.named(record, listed))


def read_team_bans(source: Source, rosters: Rosters) -> Iterator[KeepApart]:
    for record in source.records("260"):
        first, last = round_range(source, record, record.text[3:8], record.text[8:12])
        teams = _first_players(rosters.named(record, record.text[12:].split()))
        if len(teams) > 1:
            yield KeepApart(teams, first_round=first, last_round=last)
        else:
            source.warn(record, msg("record 260 names fewer than two teams and keeps none apart."))


def read_team_virtual_points(source: Source, rosters: Rosters, primary: Score) -> Iterator[VirtualPoints]:
    given: dict[tuple[int, TeamLine], Record] = {}
    for record in source.records("250"):
        points, words = _virtual_points(source, record, primary), record.text[14:].split()
        if not points or len(words) != 4:
            raise source.error(
                record,
                msg(
                    "record 250 needs the virtual match points (columns 5-8) or game points (10-13), the "
                    'first and last round, and the first and last team, as in "250  2.0        1   3    '
                    '1   20".'
                ),
            )
        first, last = round_range(source, record, words[0], words[1])
        low, high = sorted(rosters.numbered(record, word).number for word in words[2:])
        teams = rosters.teams[low - 1 : high]
        for number, team in ((number, team) for number in range(first, last + 1) for team in teams):
            if (earlier := given.setdefault((number, team), record)) is not record:
                fault = msg(
                    "{team} already has virtual points for round {round} on line {line}. Give them once.",
                    team=team.label,
                    round=number,
                    line=earlier.line,
                )
                raise source.error(record, fault)
        yield VirtualPoints(_first_players(teams), points, first, last)


def _virtual_points(source: Source, record: Record, primary: Score) -> Fraction | None:
    """Programs differ on the columns, and virtual points can only be meant for the primary score."""
    own, other = _primary_first(both_scores(source, record, 4, 9), primary)
    if other and not own:
        misplaced = msg(
            "record 250 has its points in the columns of the secondary score. They are added to the primary."
        )
        source.warn(record, misplaced)
    return own or other


def read_team_adjustments(source: Source, rosters: Rosters, primary: Score) -> Iterator[Adjustment]:
    for record in filter(is_adjustment, source.records("299")):
        points, other = _primary_first(both_scores(source, record, 7, 13), primary)
        teams = rosters.named(record, record.text[22:].split())
        if points is None or other or not teams:
            raise source.error(
                record,
                msg(
                    "record 299 gives a team a bonus or a penalty, which can change only the primary score. "
                    "Put its points in columns {columns}, the round in 20-22 and the teams from 24 on.",
                    columns="8-11" if primary is Score.MATCH_POINTS else "14-17",
                ),
            )
        number, standings_only = adjusted_round(source, record)
        yield from (Adjustment(first, points, "", number, standings_only) for first in _first_players(teams))


def _primary_first(
    scores: tuple[Fraction | None, Fraction | None], primary: Score
) -> tuple[Fraction | None, Fraction | None]:
    return scores if primary is Score.MATCH_POINTS else (scores[1], scores[0])


def _first_players(teams: Iterable[TeamLine]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(team.roster[0].id for team in teams))
