"""The titles and names of a round robin's schedule, which the terminal and the page share."""

from swissopt.models.messages import Message, joined, msg
from swissopt.models.outcome_labels import result_cell
from swissopt.models.rounds import Game, Result
from swissopt.models.sections import Section
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.rosters import teams_of
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import titled
from swissopt.reports.text import Text, decimals
from swissopt.systems.event.matches import has_teams
from swissopt.systems.event.schedule import Schedule


def schedule_title(tournament: Tournament) -> Message:
    return titled(tournament, msg("Schedule"))


def round_heading(tournament: Tournament, number: int) -> Message:
    times = tournament.settings.round_times[number - 1 : number]
    return joined([msg("Round {round}", round=number), *filter(None, times)])


def numbered_names(tournament: Tournament, schedules: list[Schedule]) -> dict[str, Text]:
    """Return each player's or team's name after its number in the table, with a mark for a withdrawal."""
    numbers = {player: f"{n}. " for each in schedules for n, player in enumerate(each.ids, start=1)}
    names: dict[str, Text] = {}
    entrants = dict(tournament.by_id)
    for section in (each.section for each in schedules if has_teams(each.section.settings)):
        view = team_section(section).tournament
        entrants |= {team.roster[0].id: view.by_id[team.id] for team in teams_of(section)}
    for player in tournament.players:
        name, last = numbers.get(player.id, "") + entrants[player.id].name, entrants[player.id].last_round
        names[player.id] = (
            name if last is None else msg("{name} (until round {round})", name=name, round=last)
        )
    return names


def number_heading(section: Section) -> Message:
    return msg("Match") if has_teams(section.settings) else msg("Board")


def outcome_cell(game: Game) -> Text:
    """Return a game's result, or the game points of a match that is over."""
    if game.earned is None or game.result in (Result.PENDING, Result.POSTPONED):
        return result_cell(game.result)
    return "-".join(decimals(list(game.earned)))
