"""Compare the team records with what the players' games show."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from swissopt.formats.trf.source import Source
from swissopt.formats.trf.teams.directives import TeamByes
from swissopt.formats.trf.teams.meetings import Meetings
from swissopt.formats.trf.teams.rosters import Rosters, TeamLine
from swissopt.formats.trf.teams.seating import SeatedMatch
from swissopt.formats.trf.teams.settings import GAME_POINTS, MATCH_POINTS
from swissopt.formats.trf.teams.totals import scores_by_round, stated_totals
from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.settings import Score
from swissopt.models.tournament import Tournament

_TOTALS = {Score.MATCH_POINTS: (slice(54, 61), MATCH_POINTS), Score.GAME_POINTS: (slice(61, 68), GAME_POINTS)}


def check_rounds(source: Source, meetings: Meetings, byes: TeamByes, done: int) -> None:
    """Refuse a line-up, a forfeit or an allocated bye in a round that is not paired."""
    stated = [(meeting.round, meeting.record) for meeting in meetings.all]
    stated += [(number, bye.record) for (number, _), bye in byes.items() if bye.kind is PlayerOutcome.BYE]
    for number, record in stated:
        if number > done:
            fault = msg(
                "record {record} has an entry for round {round}, which has no games. "
                "Correct the round, or remove the entry.",
                record=record.code,
                round=number,
            )
            raise source.error(record, fault)


def check_forfeits(source: Source, matches: Mapping[int, Sequence[SeatedMatch]], teams: Tournament) -> None:
    """`teams` has each round's matches in the same order as `matches`."""
    for round_ in teams.rounds:
        for match, game in zip(matches[round_.number], round_.games, strict=True):
            if (forfeit := match.meeting.forfeit) and forfeit.result is not game.result:
                fault = msg(
                    "record 330 does not fit the results of the players of {team} and {other} "
                    "in round {round}. Correct the record or those results.",
                    team=forfeit.white.label,
                    other=match.meeting.other(forfeit.white).label,
                    round=round_.number,
                )
                raise source.error(forfeit.record, fault)


def warn_of_totals(source: Source, rosters: Rosters, section: Section) -> None:
    """Wrong totals change no pairing, but may be the only sign of a missing record."""
    last = section.rounds[-1:]
    if any(round_.open_games for round_ in last) or any(round_.postponed_games for round_ in section.rounds):
        return
    for score in Score:
        if wrong := list(_wrong_totals(source, rosters, team_section(section, score).tournament, score)):
            team, fault = wrong[0]
            advice = plural(
                "The results are used for {count} such team. Check the records 320, 330 and 362.",
                "The results are used for {count} such teams. Check the records 320, 330 and 362.",
                len(wrong),
            )
            source.warn(team.record, sentences(fault, advice))


def _wrong_totals(
    source: Source, rosters: Rosters, teams: Tournament, score: Score
) -> Iterator[tuple[TeamLine, Message]]:
    columns, what = _TOTALS[score]
    stated = {
        team: source.signed_points(team.record, text, what)
        for team in rosters.teams
        if team.record.code == "310" and (text := team.record.text[columns].strip())
    }
    totals = stated_totals(teams)
    unlike = {team: value for team, value in stated.items() if value != totals[str(team.number)]}
    if not unlike or not any(stated.values()):
        return
    plain = scores_by_round(teams)[-1]
    for team, value in unlike.items():
        key = str(team.number)
        # Programs differ on whether a total has the penalties and the byes to come.
        ahead = [teams.settings.points.of(kind) for _, kind in teams.by_id[key].byes]
        allowed = (base + sum(ahead[:n]) for base in (plain[key], totals[key]) for n in (0, 1, len(ahead)))
        if all(abs(value - each) >= Fraction(1, 10) for each in allowed):
            fault = msg(
                "{team} has {points:g} ({field}), but its results add up to {sum:g}.",
                team=team.label,
                points=float(value),
                field=what,
                sum=float(totals[key]),
            )
            yield team, fault
