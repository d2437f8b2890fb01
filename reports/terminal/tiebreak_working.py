"""One player's tiebreaks worked out round by round, from the very terms that ranked the field."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from swissopt.models.history import NOBODY
from swissopt.models.players import Player
from swissopt.models.rounds import Outcome
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.reports.text import Column, aligned, decimals, printable
from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.sheet import Sheet, Terms, Use, Values, sheet_of
from swissopt.scoring.standings import score_section

_OUTCOMES = list(Outcome)
_ROUNDS = {
    Outcome.FORFEIT_WIN: "forfeit win",
    Outcome.FORFEIT_LOSS: "forfeit loss",
    Outcome.FULL_BYE: "full-point bye",
    Outcome.HALF_BYE: "half-point bye",
    Outcome.PENDING: "in play",
}
_CUTS = {
    Use.CUT_LOW: "cut as the lowest",
    Use.CUT_VOLUNTARY: "cut, since a voluntary unplayed round goes first",
    Use.CUT_HIGH: "cut as the highest",
}
_METHODS = {
    "DE": "The place within the tie, by the points from games between the tied. 0 if they settle nothing.",
    "WIN": "The rounds that earned a win's points, played or not.",
    "WON": "The games won over the board.",
    "BPG": "The games played with Black.",
    "BWG": "The games won over the board with Black.",
    "PS": "The sum of the running score after each round.",
    "REP": "The rounds without a half-point bye, an absence or a forfeit loss.",
    "STD": "1 for outscoring the opponent and 0.5 for being level. An unplayed round is set against a draw.",
    "TPN": "The place in the initial order.",
    "BH": "The sum of the opponents' scores.",
    "AOB": "The average of the opponents' Buchholz.",
    "FB": "The sum of the opponents' scores, with every game of the last round taken as drawn.",
    "SB": "The sum of each opponent's score times the points earned in that round.",
    "KS": "The points against opponents who reached the threshold: half the maximum, moved by any limit.",
    "ARO": "The average of the opponents' ratings.",
    "TPR": "The average of the opponents' ratings, plus FIDE's difference for the score in those games.",
    "PTP": "The lowest rating that is expected to score at least as much against these ratings.",
    "APRO": "The average of the opponents' performance ratings.",
    "APPO": "The average of the opponents' perfect performances.",
    "RTNG": "The player's own rating.",
    "modified-median": "The sum of the opponents' scores. A plus score cuts low, a minus high, an even both.",
    "solkoff": "The sum of the opponents' scores.",
    "cumulative": "The sum of the running score after each round, less the points earned without play.",
    "median": "The sum of the opponents' scores without the highest and the lowest.",
    "head-to-head": "Wins less losses against the players who are still tied.",
    "most-blacks": "The games played with Black.",
    "kashdan": "4 for a win, 2 for a draw and 1 for a loss.",
    "sonneborn-berger": "The scores of the opponents beaten, and half the scores of those drawn with.",
    "opposition-cumulative": "The sum of the opponents' Cumulative values.",
    "opposition-performance": "The average of the opponents' performances: rating faced, 400 up or down.",
    "opposition-rating": "The average of the opponents' ratings.",
}
_WHY_SKIPPED = {
    "DE": "the opponent is not in the tie",
    "head-to-head": "the opponent is not in the tie",
    "KS": "the opponent is below the threshold",
    "opposition-performance": "the opponent is in the tie, or played nobody with a rating",
    "opposition-rating": "the opponent is unrated",
}


class Line(NamedTuple):
    round: int
    opponent: Player | None
    outcome: Outcome
    term: Fraction | None
    counted: bool
    note: str


class Working(NamedTuple):
    tiebreak: Tiebreak
    value: Fraction
    lines: list[Line]


def working_of(tournament: Tournament, player: Player, tiebreaks: Sequence[Tiebreak]) -> list[Working]:
    section = next(section for section in sections_of(tournament) if player.id in section.ids)
    seeding, actual = section.tournament.seeding, sheet_of(section.tournament)
    row = seeding.index(player)

    def lines(tiebreak: Tiebreak, values: Values) -> list[Line]:
        if (terms := values.terms) is None:
            return []
        return [
            Line(
                column + 1,
                None if other == NOBODY else seeding[other],
                _OUTCOMES[actual.outcome[row, column]],
                None if use == Use.SKIPPED else Fraction(int(terms.values[row, column]), terms.denominator),
                use == Use.COUNTED,
                "; ".join(_notes(tiebreak, terms, actual, row, column)),
            )
            for column, (other, use) in enumerate(
                zip(actual.opponent[row].tolist(), terms.use[row].tolist(), strict=True)
            )
        ]

    return [
        Working(tiebreak, Fraction(int(values.numerators[row]), values.denominator), lines(tiebreak, values))
        for tiebreak, values in score_section(section, tiebreaks).values.items()
    ]


def _notes(tiebreak: Tiebreak, terms: Terms, actual: Sheet, row: int, column: int) -> list[str]:
    cell, read, base = (row, column), terms.sheet, tiebreak.base
    use = Use(terms.use[cell])
    if use is Use.SKIPPED:
        is_game = read.paired[cell] if base == "KS" else read.played[cell]
        return [f"left out: {_WHY_SKIPPED[base] if is_game else 'no game played'}"]
    notes = []
    if read.met[cell] and not actual.met[cell]:
        notes.append("the forfeit counts as a game")
    if read.earned[cell] != actual.earned[cell]:
        notes.append("taken as drawn")
    if base == "cumulative" and not read.played[cell] and read.earned[cell]:
        notes.append(f"less {_points(read, read.earned[cell])} earned without play")
    if terms.opposition is not None:
        seen = int(terms.opposition[cell])
        if base == "SB":
            notes.append(f"{_points(read, seen)} x {_points(read, read.earned[cell])}")
        notes += _adjustments(base.islower(), seen, read, actual, cell)
    return notes + ([_CUTS[use]] if use in _CUTS else [])


def _adjustments(us_rules: bool, seen: int, read: Sheet, actual: Sheet, cell: tuple[int, int]) -> list[str]:
    """Say why a round counts a score other than the opponent's own."""
    other, own = read.opponent[cell], read.scores[cell[0]]
    if read.met[cell]:
        notes = []
        if read.scores[other] != actual.scores[other]:
            was, now = _points(read, actual.scores[other]), _points(read, read.scores[other])
            notes.append(f"the opponent's {was} is {now} with the last round drawn")
        if seen != read.scores[other]:
            which = "unplayed rounds" if us_rules else "byes and absences after the last game"
            was = _points(read, read.scores[other])
            notes.append(f"the opponent's {was} counts as {_points(read, seen)}: {which} are draws")
        return notes
    if us_rules:
        return ["an unplayed round counts an opponent on 0"]
    if seen == own:
        return ["unplayed, so the player's own score counts"]
    cap = "a draw for every round" if other == NOBODY else "the scheduled opponent's adjusted score"
    return [f"unplayed, so the player's own {_points(read, own)} counts, capped at {cap}"]


