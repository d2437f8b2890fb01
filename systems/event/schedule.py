"""Every round of the sections whose games are known in advance, played or to come."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from swissopt.models.boards import Seating
from swissopt.models.rounds import Game, Round
from swissopt.models.sections import Section, sections_of, with_round
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.rosters import teams_of
from swissopt.models.teams.settings import Score
from swissopt.models.tournament import Tournament
from swissopt.systems.event.length import with_length
from swissopt.systems.event.matches import has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import pairing_system, system_of


class Fixtures(NamedTuple):
    round: int
    games: list[Game]
    free: str | None


class Schedule(NamedTuple):
    section: Section
    ids: tuple[str, ...]  # by their numbers in the table
    rounds: list[Fixtures]


def schedule_of(tournament: Tournament) -> list[Schedule]:
    """Return each such section's rounds: as recorded where they are paired, and otherwise as they will be."""
    tournament = with_length(tournament)[0]  # which refuses a field that takes too many rounds
    everybody = sections_of(tournament)
    sections = [section for section in everybody if Feature.SCHEDULE in system_of(section.settings).supports]
    system = pairing_system((sections or everybody)[0].settings)
    system.require(Feature.SCHEDULE)
    found = []
    of_players = [section for section in sections if not has_teams(section.settings)]
    played_out = {whole.name: whole for whole in _played_out(tournament, of_players)}
    for section in sections:
        if has_teams(section.settings):
            found.append(_of_teams(section))
            continue
        whole = played_out[section.name]
        ids = tuple(system_of(section.settings).kept_order(section) or ())
        found.append(Schedule(section, ids, list(_fixtures(whole, ids))))
    if not any(each.rounds or each.section.rounds for each in found):
        raise system.nothing_to_pair(sections)
    return found


def _of_teams(section: Section) -> Schedule:
    """Return the matches as games. A team's first player stands for it, since its number is not unique."""
    system, teams = system_of(section.settings), teams_of(section)
    view = team_section(section, Score.GAME_POINTS)
    for meetings in system.fixtures(section).values():
        view = view.with_rounds((*view.rounds, view.next_round(meetings)))
    first = {team.id: team.roster[0].id for team in teams}
    numbers = {team.name: team.id for team in teams}
    ids = tuple(numbers[name] for name in system.team_order(section))
    rounds = [
        Fixtures(
            number,
            [replace(match, white=first[match.white], black=first[match.black]) for match in matches],
            first.get(free or ""),
        )
        for number, matches, free in _fixtures(view, ids)
    ]
    return Schedule(section, tuple(first[team] for team in ids), rounds)


def _played_out(tournament: Tournament, sections: Sequence[Section]) -> list[Section]:
    """Add the rounds to come, and number their boards as pairing does."""
    coming = {each.name: pairing_system(each.settings).fixtures(each) for each in sections}
    grown = {each.name: each for each in sections}
    for number in sorted(set().union(*coming.values())):
        due = [each for each in grown.values() if number in coming[each.name]]
        seating = Seating(tournament, due)
        for section in due:
            seating.seat(section, section.next_round(coming[section.name][number]).games)
        for section in due:
            round_ = section.part_of(Round(number, seating.games))
            grown[section.name] = section.with_rounds((*section.rounds, round_))
            tournament = with_round(tournament, section.ids, round_)
    return list(grown.values())


def _fixtures(section: Section, ids: tuple[str, ...]) -> Iterator[Fixtures]:
    for round_ in section.rounds:
        if games := [game for game in round_.games if game.white in section.ids]:
            idle = set(ids).difference(*((game.white, game.black) for game in games))
            yield Fixtures(round_.number, games, idle.pop() if len(idle) == 1 else None)
