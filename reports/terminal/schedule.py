"""A round robin's schedule for a terminal."""

from swissopt.models.messages import Voice, msg
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import sides
from swissopt.reports.schedule import (
    number_heading,
    numbered_names,
    outcome_cell,
    round_heading,
    schedule_title,
)
from swissopt.reports.text import Column, aligned, said
from swissopt.systems.event.schedule import Schedule


def schedule_text(tournament: Tournament, schedules: list[Schedule], voice: Voice) -> str:
    names = numbered_names(tournament, schedules)
    parts = [said(schedule_title(tournament), voice)]
    for section, _, rounds in schedules:
        white, black = sides(section.tournament)
        if section.name:
            parts.append(said(msg("Section: {section}", section=section.name), voice))
        for number, games, free in rounds:
            columns = [
                Column(number_heading(section), [str(game.board) for game in games], right=True),
                Column(white, [names[game.white] for game in games]),
                Column(msg("Result"), [outcome_cell(game) for game in games]),
                Column(black, [names[game.black] for game in games]),
            ]
            heading = said(round_heading(section.tournament, number), voice)
            rest = [said(msg("Free: {player}", player=names[free]), voice)] if free else []
            parts.append("\n".join([heading, aligned(columns, voice), *rest]))
    return "\n\n".join(parts)
