"""Share out a tournament's prizes, section by section."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

from swissopt.models.messages import Message, joined, msg, warning
from swissopt.models.players import fold
from swissopt.models.prizes import Prize, PrizeFund
from swissopt.models.sections import Section
from swissopt.models.tournament import Tournament
from swissopt.scoring.prize_funds import counts_own_entries, fund_of, part_paid, reduced, reduction, total_of
from swissopt.scoring.prize_lists import Finisher, Ledger, give_trophies, listed, share_cash
from swissopt.scoring.prize_offers import Offers, is_chosen, offers_of
from swissopt.scoring.prize_teams import TeamAward, award_teams
from swissopt.scoring.school_teams import TeamStandings
from swissopt.scoring.standings import Standings

# Ranks the teams that compete for a prize: those of one section, or with None those of the whole event.
TeamsFor = Callable[[Prize, str | None], TeamStandings]


class Bar(Enum):
    """Why a player may win no prize."""

    WITHDRAWN = auto()
    IDLE = auto()
    HOUSE = auto()


@dataclass(frozen=True, slots=True)
class Award:
    id: str
    name: str
    section: str
    cash: Fraction  # in whole cents
    trophy: Message | None  # the prizes that carry one
    prizes: tuple[Message, ...]  # the prizes that the cash comes from


@dataclass(frozen=True, slots=True)
class Awards:
    rows: tuple[Award, ...] = ()  # the winners, in the order of the standings
    working: tuple[Message, ...] = ()
    warnings: tuple[Message, ...] = ()  # what the director has to settle
    fund: Fraction = Fraction(0)  # what is on offer, after any based-on reduction
    cautions: tuple[Message, ...] = ()  # what the director should know of the standings behind them
    teams: tuple[TeamAward, ...] | None = None  # None if no prize is for teams
    why_provisional: Message | None = None
    final_sections: tuple[str, ...] = ()  # those that have finished while others have not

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
        return sum((row.cash for row in self.rows), sum((t.cash for t in self.teams or ()), Fraction(0)))


def awards_of(
    tournament: Tournament, alone: Section | None, standings: Standings, teams_for: TeamsFor
) -> Awards:
    """Share out every prize, or those of one section alone, by these standings."""
    ledger, offers = Ledger(tournament.settings.currency), offers_of(tournament)
    only = None if alone is None else fold(alone.name)
    offered = _payable(tournament, offers, only, ledger)
    rankings, barred = _rankings(tournament, standings), _barred(tournament, standings)
    ledger.warnings += [text for homes, text in offers.warnings if only is None or only in (homes or {only})]
    teams: list[TeamAward] = []
    cautions = [*standings.notices, *_cautions(tournament, standings)]
    for home, prizes in offered.items():
        fund = fund_of(tournament.settings, home)
        ranked = [prize for prize in prizes if not prize.teams and not is_chosen(prize)]
        ranking = [] if home is None else rankings.get(home, [])
        ledger.working += _passed_over(ranking, ranked, fund, barred)
        _award([each for each in ranking if each.player.id not in barred], ranked, fund, ledger)
        # A misspelled section has no teams to rank, and has had its warning.
        for same in _team_lists(prizes) if home is None or _entries(tournament, home) else ():
            table = teams_for(same[0], home)
            teams += award_teams(table.teams, _name_of(tournament, home), same, fund, ledger)
            cautions += [notice for notice in table.notices if notice not in cautions]
    payable = [prize for prizes in offered.values() for prize in prizes]
    for prize in filter(is_chosen, payable):
        _award_chosen(tournament, prize, ledger)
    if only is None:
        payable += [reduced(prize, _event_part(tournament, offers)) for prize in offers.unawarded]
    awards = Awards(
        _rows(tournament, standings, ledger),
        tuple(ledger.working),
        tuple(ledger.warnings),
        total_of(payable),
        tuple(cautions),
        tuple(teams) if any(prize.teams for prize in tournament.settings.prizes) else None,
    )
    return replace(awards, working=(*awards.working, _balance(awards, ledger))) if awards.fund else awards


def _rows(tournament: Tournament, standings: Standings, ledger: Ledger) -> tuple[Award, ...]:
    # The director may name a winner from outside the section that is shown.
    ids = dict.fromkeys([*standings.table["id"], *ledger.cash, *ledger.trophies])
    return tuple(
        Award(
            player.id,
            player.name,
            player.section,
            ledger.cash.get(player.id, Fraction(0)),
            joined(ledger.trophies[player.id]) if player.id in ledger.trophies else None,
            tuple(ledger.sources.get(player.id, ())),
        )
        for player in (tournament.by_id[i] for i in ids)
        if player.id in ledger.cash or player.id in ledger.trophies
    )


def _balance(awards: Awards, ledger: Ledger) -> Message:
    fund, paid = awards.fund, awards.paid
    sums = {"fund": ledger.money(fund), "paid": ledger.money(paid)}
    if paid < fund:
        rest = ledger.money(fund - paid)
        return msg(
            "Of a fund of {fund}, {paid} is paid, and {rest} stays with the organizer.", rest=rest, **sums
        )
    return msg("Of a fund of {fund}, {paid} is paid.", **sums)


def _cautions(tournament: Tournament, standings: Standings) -> tuple[Message, ...]:
    early = (tournament.by_id[i] for i in standings.table["id"] if "under-half" in standings.marks.get(i, ()))
    return tuple(
        warning(
            "{name} left before playing half of their games, which bars a prize in a round robin "
            "(US Chess 30B). The settings admit withdrawn players, so check the list for them.",
            name=player.name,
        )
        for player in early
        if fund_of(tournament.settings, player.section).withdrawn
    )


def _payable(
    tournament: Tournament, offers: Offers, only: str | None, ledger: Ledger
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
        funds["", based_on, _entries(tournament, None), _event_part(tournament, offers)] = [*offers.unawarded]
    for home, prizes in offered.items():
        fund, own = fund_of(settings, home), home if home and counts_own_entries(settings, home) else None
        entries = _entries(tournament, own)
        part = part_paid(fund, advertised, entries)
        if fund.based_on is not None:
            name = _name_of(tournament, home) if own or fund != settings.prize_fund else ""
            funds.setdefault((name, fund.based_on, entries, part), []).extend(prizes)
        offered[home] = [reduced(prize, part) for prize in prizes]
    for (name, based_on, entries, part), prizes in funds.items():
        text = reduction(prizes, based_on, entries, part, ledger.currency)
        ledger.working.append(msg("Section {section}: {text}", section=name, text=text) if name else text)
    return offered


def _name_of(tournament: Tournament, section: str | None) -> str:
    """Return a folded section's name as the entry list spells it, or else as the settings do."""
    spellings = (player.section.strip() for player in tournament.players if fold(player.section) == section)
    return next(spellings, tournament.settings.own_of(section).name) if section else ""


