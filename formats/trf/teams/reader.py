"""Read a team event: its rosters go into the entry list, and each game gets a seat in a match."""

from collections.abc import Sequence
from dataclasses import replace

from swissopt.formats.trf.directives import Entries
from swissopt.formats.trf.entries import Entry, seeded_players
from swissopt.formats.trf.results import BYES, Scoresheet, count_rounds
from swissopt.formats.trf.scoring import unknown_value
from swissopt.formats.trf.source import Source
from swissopt.formats.trf.teams import directives
from swissopt.formats.trf.teams.checks import check_forfeits, check_rounds, warn_of_totals
from swissopt.formats.trf.teams.directives import TeamByes
from swissopt.formats.trf.teams.meetings import Meetings
from swissopt.formats.trf.teams.rosters import Rosters
from swissopt.formats.trf.teams.rounds import bye_rows, in_order, round_of
from swissopt.formats.trf.teams.seating import SeatedMatch, Seating, shown_board_colors
from swissopt.formats.trf.teams.settings import only_record, read_team_settings, with_board_colors
from swissopt.formats.trf.teams.totals import scores_by_round
from swissopt.models.acceleration import virtual_points
from swissopt.models.errors import InputError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import msg
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Color, PlayerOutcome
from swissopt.models.sections import sections_of
from swissopt.models.settings import Settings
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.settings import MAX_BOARDS, Score
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


class _TeamScoresheet(Scoresheet):
    def _other_totals(self, row: int) -> tuple[int, ...]:
        """A `+` without an opponent is a forfeit win here, and a player's points may omit the team's byes."""
        entry, ticks = self.entries[row], self.ticks
        alone = [code for code, rank in zip(entry.results, entry.opponents, strict=True) if not rank]
        total = self.scores[row] + alone.count("+") * (
            ticks[PlayerOutcome.FORFEIT_WIN] - ticks[PlayerOutcome.BYE]
        )
        return total, total - sum(ticks[BYES[code]] for code in alone if code in "UFH")


def read_team_event(
    source: Source, settings: Settings, by_rank: Entries, entries: Sequence[Entry]
) -> Tournament:
    """`settings` are those of the header, and `entries` are in pairing-number order."""
    directives.refuse_player_directives(source)
    rosters = Rosters(source, by_rank)
    meetings, byes = Meetings(source, rosters, by_rank), directives.read_team_byes(source, rosters)
    done = _count_rounds(source, entries, meetings, byes, settings.rounds)
    for entry in entries:
        entry.pad(done)
    sheet = _TeamScoresheet(source, entries, settings, (), unknown_value(source, settings.points))
    games = [sheet.read_round(number, number == done) for number in range(1, done + 1)]
    sheet.check_points(games)
    meetings.add_games(games)
    settings = _with_teams(source, settings, meetings)
    event = Tournament(settings, _players(sheet, rosters, byes, done, settings))
    event = _with_rounds(source, event, meetings, byes, done)
    warn_of_totals(source, rosters, sections_of(event)[0])
    return event


def _count_rounds(
    source: Source, entries: Sequence[Entry], meetings: Meetings, byes: TeamByes, planned: int | None
) -> int:
    """A round whose matches were all forfeited may show only in records 330."""
    done = count_rounds(source, entries, planned)
    while done != planned and any(each.forfeit and each.round == done + 1 for each in meetings.all):
        done += 1
    check_rounds(source, meetings, byes, done)
    return done


def _with_teams(source: Source, settings: Settings, meetings: Meetings) -> Settings:
    rosters, teams = meetings.rosters, read_team_settings(source)
    if not only_record(source, "352"):
        teams = with_board_colors(teams, shown_board_colors(meetings.all) or _guessed_colors(source, rosters))
    if _has_free_rounds(source, settings):
        teams = replace(teams, bye_match_points=None, bye_game_points=None)
    # A bye that is worth a drawn match needs no setting.
    if teams.bye_match_points == teams.draw:
        teams = replace(teams, bye_match_points=None)
    if teams.bye_game_points == teams.boards * settings.points.draw:
        teams = replace(teams, bye_game_points=None)
    return replace(
        settings,
        teams=replace(teams, order=tuple(team.name for team in rosters.teams)),
        keep_apart=tuple(directives.read_team_bans(source, rosters)),
        virtual_points=tuple(directives.read_team_virtual_points(source, rosters, teams.primary)),
        adjustments=tuple(directives.read_team_adjustments(source, rosters, teams.primary)),
    )


