"""A section's teams with their players, for a terminal."""

from collections.abc import Sequence
from dataclasses import replace

from swissopt.models.messages import Message, Voice, all_of, joined, msg
from swissopt.models.players import Player
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import teams_of
from swissopt.models.tournament import Tournament
from swissopt.reports.terminal.tables import entries_table
from swissopt.reports.text import Column, Text, aligned, said
from swissopt.systems.event.matches import team_sections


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


def _roster_table(section: Section, voice: Voice) -> str:
    """Each team's line is followed by its players in board order, and so by its reserves last."""
    boards = section.settings.teams.boards
    rows: list[tuple[Text, ...]] = []
    for team in teams_of(section):
        rows.append((team.id, team.name, "", "", "", str(team.rating or ""), ""))
        for place, player in enumerate(team.roster, start=1):
            notes = [msg("reserve") if place > boards else None, *_absences(player, section.coming)]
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
        None if player.last_round is None else msg("withdrawn after round {round}", round=player.last_round),
        msg("away in round {rounds}", rounds=all_of(away)) if away else None,
    ]
