"""The methods of `Event` for the matches of a team event."""

from collections.abc import Iterable

import pandas as pd

from swissopt.api import line_ups as api
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.models.sections import sections_of
from swissopt.models.teams.matches import TeamRound

_MATCH_COLUMNS = "round match white black white_name black_name white_points black_points result"


class LineUpsPart(EventBase):
    def matches(self, round: int | str | None = None, *, section: str | None = None) -> pd.DataFrame:
        """Return a round, by default the latest, with a row per match and then a row per team's bye."""
        state, parts, _ = api.matches(self._store, *_where(round, section))
        rows = [(*row, own.name) for own, part in parts for row in _match_rows(part)]
        frame = pd.DataFrame(rows, columns=[*_MATCH_COLUMNS.split(), "section"]).astype(
            {"round": "int64", "match": "Int64", "white_points": "float64", "black_points": "float64"}
        )
        return frame if len(sections_of(state.tournament)) > 1 else frame.drop(columns="section")

    def lineup(
        self,
        team: str | int,
        players: str | int | Iterable[str | int | None] | None = None,
        *,
        round: int | str | None = None,
        section: str | None = None,
        force: bool = False,
        cancel: bool = False,
    ) -> pd.DataFrame:
        """Return a team's line-up with a row per board, after setting it if `players` are given.

        None among the players leaves a board empty. `force` drops the results of boards that change.
        A line-up for a round that is not paired yet is kept for it, and `cancel` takes that back.
        """
        name, where, force = (
            arguments.team("team", team),
            _where(round, section),
            arguments.flag("force", force),
        )
        if arguments.flag("cancel", cancel):
            return _line_up_frame(self._answer(api.cancel_line_up(self._store, name, *where)))
        if players is None:
            return _line_up_frame(self._answer(api.any_line_up(self._store, name, *where)))
        ids = arguments.several(_player_or_none, "players", players)
        return _line_up_frame(self._answer(api.set_line_up(self._store, name, ids, *where, force)))

    def forfeit(
        self,
        teams: str | int | Iterable[str | int],
        *,
        round: int | str | None = None,
        section: str | None = None,
        force: bool = False,
        cancel: bool = False,
    ) -> None:
        """Forfeit these teams' matches, or take that back. Both teams of a match give a double forfeit."""
        names, where = arguments.several(arguments.team, "teams", teams), _where(round, section)
        force = arguments.flag("force", force)
        if arguments.flag("cancel", cancel):
            self._answer(api.cancel_forfeit(self._store, names, *where))
        else:
            self._answer(api.forfeit_match(self._store, names, *where, force))


def _where(number: object, section: object) -> tuple[int | None, str | None]:
    return (
        arguments.optional(arguments.integer, "round", number),
        arguments.optional(arguments.text, "section", section),
    )


def _player_or_none(name: str, value: object) -> str | None:
    """An empty board comes back from a DataFrame as one of its several nulls."""
    is_null = value is None or value is pd.NA or (isinstance(value, float) and pd.isna(value))
    return None if is_null else arguments.player(name, value)


def _match_rows(part: TeamRound) -> Iterable[tuple[object, ...]]:
    for match in part.matches:
        teams = match.white.id, match.black.id, match.white.name, match.black.name
        yield part.number, match.number, *teams, *map(float, match.game_points), match.result.value
    for team, kind in part.byes:
        yield part.number, None, team.id, None, team.name, None, None, None, kind.value


def _line_up_frame(found: api.TeamInMatch | api.ComingLineUp) -> pd.DataFrame:
    columns = ["match_board", "board", "player", "name", "color", "opponent", "opponent_name", "outcome"]
    return pd.DataFrame(_line_up_rows(found), columns=columns).astype({"board": "Int64"})


def _line_up_rows(found: api.TeamInMatch | api.ComingLineUp) -> Iterable[tuple[object, ...]]:
    names: dict[str | None, str] = {player.id: player.name for player in found.section.tournament.players}
    if isinstance(found, api.ComingLineUp):
        for place, player in enumerate(found.line_up, start=1):
            yield place, None, player, names.get(player), None, None, None, None
        return
    for board in found.match.boards:
        own, other = board.sides[found.side], board.sides[1 - found.side]
        number, color = board.game and board.game.board, found.color_on(board.number).value
        people = own.player, names.get(own.player), color, other.player, names.get(other.player)
        yield board.number, number, *people, own.outcome.value
