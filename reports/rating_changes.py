"""The words for estimated ratings that the terminal, the pages and the operations share."""

from collections.abc import Collection, Iterator
from fractions import Fraction

from swissopt.models.messages import Message, msg, plural, sentences, warning
from swissopt.reports.labels import with_id
from swissopt.reports.text import Text
from swissopt.scoring.ratings.changes import LOWEST_RATING, Estimate, LeftOut, rounded
from swissopt.scoring.ratings.k_factor import HIGHEST_K, K_COLUMN, LOWEST_K, has_unusable_k

CHANGE = msg("Est. change")
PERFORMANCE = msg("Performance")
_DISCLAIMER = msg("Rating changes are estimates from this event alone, and FIDE's own figures may differ.")
_ASSUMED = msg("* marks an estimate with an assumed K.")


def change_text(estimate: Estimate) -> Text:
    """Return the change with its sign, or an unrated player's first rating."""
    if estimate.k and estimate.games:
        return with_sign(estimate.change or 0) + "*" * estimate.k.is_assumed
    if estimate.first and estimate.new_rating:
        return msg("first {rating}", rating=estimate.new_rating)
    return "-"


def performance_text(estimate: Estimate) -> str:
    return str(estimate.performance.rating) if estimate.performance else "-"


def with_sign(number: int) -> str:
    return f"{number:+}" if number else "0"


def hundredths(value: Fraction | None, signed: bool = False) -> str:
    if value is None:
        return "-"
    count = rounded(100 * value)
    sign = "-" if count < 0 else "+" if signed and count else ""
    return f"{sign}{abs(count) // 100}.{abs(count) % 100:02}"


def footnote(estimates: Collection[Estimate]) -> Message:
    is_assumed = any(each.games and each.k and each.k.is_assumed for each in estimates)
    return sentences(_DISCLAIMER, _ASSUMED if is_assumed else None)


def doubts(estimates: Collection[Estimate]) -> Iterator[Message]:
    """Warn of what in the entry list or the settings makes these estimates doubtful."""
    if unusable := [each.player for each in estimates if each.k and has_unusable_k(each.player)]:
        yield plural(
            "K is assumed for {player}, since the column {column!r} has no number from {low} to {high} "
            "there. Correct or empty the cell in players.csv.",
            "K is assumed for {count} players, such as {player}, since the column {column!r} has no number "
            "from {low} to {high} there. Correct or empty the cells in players.csv.",
            len(unusable),
            player=with_id(unusable[0]),
            column=K_COLUMN,
            low=LOWEST_K,
            high=HIGHEST_K,
        ).as_warning()
    if low := sum(0 < (each.player.rating or 0) < LOWEST_RATING for each in estimates):
        yield plural(
            "{count} rating is below {lowest}, so it is not FIDE's. The estimates use it as if it were. "
            "Refresh the players from FIDE's list.",
            "{count} ratings are below {lowest}, so they are not FIDE's. The estimates use them as if they "
            "were. Refresh the players from FIDE's list.",
            low,
            lowest=LOWEST_RATING,
        ).as_warning()
    if any(line.left_out is LeftOut.TOO_FAST for each in estimates for line in each.lines):
        yield warning(
            "Some games are left out of the estimates, since `time_control` is too fast for FIDE's rules."
        )