def _is_round_robin(settings: Settings) -> bool:
    return Feature.SCHEDULE in system_of(settings).supports


def _has_free_rounds(source: Source, settings: Settings) -> bool:
    """Whether a bye is a round robin's free round, as it is unless record 320 gives points for it."""
    stated = read_team_settings(source)
    return _is_round_robin(settings) and not (stated.bye_match_points or stated.bye_game_points)


def _guessed_colors(source: Source, rosters: Rosters) -> str:
    """Before round 1, nothing but the rosters hints at the number of boards."""
    smallest = min(rosters.teams, key=lambda team: len(team.roster))
    boards = min(len(smallest.roster), MAX_BOARDS)
    guess = msg(
        "no record gives the number of boards, so it is taken from this roster: {boards}. "
        'To choose it, add a line such as "352 WBWB".',
        boards=boards,
    )
    source.warn(smallest.record, guess)
    return ("WB" * boards)[:boards]


def _players(
    sheet: Scoresheet, rosters: Rosters, byes: TeamByes, done: int, settings: Settings
) -> tuple[Player, ...]:
    """A team's bye in a round to come is a bye for each of its players."""
    final, columns = settings.rounds or MAX_ROUNDS, (settings.teams.column, settings.teams.board_column)
    asked = {entry.id: dict(sheet.requested_byes(entry, done, final)) for entry in sheet.entries}
    for (number, team), bye in byes.items():
        for entry in team.roster if done < number <= final else ():
            asked[entry.id][number] = bye.kind
    other = {
        entry.id: tuple(zip(columns, (team.name, str(board)), strict=True))
        for team in rosters.teams
        for board, entry in enumerate(team.roster, start=1)
    }
    return seeded_players(
        sheet.entries,
        byes=[tuple(sorted(asked[entry.id].items())) for entry in sheet.entries],
        other=[other[entry.id] for entry in sheet.entries],
    )


def _with_rounds(
    source: Source, event: Tournament, meetings: Meetings, byes: TeamByes, done: int
) -> Tournament:
    """The scores order the matches, so the rounds are put together twice."""
    settings, numbers = event.settings, range(1, done + 1)
    boards = settings.teams.boards
    matches: dict[int, list[SeatedMatch]] = {number: [] for number in numbers}
    for meeting in meetings.all:
        matches[meeting.round].append(Seating(source, settings.teams, meeting).seated())
    idle = {number: list(bye_rows(source, meetings, byes, number, boards)) for number in numbers}
    if _has_free_rounds(source, settings):
        idle = {number: list(map(_as_free, rows)) for number, rows in idle.items()}
    unordered = replace(event, rounds=tuple(round_of(n, matches[n], idle[n], boards) for n in numbers))
    teams = team_section(sections_of(unordered)[0]).tournament
    check_forfeits(source, matches, teams)
    _check_acceleration(source, teams)
    scores = scores_by_round(teams)
    rounds = (round_of(n, in_order(matches[n], teams, scores[n - 1]), idle[n], boards) for n in numbers)
    first_color = settings.first_color or (None if _is_round_robin(settings) else _first_color(teams))
    return Tournament(replace(settings, first_color=first_color), event.players, tuple(rounds))


def _as_free(bye: Bye) -> Bye:
    return replace(bye, kind=PlayerOutcome.ABSENT) if bye.kind is PlayerOutcome.BYE else bye


def _check_acceleration(source: Source, teams: Tournament) -> None:
    if not teams.settings.acceleration:
        return
    record = (source.records("192") or source.records("092"))[0]
    if teams.settings.teams.primary is not Score.MATCH_POINTS:
        fault = msg(
            "record {record} asks for Baku acceleration, which needs match points as the primary score "
            "(C.04.7, 1.4.4). Remove _BAKU, or give the virtual points in record 250.",
            record=record.code,
        )
        raise source.error(record, fault)
    try:
        virtual_points(teams)
    except InputError as error:
        raise source.error(record, error.message) from error


def _first_color(teams: Tournament) -> Color | None:
    """Return the initial color that explains the first match of round 1 (C.04.6, 4.3.1)."""
    games = teams.rounds[0].games if teams.rounds else ()
    if not games:
        return None
    first, color = min(min((int(g.white), Color.WHITE), (int(g.black), Color.BLACK)) for g in games)
    return color if first % 2 else color.opposite
