"""Write a round's games as PGN without moves, which is how broadcast programs take pairings."""

from collections.abc import Mapping

from swissopt.formats.trf.description import encoded_time_control
from swissopt.formats.trf.source import printable
from swissopt.models.dates import round_date
from swissopt.models.players import Player
from swissopt.models.rounds import Game, PlayerOutcome, Result
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import Team

# PGN has no token for any other result, such as a double forfeit.
_RESULTS = {
    Result.WHITE_WINS: "1-0",
    Result.WHITE_WINS_BY_FORFEIT: "1-0",
    Result.BLACK_WINS: "0-1",
    Result.BLACK_WINS_BY_FORFEIT: "0-1",
    Result.DRAW: "1/2-1/2",
}


def game_text(section: Section, number: int, game: Game, teams: Mapping[str, Team]) -> str:
    """Return one game of that round: the seven required tags in their order, then the others by name.

    `teams` has each player's team. A match has its number in the round tag, and its own board numbers.
    """
    settings, result = section.settings, _RESULTS.get(game.result, "*")
    white, black = section.tournament.by_id[game.white], section.tournament.by_id[game.black]
    day = round_date(settings, number)
    required = {
        "Event": ", ".join(filter(None, (settings.name, section.name))) or "?",
        "Site": " ".join(filter(None, (settings.city or settings.venue, settings.federation))) or "?",
        "Date": f"{day:%Y.%m.%d}" if day else "????.??.??",
        "Round": f"{number}.{game.seat.match if game.seat else game.board}",
        "White": white.name,
        "Black": black.name,
        "Result": result,
    }
    optional = {
        "Board": str(game.seat.board if game.seat else game.board),
        "Termination": "abandoned" if PlayerOutcome.FORFEIT_LOSS in game.result.outcomes else "",
        "TimeControl": encoded_time_control(settings.time_control),
        **_player_tags("White", white, teams.get(white.id)),
        **_player_tags("Black", black, teams.get(black.id)),
    }
    tags = [*required.items(), *sorted(tag for tag in optional.items() if tag[1])]
    return "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags) + f"\n{result}\n\n"


def _player_tags(color: str, player: Player, team: Team | None) -> dict[str, str]:
    return {
        f"{color}Elo": str(player.rating or ""),
        f"{color}FideId": player.fide_id,
        f"{color}Team": team.name if team else "",
        f"{color}Title": player.title.upper(),
    }


def _escaped(text: str) -> str:
    return printable(text).replace("\\", "\\\\").replace('"', '\\"')
