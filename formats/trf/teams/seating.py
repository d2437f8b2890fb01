"""Put the players of a match on their boards.

A team sits in the order of its record 300. Without one it sits opposite its opponents, or in roster order.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from swissopt.formats.trf.entries import Entry
from swissopt.formats.trf.source import Record, Source
from swissopt.formats.trf.teams.meetings import Meeting
from swissopt.formats.trf.teams.rosters import TeamLine
from swissopt.formats.trf.teams.settings import color_sequence
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Bye, Color, Game, Result
from swissopt.models.teams.line_ups import match_rows
from swissopt.models.teams.matches import BY_FORFEIT
from swissopt.models.teams.settings import MAX_BOARDS, TeamSettings

LineUp = list[Entry | None]
LineUps = dict[TeamLine, LineUp]


class SeatedMatch(NamedTuple):
    """Its rows are those of match 1, since the order of the matches is not yet known."""

    meeting: Meeting
    games: list[Game]
    unopposed: list[Bye]


def shown_board_colors(meetings: Sequence[Meeting]) -> str:
    """Return what record 352 would say: the most usual colors of a full team that has White on board 1."""
    fielded = [(m.round, m.fielded(team)) for m in meetings for team in m.teams]
    stated = (len(line_up.players) for meeting in meetings for line_up in meeting.line_ups.values())
    boards = min(max([0, *stated, *(len(players) for _, players in fielded)]), MAX_BOARDS)
    seen = ("".join(entry.colors[number - 1] for entry in players) for number, players in fielded)
    full = Counter(c for c in seen if len(c) == boards and c.startswith("W") and not c.strip("WB"))
    return max(full, key=full.__getitem__, default=("WB" * boards)[:boards])


class Seating:
    def __init__(self, source: Source, settings: TeamSettings, meeting: Meeting) -> None:
        self.source, self.settings, self.meeting = source, settings, meeting
        self.column = meeting.round - 1
        self.fielded = {team: meeting.fielded(team) for team in meeting.teams}

    def seated(self) -> SeatedMatch:
        for team in self.meeting.teams:
            self._check_size(team)
        stated = {team: self._stated(team) for team in self.meeting.line_ups}
        for lead in self._leads():
            line_ups = self._line_ups(lead, stated)
            if white := self._white_team(line_ups):
                if self.meeting.games and not stated:
                    self._check_complete(line_ups)
                    self._warn_of_order(line_ups)
                return self._rows(line_ups[white], line_ups[self.meeting.other(white)])
        raise self._error(
            msg(
                "in round {round}, the colors of {team} and {other} do not fit the boards, on which the "
                "White team has {colors}. Correct the colors or record 352, "
                "or give the line-ups in record 300.",
                colors=color_sequence(self.settings),
                **self._named(),
            )
        )

    def _named(self) -> dict[str, Message | int]:
        one, other = self.meeting.teams
        return {"team": one.label, "other": other.label, "round": self.meeting.round}

    def _error(self, message: Message, record: Record | None = None) -> InputError:
        return self.source.error(record or self.meeting.record, message)

    def _check_size(self, team: TeamLine) -> None:
        stated = self.meeting.line_ups.get(team)
        if len(self.fielded[team]) > self.settings.boards or (
            stated and any(stated.players[self.settings.boards :])
        ):
            fault = msg(
                "{team} has more players in round {round} than a match has boards ({boards}). "
                "Correct its line-up, or record 352.",
                team=team.label,
                round=self.meeting.round,
                boards=self.settings.boards,
            )
            raise self._error(fault, stated.record if stated else team.record)

    def _stated(self, team: TeamLine) -> LineUp:
        record, players = self.meeting.line_ups[team]
        for entry in self.fielded[team]:
            if not any(entry is listed for listed in players):
                fault = msg(
                    "{player} has a result in round {round}, but is not in this line-up. "
                    "Correct one of them.",
                    player=entry.label,
                    round=self.meeting.round,
                )
                raise self._error(fault, record)
        return [*players, *[None] * self.settings.boards][: self.settings.boards]

    def _leads(self) -> list[TeamLine]:
        """The team whose order decides comes first: one with a record 300, or else the fuller one."""
        stated = self.meeting.line_ups
        teams = sorted(self.meeting.teams, key=lambda team: (team not in stated, -len(self.fielded[team])))
        return teams[:1] if stated else teams

    def _line_ups(self, lead: TeamLine, stated: LineUps) -> LineUps:
        other = self.meeting.other(lead)
        own = stated.get(lead) or self._filled([None] * self.settings.boards, self._present(lead))
        by_rank = {entry.rank: entry for entry in other.roster}
        opposite = [by_rank.get(entry.opponents[self.column]) if entry else None for entry in own]
        if other not in stated:
            waiting = [entry for entry in self._present(other) if not entry.opponents[self.column]]
            return {lead: own, other: self._filled(opposite, waiting, own)}
        for board, (due, listed) in enumerate(zip(opposite, stated[other], strict=True), start=1):
            if due and due is not listed:
                fault = msg(
                    "by the line-up on line {line}, {player} plays on board {board}. Correct one of them.",
                    line=self.meeting.line_ups[lead].record.line,
                    player=due.label,
                    board=board,
                )
                raise self._error(fault, self.meeting.line_ups[other].record)
        return stated

    def _present(self, team: TeamLine) -> list[Entry]:
        """A team that forfeited a match may have no result at all. Its first players then lose the games."""
        return self.fielded[team] or list(team.roster[: self.settings.boards])

    def _filled(self, line_up: LineUp, waiting: Sequence[Entry], opposite: LineUp | None = None) -> LineUp:
        """Seat those who wait on the free boards, if possible with no forfeit win opposite another."""
        free = [board for board, entry in enumerate(line_up) if entry is None]
        if opposite and all(map(self._wins_by_forfeit, waiting)):
            spare = [board for board in free if not self._wins_by_forfeit(opposite[board])]
            free = spare if len(spare) >= len(waiting) else free
        placed = dict(zip(free, waiting, strict=False))
        return [entry or placed.get(board) for board, entry in enumerate(line_up)]

    def _wins_by_forfeit(self, entry: Entry | None) -> bool:
        return entry is not None and entry.results[self.column] == "+"

    def _white_team(self, line_ups: LineUps) -> TeamLine | None:
        """Return the team that all the colors, and record 330, make the White team. None if they disagree."""
        one, other = self.meeting.teams
        found = {self.meeting.forfeit.white} if self.meeting.forfeit else set()
        for board, entry in enumerate(line_ups[one], start=1):
            if entry and entry.opponents[self.column] and (color := entry.colors[self.column]) in "WB":
                is_white_board = self.settings.color_on(board) is Color.WHITE
                found.add(one if (color == "W") == is_white_board else other)
        return None if len(found) > 1 else next(iter(found), one)

    def _check_complete(self, line_ups: LineUps) -> None:
        """A missing game would move the others up a board, and could so reverse the teams' colors."""
        found = sum(map(any, zip(*line_ups.values(), strict=True)))
        if found == self.settings.boards or self.meeting.forfeit:
            return
        fault = msg(
            "in round {round}, the match of {team} and {other} has only {found} of its {boards} boards. "
            "Add the missing games, or mark the empty boards with 0000 in record 300.",
            found=found,
            boards=self.settings.boards,
            **self._named(),
        )
        if self.source.records("310"):
            raise self._error(fault)
        self.source.warn(self.meeting.record, fault)  # TRF-16 has no way to mark an empty board

    def _warn_of_order(self, line_ups: LineUps) -> None:
        for team, line_up in line_ups.items():
            if [entry for entry in line_up if entry] != self.fielded[team]:
                unordered = msg(
                    "{team} is read as out of roster order in round {round}, with its players on the boards "
                    "of their opponents. If that is wrong, give the line-up in record 300.",
                    team=team.label,
                    round=self.meeting.round,
                )
                self.source.warn(team.record, unordered)

    def _rows(self, white: LineUp, black: LineUp) -> SeatedMatch:
        ids = ([entry.id if entry else None for entry in line_up] for line_up in (white, black))
        games, unopposed = match_rows(1, next(ids), next(ids), self.settings)
        if not games:
            fault = msg(
                "in round {round}, no board has a player of both {team} and {other}. "
                "Name those who forfeited in record 300.",
                **self._named(),
            )
            raise self._error(fault)
        winners = {entry.id for entry in self._forfeit_winners(white, black)}
        written = {game.white: game for game in self.meeting.games}
        games = [self._with_result(game, written.get(game.white), winners) for game in games]
        return SeatedMatch(self.meeting, games, [bye for bye in unopposed if bye.player in winners])

    def _forfeit_winners(self, white: LineUp, black: LineUp) -> Iterator[Entry]:
        """Record 330 gives the wins of a team whose players' lines do not."""
        forfeit = self.meeting.forfeit
        if forfeit and not any(self.fielded.values()):
            sides = {Result.WHITE_WINS_BY_FORFEIT: white, Result.BLACK_WINS_BY_FORFEIT: black}
            return filter(None, sides.get(forfeit.result, []))
        return filter(None, filter(self._wins_by_forfeit, [*white, *black]))

    def _with_result(self, game: Game, written: Game | None, winners: set[str]) -> Game:
        """A forfeit may be written without colors, or even without opponents."""
        if written:
            return Game(game.board, game.white, game.black, written.result, written.rated, seat=game.seat)
        if result := BY_FORFEIT.get((game.white in winners, game.black in winners)):
            return replace(game, result=result)
        fault = msg(
            "in round {round}, {team} and {other} both win the same board by forfeit. "
            "Correct a result, or give the line-ups in record 300.",
            **self._named(),
        )
        raise self._error(fault)
