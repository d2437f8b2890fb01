"""One player's tiebreak working for a terminal."""

from collections.abc import Sequence

from swissopt.models.messages import Message, Voice, joined, msg
from swissopt.models.outcome_labels import OUTCOMES
from swissopt.models.rulings import Adjustment
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import tiebreak_label, with_id
from swissopt.reports.standings import adjustment_label
from swissopt.reports.team_working import TEAM_METHODS
from swissopt.reports.terminal.standings import standings_table
from swissopt.reports.text import Column, aligned, decimals, said
from swissopt.reports.working import Line, Tie, Working

METHODS = TEAM_METHODS | {
    "DE": msg(
        "The place within the tie, by the points from games between the tied. 0 if they settle nothing."
    ),
    "WIN": msg("The rounds that earned a win's points, played or not."),
    "WON": msg("The games won over the board."),
    "BPG": msg("The games played with Black."),
    "BWG": msg("The games won over the board with Black."),
    "PS": msg("The sum of the running score after each round."),
    "REP": msg("The rounds without a half-point bye, an absence or a forfeit loss."),
    "STD": msg(
        "1 for outscoring the opponent and 0.5 for being level. An unplayed round is set against a draw."
    ),
    "TPN": msg("The place in the initial order."),
    "BH": msg("The sum of the opponents' scores."),
    "AOB": msg("The average of the opponents' Buchholz."),
    "FB": msg("The sum of the opponents' scores, with every game of the last round taken as drawn."),
    "SB": msg("The sum of each opponent's score times the points earned in that round."),
    "KS": msg(
        "The points against opponents who reached the threshold: half the maximum, moved by any limit."
    ),
    "ARO": msg("The average of the opponents' ratings."),
    "TPR": msg("The average of the opponents' ratings, plus FIDE's difference for the score in those games."),
    "PTP": msg("The lowest rating that is expected to score at least as much against these ratings."),
    "APRO": msg("The average of the opponents' performance ratings."),
    "APPO": msg("The average of the opponents' perfect performances."),
    "RTNG": msg("The player's own rating."),
    "PTS": msg("The score, which this event does not put first."),
    "LOTS": msg("The place in a drawing of lots, which follows from the event's seed and the opponents."),
    "modified-median": msg(
        "The sum of the opponents' scores. A plus score cuts low, a minus high, an even both."
    ),
    "solkoff": msg("The sum of the opponents' scores."),
    "cumulative": msg("The sum of the running score after each round, less the points earned without play."),
    "median": msg("The sum of the opponents' scores without the highest and the lowest."),
    "head-to-head": msg("Wins less losses against the players who are still tied."),
    "most-blacks": msg("The games played with Black."),
    "kashdan": msg("4 for a win, 2 for a draw and 1 for a loss."),
    "sonneborn-berger": msg("The scores of the opponents beaten, and half the scores of those drawn with."),
    "opposition-cumulative": msg("The sum of the opponents' Cumulative values."),
    "opposition-performance": msg(
        "The average of the opponents' performances: rating faced, 400 up or down."
    ),
    "opposition-rating": msg("The average of the opponents' ratings."),
}


def method_of(working: Working) -> list[Message]:
    """Say how a tiebreak is worked out, and for a team which comparisons were made."""
    base = working.tiebreak.base
    return [TEAM_METHODS.get(base, METHODS[base]) if working.for_teams else METHODS[base], *working.steps]


def tie_text(tournament: Tournament, tie: Tie, voice: Voice) -> str:
    parts = [standings_table(tournament, tie.standings, voice)]
    adjustments = tie.standings.adjustments.get(tie.player.id, ())
    if tie.workings or adjustments:
        parts.append(said(msg("The working for {player}", player=with_id(tie.player)), voice))
    if adjustments:
        parts.append(_score_text(tie, adjustments, voice))
    if tie.workings:
        parts.append(working_text(tie.workings, voice))
    return "\n\n".join(parts)


def _score_text(tie: Tie, adjustments: Sequence[Adjustment], voice: Voice) -> str:
    table = tie.standings.table
    score = table["score"][table["id"] == tie.player.id].iloc[0]
    earned = score - sum(each.points for each in adjustments)
    total = msg(
        "Score: {score}, with {earned} from the rounds.",
        score=decimals([score])[0],
        earned=decimals([earned])[0],
    )
    return "\n".join(said(line, voice) for line in (total, *map(adjustment_label, adjustments)))


def working_text(workings: Sequence[Working], voice: Voice) -> str:
    parts = []
    for each in workings:
        heading = joined([tiebreak_label(each.tiebreak), *decimals([each.value])], ": ")
        parts.append("\n".join(said(line, voice) for line in (heading, *method_of(each))))
        if each.lines:
            parts.append(aligned(working_columns(each.lines), voice))
    return "\n\n".join(parts)


def working_columns(lines: Sequence[Line]) -> list[Column]:
    exact = [line.term for line in lines if line.term is not None]
    texts = decimals(exact)
    if any("/" in text for text in texts):  # An average such as 6368/3 is easier to check as a decimal.
        texts = decimals(round(term, 3) for term in exact)
    terms = iter(texts)
    notes = Column(msg("Note"), [line.note or "" for line in lines])
    return [
        Column(msg("Round"), [str(line.round) for line in lines], right=True),
        Column(msg("Opponent"), [with_id(line.opponent) if line.opponent else "-" for line in lines]),
        Column(msg("Result"), [msg("free") if line.is_free else OUTCOMES[line.outcome] for line in lines]),
        Column(msg("Term"), ["-" if line.term is None else next(terms) for line in lines], right=True),
        *([notes] if any(notes.cells) else []),
    ]
