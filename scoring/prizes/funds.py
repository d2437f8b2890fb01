"""What a based-on fund pays of each prize (US Chess 32C4)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from swissopt.models.messages import Message, msg, sentences
from swissopt.models.players import fold
from swissopt.models.prizes import Prize, PrizeFund, money
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.scoring.prizes.lists import Ledger, listed, whole_cents
from swissopt.scoring.prizes.offers import Offers

LARGE_FUND = 500  # at least half is paid in an event that advertises more

Entries = Counter[str | None]  # by folded section, and under None for the whole event


def fund_of(settings: Settings, section: str | None) -> PrizeFund:
    """Return the terms of a section's prizes, or with None of those that belong to the whole event."""
    return (settings if section is None else settings.of_section(section)).prize_fund


def counts_own_entries(settings: Settings, section: str) -> bool:
    """Whether a section's prizes are based on its own entries, and not on the whole event's."""
    return settings.own_of(section).based_on is not None


def total_of(prizes: Iterable[Prize]) -> Fraction:
    return sum((amount for prize in prizes for amount in prize.place_amounts), Fraction(0))


def part_paid(fund: PrizeFund, advertised: Fraction, entries: int) -> Fraction:
    """The part of each prize that a based-on fund pays. `advertised` is the cash of the whole event."""
    if fund.based_on is None:
        return Fraction(1)
    least = fund.guaranteed
    if least is None:
        least = Fraction(1, 2) if advertised > LARGE_FUND else Fraction(0)
    return min(Fraction(1), max(least, Fraction(entries, fund.based_on)))


def reduced(prize: Prize, part: Fraction) -> Prize:
    return prize if prize.guaranteed else replace(prize, amount=whole_cents(prize.amount * part))


def reduction(prizes: Sequence[Prize], based_on: int, entries: int, part: Fraction, currency: str) -> Message:
    """Say how much of these prizes is paid, and why."""
    facts = {"fund": money(total_of(prizes), currency), "based_on": based_on, "entries": entries}
    if part == 1:
        paid = msg(
            "The fund of {fund} is based on {based_on} entries and {entries} entered, "
            "so each prize is paid in full.",
            **facts,
        )
    else:
        paid = msg(
            "The fund of {fund} is based on {based_on} entries and {entries} entered, "
            "so each prize is paid at {part}.",
            part=str(part),
            **facts,
        )
    whole = [prize.label for prize in prizes if prize.guaranteed and part < 1]
    return sentences(
        paid,
        msg("That is the least that is guaranteed.") if part > Fraction(entries, based_on) else None,
        msg("Paid in full all the same: {prizes}.", prizes=listed(whole)) if whole else None,
    )


def payable_prizes(
    tournament: Tournament, offers: Offers, counts: Entries, only: str | None, ledger: Ledger
) -> dict[str | None, list[Prize]]:
    """Return each section's prizes at what its fund pays, and note each reduction once."""
    offered: dict[str | None, list[Prize]] = {}
    for home, prize in offers.prizes:
        if only in (None, home):
            offered.setdefault(home, []).append(prize)
    settings, advertised = tournament.settings, _advertised(offers)
    # The sections whose prizes shrink together, under the name of the one that has a fund to itself.
    funds: dict[tuple[str, int, int, Fraction], list[Prize]] = {}
    if only is None and offers.unawarded and (based_on := settings.prize_fund.based_on):
        funds["", based_on, counts[None], event_part(tournament, offers, counts)] = [*offers.unawarded]
    for home, prizes in offered.items():
        fund, own = fund_of(settings, home), home if home and counts_own_entries(settings, home) else None
        entries = counts[own]
        part = part_paid(fund, advertised, entries)
        if fund.based_on is not None:
            name = section_name(tournament, home) if own or fund != settings.prize_fund else ""
            funds.setdefault((name, fund.based_on, entries, part), []).extend(prizes)
        offered[home] = [reduced(prize, part) for prize in prizes]
    for (name, based_on, entries, part), prizes in funds.items():
        text = reduction(prizes, based_on, entries, part, ledger.currency)
        ledger.working.append(msg("Section {section}: {text}", section=name, text=text) if name else text)
    return offered


def section_name(tournament: Tournament, section: str | None) -> str:
    """Return a folded section's name as the entry list spells it, or else as the settings do."""
    spellings = (player.section.strip() for player in tournament.players if fold(player.section) == section)
    return next(spellings, tournament.settings.own_of(section).name) if section else ""


def _advertised(offers: Offers) -> Fraction:
    return total_of(prize for _, prize in offers.prizes) + total_of(offers.unawarded)


def event_part(tournament: Tournament, offers: Offers, counts: Entries) -> Fraction:
    return part_paid(tournament.settings.prize_fund, _advertised(offers), counts[None])