def _points(sheet: Sheet, ticks: int) -> str:
    return decimals([Fraction(int(ticks), sheet.scale)])[0]


def working_text(workings: Sequence[Working]) -> str:
    parts = []
    for tiebreak, value, lines in workings:
        heading = f"{tiebreak.name} ({tiebreak.code}): {decimals([value])[0]}"
        parts.append(f"{heading}\n{_METHODS[tiebreak.base]}")
        if lines:
            parts.append(_table(lines))
    return "\n\n".join(parts)


def _table(lines: Sequence[Line]) -> str:
    exact = [line.term for line in lines if line.term is not None]
    texts = decimals(exact)
    if any("/" in text for text in texts):  # An average such as 6368/3 is easier to check as a decimal.
        texts = decimals(round(term, 3) for term in exact)
    terms = iter(texts)
    opponents = [printable(f"{p.name} (id {p.id})") if (p := line.opponent) else "-" for line in lines]
    notes = [line.note for line in lines]
    return aligned(
        [
            Column("Round", [str(line.round) for line in lines], right=True),
            Column("Opponent", opponents),
            Column("Result", [_ROUNDS.get(line.outcome, line.outcome.value) for line in lines]),
            Column("Term", ["-" if line.term is None else next(terms) for line in lines], right=True),
            *([Column("Note", notes)] if any(notes) else []),
        ]
    )


def working_json(workings: Sequence[Working]) -> dict[str, object]:
    return {
        working.tiebreak.code: [
            {
                "round": line.round,
                "opponent": line.opponent and line.opponent.id,
                "outcome": line.outcome.value,
                "term": None if line.term is None else float(line.term),
                "counted": line.counted,
                "note": line.note,
            }
            for line in working.lines
        ]
        for working in workings
    }
