"""Every round of a round robin, played or to come."""

from typing import NamedTuple

from swissopt.models.errors import InputError
from swissopt.models.rounds import Game
from swissopt.models.tournament import Tournament
from swissopt.systems.length import with_length
from swissopt.systems.registry import KNOCKOUT, ROUND_ROBINS, system_name
from swissopt.systems.round_robin.rounds import sound_draws
from swissopt.systems.round_robin.table import Draw, draws_of


class Fixtures(NamedTuple):
    round: int
    games: list[Game]
    free: str | None


def schedule_of(tournament: Tournament) -> list[tuple[Draw, list[Fixtures]]]:
    """Return each section's rounds: as recorded where they are paired, and otherwise from the table."""
    system = system_name(tournament.settings.rules)
    if system not in ROUND_ROBINS:
        instead = (
            "See the bracket in `swissopt report`" if system == KNOCKOUT else "Use `swissopt solve-round`"
        )
        raise InputError(
            f"Only a round robin has a schedule. Under the {system} rules each round depends on the "
            f"results before it. {instead}."
        )
    paired, length = len(tournament.rounds), with_length(tournament)[0].settings.rounds or 0
    draws = draws_of(tournament) if paired >= length > 0 else sound_draws(tournament)
    found: list[tuple[Draw, list[Fixtures]]] = [(draw, []) for draw in draws]
    for number in range(1, max(paired, length) + 1):
        boards = 0  # they run on through the sections, as in the round's file
        for draw, rounds in found:
            if number <= paired:
                games = [g for g in tournament.rounds[number - 1].games if g.white in draw.section.ids]
            else:
                games = [Game(boards + n, *ids) for n, ids in enumerate(draw.boards(number), start=1)]
            boards += len(games)
            idle = set(draw.ids).difference(*((game.white, game.black) for game in games))
            if games:
                rounds.append(Fixtures(number, games, idle.pop() if len(idle) == 1 else None))
    return found
