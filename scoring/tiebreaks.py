"""FIDE's tiebreaks (C.07, March 2026) that come from scores, and the way in to all the others."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256

import numpy as np

from swissopt.models.history import BLACK, NOBODY
from swissopt.models.rounds import PlayerOutcome
from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.direct_encounter import direct_encounter
from swissopt.scoring.rating_tiebreaks import RATING_TIEBREAKS
from swissopt.scoring.sheet import Grid, Mask, Sheet, Terms, Values, terms_of
from swissopt.scoring.us_tiebreaks import US_AMONG_THE_TIED, US_TIEBREAKS

_REQUESTED_BYES = (PlayerOutcome.HALF_BYE, PlayerOutcome.ABSENT)


def tiebreak_values(tiebreak: Tiebreak, sheet: Sheet, ties: Grid) -> Values:
    """Compute one tiebreak. Players who are level so far have the same number in `ties`."""
    base = tiebreak.base
    if base in US_TIEBREAKS:
        return US_TIEBREAKS[base](sheet)
    if base in US_AMONG_THE_TIED:
        return US_AMONG_THE_TIED[base](sheet, ties)
    if base in RATING_TIEBREAKS:
        stand_in = np.where(sheet.ratings > 0, sheet.ratings, tiebreak.unrated or 0)
        return RATING_TIEBREAKS[base](sheet, stand_in, tiebreak)
    if (base == "DE" and tiebreak.forfeits) or (sheet.all_play_all and base in ("DE", "SB")):  # 6.1.1, 15.2
        sheet = sheet.with_forfeits_played()
    if sheet.all_play_all and base in ("WON", "BPG", "BWG"):  # 15.2 leaves out only the forfeit losses
        sheet = sheet.with_forfeit_wins_played()
    return direct_encounter(sheet, ties) if base == "DE" else _BY_CODE[base](sheet, tiebreak)


def _voluntary(sheet: Sheet) -> Mask:
    """Article 16.1."""
    return sheet.among(*_REQUESTED_BYES, PlayerOutcome.FORFEIT_LOSS)


def _opposition(sheet: Sheet, tiebreak: Tiebreak) -> tuple[Sheet, Grid]:
    """Return the rounds as this tiebreak reads them, and each opponent's adjusted score or dummy (16)."""
    if tiebreak.fore or tiebreak.base == "FB":
        sheet = sheet.with_last_round_drawn()
    never_returned = np.logical_and.accumulate(_voluntary(sheet)[:, ::-1], axis=1)[:, ::-1]
    adjusted = np.where(sheet.among(*_REQUESTED_BYES) & never_returned, sheet.draw, sheet.earned).sum(axis=1)
    if tiebreak.forfeits:
        sheet = sheet.with_forfeits_played()
    # A dummy has the player's own score, capped by what the round would otherwise count (16.4).
    scheduled = np.where(sheet.paired, adjusted[sheet.opponent], sheet.draw * sheet.rounds)
    return sheet, np.where(sheet.met, scheduled, np.minimum(sheet.own_scores[:, None], scheduled))


def _after_cuts(terms: Terms, tiebreak: Tiebreak) -> Values:
    return terms.without(tiebreak.cut, tiebreak.cut * tiebreak.median, _voluntary(terms.sheet)).total()


def buchholz(sheet: Sheet, tiebreak: Tiebreak) -> Values:
    """Articles 8.1 and 8.3."""
    sheet, scores = _opposition(sheet, tiebreak)
    return _after_cuts(terms_of(sheet, scores, sheet.scale, opposition=scores), tiebreak)


def _opponents_buchholz(sheet: Sheet, tiebreak: Tiebreak) -> Values:
    """Article 8.2, which names no rounding. These are the decimals of FIDE's checker."""
    decimals = 2 if sheet.rounds <= 8 else 3 if sheet.rounds <= 26 else 4
    sums = _opposition(sheet, tiebreak)[1].sum(axis=1)
    return terms_of(sheet, sums[sheet.opponent], sheet.scale, sheet.met).mean(decimals)


