"""Walk down a ranking and hand out one list of prizes, noting the working."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby
from math import floor, inf
from typing import NamedTuple

from swissopt.models.halves import with_half
from swissopt.models.messages import Message, action, joined, msg, plural, sentences, warning
from swissopt.models.players import Player, fold
from swissopt.models.prizes import Prize, PrizeFund, Sharing, money
from swissopt.scoring.prizes.pools import Pool, Tie

_MOST_NAMES = 8

Advice = Callable[[Sequence[Player], Prize], Message]


class Finisher(NamedTuple):
    player: Player
    score: Fraction  # in a knockout, the level reached
    rank: int  # shared by players whom no tiebreak separates
    reached: Message | None = None  # that level in words

    @property
    def standing(self) -> Message:
        if self.reached:
            return self.reached
        if self.score == Fraction(1, 2):
            return msg("On ½ point")
        return (
            msg("On 1 point")
            if self.score == 1
            else msg("On {points} points", points=with_half(self.score) or f"{float(self.score):g}")
        )


def priced(prize: Prize, currency: str) -> Message:
    if not prize.amount:
        return prize.label
    return msg("{prize} ({amount})", prize=prize.label, amount=money(prize.amount, currency))


@dataclass
class Ledger:
    """What has been handed out so far, by player id."""

    currency: str = ""
    cash: dict[str, Fraction] = field(default_factory=dict)
    sources: dict[str, list[Message]] = field(default_factory=dict)
    trophies: dict[str, list[Message]] = field(default_factory=dict)
    working: list[Message] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)

    def apart(self) -> "Ledger":
        """Return a ledger for other winners, such as teams, that adds to the same working."""
        return Ledger(self.currency, working=self.working, warnings=self.warnings)

    def pay(self, player: Player, amount: Fraction, prizes: Iterable[Prize]) -> None:
        if amount:
            self.cash[player.id] = self.cash.get(player.id, Fraction(0)) + amount
            self.sources.setdefault(player.id, []).extend(prize.label for prize in prizes)

    def money(self, amount: Fraction) -> str:
        return money(amount, self.currency)

    def priced(self, prize: Prize) -> Message:
        return priced(prize, self.currency)


def whole_cents(amount: Fraction) -> Fraction:
    """Round down, so that equal shares stay equal and never add up to more than there is."""
    return Fraction(floor(amount * 100), 100)


def listed(words: Iterable[str | Message]) -> Message:
    """Return names as a list, which is cut short if it is long."""
    items = list(words)
    if len(items) > _MOST_NAMES:
        items[_MOST_NAMES - 1 :] = [plural("{count} other", "{count} others", len(items) - _MOST_NAMES + 1)]
    if len(items) < 2:
        return joined(items)
    # Names are often written "Last, First".
    comma = "; " if any("," in str(item) for item in items) else ", "
    return msg("{first} and {last}", first=joined(items[:-1], comma), last=items[-1])


def _precedence(prize: Prize) -> tuple[Fraction, bool, bool, bool, float, int]:
    """The larger amount, then place before class, a higher class before a lower, and groups last (32B4)."""
    ceiling = inf if prize.max_rating is None else prize.max_rating
    kind = not prize.is_place, prize.is_for_group, not prize.has_rating_bound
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
                ledger.pay(tie.players[player], whole_cents(share), pooled)
            excess = list(_excess(tie, pool))
            account = _Account(tie, pool, shares, ledger)
            ledger.working.append(account.told(group[0].standing, hort, excess))
            passed += excess
        if tie.cut_short:
            ledger.warnings.append(
                warning(
                    "{standing}: The players are in too many overlapping classes to try every "
                    "combination. Check whether some would get more from the prizes that only they can win.",
                    standing=group[0].standing,
                )
            )
        left = [*unpaid.values(), *passed]
    ledger.working += [
        msg("{prize} is not paid: no eligible team is left.", prize=ledger.priced(prize))
        if prize.teams
        else msg("{prize} is not paid: no eligible player is left.", prize=ledger.priced(prize))
        for prize in left
    ]


def _excess(tie: Tie, pool: Pool) -> Iterator[Prize]:
    """What limits kept the players from taking. It stays within the class of the prize that it came from."""
    rest = pool.total - sum(pool.shares.values())
    for index, player in sorted(pool.holders.items()):
        prize = tie.prizes[index]
        if part := min(rest, prize.amount - tie.most(player, index)):
            rest -= part
            title = prize.label if prize.is_rest else msg("the rest of {prize}", prize=prize.label)
            yield replace(prize, amount=part, title=title, is_rest=True)


@dataclass(frozen=True)
class _Account:
    """The working of one pool."""

    tie: Tie
    pool: Pool
    shares: dict[int, Fraction]
    ledger: Ledger

    def told(self, standing: Message, hort: bool, excess: Sequence[Prize]) -> Message:
        parts = [msg("{standing}: {award}", standing=standing, award=self._award())]
        if self.pool.apart:
            parts.append(
                msg("Nobody else in the tie can win that, and it pays more than sharing with them all.")
            )
        if hort:
            parts.append(msg("By the Hort system, half goes by tiebreak and half is split equally."))
        by_share: dict[Fraction, list[int]] = {}
        for player in sorted(self.shares):
            by_share.setdefault(whole_cents(self.shares[player]), []).append(player)
        parts += self._split(by_share)
        if excess or len(by_share) > 1:
            parts += self._limits()
        if excess:
            passed = sum((prize.amount for prize in excess), Fraction(0))
            parts.append(msg("{amount} passes down.", amount=self.ledger.money(passed)))
        if odd := sum((share - whole_cents(share) for share in self.shares.values()), Fraction(0)):
            parts.append(msg("Rounding down leaves {amount}.", amount=self.ledger.money(odd)))
        return sentences(*parts)

    def _names(self, players: Iterable[int]) -> Message:
        return listed(self.tie.players[player].name for player in players)

    def _award(self) -> Message:
        prizes = listed(self.ledger.priced(self.tie.prizes[prize]) for prize in sorted(self.pool.holders))
        names, count = self._names(sorted(self.shares)), len(self.shares)
        if len(self.pool.holders) == 1:
            return plural(
                "{names} wins {prizes}.", "{names} share {prizes}.", count, names=names, prizes=prizes
            )
        total = self.ledger.money(self.pool.total)
        return msg("{names} share {prizes}, {total} in all.", names=names, prizes=prizes, total=total)

    def _split(self, by_share: dict[Fraction, list[int]]) -> Iterator[Message]:
        if len(by_share) > 1:
            each = (
                plural(
                    "{amount} for {names}",
                    "{amount} each for {names}",
                    len(players),
                    amount=self.ledger.money(share),
                    names=self._names(players),
                )
                for share, players in by_share.items()
            )
            yield msg("That is {shares}.", shares=joined(each, "; "))
        elif len(self.shares) > 1:
            yield msg("That is {amount} each.", amount=self.ledger.money(next(iter(by_share))))

    def _limits(self) -> Iterator[Message]:
        tie, caps, shares = self.tie, self.pool.caps, self.shares
        capped = [p for p in sorted(shares) if shares[p] == caps[p]]
        limited = [p for p in capped if not tie.players[p].rating and caps[p] == tie.limit]
        if limited and tie.limit is not None:
            limit = self.ledger.money(tie.limit)
            yield msg(
                "The limit of {amount} for the unrated holds {names}.",
                amount=limit,
                names=self._names(limited),
            )
        if others := [p for p in capped if p not in limited and shares[p] < max(shares.values())]:
            yield msg("{names} could not have won more with no tie.", names=self._names(others))


def _play_off(players: Sequence[Player], prize: Prize) -> Message:
    return warning(
        "{names} are tied on every tiebreak for the trophy for {prize}. It is listed by pairing number: "
        "settle it by a play-off or by lot, and record the order, best first, with `{remedy}`.",
        names=listed(player.name for player in players),
        prize=prize.label,
        remedy=action("playoff", players=[player.id for player in players]),
    )


def give_trophies(
    ranking: Sequence[Finisher],
    prizes: Sequence[Prize],
    ledger: Ledger,
    advice: Advice = _play_off,
) -> None:
    """Each player in turn takes the best trophy left, whoever took its cash (32F, 33D2).

    `advice` words the warning for a trophy that the tiebreaks leave open.
    """
    left = sorted((prize for prize in prizes if prize.trophy), key=_precedence)
    for _, level in groupby(ranking, lambda finisher: finisher.rank):
        players = [finisher.player for finisher in level]
        for index, player in enumerate(players):
            best = next((place for place, prize in enumerate(left) if prize.admits(player)), None)
            if best is None:
                continue
            prize = left.pop(best)
            ledger.trophies.setdefault(player.id, []).append(prize.label)
            ledger.working.append(
                msg("The trophy for {prize} goes to {name}.", prize=prize.label, name=player.name)
            )
            if rivals := [rival for rival in players[index + 1 :] if prize.admits(rival)]:
                ledger.warnings.append(advice([player, *rivals], prize))
    ledger.working += [
        msg("No eligible team is left for the trophy for {prize}.", prize=prize.label)
        if prize.teams
        else msg("No eligible player is left for the trophy for {prize}.", prize=prize.label)
        for prize in left
    ]


def award(
    ranking: Sequence[Finisher],
    prizes: Sequence[Prize],
    fund: PrizeFund,
    ledger: Ledger,
    advice: Advice = _play_off,
) -> None:
    """Hand out the cash and the trophies that go by one ranking."""
    ordinary = [prize for prize in prizes if not prize.special]
    share_cash(ranking, ordinary, fund, ledger)
    give_trophies(ranking, ordinary, ledger, advice)
    # Special prizes on the same terms, such as first and second junior, are a list of their own.
    lists: dict[object, list[Prize]] = {}
    for prize in prizes:
        if prize.special:
            terms = prize.min_rating, prize.max_rating, fold(prize.tag), prize.unrated, prize.among
            lists.setdefault(terms, []).append(prize)
    for special in lists.values():
        ledger.working.append(
            msg("On top of any other prize: {prizes}.", prizes=listed(prize.label for prize in special))
        )
        share_cash(ranking, special, replace(fund, unrated_limit=None), ledger)
        give_trophies(ranking, special, ledger, advice)


def passed_over(
    ranking: Sequence[Finisher], prizes: Sequence[Prize], fund: PrizeFund, barred: Container[str]
) -> list[Player]:
    """Return the barred who would otherwise have won something. Nobody wonders about the others."""
    players, trial = [each.player for each in ranking if each.player.id in barred], Ledger()
    if players:
        award(ranking, prizes, fund, trial)
    return [player for player in players if player.id in trial.cash or player.id in trial.trophies]
