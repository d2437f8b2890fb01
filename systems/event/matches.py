"""The sections that pair teams, and their rounds as matches."""

from collections.abc import Iterable

from swissopt.models.messages import Message, all_of, msg, plural
from swissopt.models.progress import describe_game
from swissopt.models.rounds import Game, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.settings import Settings
from swissopt.models.teams.matches import Match, TeamRound, team_rounds
from swissopt.models.teams.rosters import Team, by_player, teams_of
from swissopt.models.teams.settings import TeamSettings
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def has_teams(settings: Settings) -> bool:
    return Feature.TEAMS in system_of(settings).supports


def team_tables(settings: Settings) -> list[TeamSettings]:
    """Return the `[teams]` tables that are in use: the event's, and those of its sections."""
    parts = (settings, *(settings.of_section(own.name) for own in settings.sections))
    return [part.teams for part in parts if has_teams(part)]


def team_sections(tournament: Tournament) -> list[Section]:
    """Return the sections that pair teams. Most events have none, which their settings alone show."""
    if not team_tables(tournament.settings):
        return []
    return [section for section in sections_of(tournament) if has_teams(section.settings)]


def has_only_teams(tournament: Tournament) -> bool:
    sections = team_sections(tournament)
    return bool(sections) and len(sections) == len(sections_of(tournament))


def teams_by_player(tournament: Tournament) -> dict[str, Team]:
    teams = (team for section in team_sections(tournament) for team in teams_of(section))
    return by_player(teams)


def as_matches(section: Section, round_: Round) -> TeamRound:
    """Return a team section's part of a round."""
    return team_rounds([section.part_of(round_)], teams_of(section), section.settings)[0]


def round_of_teams(section: Section, number: int) -> TeamRound:
    return as_matches(section, section.rounds[number - 1])


def matches_in(tournament: Tournament, rounds: Iterable[Round]) -> list[tuple[Section, TeamRound]]:
    """Return each team section's part of these rounds, where it has one."""
    sections = team_sections(tournament)
    parts = ((section, as_matches(section, round_)) for round_ in rounds for section in sections)
    return [(section, part) for section, part in parts if part.matches or part.byes]


def describe_match(match: Match) -> Message:
    return msg(
        "match {match}, {white} - {black}", match=match.number, white=match.white.name, black=match.black.name
    )


def describe_boards(tournament: Tournament, number: int, games: Iterable[Game]) -> list[tuple[int, Message]]:
    """Return labels for some games of a round, each after its first board. A match's games share one."""
    labels = {game.board: describe_game(tournament, game) for game in games}
    for _, part in matches_in(tournament, [tournament.rounds[number - 1]]):
        for match in part.matches:
            if boards := [
                each.game.board for each in match.boards if each.game and each.game.board in labels
            ]:
                for board in boards:
                    del labels[board]
                labels[boards[0]] = plural(
                    "{match}: board {boards}",
                    "{match}: boards {boards}",
                    len(boards),
                    match=describe_match(match),
                    boards=all_of(boards),
                )
    return sorted(labels.items(), key=lambda label: label[0])
