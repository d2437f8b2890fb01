"""The entry list by section, with search and pages."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from starlette.responses import Response

from swissopt.desk.visit import Visit
from swissopt.models.messages import Message, action, msg
from swissopt.models.players import Player, fold
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section, sections_of
from swissopt.systems.event.matches import teams_by_player

PAGE = 100
BYE_LABELS = {
    PlayerOutcome.HALF_BYE: msg("half-point bye"),
    PlayerOutcome.FULL_BYE: msg("full-point bye"),
    PlayerOutcome.ABSENT: msg("zero-point bye"),
    PlayerOutcome.BYE: msg("bye for the odd player out"),
}


def entry_list(visit: Visit) -> Response:
    sections = sections_of(visit.tournament)
    words, chosen = fold(visit.text("q")).replace(",", " ").split(), visit.text("section")
    teams = {player: team.name for player, team in teams_by_player(visit.tournament).items()}
    found = [
        (section, number, player)
        for section in sections
        if not chosen or fold(chosen) == fold(section.name)
        for number, player in enumerate(section.entrants, 1)
        if words == [fold(player.id)]
        or all(word in fold(f"{player.name} {player.club} {teams.get(player.id, '')}") for word in words)
    ]
    pages = max(1, ceil(len(found) / PAGE))
    page = min(visit.number("page") or 1, pages)
    shown = groupby(found[(page - 1) * PAGE : page * PAGE], key=lambda row: row[0].name)
    return visit.page(
        "players_list.html",
        sections=sections,
        groups=[list(rows) for _, rows in shown],
        count=len(found),
        page=page,
        pages=pages,
        badges=badges,
        teams=teams,
        newer_list=visit.remedy_url(action("import_players")),
    )


def badges(section: Section, player: Player) -> Iterator[Message]:
    """Yield what sets a player apart in the rounds to come."""
    if player.last_round == 0:
        yield msg("withdrawn")
    elif player.last_round is not None:
        yield msg("withdrawal after round {round}", round=player.last_round)
    if player.first_round > 1:
        yield msg("from round {round}", round=player.first_round)
    for number, kind in player.byes:
        if number >= section.coming and player.is_entered(number):
            yield msg("round {round}: {bye}", round=number, bye=BYE_LABELS[kind])
    if player.table:
        yield msg("table {table}", table=player.table)
    if player.house:
        yield msg("house player")
