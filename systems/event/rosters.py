"""What a team event needs of its entry list, and the teams' numbers once they are written down."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, action, all_of, lines, msg, sentences, warning
from swissopt.models.players import Player, fold
from swissopt.models.sections import Section
from swissopt.models.settings import Settings
from swissopt.models.teams.rosters import Team, board_number, board_text, team_name, teams_of
from swissopt.models.teams.settings import TeamSettings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams, team_sections
from swissopt.systems.registry import system_of

_SHOWN = 10

Fault = tuple[Player | None, Message]  # with the player whose row is to be corrected, if there is one


def require_rosters(tournament: Tournament) -> None:
    """Refuse a tournament whose teams could not be read back."""
    if faults := [fault for _, fault in roster_faults(tournament)] or order_faults(tournament):
        raise InputError(lines(*faults[:_SHOWN]))


def roster_faults(tournament: Tournament) -> Iterator[Fault]:
    for section in team_sections(tournament):
        teams = teams_of(section)
        if section.ids and not teams:
            nobody = msg(
                "The rules {rules!r} pair teams, and no player has one. Give each player's team in a column "
                "headed `{column}`.",
                rules=section.settings.rules,
                column=section.settings.teams.column,
            )
            yield None, section.about(nobody)
            continue
        yield from ((p, fault) for p in section.entrants for fault in _own_faults(p, section.settings))
        yield from _shared_boards(teams, section.settings)
        yield from _on_two_teams(teams)


def order_faults(tournament: Tournament, starting: Collection[str] = ()) -> list[Message]:
    """Return the names in the settings that no team has. In `order`, the later teams would change numbers.

    A section that has not begun, and is not among those `starting`, may still be waiting for them.
    """
    sections = team_sections(tournament)
    faults = _unknown_in_bans(tournament, sections)
    for section in (section for section in sections if section.rounds or section.name in starting):
        order = section.settings.teams.order
        # Sections that follow the event's table share its list.
        teams = [team for each in sections if each.settings.teams.order == order for team in teams_of(each)]
        known, listed = {fold(team.name) for team in teams}, set(map(fold, order))
        unlisted = [team.name for team in teams if fold(team.name) not in listed][:_SHOWN]
        faults += [section.about(_lost(name, unlisted)) for name in order if fold(name) not in known]
    return faults


def with_teams_numbered(tournament: Tournament, starting: Collection[str] = ()) -> Tournament:
    """Write down the order of the teams in each section that has begun, or is among those `starting`."""
    if faults := order_faults(tournament, starting):
        raise InputError(lines(*faults[:_SHOWN]))
    settings = tournament.settings
    for section in team_sections(tournament):
        if not section.rounds and section.name not in starting:
            continue
        teams = replace(section.settings.teams, order=tuple(system_of(section.settings).team_order(section)))
        if teams == section.settings.teams:
            continue
        own = settings.own_of(section.name)
        if section.name and (own.teams or len(section.ids) < len(tournament.players)):
            settings = settings.with_own(replace(own, teams=teams))
        else:
            settings = replace(settings, teams=teams)
    return tournament if settings is tournament.settings else replace(tournament, settings=settings)


def _unknown_in_bans(tournament: Tournament, sections: Sequence[Section]) -> list[Message]:
    named = [name for rule in tournament.settings.keep_apart for name in rule.teams]
    if not named or not tournament.players:
        return []
    if not sections:
        return [msg("`teams` under [[keep_apart]] is for team events. Write `players`, or a `column`.")]
    known = {fold(team.name) for section in sections for team in teams_of(section)}
    return [
        msg("[[keep_apart]] lists {team!r}, which is no player's team. Write a team's whole name.", team=name)
        for name in dict.fromkeys(named)
        if fold(name) not in known
    ]


def _lost(name: str, unlisted: Sequence[str]) -> Message:
    return sentences(
        msg(
            "`order` under [teams] lists {team!r}, which is no player's team. If the team was renamed, write "
            "its new name in the same place there. Taking it out renumbers the teams after it.",
            team=name,
        ),
        msg("Not listed: {teams}.", teams=all_of(unlisted)) if unlisted else None,
    )


def _own_faults(player: Player, settings: Settings) -> Iterator[Message]:
    teams = settings.teams
    if not team_name(player, teams):
        yield msg(
            "{name} has no team. Give one in the column `{column}`.", name=player.name, column=teams.column
        )
    if (text := board_text(player, teams)) and board_number(player, teams) is None:
        yield msg(
            "{name} has {text!r} under `{column}`. Write a place in the team's order, such as 1, or leave it "
            "empty for a reserve.",
            name=player.name,
            text=text[:40],
            column=teams.board_column,
        )
    if player.house:
        yield msg(
            "{name} cannot be a house player: a team event has none. Enter them as a team's reserve.",
            name=player.name,
        )
    if player.table:
        yield msg(
            "{name} cannot have a fixed table: in a team event the boards of a match stand together. "
            "Leave the table out.",
            name=player.name,
        )


def unnumbered_players(tournament: Tournament) -> Iterator[Message]:
    """Warn where a blank cell may have been meant for the board that a team's numbers skip."""
    for section in team_sections(tournament):
        for team in teams_of(section):
            boards = [board_number(player, section.settings.teams) for player in team.roster]
            if None in boards and any(board and board > place for place, board in enumerate(boards, start=1)):
                yield warning(
                    "The board numbers of team {team} have a gap, and {name} has none, so stands after those "
                    "who have one. To change that, use `{remedy}`.",
                    team=team.name,
                    name=(player := team.roster[boards.index(None)]).name,
                    remedy=action("move", player=player.id, board=...),
                )


def _shared_boards(teams: Sequence[Team], settings: Settings) -> Iterator[Fault]:
    for team in teams:
        holders: dict[int, Player] = {}
        for player in team.roster:
            board = board_number(player, settings.teams)
            if board and (holder := holders.setdefault(board, player)) is not player:
                fault = msg(
                    "{name} and {other} both have board {board} in team {team}. Give one of them another "
                    "number, or none for a reserve.",
                    name=player.name,
                    other=holder.name,
                    board=board,
                    team=team.name,
                )
                yield player, fault


def _on_two_teams(teams: Sequence[Team]) -> Iterator[Fault]:
    """One FIDE id may stand in two rows, or a form's answer may name two teams in one cell."""
    by_name = {fold(team.name): team.name for team in teams}
    by_fide_id: dict[str, Team] = {}
    for team in teams:
        parts = {fold(part) for part in re.split("[,;/]", team.name)}
        named = sorted(by_name[part] for part in parts) if len(parts) > 1 and parts <= by_name.keys() else []
        for player in team.roster:
            first = by_fide_id.setdefault(player.fide_id, team) if player.fide_id.strip("0") else team
            if both := named or ([first.name, team.name] if first is not team else []):
                fault = msg(
                    "{name} is on more than one team: {teams}. Keep one row, with one team.",
                    name=player.name,
                    teams=all_of(both),
                )
                yield player, fault


def team_settings(settings: Settings) -> TeamSettings | None:
    """Return what says where an entry list has its teams, or None if the event's rules pair players."""
    return settings.teams if has_teams(settings) else None
