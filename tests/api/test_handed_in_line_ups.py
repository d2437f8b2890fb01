"""Line-ups that are handed in early. Round 1 of four teams is Aspen - Dogwood and Birch - Cedar."""

from dataclasses import replace

import pytest
from support.team_events import held, remarks, team_players, team_state

from swissopt import InputError, OutOfTurnError

USUAL, RESTED = ["A1", "A2", "A3", "A4"], ["A1", "A3", "A4", "A5"]


def seats(event, team="Aspen", **where):
    return list(event.lineup(team, **where)["player"].fillna("-"))


@pytest.mark.parametrize("rules", ["fide-team", "team-round-robin"])
def test_a_line_up_waits_for_its_round_and_survives_unpair(rules):
    event, store, warnings = held(team_state(rules=rules, rounds=3))
    event.lineup("Aspen", RESTED, round=2)
    event.rename_team("Aspen", "Alder")
    assert (seats(event, "Alder"), seats(event, "Alder", round=2)) == (USUAL, RESTED)
    event.pair()
    assert seats(event, "Alder") == USUAL
    event.record_many(dict.fromkeys(range(1, 9), "draw"))
    event.pair()
    assert (seats(event, "Alder"), remarks(store)) == (RESTED, [])
    event.unpair()
    event.pair()
    assert seats(event, "Alder") == RESTED
    event.lineup("Alder", ["A1", "-", "A4", "A5"])
    event.unpair()
    event.pair()
    assert (seats(event, "Alder"), warnings) == (["A1", "-", "A4", "A5"], [])


@pytest.mark.parametrize(
    ("change", "reason", "seated"),
    [
        (lambda event: event.withdraw("A3"), "Aspen 3 is away in round 1", ["A1", "A2", "A4", "A5"]),
        (lambda event: event.bye("A5", kind="zero"), "Aspen 5 is away in round 1", USUAL),
        (lambda event: event.move("A5", team="Birch"), "Aspen 5 does not play for Aspen", USUAL),
    ],
)
def test_a_line_up_is_checked_again_at_the_pairing(change, reason, seated):
    event, _, warnings = held(team_state())
    event.lineup("Aspen", RESTED)
    change(event)
    event.pair()
    assert seats(event) == seated
    assert sum(reason in text for text in warnings) == 1


def test_two_line_ups_that_leave_no_game_are_set_aside():
    event, _, warnings = held(team_state())
    event.lineup("Aspen", ["A1", "-", "-", "-"])
    event.lineup("Dogwood", ["-", "D2", "-", "-"])
    event.pair()
    assert seats(event) == USUAL
    assert sum("would have no game" in text for text in warnings) == 2


def test_a_team_that_is_away_wins_nothing_on_a_board_that_was_handed_in_empty():
    event, _, _ = held(team_state())
    event.lineup("Aspen", ["A1", "-", "A4", "A5"])
    event.bye(team="Dogwood", kind="zero")
    event.pair()
    assert list(event.matches().loc[0, ["white_points", "black_points"]]) == [3, 0]


def test_teams_of_one_name_keep_their_own_line_ups():
    state = team_state()
    youth = (replace(player, id=f"Y{player.id}", section="Youth") for player in team_players())
    players = (*(replace(player, section="Open") for player in team_players()), *youth)
    event, _, _ = held(state.with_tournament(replace(state.tournament, players=players)))
    event.lineup("Aspen", RESTED, section="Open")
    event.pair()
    assert seats(event, section="Open") == RESTED
    assert seats(event, section="Youth") == [f"Y{player}" for player in USUAL]


def test_a_line_up_that_could_not_be_played_is_refused():
    event, store, _ = held(team_state(5))
    event.withdraw("B2")
    before = store.read()
    for text, team, players, options in (
        ("Aspen does not play in round 1", "Aspen", RESTED, {}),
        (r"is away in round 1.*return_player\(player='B2'", "Birch", ["B1", "B2"], {}),
        ("without a game", "Birch", ["-"], {}),
        ("round 6", "Birch", ["B1"], {"round": 6}),
        ("has handed in no line-up for round 1", "Birch", None, {"cancel": True}),
    ):
        with pytest.raises((InputError, OutOfTurnError), match=text):
            event.lineup(team, players, **options)
    assert store.read() is before
