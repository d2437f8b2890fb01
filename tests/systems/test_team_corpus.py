"""`fide-team` gives the matches, the colors and the bye of every round of the reference events."""

import pytest
from support.shared import shared_files

from swissopt.formats.trf import read_trf
from swissopt.models.progress import field_of
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import sections_of
from swissopt.models.teams.entrants import team_section
from swissopt.systems.event.rule_sets import checked_pairing

EVENTS = shared_files("corpus/teams/*.trf")
_SAMPLED = 8  # One event in so many is quick enough for every run.


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(
            *event.values, id=event.id, marks=[*event.marks, *[pytest.mark.long] * bool(n % _SAMPLED)]
        )
        for n, event in enumerate(EVENTS)
    ],
)
def test_every_round_is_reproduced_with_its_bye_and_colors(path):
    (section,) = sections_of(read_trf(path, print))
    teams = team_section(section)
    assert len(teams.rounds) == teams.settings.rounds
    for played in teams.rounds:
        before = team_section(section.with_rounds(section.rounds[: played.number - 1]))
        pairing = checked_pairing(before.tournament, field_of(played))
        bye = next((bye.player for bye in played.byes if bye.kind is PlayerOutcome.BYE), None)
        expected = {(match.white, match.black) for match in played.games}, bye
        assert (set(pairing.boards), pairing.bye) == expected, f"round {played.number}"