def sonneborn_berger(sheet: Sheet, tiebreak: Tiebreak, factors: Sheet | None = None) -> Values:
    """Article 9.1. A round robin has no dummies and no adjusted scores.

    A team may take the points that it earned from the sheet of its other score, `factors`.
    """
    factors = factors or sheet
    sheet, scores = (
        (sheet, sheet.scores[sheet.opponent]) if sheet.all_play_all else _opposition(sheet, tiebreak)
    )
    counted = sheet.paired if sheet.all_play_all else None
    terms = terms_of(sheet, scores * factors.earned, sheet.scale * factors.scale, counted, scores)
    return _after_cuts(replace(terms, factors=factors), tiebreak)


def _koya(sheet: Sheet, tiebreak: Tiebreak) -> Values:
    """Article 9.2. In a round robin with an odd field, the free round adds nothing to the maximum."""
    games = int(sheet.paired.sum(axis=1).max(initial=0)) if sheet.all_play_all else sheet.rounds
    strong = 2 * sheet.own_scores >= games * sheet.win + tiebreak.limit * sheet.scale
    return terms_of(sheet, sheet.earned, sheet.scale, sheet.paired & strong[sheet.opponent]).total()


def _progressive(sheet: Sheet, tiebreak: Tiebreak) -> Values:
    """Article 7.5. The least significant values are the earliest, which are also the lowest."""
    return terms_of(sheet, sheet.earned.cumsum(axis=1), sheet.scale).without(tiebreak.cut).total()


def _standard_points(sheet: Sheet, tiebreak: Tiebreak) -> Values:
    """Article 7.7."""
    par = np.where(sheet.played, sheet.facing(sheet.earned), sheet.draw)
    halves = 2 * (sheet.earned > par) + (sheet.earned == par)
    return terms_of(sheet, halves, 2, ~sheet.among(PlayerOutcome.PENDING)).total()


def _pairing_number(sheet: Sheet, tiebreak: Tiebreak) -> Values:
    return Values(np.arange(1, len(sheet.earned) + 1))


def _lots(sheet: Sheet, tiebreak: Tiebreak) -> Values:
    """Article 4.2. Each player's place in a drawing that anybody can repeat.

    The opponents go into it so that one id is not lucky in every event that has the same seed.
    """
    opponents = ([sheet.ids[other] for other in row if other != NOBODY] for row in sheet.opponent.tolist())
    tickets = [
        sha256("\n".join([str(sheet.seed), player, *met]).encode()).hexdigest()
        for player, met in zip(sheet.ids, opponents, strict=True)
    ]
    return Values(np.argsort(np.argsort(np.array(tickets, dtype=str))) + 1)


def _count(rounds: Callable[[Sheet], Mask]) -> Callable[[Sheet, Tiebreak], Values]:
    return lambda sheet, _: terms_of(sheet, rounds(sheet)).total()


_BY_CODE: dict[str, Callable[[Sheet, Tiebreak], Values]] = {
    "PTS": lambda sheet, _: Values(sheet.totals, sheet.scale),
    "LOTS": _lots,
    "WIN": _count(lambda sheet: sheet.earned == sheet.win),
    "WON": _count(lambda sheet: sheet.among(PlayerOutcome.WIN)),
    "BPG": _count(lambda sheet: sheet.played & (sheet.color == BLACK)),
    "BWG": _count(lambda sheet: sheet.among(PlayerOutcome.WIN) & (sheet.color == BLACK)),
    "PS": _progressive,
    "REP": _count(lambda sheet: ~_voluntary(sheet)),
    "STD": _standard_points,
    "TPN": _pairing_number,
    "BH": buchholz,
    "AOB": _opponents_buchholz,
    "FB": buchholz,
    "SB": sonneborn_berger,
    "KS": _koya,
}
