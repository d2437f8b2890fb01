"""Group A of an accelerated event that was begun before `last_of_group_a` was written down.

Such an event counted everybody who was entered for round 1, paired or not. It keeps that group.
"""

from swissopt.formats.folder.records import Records
from swissopt.formats.store import State
from swissopt.models.acceleration import last_of_top_half, names_a_method, with_last_of_group_a
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament


def with_group_a_as_recorded(recorded: Tournament) -> Tournament:
    """Return the tournament of a round's record, with the group A that the round was paired by."""
    if recorded.settings.last_of_group_a:
        return recorded
    entered = {player.id for player in recorded.players if player.first_round == 1}
    accelerated = (section for section in sections_of(recorded) if names_a_method(section.settings))
    last = (player for section in accelerated for player in last_of_top_half(section.tournament, entered))
    return with_last_of_group_a(recorded, last)


def with_group_a_as_begun(state: State) -> Tournament:
    """Return the tournament, with the group A of its earliest record if its settings name none."""
    tournament = state.tournament
    sections = sections_of(tournament)
    if tournament.settings.last_of_group_a or not any(names_a_method(s.settings) for s in sections):
        return tournament
    records = Records(state.archive)
    for round_ in tournament.rounds:
        if record := records.get(round_.number):
            begun = with_group_a_as_recorded(Tournament(record.settings, record.players))
            return with_last_of_group_a(tournament, begun.settings.last_of_group_a)
    return tournament
