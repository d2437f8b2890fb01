"""Share out a tournament's prizes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from swissopt.models.knockout import is_finished, is_knockout
from swissopt.models.players import fold
from swissopt.models.prizes import Prize, PrizeFund
from swissopt.models.tournament import Tournament
from swissopt.scoring.prize_lists import Finisher, Ledger, give_trophies, listed, share_cash, whole_cents
from swissopt.scoring.standings import Standings, standings_of

_LARGE_FUND = 500  # at least half of a larger based-on fund is paid (US Chess 32C4)


@dataclass(frozen=True, slots=True)
class Award:
    id: str
    name: str
    section: str
    cash: Fraction  # in whole cents
    trophy: str  # the name of the prize that carries it, or nothing
    prizes: tuple[str, ...]  # the prizes that the cash comes from


@dataclass(frozen=True, slots=True)
class Awards:
    rows: tuple[Award, ...]  # the winners, in the order of the standings
    working: tuple[str, ...]
    warnings: tuple[str, ...]  # what the director has to settle; the working ends with these too
    fund: Fraction  # what is on offer, after any based-on reduction
    provisional: bool

    @property
    def paid(self) -> Fraction:
        return sum((row.cash for row in self.rows), Fraction(0))


def prizes_of(tournament: Tournament) -> Awards:
    """Share out the prizes as the standings are now. Each section has its own."""
    settings = tournament.settings
    if not settings.prizes:
        return Awards((), (), (), Fraction(0), _why_provisional(tournament) is not None)
    ledger = Ledger(settings.currency)
    if provisional := _why_provisional(tournament):
        ledger.working.append(f"These prizes are provisional: {provisional}.")
    prizes = _payable(tournament, ledger)
    standings = standings_of(tournament)
    rankings = _rankings(tournament, standings, ledger)
    for section, offered in _by_section(tournament, prizes, ledger).items():
        _award(rankings.get(section, []), offered, settings.prize_fund, ledger)
    for prize in prizes:
        if _is_chosen(prize):
            _award_chosen(tournament, prize, ledger)

    rows = tuple(
        Award(
            player.id,
            player.name,
            player.section,
            ledger.cash.get(player.id, Fraction(0)),
            ", ".join(ledger.trophies.get(player.id, ())),
            tuple(ledger.sources.get(player.id, ())),
        )
        for player in (tournament.by_id[i] for i in standings.table["id"])
        if player.id in ledger.cash or player.id in ledger.trophies
    )
    fund, paid = _total(prizes), sum(ledger.cash.values(), Fraction(0))
    if fund:
        rest = f", and {ledger.money(fund - paid)} stays with the organizer" if paid < fund else ""
        ledger.working.append(f"Of a fund of {ledger.money(fund)}, {ledger.money(paid)} is paid{rest}.")
    working = (*ledger.working, *ledger.warnings)
    return Awards(rows, working, tuple(ledger.warnings), fund, provisional is not None)


def part_paid(fund: PrizeFund, advertised: Fraction, entries: int) -> Fraction:
    """The part of each prize that a based-on fund pays."""
    if fund.based_on is None:
        return Fraction(1)
    least = fund.guaranteed
    if least is None:
        least = Fraction(1, 2) if advertised > _LARGE_FUND else Fraction(0)
    return min(Fraction(1), max(least, Fraction(entries, fund.based_on)))


def _total(prizes: Sequence[Prize]) -> Fraction:
    return sum((prize.amount for prize in prizes), Fraction(0))


def _why_provisional(tournament: Tournament) -> str | None:
    paired, planned = len(tournament.rounds), tournament.settings.rounds
    if unfinished := [round_.number for round_ in tournament.rounds if round_.open_games]:
        return f"round {unfinished[0]} is not finished"
    if is_knockout(tournament):
        return None if is_finished(tournament) else "a final is still to be decided"
    if planned is None:
        return "tournament.toml does not say how many rounds there are"
    return f"round {paired + 1} of {planned} is still to be played" if paired < planned else None


def _payable(tournament: Tournament, ledger: Ledger) -> list[Prize]:
    fund, prizes = tournament.settings.prize_fund, tournament.settings.prizes
    entries = sum(not player.house for player in tournament.players)
    part = part_paid(fund, _total(prizes), entries)
    if fund.based_on is not None:
        text = f"The fund of {ledger.money(_total(prizes))} is based on {fund.based_on} entries"
        text += f" and {entries} entered, so each prize is paid {'in full' if part == 1 else f'at {part}'}"
        if part > Fraction(entries, fund.based_on):
            text += ", the least that is guaranteed"
        if part < 1 and (whole := listed(prize.name for prize in prizes if prize.guaranteed)):
            text += f", but {whole} in full"
        ledger.working.append(f"{text}.")
    return [p if p.guaranteed else replace(p, amount=whole_cents(p.amount * part)) for p in prizes]


def _rankings(tournament: Tournament, standings: Standings, ledger: Ledger) -> dict[str, list[Finisher]]:
    """The players who may win, by section."""
    paired = {i for round_ in tournament.rounds for game in round_.games for i in (game.white, game.black)}
    rankings: dict[str, list[Finisher]] = {}
    barred: dict[str, list[str]] = {}
    table = standings.table
    for id_, score, rank in zip(table["id"], table["score"], table["rank"], strict=True):
        player = tournament.by_id[id_]
        if player.house:
            barred.setdefault("House players", []).append(player.name)
        elif "withdrawn" in standings.marks.get(id_, ()) and not tournament.settings.prize_fund.withdrawn:
            barred.setdefault("Players who withdrew", []).append(player.name)
        elif id_ not in paired and not score:
            barred.setdefault("Players with no game and no points", []).append(player.name)
        else:
            finisher = Finisher(player, score, rank)
            if progress := standings.progress.get(id_):
                finisher = Finisher(player, Fraction(progress.level), rank, progress.words)
            rankings.setdefault(fold(player.section), []).append(finisher)
    ledger.working += [f"{who} win nothing: {listed(names)}." for who, names in barred.items()]
    return rankings


def _is_chosen(prize: Prize) -> bool:
    """Whether the director picks the winner, as for the best game, since nothing in the standings does."""
    return prize.special and (prize.winner is not None or prize.is_place)


def _by_section(tournament: Tournament, prizes: Sequence[Prize], ledger: Ledger) -> dict[str, list[Prize]]:
    sections = {fold(player.section) for player in tournament.players}
    tags = {fold(tag) for player in tournament.players for tag in player.tags}
    offered: dict[str, list[Prize]] = {}
    for prize in prizes:
        if _is_chosen(prize):
            continue
        if not prize.amount and not prize.trophy:
            ledger.warnings.append(f"{prize.name} holds nothing to award. Give it an amount or a trophy.")
        if prize.tag and fold(prize.tag) not in tags:
            ledger.warnings.append(f"Nobody in players.csv has the tag {prize.tag!r} for {prize.name}.")
        homes = {fold(prize.section)}
        if not prize.section and "" not in sections:
            homes = {fold(p.section) for p in tournament.players if not p.house and prize.admits(p)} or homes
        if len(homes) > 1:
            ledger.warnings.append(
                f"{ledger.priced(prize)} is not awarded, because scores in different sections cannot be "
                "compared. Give it a section in tournament.toml."
            )
            continue
        if prize.section and not homes <= sections:
            ledger.warnings.append(f"Nobody in players.csv is in section {prize.section!r} for {prize.name}.")
        offered.setdefault(homes.pop(), []).append(prize)
    return offered


def _award(ranking: Sequence[Finisher], prizes: Sequence[Prize], fund: PrizeFund, ledger: Ledger) -> None:
    ordinary = [prize for prize in prizes if not prize.special]
    share_cash(ranking, ordinary, fund, ledger)
    give_trophies(ranking, ordinary, ledger)
    # Special prizes on the same terms, such as first and second junior, are a list of their own.
    lists: dict[object, list[Prize]] = {}
    for prize in prizes:
        if prize.special:
            terms = prize.min_rating, prize.max_rating, fold(prize.tag), prize.unrated
            lists.setdefault(terms, []).append(prize)
    for special in lists.values():
        ledger.working.append(f"On top of any other prize: {listed(prize.name for prize in special)}.")
        share_cash(ranking, special, replace(fund, unrated_limit=None), ledger)
        give_trophies(ranking, special, ledger)


def _award_chosen(tournament: Tournament, prize: Prize, ledger: Ledger) -> None:
    player = tournament.by_id.get(prize.winner or "")
    if player is None:
        ledger.warnings.append(f"{ledger.priced(prize)} is not awarded. Name its winner in tournament.toml.")
    elif player.house:
        ledger.warnings.append(f"{ledger.priced(prize)} is not awarded: {player.name} is a house player.")
    else:
        ledger.pay(player, prize.amount, [prize.name])
        if prize.trophy:
            ledger.trophies.setdefault(player.id, []).append(prize.name)
        ledger.working.append(f"{player.name} is named for {ledger.priced(prize)}, on top of any other.")
