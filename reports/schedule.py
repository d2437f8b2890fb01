"""The titles and names of a round robin's schedule, which the terminal and the page share."""

from swissopt.models.messages import Message, joined, msg
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import titled
from swissopt.reports.text import Text
from swissopt.systems.event.schedule import Schedule


def schedule_title(tournament: Tournament) -> Message:
    return titled(tournament, msg("Schedule"))


def round_heading(tournament: Tournament, number: int) -> Message:
    times = tournament.settings.round_times[number - 1 : number]
    return joined([msg("Round {round}", round=number), *filter(None, times)])


def numbered_names(tournament: Tournament, schedules: list[Schedule]) -> dict[str, Text]:
    """Return each player's name after their number in the table, with a mark for a withdrawal."""
    numbers = {player: f"{n}. " for each in schedules for n, player in enumerate(each.ids, start=1)}
    names: dict[str, Text] = {}
    for player in tournament.players:
        name, last = numbers.get(player.id, "") + player.name, player.last_round
        names[player.id] = (
            name if last is None else msg("{name} (until round {round})", name=name, round=last)
        )
    return names
