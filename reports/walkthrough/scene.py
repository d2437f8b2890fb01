"""One section's round as a reader finds a player in it: its people, and its boards by score."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Game
from swissopt.models.tournament import Tournament
from swissopt.reports.careers import Person, people_of
from swissopt.reports.labels import UNPLAYED
from swissopt.solver.explain.words import points
from swissopt.systems.explainer import Explainer
from swissopt.systems.teams.explainer import TeamExplainer

_MOST_BOARDS = 40  # under one heading


class Board(NamedTuple):
    number: int  # 0 for a bye, and for a game that is only supposed
    white: Person
    black: Person | Message  # a Message names the kind of bye


class BoardGroup(NamedTuple):
    heading: Message
    boards: list[Board]


class Scene:
    def __init__(self, explainer: Explainer, tournament: Tournament) -> None:
        """`tournament` is the whole event as it is now, since a question may name any of its players."""
        then = explainer.section.tournament
        self.explainer, self.grouping = explainer, explainer.grouping()
        self.of_teams = isinstance(explainer, TeamExplainer)
        now = {} if self.of_teams else people_of(tournament, list(tournament.by_id))
        self.people = now | people_of(then, list(then.by_id))
        groups = self.grouping.groups if self.grouping else []
        self.scores: Mapping[str, Fraction] = {p: group.score for group in groups for p in group.players}
        self.games = {p: game for game in explainer.round.games for p in (game.white, game.black)}
        self.byes = {bye.player: UNPLAYED[bye.kind] for bye in explainer.round.byes}

    def board(self, game: Game) -> Board:
        return Board(game.board, self.people[game.white], self.people[game.black])

    def bye(self, player: str) -> Board:
        return Board(0, self.people[player], self.byes[player])

    def board_groups(self) -> list[BoardGroup]:
        """A game between two scores is listed under the higher."""
        by_score = defaultdict[Fraction | None, list[Board]](list)
        for game in self.explainer.round.games:
            scores = (self.scores[p] for p in (game.white, game.black) if p in self.scores)
            by_score[max(scores, default=None)].append(self.board(game))
        groups = [part for score, boards in by_score.items() for part in _parts(self._heading(score), boards)]
        byes = [self.bye(player) for player in self.byes]
        idle = msg("Without a match") if self.of_teams else msg("Without a game")
        return [*groups, BoardGroup(idle, byes)] if byes else groups

    def _heading(self, score: Fraction | None) -> Message:
        if score is not None:
            return points(score)
        if self.grouping:
            return msg("Fixed by hand")
        return msg("All matches") if self.of_teams else msg("All games")


def _parts(heading: Message, boards: list[Board]) -> list[BoardGroup]:
    if len(boards) <= _MOST_BOARDS:
        return [BoardGroup(heading, boards)]
    parts = (boards[start : start + _MOST_BOARDS] for start in range(0, len(boards), _MOST_BOARDS))
    return [
        BoardGroup(
            msg("{group}: boards {first} to {last}", group=heading, first=p[0].number, last=p[-1].number), p
        )
        for p in parts
    ]
