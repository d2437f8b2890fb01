"""Which teams met in each round, from their players' games and the records `300` and `330`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from swissopt.formats.trf.directives import Entries
from swissopt.formats.trf.entries import Entry
from swissopt.formats.trf.source import Record, Source, quoted
from swissopt.formats.trf.teams.rosters import Rosters, TeamLine
from swissopt.models.messages import msg
from swissopt.models.rounds import Game, Result, Round

FORFEITS = {
    "+-": Result.WHITE_WINS_BY_FORFEIT,
    "-+": Result.BLACK_WINS_BY_FORFEIT,
    "--": Result.DOUBLE_FORFEIT,
}
_ROUND = msg("the round")


class Forfeit(NamedTuple):
    record: Record
    white: TeamLine
    result: Result


class StatedLineUp(NamedTuple):
    record: Record
    players: list[Entry | None]  # None for an empty board


@dataclass(slots=True)
class Meeting:
    """All that the file says of one match."""

    round: int
    teams: tuple[TeamLine, TeamLine]  # by pairing number
    record: Record  # the first line that shows it
    games: list[Game] = field(default_factory=list)
    line_ups: dict[TeamLine, StatedLineUp] = field(default_factory=dict)
    forfeit: Forfeit | None = None

    def other(self, team: TeamLine) -> TeamLine:
        return self.teams[team is self.teams[0]]

    def fielded(self, team: TeamLine) -> list[Entry]:
        """Return those of a team who have an opponent or a forfeit win, in roster order."""
        column = self.round - 1
        return [entry for entry in team.roster if entry.opponents[column] or entry.results[column] == "+"]


class Meetings:
    """The matches of every round. A team has at most one in each."""

    def __init__(self, source: Source, rosters: Rosters, entries: Entries) -> None:
        self.source, self.rosters, self.entries = source, rosters, entries
        self.by_team: dict[tuple[int, TeamLine], Meeting] = {}
        self.all: list[Meeting] = []
        for record in source.records("330"):
            self._add_forfeit(record)
        for record in source.records("300"):
            self._add_line_up(record)

    def add_games(self, rounds: Sequence[Round]) -> None:
        team_of = self.rosters.team_of
        for round_ in rounds:
            for game in round_.games:
                entry = self.entries[int(game.white)]
                meeting = self._meeting(entry.record, round_.number, team_of[game.white], team_of[game.black])
                meeting.games.append(game)

    def _meeting(self, record: Record, number: int, one: TeamLine, other: TeamLine) -> Meeting:
        if one is other:
            fault = msg(
                "{team} meets itself in round {round}. Correct the opponent or the roster.",
                team=one.label,
                round=number,
            )
            raise self.source.error(record, fault)
        for team, opponent in ((one, other), (other, one)):
            if (known := self.by_team.get((number, team))) and known.other(team) is not opponent:
                fault = msg(
                    "{team} meets {opponent} in round {round}, but by line {line} it meets {other}. "
                    "Correct the opponent or the roster.",
                    team=team.label,
                    opponent=opponent.label,
                    round=number,
                    line=known.record.line,
                    other=known.other(team).label,
                )
                raise self.source.error(record, fault)
        if not known:
            known = Meeting(number, (one, other) if one.number < other.number else (other, one), record)
            self.by_team[number, one] = self.by_team[number, other] = known
            self.all.append(known)
        return known

    def _stated(self, record: Record, words: Sequence[str]) -> tuple[Meeting, TeamLine]:
        """Return the match that a round and two teams name, and the first of those teams."""
        round_text, first, second = [*words, "", "", ""][:3]
        number = self.source.round_number(record, round_text, _ROUND)
        one, other = self.rosters.numbered(record, first), self.rosters.numbered(record, second)
        return self._meeting(record, number, one, other), one

    def _add_forfeit(self, record: Record) -> None:
        code, *words = record.value.split() or [""]
        if code not in FORFEITS:
            fault = msg("record 330 has {text} for the result. Write +-, -+ or --.", text=quoted(code))
            raise self.source.error(record, fault)
        meeting, white = self._stated(record, words)
        self._refuse_repeat(record, meeting.forfeit)
        meeting.forfeit = Forfeit(record, white, FORFEITS[code])

    def _add_line_up(self, record: Record) -> None:
        words = record.value.split()
        meeting, team = self._stated(record, words)
        self._refuse_repeat(record, meeting.line_ups.get(team))
        meeting.line_ups[team] = StatedLineUp(record, list(self._players(record, team, words[3:])))

    def _refuse_repeat(self, record: Record, earlier: Forfeit | StatedLineUp | None) -> None:
        if earlier and earlier.record.value != record.value:
            fault = msg(
                "record {record} is already on line {line}. Remove the wrong one.",
                record=record.code,
                line=earlier.record.line,
            )
            raise self.source.error(record, fault)

    def _players(self, record: Record, team: TeamLine, words: Sequence[str]) -> Iterator[Entry | None]:
        left = {entry.rank for entry in team.roster}
        for word in words:
            entry = next(
                (self.entries[rank] for rank in self.source.players(record, [word], self.entries)), None
            )
            if entry and entry.rank not in left:
                fault = msg(
                    "record 300 names {player} twice, or from outside the roster of {team}. "
                    "Correct the line-up.",
                    player=entry.label,
                    team=team.label,
                )
                raise self.source.error(record, fault)
            left.discard(entry.rank if entry else 0)
            yield entry
