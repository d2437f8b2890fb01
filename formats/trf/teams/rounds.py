"""Turn the matches and the teams' byes into rounds, in the order of C.04.2, 3.6."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from swissopt.formats.trf.results import BYES
from swissopt.formats.trf.source import Source
from swissopt.formats.trf.teams.directives import TeamByes
from swissopt.formats.trf.teams.meetings import Meetings
from swissopt.formats.trf.teams.rosters import TeamLine
from swissopt.formats.trf.teams.seating import SeatedMatch
from swissopt.formats.trf.teams.totals import Scores
from swissopt.models.acceleration import added_points
from swissopt.models.messages import msg
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Round, Seat
from swissopt.models.teams.matches import best_bye
from swissopt.models.tournament import Tournament


def bye_rows(source: Source, meetings: Meetings, byes: TeamByes, number: int, boards: int) -> Iterator[Bye]:
    """Yield a row for each of the first players of the teams that have no match in a round."""
    for team in meetings.rosters.teams:
        stated, meeting = byes.get((number, team)), meetings.by_team.get((number, team))
        if stated and meeting:
            raise source.error(
                stated.record,
                msg(
                    "{team} has a bye in round {round}, but by line {line} it also has a match. "
                    "Correct one of them.",
                    team=team.label,
                    round=number,
                    line=meeting.record.line,
                ),
            )
        if not meeting:
            kind = stated.kind if stated else _bye_shown(team, number)
            shown = [entry for entry in team.roster if BYES.get(entry.results[number - 1]) is kind]
            yield from (Bye(entry.id, kind) for entry in (shown or team.roster)[:boards])


def _bye_shown(team: TeamLine, number: int) -> PlayerOutcome:
    """TRF-16 has a team's bye only on its players' lines."""
    return best_bye({BYES.get(entry.results[number - 1]) for entry in team.roster})


def round_of(number: int, matches: Sequence[SeatedMatch], byes: Sequence[Bye], boards: int) -> Round:
    """Return the round that has the matches in this order."""
    games, unopposed = [], []
    for place, match in enumerate(matches, start=1):
        before = (place - 1) * boards
        games += [
            Game(before + g.board, g.white, g.black, g.result, g.rated, seat=Seat(place, g.board))
            for g in match.games
        ]
        unopposed += [replace(bye, seat=Seat(place, bye.seat.board)) for bye in match.unopposed if bye.seat]
    rest = sorted(byes, key=lambda bye: bye.kind is not PlayerOutcome.BYE)
    return Round(number, tuple(games), (*unopposed, *rest))


def in_order(matches: Sequence[SeatedMatch], teams: Tournament, before: Scores) -> list[SeatedMatch]:
    """Return a round's matches by the higher score, the lower score, and the smaller pairing number."""
    added = added_points(teams, matches[0].meeting.round) if matches else {}

    def key(match: SeatedMatch) -> tuple[Fraction, Fraction, int]:
        ids = [str(team.number) for team in match.meeting.teams]
        low, high = sorted(before[team] + added.get(team, 0) for team in ids)
        return -high, -low, int(ids[0])

    return sorted(matches, key=key)
