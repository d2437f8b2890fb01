"""What the form for a new event asks when its rules pair teams."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from swissopt.desk.settings import choices
from swissopt.desk.settings.fields import Choices
from swissopt.desk.visit import Visit, whole_number
from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.models.players import Player, fold
from swissopt.models.sections import sections_of
from swissopt.models.settings import Settings
from swissopt.models.teams.rosters import Team, teams_of
from swissopt.models.teams.settings import MAX_BOARDS, TeamSettings
from swissopt.models.tournament import Tournament

_USUAL = TeamSettings()


class TeamForm(NamedTuple):
    columns: Choices
    column: str  # empty until it is known
    board_columns: Choices
    board_column: str
    boards: str

    def settings(self) -> TeamSettings:
        if not self.column:
            raise InputError(msg("Choose the column that names each player's team."))
        boards = whole_number(self.boards) or 0
        if not 1 <= boards <= MAX_BOARDS:
            raise InputError(msg("Give the number of boards in a match, from 1 to {most}.", most=MAX_BOARDS))
        return replace(
            _USUAL,
            boards=boards,
            column=_heading(self.column, _USUAL.column),
            board_column=_heading(self.board_column, _USUAL.board_column),
        )

    def teams(self, players: Sequence[Player]) -> list[Team]:
        """Return the teams that these choices make, or none while a choice is missing."""
        try:
            tournament = Tournament(Settings(teams=self.settings()), tuple(players))
        except InputError:
            return []
        return [team for section in sections_of(tournament) for team in teams_of(section)]


def team_form(visit: Visit, players: Sequence[Player]) -> TeamForm:
    """A column with the usual heading is chosen at first. Any other is for the director to choose."""
    tournament = Tournament(Settings(), tuple(players))
    columns, own = choices.groupings(tournament), choices.own_groupings(tournament)
    column = _chosen(columns, visit.text("team_column"), _USUAL.column)
    has_usual = _chosen(own, _USUAL.board_column)
    return TeamForm(
        columns if column else {"": msg("Choose…"), **columns},
        column,
        own if has_usual else {"": choices.LIST_ORDER, **own},
        _chosen(own, visit.text("board_column"), _USUAL.board_column),
        visit.text("boards") or str(_USUAL.boards),
    )


def _heading(chosen: str, usual: str) -> str:
    """The usual heading is found however the list capitalizes it, and so needs no setting."""
    return usual if fold(chosen) in ("", usual) else chosen


def _chosen(offered: Choices, *wishes: str) -> str:
    return next((heading for wish in wishes for heading in offered if fold(heading) == fold(wish)), "")
