"""A section's teams with their players, and the lines that confirm a change to them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from swissopt.models.messages import Message, Voice, all_of, joined, msg
from swissopt.models.players import Player
from swissopt.models.sections import Section, section_of
from swissopt.models.teams.entrants import team_points
from swissopt.models.teams.rosters import reserves_of, team_of, teams_of
from swissopt.models.teams.settings import Score
from swissopt.models.tournament import Tournament
from swissopt.reports.terminal.entries import BYE_NAMES, bye_changed
from swissopt.reports.terminal.tables import entries_table
from swissopt.reports.text import Column, Text, aligned, decimals, said
from swissopt.systems.event.matches import has_teams, team_sections

if TYPE_CHECKING:
    from swissopt.director.entries.byes import ByeChange


def entrants_text(tournament: Tournament, voice: Voice) -> str:
    """The players of the sections that pair players, and then the teams of the others."""
    sections = team_sections(tournament)
    in_teams = {player for section in sections for player in section.ids}
    alone = tuple(player for player in tournament.players if player.id not in in_teams)
    players = entries_table(replace(tournament, players=alone), voice) if alone or not sections else ""
    return "\n\n".join(filter(None, [players, rosters_text(sections, voice)]))


def rosters_text(sections: Sequence[Section], voice: Voice) -> str:
    parts = []
    for section in sections:
        if section.name:
            parts.append(said(msg("Section: {section}", section=section.name), voice))
        parts.append(_roster_table(section, voice))
    return "\n\n".join(parts)


def placed(section: Section, player: Player) -> Message:
    team = team_of(section, player.id)
    place = [each.id for each in team.roster].index(player.id) + 1
    values = {"name": player.name, "place": place, "team": team.name}
    if player.id in {each.id for each in reserves_of(section, team)}:
        return msg("{name} is number {place} of team {team}, and so a reserve.", **values)
    return msg("{name} is number {place} of team {team}.", **values)


def team_withdrawn(team: Player) -> Message:
    if not team.last_round:
        return msg("Team {team} withdraws before round 1, and stays in the standings.", team=team.name)
    return msg(
        "Team {team} withdraws after round {round}, and stays in the standings.",
        team=team.name,
        round=team.last_round,
    )


def team_returned(team: Player) -> Message:
    return msg("Team {team} is back in the tournament.", team=team.name)


def player_bye_changed(change: "ByeChange", tournament: Tournament) -> Message:
    """Confirm one player's bye in any event. Among teams it scores nothing."""
    settings = section_of(tournament, change.player.id).settings
    if not has_teams(settings):
        return bye_changed(change, settings.points)
    values = {"round": change.round, "name": change.player.name, "id": change.player.id}
    if change.now is None:
        return msg("Round {round}: {name} (id {id}) can play after all.", **values)
    return msg("Round {round}: {name} (id {id}) sits out, and the next of the team move up.", **values)


def team_bye_changed(change: "ByeChange", tournament: Tournament) -> Message:
    values: dict[str, object] = {"round": change.round, "team": change.player.name}
    if change.now is None:
        return msg("Round {round}: team {team} no longer has a bye.", **values)
    settings = tournament.settings.of_section(change.player.section)
    matches, games = (decimals([team_points(settings, score).of(change.now)])[0] for score in Score)
    return msg(
        "Round {round}: team {team} has {bye}. Match points: {matches}. Game points: {games}.",
        bye=BYE_NAMES[change.now],
        matches=matches,
        games=games,
        **values,
    )


def _roster_table(section: Section, voice: Voice) -> str:
    """Each team's line is followed by its players in board order, and so by its reserves last."""
    rows: list[tuple[Text, ...]] = []
    for team in teams_of(section):
        rows.append((team.id, team.name, "", "", "", str(team.rating or ""), ""))
        for place, player in enumerate(team.roster, start=1):
            notes = [
                msg("reserve") if player in reserves_of(section, team) else None,
                *_absences(player, section.coming),
            ]
            note = joined(notes) if any(notes) else ""
            rows.append(("", "", str(place), player.id, player.name, str(player.rating or ""), note))
    headings = (msg("No."), msg("Team"), msg("Board"), msg("Id"), msg("Name"), msg("Rating"), msg("Note"))
    columns = [
        Column(heading, [row[place] for row in rows], right=place in (0, 2, 3, 5))
        for place, heading in enumerate(headings)
    ]
    return aligned(columns if any(row[-1] for row in rows) else columns[:-1], voice)


def _absences(player: Player, coming: int) -> list[Message | None]:
    away = [number for number, _ in player.byes if number >= coming and player.is_entered(number)]
    return [
        msg("from round {round}", round=player.first_round) if player.first_round > 1 else None,
        msg("withdrawn after round {round}", round=player.last_round) if player.last_round else None,
        msg("withdrawn") if player.last_round == 0 else None,
        msg("away in round {rounds}", rounds=all_of(away)) if away else None,
    ]
