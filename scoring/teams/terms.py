"""How the players of a board are ranked, in the words of the announcement and of the prize list."""

from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.models.prizes import BoardBy, Measure
from swissopt.models.settings import Settings

_MEASURES = {
    Measure.PERCENTAGE: msg("Boards are ranked by percentage, then by games played, then by performance."),
    Measure.POINTS: msg("Boards are ranked by points, then by percentage, then by performance."),
    Measure.PERFORMANCE: msg("Boards are ranked by performance, then by games played, then by percentage."),
}


def board_terms(settings: Settings, rounds: int | None = None) -> Message:
    """`rounds` is how many have been paired, once play has begun."""
    fund = settings.prize_fund
    needed = fund.games_needed(rounds) if rounds else fund.board_games
    return sentences(
        _MEASURES[fund.board_measure],
        plural(
            "A player needs {count} game, not counting forfeits.",
            "A player needs {count} games, not counting forfeits.",
            needed,
        )
        if needed
        else msg("A player needs a game in half of the rounds, not counting forfeits."),
        msg("Each competes on the board where they played most.")
        if fund.board_by is BoardBy.GAMES
        else msg(
            "Each competes on their board in the roster, and the reserves on board {board}.",
            board=settings.teams.boards + 1,
        ),
    )
