"""Walk down a ranking and hand out one list of prizes, noting the working."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby
from math import floor, inf
from typing import NamedTuple

from swissopt.models.players import Player
from swissopt.models.prizes import Prize, PrizeFund, Sharing, money
from swissopt.scoring.prize_pools import Pool, Tie

_MOST_NAMES = 8


class Finisher(NamedTuple):
    player: Player
    score: Fraction  # in a knockout, the level reached
    rank: int  # shared by players whom no tiebreak separates
    reached: str = ""  # that level in words

    @property
    def standing(self) -> str:
        return self.reached.lower() or f"on {_points(self.score)}"


@dataclass
class Ledger:
    """What has been handed out so far, by player id."""

    currency: str = ""
    cash: dict[str, Fraction] = field(default_factory=dict)
    sources: dict[str, list[str]] = field(default_factory=dict)
    trophies: dict[str, list[str]] = field(default_factory=dict)
    working: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def pay(self, player: Player, amount: Fraction, prizes: Iterable[str]) -> None:
        if amount:
            self.cash[player.id] = self.cash.get(player.id, Fraction(0)) + amount
            self.sources.setdefault(player.id, []).extend(prizes)

    def money(self, amount: Fraction) -> str:
        return money(amount, self.currency)

    def priced(self, prize: Prize) -> str:
        return f"{prize.name} ({self.money(prize.amount)})" if prize.amount else prize.name


def whole_cents(amount: Fraction) -> Fraction:
    """Round down, so that equal shares stay equal and never add up to more than there is."""
    return Fraction(floor(amount * 100), 100)


def listed(words: Iterable[str]) -> str:
    items = list(words)
    if len(items) > _MOST_NAMES:
        items[_MOST_NAMES - 1 :] = [f"{len(items) - _MOST_NAMES + 1} others"]
    # Names are often written "Last, First".
    comma = "; " if any("," in item for item in items) else ", "
    return " and ".join(filter(None, [comma.join(items[:-1]), *items[-1:]]))


def _precedence(prize: Prize) -> tuple[Fraction, bool, bool, bool, float, int]:
    """The larger amount, then place before class, a higher class before a lower, and tags last (32B4)."""
    ceiling = inf if prize.max_rating is None else prize.max_rating
    kind = not prize.is_place, bool(prize.tag), not prize.has_rating_bound
    return -prize.amount, *kind, -ceiling, -(prize.min_rating or 0)


def share_cash(ranking: Sequence[Finisher], prizes: Sequence[Prize], fund: PrizeFund, ledger: Ledger) -> None:
    left = [prize for prize in prizes if prize.amount]
    for _, level in groupby(ranking, lambda f: f.rank if fund.sharing is Sharing.TIEBREAK else f.score):
        if not left:
            break
        group = list(level)
        tie = Tie([finisher.player for finisher in group], sorted(left, key=_precedence), fund.unrated_limit)
        unpaid, passed = dict(enumerate(tie.prizes)), []
        for pool in tie.pools():
            hort = fund.sharing is Sharing.HORT and len(pool.shares) > 1
            shares = tie.hort(pool, [finisher.rank for finisher in group]) if hort else pool.shares
            pooled = [unpaid.pop(prize) for prize in sorted(pool.holders)]
            for player, share in shares.items():
                ledger.pay(tie.players[player], whole_cents(share), (prize.name for prize in pooled))
            excess = list(_excess(tie, pool))
            ledger.working.append(_account(tie, pool, shares, excess, group[0], hort, ledger))
            passed += excess
        if tie.cut_short:
            ledger.warnings.append(
                f"The players {group[0].standing} are in too many overlapping classes to try every "
                "combination. Check whether some would get more from the prizes that only they can win."
            )
        left = [*unpaid.values(), *passed]
    ledger.working += [f"{ledger.priced(prize)} is not paid: no eligible player is left." for prize in left]


def _excess(tie: Tie, pool: Pool) -> Iterator[Prize]:
    """What limits kept the players from taking. It stays within the class of the prize that it came from."""
    rest = pool.total - sum(pool.shares.values())
    for index, player in sorted(pool.holders.items()):
        prize = tie.prizes[index]
        if part := min(rest, prize.amount - tie.most(player, index)):
            rest -= part
            yield replace(prize, name=f"the rest of {prize.name.removeprefix('the rest of ')}", amount=part)


def _points(score: Fraction) -> str:
    return f"{float(score):g} {'point' if score == 1 else 'points'}"


def _account(
    tie: Tie,
    pool: Pool,
    shares: dict[int, Fraction],
    excess: Sequence[Prize],
    first: Finisher,
    hort: bool,
    ledger: Ledger,
) -> str:
    def names(players: Iterable[int]) -> str:
        return listed(tie.players[player].name for player in players)

    prizes = listed(ledger.priced(tie.prizes[prize]) for prize in sorted(pool.holders))
    verb = "wins" if len(shares) == 1 else "share"
    total = f", {ledger.money(pool.total)} in all" if len(pool.holders) > 1 else ""
    lead = f"{first.reached}:" if first.reached else f"On {_points(first.score)},"
    parts = [f"{lead} {names(sorted(shares))} {verb} {prizes}{total}."]
    if pool.apart:
        parts.append("Nobody else in the tie can win that, and it pays more than sharing with them all.")
    if hort:
        parts.append("By the Hort system, half goes by tiebreak and half is split equally.")
    by_share: dict[Fraction, list[int]] = {}
    for player in sorted(shares):
        by_share.setdefault(whole_cents(shares[player]), []).append(player)
    if len(by_share) > 1:
        each = (f"{ledger.money(s)}{' each' * (len(p) > 1)} for {names(p)}" for s, p in by_share.items())
        parts.append(f"That is {'; '.join(each)}.")
    elif len(shares) > 1:
        parts.append(f"That is {ledger.money(next(iter(by_share)))} each.")
    capped = [p for p in sorted(shares) if shares[p] == pool.caps[p]]
    if capped and (excess or len(by_share) > 1):
        limited = [p for p in capped if not tie.players[p].rating and pool.caps[p] == tie.limit]
        if limited and tie.limit is not None:
            parts.append(f"The limit of {ledger.money(tie.limit)} for the unrated holds {names(limited)}.")
        if others := [p for p in capped if p not in limited and shares[p] < max(shares.values())]:
            parts.append(f"{names(others)} could not have won more with no tie.")
    if excess:
        parts.append(f"{ledger.money(sum((prize.amount for prize in excess), Fraction(0)))} passes down.")
    if odd := sum((share - whole_cents(share) for share in shares.values()), Fraction(0)):
        parts.append(f"Rounding down leaves {ledger.money(odd)}.")
    return " ".join(parts)


def give_trophies(ranking: Sequence[Finisher], prizes: Sequence[Prize], ledger: Ledger) -> None:
    """Each player in turn takes the best trophy left, whoever took its cash (32F, 33D2)."""
    left = sorted((prize for prize in prizes if prize.trophy), key=_precedence)
    for _, level in groupby(ranking, lambda finisher: finisher.rank):
        players = [finisher.player for finisher in level]
        taken: dict[str, Prize] = {}
        for player in players:
            if prize := next((prize for prize in left if prize.admits(player)), None):
                left.remove(prize)
                taken[player.id] = prize
                ledger.trophies.setdefault(player.id, []).append(prize.name)
                ledger.working.append(f"The trophy for {prize.name} goes to {player.name}.")
        for index, player in enumerate(players):
            if (prize := taken.get(player.id)) and (
                rivals := [rival.name for rival in players[index + 1 :] if prize.admits(rival)]
            ):
                ledger.warnings.append(
                    f"{listed([player.name, *rivals])} are tied on every tiebreak for the trophy for "
                    f"{prize.name}. It is listed by pairing number: settle it by a play-off or by lot."
                )
    ledger.working += [f"No eligible player is left for the trophy for {prize.name}." for prize in left]
