"""Share out a tournament's prizes, section by section."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from swissopt.models.messages import Message, joined, msg, warning
from swissopt.models.players import fold
from swissopt.models.prizes import Prize, PrizeFund
from swissopt.models.sections import Section
from swissopt.models.tournament import Tournament
from swissopt.scoring.prizes.funds import (
    Entries,
    event_part,
    fund_of,
    payable_prizes,
    reduced,
    section_name,
    total_of,
)
from swissopt.scoring.prizes.lists import Finisher, Ledger, award, listed, passed_over
from swissopt.scoring.prizes.offers import is_chosen, offers_of
from swissopt.scoring.prizes.teams import TeamAward, award_teams
from swissopt.scoring.school_teams import TeamStandings
from swissopt.scoring.standings import Standings
from swissopt.scoring.teams.prizes import award_boards, award_places

# Ranks the teams that compete for a prize: those of one section, or with None those of the whole event.
TeamsFor = Callable[[Prize, str | None], TeamStandings]


class Field(NamedTuple):
    """Who takes part in the whole event, whichever section is shown."""

    entries: Entries
    of_teams: Container[str]  # the folded names of the sections in which teams play matches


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
    tournament: Tournament, alone: Section | None, standings: Standings, field: Field, teams_for: TeamsFor
) -> Awards:
    """Share out every prize, or those of one section alone, by these standings."""
    ledger, offers = Ledger(tournament.settings.currency), offers_of(tournament, field.of_teams)
    only = None if alone is None else fold(alone.name)
    offered = payable_prizes(tournament, offers, field.entries, only, ledger)
    rankings, barred = _rankings(tournament, standings), _barred(tournament, standings)
    ledger.warnings += [text for homes, text in offers.warnings if only is None or only in (homes or {only})]
    teams: list[TeamAward] = []
    cautions = [*standings.notices, *_cautions(tournament, standings)]
    parts = {fold(part.section.name): part for part in standings.sections}
    for home, prizes in offered.items():
        fund, part = fund_of(tournament.settings, home), None if home is None else parts.get(home)
        if part and part.teams:
            earned = [prize for prize in prizes if not is_chosen(prize)]
            teams += award_places(standings, part, part.teams, [p for p in earned if not p.board], ledger)
            award_boards(part.teams, [prize for prize in earned if prize.board], ledger)
            continue
        ranked = [prize for prize in prizes if not prize.teams and not is_chosen(prize)]
        ranking = [] if home is None else rankings.get(home, [])
        ledger.working += _passed_over(ranking, ranked, fund, barred)
        award([each for each in ranking if each.player.id not in barred], ranked, fund, ledger)
        # A misspelled section has no teams to rank, and has had its warning.
        for same in _team_lists(prizes) if home is None or field.entries[home] else ():
            table = teams_for(same[0], home)
            teams += award_teams(table.teams, section_name(tournament, home), same, fund, ledger)
            cautions += [notice for notice in table.notices if notice not in cautions]
    payable = [prize for prizes in offered.values() for prize in prizes]
    for prize in filter(is_chosen, payable):
        _award_chosen(tournament, prize, ledger)
    if only is None:
        payable += [
            reduced(prize, event_part(tournament, offers, field.entries)) for prize in offers.unawarded
        ]
    awards = Awards(
        _rows(tournament, standings, ledger),
        tuple(ledger.working),
        tuple(ledger.warnings),
        total_of(payable),
        tuple(cautions),
        tuple(teams)
        if standings.has_teams or any(prize.teams for prize in tournament.settings.prizes)
        else None,
    )
    return replace(awards, working=(*awards.working, _balance(awards, ledger))) if awards.fund else awards


def _players(standings: Standings) -> Iterator[tuple[str, Fraction, int]]:
    """Yield id, score and rank from the sections that rank players."""
    for table in (part.table for part in standings.sections if not part.teams):
        yield from zip(table["id"], table["score"], table["rank"], strict=True)


def _rows(tournament: Tournament, standings: Standings, ledger: Ledger) -> tuple[Award, ...]:
    # The director may name a winner from outside the section that is shown.
    ids = dict.fromkeys([*(id_ for id_, *_ in _players(standings)), *ledger.cash, *ledger.trophies])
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
    early = (
        part.section.tournament.by_id[i]
        for part in standings.sections
        for i in part.table["id"]
        if "under-half" in standings.of(part).marks.get(i, ())
    )
    return tuple(
        warning(
            "{name} left before playing half of their games, which bars a prize in a round robin "
            "(US Chess 30B). The settings admit withdrawn players, so check the list for them.",
            name=player.name,
        )
        for player in early
        if fund_of(tournament.settings, player.section).withdrawn
    )


def _rankings(tournament: Tournament, standings: Standings) -> dict[str, list[Finisher]]:
    """Everybody in order, by section."""
    rankings: dict[str, list[Finisher]] = {}
    for id_, score, rank in _players(standings):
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
    for id_, score, _ in _players(standings):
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
    winners = passed_over(ranking, prizes, fund, barred)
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
