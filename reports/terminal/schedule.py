"""A round robin's schedule, for a terminal, as JSON and as a page."""

from swissopt.models.tournament import Tournament
from swissopt.reports.text import Column, aligned, printable
from swissopt.systems.registry import system_name
from swissopt.systems.round_robin.schedule import Fixtures
from swissopt.systems.round_robin.table import Draw

Schedule = list[tuple[Draw, list[Fixtures]]]


def schedule_text(tournament: Tournament, schedule: Schedule) -> str:
    names, parts = _names(tournament, schedule), [printable(_title(tournament))]
    for draw, rounds in schedule:
        if draw.section.name:
            parts.append(printable(f"Section: {draw.section.name}"))
        for number, games, free in rounds:
            columns = [
                Column("Board", [str(game.board) for game in games], right=True),
                Column("White", [names[game.white] for game in games]),
                Column("Result", [game.result.value for game in games]),
                Column("Black", [names[game.black] for game in games]),
            ]
            rest = [printable(f"Free: {names[free]}")] if free else []
            parts.append("\n".join([printable(_heading(tournament, number)), aligned(columns), *rest]))
    return "\n\n".join(parts)


def schedule_json(tournament: Tournament, schedule: Schedule) -> dict[str, object]:
    sections = [
        {
            "section": draw.section.name,
            "draw": list(draw.ids),
            "rounds": [
                {
                    "round": number,
                    "boards": [
                        {
                            "board": g.board,
                            "white": g.white,
                            "black": g.black,
                            "result": g.result.value or None,
                        }
                        for g in games
                    ],
                    "free": free,
                }
                for number, games, free in rounds
            ],
        }
        for draw, rounds in schedule
    ]
    return {"rules": system_name(tournament.settings.rules), "sections": sections}


def schedule_page(tournament: Tournament, schedule: Schedule) -> str:
    from swissopt.reports.pages.templating import render

    return render(
        "schedule.html",
        title=printable(_title(tournament)),
        names={player: printable(name) for player, name in _names(tournament, schedule).items()},
        sections=[
            (printable(draw.section.name), [(printable(_heading(tournament, r.round)), r) for r in rounds])
            for draw, rounds in schedule
        ],
    )


def _title(tournament: Tournament) -> str:
    return f"{tournament.settings.name}: Schedule" if tournament.settings.name else "Schedule"


def _heading(tournament: Tournament, number: int) -> str:
    return ", ".join(filter(None, [f"Round {number}", *tournament.settings.round_times[number - 1 : number]]))


def _names(tournament: Tournament, schedule: Schedule) -> dict[str, str]:
    """Each player's name after their draw number, with a mark for a withdrawal."""
    numbers = {player: f"{n}. " for draw, _ in schedule for n, player in enumerate(draw.ids, start=1)}
    return {
        p.id: numbers.get(p.id, "") + p.name + f" (until round {p.last_round})" * (p.last_round is not None)
        for p in tournament.players
    }
