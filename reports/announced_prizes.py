"""The prizes and their terms, as the announcement states them."""

from collections.abc import Iterator
from fractions import Fraction

from swissopt.models.messages import Message, joined, msg, plural, sentences, verbatim
from swissopt.models.players import fold
from swissopt.models.prizes import ANY_BOARD, EACH_BOARD, RESERVES, Prize, Sharing, Unrated, money, titled
from swissopt.models.settings import Settings
from swissopt.reports.text import decimals
from swissopt.scoring.prizes.funds import LARGE_FUND, counts_own_entries, fund_of, part_paid, total_of
from swissopt.scoring.teams.terms import board_terms
from swissopt.systems.registry import system_of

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
_SHARING_BY_TEAMS = {
    Sharing.EQUAL: msg("Those who are level pool their cash prizes and share them equally."),
    Sharing.HORT: msg("Those who are level share cash prizes by the Hort system."),
    Sharing.TIEBREAK: msg("Between those who are level, cash prizes go by tiebreak."),
}
_BOARDS = {
    EACH_BOARD: msg("on each board"),
    ANY_BOARD: msg("players of any board"),
    RESERVES: msg("reserves"),
}
_UNRATED = {
    Unrated.ONLY: msg("unrated players only"),
    Unrated.ALSO: msg("unrated players too"),
    Unrated.NEVER: msg("rated players"),
}


def prize_lines(settings: Settings, by_stage: bool) -> list[Message]:
    """Return a line for each prize, and then the terms. `by_stage` says that a bracket ranks the players."""
    found = [prize_line(prize, settings.currency) for prize in titled(settings.prizes)]
    if total_of(settings.prizes):
        common = list(_cash_terms(settings, None, by_stage))
        own = {each.name: list(_cash_terms(settings, each.name, by_stage)) for each in settings.sections}
        own = {name: terms for name, terms in own.items() if terms != common}
        found += [
            msg("Section {section}: {text}", section=name, text=sentences(*terms))
            for name, terms in own.items()
        ]
        if not own:
            found += common
        elif any(fold(p.section) not in map(fold, own) for p in settings.prizes if any(p.place_amounts)):
            found.append(msg("For all other prizes: {text}", text=sentences(*common)))
    homes = dict.fromkeys(prize.section for prize in settings.prizes if prize.board)
    found += dict.fromkeys(board_terms(settings.of_section(home)) for home in homes)
    if any(prize.trophy for prize in settings.prizes):
        found.append(msg("Trophies go by tiebreak."))
    return found


def prize_line(prize: Prize, currency: str) -> Message:
    """Say who may win the prizes of one table, and what they are worth."""
    label = prize.label
    if terms := list(_terms(prize)):
        label = msg("{prize} ({terms})", prize=label, terms=joined(terms))
    if prize.places > 1:
        return _places(prize, label, currency)
    (cash,) = prize.place_amounts
    amount = money(cash, currency)
    if cash and prize.trophy:
        return msg("{prize}: {amount} and a trophy", prize=label, amount=amount)
    if prize.trophy:
        return msg("{prize}: a trophy", prize=label)
    return msg("{prize}: {amount}", prize=label, amount=amount) if cash else label


def _places(prize: Prize, label: Message, currency: str) -> Message:
    amounts = [money(amount, currency) for amount in prize.place_amounts if amount]
    values = {"prize": label, "top": prize.places, "amounts": joined(amounts)}
    if amounts and prize.trophy:
        return msg("{prize}: {amounts} by place, and trophies for places 1 to {top}", **values)
    if prize.trophy:
        return msg("{prize}: trophies for places 1 to {top}", **values)
    return msg("{prize}: {amounts} by place", **values) if amounts else label


def _terms(prize: Prize) -> Iterator[Message]:
    if prize.section:
        yield msg("section {section}", section=prize.section)
    if prize.for_each_section:
        yield msg("in each section")
    for column in prize.each_column:
        yield msg("for each value of {column}", column=column)
    if prize.column:
        yield verbatim(f"{prize.column} {prize.value}")
    if prize.teams:
        yield msg("teams by {column}", column=prize.teams)
    if prize.board:
        yield _BOARDS.get(str(prize.which_board)) or msg("board {board}", board=prize.which_board)
    if prize.scorers:
        yield plural("the best score counts", "the best {count} scores count", prize.scorers)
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


def _cash_terms(settings: Settings, section: str | None, by_stage: bool) -> Iterator[Message]:
    fund = fund_of(settings, section)
    least = part_paid(fund, total_of(settings.prizes), entries=0)
    if least == 1 or fund.based_on is None:
        yield msg("The prizes are guaranteed.")
    else:
        yield _basis(fund.based_on, section is not None and counts_own_entries(settings, section))
        yield _shrinking(least)
        # How much a table with `each` advertises is known only from the entry list.
        if not least and fund.guaranteed is None and total_of(filter(_multiplies, settings.prizes)):
            large = money(Fraction(LARGE_FUND), settings.currency)
            yield msg("If the prizes come to more than {amount}, at least half is paid.", amount=large)
    sharing = _SHARING_BY_STAGE if by_stage else _SHARING_BY_SCORE
    if system_of(settings.of_section(section or "")).basis.for_teams:
        yield sentences(msg("One cash prize for each team."), _SHARING_BY_TEAMS[fund.sharing])
    else:
        yield sentences(msg("One cash prize for each player."), sharing[fund.sharing])
    if fund.unrated_limit is not None:
        limit = money(fund.unrated_limit, settings.currency)
        yield msg("The prize limit for unrated players is {amount}.", amount=limit)


def _multiplies(prize: Prize) -> bool:
    return bool(prize.each) or prize.which_board == EACH_BOARD


def _basis(entries: int, is_own: bool) -> Message:
    if is_own:
        return plural(
            "The prizes are based on {count} entry in this section.",
            "The prizes are based on {count} entries in this section.",
            entries,
        )
    return plural(
        "The prizes are based on {count} entry.", "The prizes are based on {count} entries.", entries
    )


def _shrinking(least: Fraction) -> Message:
    if not least:
        return msg("With fewer they shrink in proportion.")
    (percent,) = decimals([100 * least])
    return msg("With fewer they shrink in proportion, but to no less than {percent}%.", percent=percent)
