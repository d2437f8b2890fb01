"""A section's teams, with their pairing numbers and their players in board order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf

from swissopt.models.entries import column_texts
from swissopt.models.messages import Argument, msg
from swissopt.models.players import Player, fold
from swissopt.models.progress import field_of
from swissopt.models.sections import Section
from swissopt.models.teams.settings import TeamSettings

REMEMBERED_SECTIONS = 4
PLAYER_OR_TEAM = msg(
    "Give either a player or {team}. {section} only tells teams apart.",
    team=Argument("team"),
    section=Argument("section"),
)


@dataclass(frozen=True, slots=True)
class Team:
    id: str  # its pairing number in its section
    name: str
    roster: tuple[Player, ...]  # in board order, so the reserves are last
    rating: int | None  # the average of its first boards, among those who have one

    def available(self, round_number: int) -> list[Player]:
        """Return those who can play in a round. A player's own bye lets a reserve step in."""
        entered = (player for player in self.roster if player.is_entered(round_number))
        return [player for player in entered if player.requested_bye(round_number) is None]


def team_name(player: Player, settings: TeamSettings) -> str:
    """Return a player's team as it is written, or "" for a player who has none."""
    return next(iter(column_texts(player, settings.column)), "").strip()


def board_text(player: Player, settings: TeamSettings) -> str:
    return next(iter(column_texts(player, settings.board_column)), "").strip()


def board_number(player: Player, settings: TeamSettings) -> int | None:
    """Return a player's place in the team's order, if the entry list gives one that can be read."""
    text = board_text(player, settings).removesuffix(".0")  # as a spreadsheet may write a whole number
    return (int(text) or None) if text.isdecimal() and len(text) < 5 else None


def reserves_of(section: Section, team: Team) -> list[Player]:
    """Return those who play only when somebody above them is away. A withdrawal moves the others up."""
    staying = [p for p in team.roster if p.last_round is None or p.last_round >= section.coming]
    return staying[section.settings.teams.boards :]


def stand_in(section: Section, team: Team) -> str:
    """Return the player who stands for a team where only a player's id fits, as in a penalty.

    It is one of the first to have played, who can no longer change teams and take the penalty along.
    """
    fields = (set(field_of(round_)) for round_ in section.rounds)
    played = (player for field in fields for player in team.roster if player.id in field)
    return next(played, min(team.roster, key=lambda player: player.first_round)).id


def by_player(teams: Iterable[Team]) -> dict[str, Team]:
    """Return these teams by their players' ids."""
    return {player.id: team for team in teams for player in team.roster}


def team_of(section: Section, player: str) -> Team:
    return by_player(teams_of(section))[player]


def teams_of(section: Section) -> list[Team]:
    """Return the teams by pairing number: those of `order` as listed, and then the others by rating."""
    return list(_teams_among(section.tournament.players, section.ids, section.settings.teams))


@lru_cache(REMEMBERED_SECTIONS)  # One command asks for them dozens of times.
def _teams_among(players: tuple[Player, ...], ids: frozenset[str], settings: TeamSettings) -> Sequence[Team]:
    members: dict[str, list[Player]] = {}
    for player in players:
        if player.id in ids and (name := team_name(player, settings)):
            members.setdefault(fold(name), []).append(player)
    rosters = {key: sorted(found, key=lambda p: _board(p, settings)) for key, found in members.items()}
    ratings = {key: _average(roster[: settings.boards]) for key, roster in rosters.items()}
    listed = {fold(name): place for place, name in enumerate(settings.order)}
    order = sorted(rosters, key=lambda key: (listed.get(key, inf), -(ratings[key] or 0), key))
    return [
        Team(str(number), team_name(members[key][0], settings), tuple(rosters[key]), ratings[key])
        for number, key in enumerate(order, start=1)
    ]


def _board(player: Player, settings: TeamSettings) -> float:
    """Players without a board number keep the entry list's order, after those who have one."""
    return board_number(player, settings) or inf


def _average(players: Sequence[Player]) -> int | None:
    ratings = [player.rating for player in players if player.rating]
    return round(sum(ratings) / len(ratings)) if ratings else None