def _advertised(offers: Offers) -> Fraction:
    return total_of(prize for _, prize in offers.prizes) + total_of(offers.unawarded)


def _event_part(tournament: Tournament, offers: Offers) -> Fraction:
    return part_paid(tournament.settings.prize_fund, _advertised(offers), _entries(tournament, None))


def _entries(tournament: Tournament, section: str | None) -> int:
    return sum(not player.house and section in (None, fold(player.section)) for player in tournament.players)


def _rankings(tournament: Tournament, standings: Standings) -> dict[str, list[Finisher]]:
    """Everybody in order, by section."""
    rankings: dict[str, list[Finisher]] = {}
    table = standings.table
    for id_, score, rank in zip(table["id"], table["score"], table["rank"], strict=True):
        player = tournament.by_id[id_]
        finisher = Finisher(player, score, rank)
        if progress := standings.progress.get(id_):
            finisher = Finisher(player, Fraction(progress.level), rank, progress.words)
        rankings.setdefault(fold(player.section), []).append(finisher)
    return rankings


def _barred(tournament: Tournament, standings: Standings) -> dict[str, Bar]:
    """Why each player who may win nothing may not, by id."""
    paired = {i for round_ in tournament.rounds for game in round_.games for i in (game.white, game.black)}
    barred = {}
    for id_, score in zip(standings.table["id"], standings.table["score"], strict=True):
        player = tournament.by_id[id_]
        if player.house:
            barred[id_] = Bar.HOUSE
        elif (
            "withdrawn" in standings.marks.get(id_, ())
            and not fund_of(tournament.settings, player.section).withdrawn
        ):
            barred[id_] = Bar.WITHDRAWN
        elif id_ not in paired and not score:
            barred[id_] = Bar.IDLE
    return barred


def _passed_over(
    ranking: Sequence[Finisher], prizes: Sequence[Prize], fund: PrizeFund, barred: dict[str, Bar]
) -> list[Message]:
    """Name the barred players who would otherwise have won something. Nobody wonders about the others."""
    players = [each.player for each in ranking if each.player.id in barred]
    if not players:
        return []
    trial = Ledger()
    _award(ranking, prizes, fund, trial)
    winners = [player for player in players if player.id in trial.cash or player.id in trial.trophies]
    gone, idle, house = ([player.name for player in winners if barred[player.id] is bar] for bar in Bar)
    notes = (
        (gone, msg("Players who withdrew win nothing: {names}.", names=listed(gone))),
        (idle, msg("Players with no game and no points win nothing: {names}.", names=listed(idle))),
        (house, msg("House players win nothing: {names}.", names=listed(house))),
    )
    return [text for names, text in notes if names]


def _team_lists(prizes: Sequence[Prize]) -> list[list[Prize]]:
    """Team prizes on the same terms are one list, from which a team wins one prize."""
    lists: dict[object, list[Prize]] = {}
    for prize in prizes:
        if prize.teams:
            lists.setdefault((fold(prize.teams), prize.scorers), []).append(prize)
    return list(lists.values())


def _award(ranking: Sequence[Finisher], prizes: Sequence[Prize], fund: PrizeFund, ledger: Ledger) -> None:
    ordinary = [prize for prize in prizes if not prize.special]
    share_cash(ranking, ordinary, fund, ledger)
    give_trophies(ranking, ordinary, ledger)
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
        give_trophies(ranking, special, ledger)


def _award_chosen(tournament: Tournament, prize: Prize, ledger: Ledger) -> None:
    player = tournament.by_id.get(prize.winner or "")
    if player is None:
        ledger.warnings.append(
            warning(
                "{prize} is not awarded. Name its winner in tournament.toml.", prize=ledger.priced(prize)
            ).in_forms(
                msg(
                    "{prize} is not awarded. Name its winner in Settings, under the prize's special terms.",
                    prize=ledger.priced(prize),
                )
            )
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
            ledger.trophies.setdefault(player.id, []).append(prize.label)
        ledger.working.append(
            msg(
                "{name} is named for {prize}, on top of any other.",
                name=player.name,
                prize=ledger.priced(prize),
            )
        )
