"""Share out a tournament's prizes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from swissopt.models.messages import Message, msg, sentences, warning
from swissopt.models.players import fold
from swissopt.models.prizes import Prize, PrizeFund
from swissopt.models.progress import unfinished_rounds
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.basis import BasisOf
from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.prize_lists import Finisher, Ledger, give_trophies, listed, share_cash, whole_cents
from swissopt.scoring.standings import Selection, Standings, rank_players, under_half

_LARGE_FUND = 500  # at least half of a larger based-on fund is paid (US Chess 32C4)


@dataclass(frozen=True, slots=True)
class Award:
    id: str
    name: str
    section: str
    cash: Fraction  # in whole cents
    trophy: str  # the name of the prize that carries it, or nothing
    prizes: tuple[Message, ...]  # the prizes that the cash comes from


@dataclass(frozen=True, slots=True)
class Awards:
    rows: tuple[Award, ...]  # the winners, in the order of the standings
    working: tuple[Message, ...]
    warnings: tuple[Message, ...]  # what the director has to settle
    fund: Fraction  # what is on offer, after any based-on reduction
    why_provisional: Message | None
    cautions: tuple[Message, ...] = ()  # whom the director should look for in the list

    @property
    def provisional(self) -> bool:
        return self.why_provisional is not None

    @property
    def account(self) -> tuple[Message, ...]:
        """The whole story: why the prizes are provisional, the working, and the warnings."""
        story = (*self.working, *self.warnings)
        return (self.why_provisional, *story) if story and self.why_provisional else story

    @property
    def paid(self) -> Fraction:
        return sum((row.cash for row in self.rows), Fraction(0))


def share_prizes(tournament: Tournament, tiebreaks: Sequence[Tiebreak], basis_of: BasisOf) -> Awards:
    """Share out the prizes as the standings are now. Each section has its own."""
    settings, provisional = tournament.settings, _why_provisional(tournament, basis_of)
    if not settings.prizes:
        return Awards((), (), (), Fraction(0), provisional)
    ledger = Ledger(settings.currency)
    prizes = _payable(tournament, ledger)
    standings = rank_players(tournament, tiebreaks, basis_of, Selection())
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
    if fund := _total(prizes):
        ledger.working.append(_balance(fund, ledger))
    cautions = _cautions(tournament, basis_of)
    return Awards(rows, tuple(ledger.working), tuple(ledger.warnings), fund, provisional, cautions)


def _balance(fund: Fraction, ledger: Ledger) -> Message:
    paid = sum(ledger.cash.values(), Fraction(0))
    sums = {"fund": ledger.money(fund), "paid": ledger.money(paid)}
    if paid < fund:
        rest = ledger.money(fund - paid)
        return msg(
            "Of a fund of {fund}, {paid} is paid, and {rest} stays with the organizer.", rest=rest, **sums
        )
    return msg("Of a fund of {fund}, {paid} is paid.", **sums)


def _cautions(tournament: Tournament, basis_of: BasisOf) -> tuple[Message, ...]:
    return tuple(
        warning(
            "{name} left before playing half of their games, which bars a prize in a round robin "
            "(US Chess 30B). The settings admit withdrawn players, so check the list for them.",
            name=tournament.by_id[player].name,
        )
        for player in (under_half(tournament, basis_of) if tournament.settings.prize_fund.withdrawn else ())
    )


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


def _why_provisional(tournament: Tournament, basis_of: BasisOf) -> Message | None:
    paired, planned = len(tournament.rounds), tournament.settings.rounds
    if unfinished := unfinished_rounds(tournament):
        return msg("These prizes are provisional: round {round} is not finished.", round=unfinished[0].number)
    if is_decided := basis_of(tournament.settings).is_decided:
        is_over = all(map(is_decided, sections_of(tournament)))
        return None if is_over else msg("These prizes are provisional: a final is still to be decided.")
    if planned is None:
        return msg("These prizes are provisional: tournament.toml does not say how many rounds there are.")
    if paired < planned:
        return msg(
            "These prizes are provisional: round {round} of {rounds} is still to be played.",
            round=paired + 1,
            rounds=planned,
        )
    return None


def _reduction(
    prizes: Sequence[Prize], based_on: int, entries: int, part: Fraction, ledger: Ledger
) -> Message:
    facts = {"fund": ledger.money(_total(prizes)), "based_on": based_on, "entries": entries}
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
    whole = [prize.name for prize in prizes if prize.guaranteed and part < 1]
    return sentences(
        paid,
        msg("That is the least that is guaranteed.") if part > Fraction(entries, based_on) else None,
        msg("Paid in full all the same: {prizes}.", prizes=listed(whole)) if whole else None,
    )


def _payable(tournament: Tournament, ledger: Ledger) -> list[Prize]:
    fund, prizes = tournament.settings.prize_fund, tournament.settings.prizes
    entries = sum(not player.house for player in tournament.players)
    part = part_paid(fund, _total(prizes), entries)
    if fund.based_on is not None:
        ledger.working.append(_reduction(prizes, fund.based_on, entries, part, ledger))
    return [p if p.guaranteed else replace(p, amount=whole_cents(p.amount * part)) for p in prizes]


def _rankings(tournament: Tournament, standings: Standings, ledger: Ledger) -> dict[str, list[Finisher]]:
    """The players who may win, by section."""
    paired = {i for round_ in tournament.rounds for game in round_.games for i in (game.white, game.black)}
    rankings: dict[str, list[Finisher]] = {}
    house, gone, idle = [], [], []
    table = standings.table
    for id_, score, rank in zip(table["id"], table["score"], table["rank"], strict=True):
        player = tournament.by_id[id_]
        if player.house:
            house.append(player.name)
        elif "withdrawn" in standings.marks.get(id_, ()) and not tournament.settings.prize_fund.withdrawn:
            gone.append(player.name)
        elif id_ not in paired and not score:
            idle.append(player.name)
        else:
            finisher = Finisher(player, score, rank)
            if progress := standings.progress.get(id_):
                finisher = Finisher(player, Fraction(progress.level), rank, progress.words)
            rankings.setdefault(fold(player.section), []).append(finisher)
    barred = (
        (gone, msg("Players who withdrew win nothing: {names}.", names=listed(gone))),
        (idle, msg("Players with no game and no points win nothing: {names}.", names=listed(idle))),
        (house, msg("House players win nothing: {names}.", names=listed(house))),
    )
    ledger.working += [text for names, text in barred if names]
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
            ledger.warnings.append(
                warning("{prize} holds nothing to award. Give it an amount or a trophy.", prize=prize.name)
            )
        if prize.tag and fold(prize.tag) not in tags:
            ledger.warnings.append(
                warning(
                    "Nobody in players.csv has the tag {tag!r} for {prize}.", tag=prize.tag, prize=prize.name
                )
            )
        homes = {fold(prize.section)}
        if not prize.section and "" not in sections:
            homes = {fold(p.section) for p in tournament.players if not p.house and prize.admits(p)} or homes
        if len(homes) > 1:
            ledger.warnings.append(
                warning(
                    "{prize} is not awarded, because scores in different sections cannot be compared. "
                    "Give it a section in tournament.toml.",
                    prize=ledger.priced(prize),
                )
            )
            continue
        if prize.section and not homes <= sections:
            ledger.warnings.append(
                warning(
                    "Nobody in players.csv is in section {section!r} for {prize}.",
                    section=prize.section,
                    prize=prize.name,
                )
            )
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
        ledger.working.append(
            msg("On top of any other prize: {prizes}.", prizes=listed(prize.name for prize in special))
        )
        share_cash(ranking, special, replace(fund, unrated_limit=None), ledger)
        give_trophies(ranking, special, ledger)


def _award_chosen(tournament: Tournament, prize: Prize, ledger: Ledger) -> None:
    player = tournament.by_id.get(prize.winner or "")
    if player is None:
        ledger.warnings.append(
            warning("{prize} is not awarded. Name its winner in tournament.toml.", prize=ledger.priced(prize))
        )
    elif player.house:
        ledger.warnings.append(
            warning(
                "{prize} is not awarded: {name} is a house player.",
                prize=ledger.priced(prize),
                name=player.name,
            )
        )
    else:
        ledger.pay(player, prize.amount, [prize])
        if prize.trophy:
            ledger.trophies.setdefault(player.id, []).append(prize.name)
        ledger.working.append(
            msg(
                "{name} is named for {prize}, on top of any other.",
                name=player.name,
                prize=ledger.priced(prize),
            )
        )
