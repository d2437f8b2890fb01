"""The words of a team's tiebreak working, where those for a player do not serve."""

from collections.abc import Iterator
from fractions import Fraction

from swissopt.models.messages import Message, joined, msg
from swissopt.models.teams.settings import Score
from swissopt.reports.text import decimals
from swissopt.scoring.codes import EXTENDED_SONNEBORN_BERGER, Tiebreak
from swissopt.scoring.sheet import Values
from swissopt.scoring.teams.sheets import TeamSheets

_PLACE_BY_ENCOUNTER = msg(
    "The place within the tie, by the matches between the tied: in the primary score, and then in the other. "
    "0 if they settle nothing."
)
_PLACE_BY_CHAIN = msg(
    "The place within the tie, by the matches between the tied. The boards of the whole event then part two "
    "teams that are level in both scores. 0 if nothing is settled."
)
TEAM_METHODS = {
    "MPTS": msg("The points for the matches won and drawn, and for byes."),
    "GPTS": msg("The points from all the boards, and for byes."),
    "MPvGP": msg("The secondary score: game points where match points come first, and the other way round."),
    "EMMSB": msg("The sum of each opponent's match points times the match points earned in that round."),
    "EMGSB": msg("The sum of each opponent's match points times the game points earned in that round."),
    "EGMSB": msg("The sum of each opponent's game points times the match points earned in that round."),
    "EGGSB": msg("The sum of each opponent's game points times the game points earned in that round."),
    "EDE": _PLACE_BY_ENCOUNTER,
    **dict.fromkeys(("EDEBT", "EDEBB", "EDET", "EDEB"), _PLACE_BY_CHAIN),
    "SSSC": msg("The secondary score, plus the sum of the opponents' primary scores over a divisor."),
    "BC": msg("The sum of each board's number times the game points earned on it. Lower is better."),
    "TBR": msg(
        "The place within the tie, by the game points on board 1, then on board 2, and so on. "
        "0 if they settle nothing."
    ),
    "BBE": msg(
        "The place within the tie, by the game points without the last board, then without the last two, "
        "and so on. 0 if they settle nothing."
    ),
    "DE": msg(
        "The place within the tie, by the points from matches between the tied. 0 if they settle nothing."
    ),
    "WON": msg("The matches won over the board."),
    "BPG": msg("The matches played with Black on board 1."),
    "BWG": msg("The matches won over the board with Black on board 1."),
    "FB": msg("The sum of the opponents' scores, with every match of the last round taken as drawn."),
    "RTNG": msg("The team's average rating."),
}


def score_read(tiebreak: Tiebreak, primary: Score) -> Score:
    """Return the score on whose sheet a tiebreak keeps its terms."""
    if tiebreak.base in EXTENDED_SONNEBORN_BERGER:
        return EXTENDED_SONNEBORN_BERGER[tiebreak.base][0]
    own = {"MPTS": Score.MATCH_POINTS, "GPTS": Score.GAME_POINTS, "MPvGP": primary.other}
    return own.get(tiebreak.base, tiebreak.score or primary)


def steps_of(tiebreak: Tiebreak, values: Values, sheets: TeamSheets, row: int) -> Iterator[Message]:
    """Yield what a team's value rests on, beyond its terms round by round."""
    ids = sheets.primary.ids
    for name, points in values.comparisons:
        if row in points:
            each = (f"{sheets.teams.by_id[ids[team]].name} {_number(own)}" for team, own in points.items())
            yield joined([name, joined(each, "; ")], ": ")
    if values.unused is not None and values.unused[row]:
        yield msg("It decides nothing here, since the tied teams differ in game points.")
    if tiebreak.base == "SSSC" and values.terms:
        own = Fraction(int(sheets.secondary.totals[row]), sheets.secondary.scale)
        strength = Fraction(int(values.terms.sums[row]), values.terms.denominator)
        yield msg(
            "That is {score} + {buchholz} / {divisor}, to two decimals.",
            score=_number(own),
            buchholz=_number(strength),
            divisor=tiebreak.divisor or sheets.divisor,
        )


def board_products(sheets: TeamSheets, row: int, column: int) -> Message:
    """Spell out one round's part of a board count."""
    points = (Fraction(int(ticks), sheets.board_scale) for ticks in sheets.boards[row, column])
    return joined((f"{board} x {_number(own)}" for board, own in enumerate(points, start=1)), " + ")


def unplayed_match(score: str, is_capped: bool, had_opponent: bool) -> Message:
    if not is_capped:
        return msg("unplayed, so the team's own score counts")
    if had_opponent:
        return msg(
            "unplayed, so the team's own {score} counts, capped at the scheduled opponent's adjusted score",
            score=score,
        )
    return msg("unplayed, so the team's own {score} counts, capped at a draw for every round", score=score)


def _number(value: Fraction) -> str:
    return decimals([value])[0]
