"""The prizes and their terms, as the announcement states them."""

from collections.abc import Iterator
from fractions import Fraction

from swissopt.models.messages import Message, joined, msg, plural, sentences, verbatim
from swissopt.models.prizes import Prize, Sharing, Unrated, money
from swissopt.models.settings import Settings
from swissopt.reports.text import decimals

_SHARING_BY_SCORE = {
    Sharing.EQUAL: msg("Players with equal scores pool their cash prizes and share them equally."),
    Sharing.HORT: msg("Players with equal scores share cash prizes by the Hort system."),
    Sharing.TIEBREAK: msg("Between players with equal scores, cash prizes go by tiebreak."),
}
_SHARING_BY_STAGE = {
    Sharing.EQUAL: msg("Players who go out at the same stage pool their cash prizes and share them equally."),
    Sharing.HORT: msg("Players who go out at the same stage share cash prizes by the Hort system."),
    Sharing.TIEBREAK: msg("Between players who go out at the same stage, cash prizes go by tiebreak."),
}
_UNRATED = {
    Unrated.ONLY: msg("unrated players only"),
    Unrated.ALSO: msg("unrated players too"),
    Unrated.NEVER: msg("rated players"),
}


def prize_lines(settings: Settings, by_stage: bool) -> list[Message]:
    """Return a line for each prize, and then the terms. `by_stage` says that a bracket ranks the players."""
    found = [_prize(prize, settings.currency) for prize in settings.prizes]
    if total := sum((prize.amount for prize in settings.prizes), Fraction(0)):
        found += _cash_terms(settings, total, by_stage)
    if any(prize.trophy for prize in settings.prizes):
        found.append(msg("Trophies go by tiebreak."))
    return found


def _prize(prize: Prize, currency: str) -> Message:
    label = verbatim(prize.name)
    if terms := list(_terms(prize)):
        label = msg("{prize} ({terms})", prize=prize.name, terms=joined(terms))
    amount = money(prize.amount, currency)
    if prize.amount and prize.trophy:
        return msg("{prize}: {amount} and a trophy", prize=label, amount=amount)
    if prize.trophy:
        return msg("{prize}: a trophy", prize=label)
    return msg("{prize}: {amount}", prize=label, amount=amount) if prize.amount else label


def _terms(prize: Prize) -> Iterator[Message]:
    if prize.section:
        yield msg("section {section}", section=prize.section)
    if prize.tag:
        yield verbatim(prize.tag)
    if prize.has_rating_bound:
        yield _rating_class(prize.min_rating, prize.max_rating)
    if prize.unrated:
        yield _UNRATED[prize.unrated]
    if prize.guaranteed:
        yield msg("guaranteed")
    if prize.special:
        yield msg("on top of any other prize")


def _rating_class(low: int | None, high: int | None) -> Message:
    if high is None:
        return msg("rated {low} or more", low=low)
    return msg("rated {low} to {high}", low=low, high=high) if low else msg("rated up to {high}", high=high)


def _cash_terms(settings: Settings, total: Fraction, by_stage: bool) -> Iterator[Message]:
    from swissopt.scoring.prizes import part_paid  # loads pandas

    fund = settings.prize_fund
    least = part_paid(fund, total, entries=0)
    if least == 1 or fund.based_on is None:
        yield msg("The prizes are guaranteed.")
    else:
        yield plural(
            "The prizes are based on {count} entry.",
            "The prizes are based on {count} entries.",
            fund.based_on,
        )
        yield _shrinking(least)
    sharing = _SHARING_BY_STAGE if by_stage else _SHARING_BY_SCORE
    yield sentences(msg("One cash prize for each player."), sharing[fund.sharing])
    if fund.unrated_limit is not None:
        limit = money(fund.unrated_limit, settings.currency)
        yield msg("The prize limit for unrated players is {amount}.", amount=limit)


def _shrinking(least: Fraction) -> Message:
    if not least:
        return msg("With fewer they shrink in proportion.")
    (percent,) = decimals([100 * least])
    return msg("With fewer they shrink in proportion, but to no less than {percent}%.", percent=percent)
