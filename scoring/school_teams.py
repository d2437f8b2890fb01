"""Rank the schools or clubs of an individual event by their best players (US Chess, rule 31A)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import pandas as pd

from swissopt.models.alphabet import alphabetical
from swissopt.models.entries import column_values
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.players import Player
from swissopt.models.school_teams import SchoolTeams
from swissopt.scoring.codes import Tiebreak, parse_tiebreaks
from swissopt.scoring.standings import SectionStandings, Stage, Standings

# These compare a player with others on the same score, so their sum over a team would mean nothing.
_WITHIN_A_TIE = ("DE", "head-to-head", "opposition-performance", "TPN")


class Member(NamedTuple):
    """A player's line of the individual standings, with the values of the teams' tiebreaks."""

    player: Player
    section: str
    rank: int
    score: Fraction
    tiebreaks: Mapping[str, Fraction]


class Team(NamedTuple):
    name: str
    section: str  # empty where the teams are not ranked section by section
    counting: tuple[Member, ...]
    others: tuple[Member, ...]
    score: Fraction
    tiebreaks: Mapping[str, Fraction]
    is_eligible: bool  # whether it has enough players for a prize
    rank: int = 0
    decided_by: str | None = None  # the last tiebreak that separated it from teams on the same score
    is_tied: bool = False  # with another team, on the score and on every tiebreak

    @property
    def size(self) -> int:
        return len(self.counting) + len(self.others)


@dataclass(frozen=True)
class TeamStandings:
    terms: SchoolTeams
    individual: Standings  # which say how far each section has got
    tiebreaks: tuple[Tiebreak, ...]
    teams: tuple[Team, ...]  # one section after another, best first
    by_section: bool
    notices: tuple[Message, ...]

    def lists(self) -> dict[str, list[Team]]:
        """Return the teams that are ranked against one another, by section."""
        found = defaultdict(list)
        for team in self.teams:
            found[team.section].append(team)
        return dict(found)

    def table(self) -> pd.DataFrame:
        """Return a row for each team. `counting` has the ids of the players who count."""
        codes = [tiebreak.code for tiebreak in self.tiebreaks]
        columns = ["rank", "name", "score", *codes, "size", "eligible", "counting", "section"]
        rows = [
            (t.rank, t.name, *_merit(t), t.size, t.is_eligible, [m.player.id for m in t.counting], t.section)
            for t in self.teams
        ]
        return pd.DataFrame(rows, columns=columns).drop(columns=[] if self.by_section else ["section"])

    def sections_behind(self, section: str) -> list[SectionStandings]:
        """Return the individual standings from which one of those lists is added up."""
        return [
            each for each in self.individual.sections if not self.by_section or each.section.name == section
        ]

    def is_provisional(self, section: str) -> bool:
        return any(each.stage is Stage.PROVISIONAL for each in self.sections_behind(section))


def team_tiebreaks(codes: Sequence[str]) -> tuple[Tiebreak, ...]:
    """Read the codes, and refuse one whose sum cannot break a tie between teams."""
    tiebreaks = parse_tiebreaks(codes)
    for tiebreak in tiebreaks:
        if tiebreak.base in (*_WITHIN_A_TIE, "PTS") or tiebreak.lowest_first:
            raise InputError(
                msg(
                    "{name} ({code}) cannot break a tie between teams. Take it out of the teams' tiebreaks.",
                    name=tiebreak.name,
                    code=tiebreak.code,
                )
            )
    return tiebreaks


def rank_teams(
    members: Sequence[Member], names: Mapping[str, str], terms: SchoolTeams, section: str
) -> list[Team]:
    """Rank the teams of these players, who come in the order of the individual standings.

    Teams that are level on everything share a rank, and are listed by name.
    """
    rosters = defaultdict(list)
    for member in sorted(members, key=lambda member: (-member.score, member.rank)):
        if not member.player.house:
            for key in dict.fromkeys(column_values(member.player, terms.column)):
                rosters[names[key]].append(member)
    teams = [_team(name, section, rosters[name], terms) for name in alphabetical(rosters, str)]
    return list(_placed(sorted(teams, key=_merit, reverse=True)))


def _team(name: str, section: str, roster: Sequence[Member], terms: SchoolTeams) -> Team:
    counting, others = tuple(roster[: terms.top]), tuple(roster[terms.top :])
    score = sum((member.score for member in counting), Fraction(0))
    sums = {code: sum((m.tiebreaks[code] for m in counting), Fraction(0)) for code in roster[0].tiebreaks}
    return Team(name, section, counting, others, score, sums, len(roster) >= terms.min_players)


def _merit(team: Team) -> tuple[Fraction, ...]:
    return team.score, *team.tiebreaks.values()


def _placed(teams: Sequence[Team]) -> Iterator[Team]:
    """Give the sorted teams their ranks. A tiebreak decides if fewer teams are level after it than before."""
    merits = [_merit(team) for team in teams]
    level = Counter(merit[:length] for merit in merits for length in range(1, len(merit) + 1))
    ranks: dict[tuple[Fraction, ...], int] = {}
    for place, (team, merit) in enumerate(zip(teams, merits, strict=True), start=1):
        steps = enumerate(team.tiebreaks, start=1)
        deciders = [code for before, code in steps if level[merit[: before + 1]] < level[merit[:before]]]
        yield team._replace(
            rank=ranks.setdefault(merit, place),
            decided_by=deciders[-1] if deciders else None,
            is_tied=level[merit] > 1,
        )
