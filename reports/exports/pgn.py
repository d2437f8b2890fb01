"""Choose the games whose PGN headers are exported."""

from typing import NamedTuple

from swissopt.director.progress import published_rounds
from swissopt.formats.pgn import game_text
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import teams_by_player


class GameHeaders(NamedTuple):
    games: int
    text: str


def game_headers(tournament: Tournament, number: int | None, section: str | None) -> GameHeaders:
    """Return a round's games in board order, by default those of each section's latest round."""
    home = {player: each for each in sections_of(tournament) for player in each.ids}
    games = [(r.number, game) for r in published_rounds(tournament, number, section) for game in r.games]
    teams = teams_by_player(tournament)
    games.sort(key=lambda each: each[1].board)
    return GameHeaders(len(games), "".join(game_text(home[game.white], n, game, teams) for n, game in games))
