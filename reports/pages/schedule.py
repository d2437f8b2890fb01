"""A round robin's schedule as a page to print."""

from swissopt.models.messages import Voice
from swissopt.models.outcome_labels import result_cell
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import sides
from swissopt.reports.pages.paper import is_small
from swissopt.reports.pages.templating import render
from swissopt.reports.schedule import numbered_names, round_heading, schedule_title
from swissopt.reports.text import printable, said
from swissopt.systems.event.schedule import Schedule


def schedule_page(tournament: Tournament, schedules: list[Schedule], voice: Voice) -> str:
    return render(
        "schedule.html",
        voice,
        result_cell=result_cell,
        title=schedule_title(tournament),
        sides=sides(schedules[0].section.tournament),
        names={player: said(name, voice) for player, name in numbered_names(tournament, schedules).items()},
        sections=[
            (
                printable(section.name),
                is_small(section),
                [(round_heading(section.tournament, r.round), r) for r in rounds],
            )
            for section, _, rounds in schedules
        ],
    )
