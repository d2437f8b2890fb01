"""Share out prizes among schools or clubs: teams level on score share cash, and tiebreaks decide trophies."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from swissopt.models.messages import Message, joined, msg, warning
from swissopt.models.players import Player
from swissopt.models.prizes import Prize, PrizeFund
from swissopt.scoring.prizes.lists import Finisher, Ledger, give_trophies, listed, share_cash
from swissopt.scoring.school_teams import Team


class TeamAward(NamedTuple):
    name: str
    section: str
    score: Fraction
    cash: Fraction  # in whole cents
    trophy: Message | None  # the prize that carries it
    prizes: tuple[Message, ...]  # the prizes that the cash comes from


def award_teams(
    teams: Sequence[Team], section: str, prizes: Sequence[Prize], fund: PrizeFund, ledger: Ledger
) -> Iterator[TeamAward]:
    """Hand out one list of prizes. What a team wins takes nothing from its players."""
    own = ledger.apart()
    # A team stands in the ranking as one unrated entrant, whom the limit for unrated players does not bind.
    ranking = [Finisher(Player(t.name, t.name), t.score, t.rank) for t in teams if t.is_eligible]
    if small := [team.name for team in teams if not team.is_eligible]:
        own.working.append(msg("Teams with too few players win nothing: {names}.", names=listed(small)))
    open_prizes = [Prize(p.name, p.amount, trophy=p.trophy, title=p.title, teams=p.teams) for p in prizes]
    share_cash(ranking, open_prizes, PrizeFund(sharing=fund.sharing), own)
    give_trophies(ranking, open_prizes, own, _tied)
    return team_awards(ranking, section, own)


def team_awards(ranking: Sequence[Finisher], section: str, ledger: Ledger) -> Iterator[TeamAward]:
    for team, score, *_ in ranking:
        if team.id in ledger.cash or team.id in ledger.trophies:
            trophy = joined(ledger.trophies[team.id]) if team.id in ledger.trophies else None
            cash, sources = ledger.cash.get(team.id, Fraction(0)), tuple(ledger.sources.get(team.id, ()))
            yield TeamAward(team.name, section, score, cash, trophy, sources)


def _tied(teams: Sequence[Player], prize: Prize) -> Message:
    return warning(
        "The teams {names} are tied on every tiebreak for the trophy for {prize}. Settle it by a coin toss.",
        names=listed(team.name for team in teams),
        prize=prize.label,
    )
