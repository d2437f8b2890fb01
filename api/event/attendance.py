"""The part of `Event` that says who is there in a round, and what is fixed for them."""

from collections.abc import Iterable
from functools import partial

from swissopt.api import check_in, entries, teams
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.models.byes import BYE_KINDS
from swissopt.models.errors import InputError
from swissopt.models.teams.rosters import PLAYER_OR_TEAM


class AttendancePart(EventBase):
    def check_in(self, players: Iterable[str | int] | str | int, *, cancel: bool = False) -> None:
        """Note that these players have come for their next round."""
        who = arguments.several(arguments.player, "players", players)
        self._answer(check_in.check_in(self._store, who, cancel=arguments.flag("cancel", cancel)))

    def close_check_in(self, *, section: str | None = None, withdraw: bool = False) -> list[str]:
        """Give those who have not checked in a zero-point bye, or withdraw them, and return their ids.

        A section in which nobody has checked in is left alone.
        """
        outcome = check_in.close_check_in(
            self._store,
            section=arguments.optional(arguments.text, "section", section),
            withdraw=arguments.flag("withdraw", withdraw),
        )
        return [player.id for player in self._answer(outcome)]

    def withdraw(
        self,
        player: str | int | None = None,
        *,
        after: int | str | None = None,
        team: str | int | None = None,
        section: str | None = None,
    ) -> None:
        """Leave a player or a team out of every round after that one, by default the latest paired."""
        last = None if after is None else arguments.number("after", after, least=0)
        if (name := _whole_team(player, team, section)) is not None:
            self._answer(teams.withdraw_team(self._store, name, after=last, section=section))
        else:
            self._answer(entries.withdraw(self._store, arguments.player("player", player), after=last))

    def return_player(
        self, player: str | int | None = None, *, team: str | int | None = None, section: str | None = None
    ) -> None:
        """Bring a withdrawn player or team back. The rounds that they missed count as absences."""
        if (name := _whole_team(player, team, section)) is not None:
            self._answer(teams.return_team(self._store, name, section=section))
        else:
            self._answer(entries.return_player(self._store, arguments.player("player", player)))

    def bye(
        self,
        player: str | int | None = None,
        *,
        round: int | str | None = None,
        kind: str = "half",
        cancel: bool = False,
        force: bool = False,
        team: str | int | None = None,
        section: str | None = None,
    ) -> None:
        """Give a "half", "full", "zero" or "allocated" bye in a coming round, by default the next.

        A round that was paired without the player can still be given any but the last of these.
        In a team event the bye is a whole `team`'s, and a player alone sits out for a reserve.
        """
        name = _whole_team(player, team, section)
        give = entries.bye if name is None else partial(teams.team_bye, section=section)
        outcome = give(
            self._store,
            arguments.player("player", player) if name is None else name,
            round=arguments.optional(arguments.number, "round", round),
            kind=arguments.choice("kind", kind, BYE_KINDS),
            cancel=arguments.flag("cancel", cancel),
            force=arguments.flag("force", force),
        )
        self._answer(outcome)

    def fix(
        self,
        white: str | int,
        black: str | int,
        *,
        round: int | str | None = None,
        force: bool = False,
        cancel: bool = False,
        section: str | None = None,
    ) -> None:
        """Set a board, or a match of two teams, by hand in a coming round, by default the next."""
        outcome = entries.fix(
            self._store,
            arguments.player("white", white),
            arguments.player("black", black),
            round=arguments.optional(arguments.number, "round", round),
            force=arguments.flag("force", force),
            cancel=arguments.flag("cancel", cancel),
            section=arguments.optional(arguments.text, "section", section),
        )
        self._answer(outcome)


def _whole_team(player: object, team: object, section: object) -> str | None:
    """Return the team that is meant, or None if it is a player."""
    arguments.optional(arguments.text, "section", section)
    if team is None and section is None:
        return None
    if player is not None or team is None:
        raise InputError(PLAYER_OR_TEAM)
    return arguments.team("team", team)
