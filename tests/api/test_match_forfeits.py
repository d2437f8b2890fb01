"""A forfeit that is taken back, and a late team's matches. Round 1 of four teams has Aspen - Dogwood."""

import pytest
from support.team_events import held, remarks, team_state

from swissopt import InputError
from swissopt.director.audit.check import check_state
from swissopt.director.audit.corrections import Ledger


def results(event, team, **where):
    return list(event.lineup(team, **where)["outcome"])


@pytest.mark.parametrize("last", ["A5", "-"])
@pytest.mark.parametrize("teams", [["Aspen"], ["Aspen", "Dogwood"]])
def test_a_cancelled_forfeit_leaves_the_round_as_it_was(teams, last):
    event, store, _ = held(team_state(paired=True))
    event.lineup("Dogwood", ["D1", "D2", "D3", "-"])
    event.lineup("Aspen", ["A1", "A2", "A3", last])
    before = store.read().tournament.rounds
    event.forfeit(teams)
    event.forfeit(teams, cancel=True)
    assert (store.read().tournament.rounds, remarks(store)) == (before, [])


def test_one_half_of_a_double_forfeit_is_cancelled():
    event, _, _ = held(team_state(paired=True))
    event.forfeit(["Aspen", "Dogwood"])
    event.forfeit("Aspen", cancel=True)
    assert results(event, "Aspen") == ["forfeit-win"] * 4
    with pytest.raises(InputError, match="Aspen has not forfeited its whole match of round 1"):
        event.forfeit("Aspen", cancel=True)


def test_a_forfeit_of_an_earlier_round_is_cancelled_into_postponed_games():
    event, store, _ = held(team_state(played=1, paired=True))
    event.forfeit("Aspen", round=1, force=True)
    event.forfeit("Aspen", round=1, cancel=True)
    assert [entry.change.now for entry in Ledger(store.read()).trail.entries()][-4:] == ["postponed"] * 4
    assert check_state(store.read()).errors == 0


@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize("rules", ["team-round-robin", "team-double-round-robin"])
def test_a_late_team_forfeits_one_missed_match_and_makes_up_another(rules, paired):
    event, store, warnings = held(team_state(5, 2, played=2 - paired, paired=paired, rules=rules))
    late = [event.add_player(f"Oak {board}", team="Oak") for board in (1, 2)]
    assert any("forfeit(teams=['Oak'], round=1)" in text for text in warnings)
    event.forfeit("Oak", round=1)
    event.lineup("Oak", late, round=2)
    assert results(event, "Oak", round=1) == ["forfeit-loss"] * 2
    assert list(event.lineup("Oak", round=1)["opponent"]) == ["A1", "A2"]
    event.record_many(dict.fromkeys(range(1, 7), "draw"), round=2)
    assert results(event, "Oak", round=2) == ["draw"] * 2
    event.pair()
    found = check_state(store.read()).findings
    assert [str(each.message) for each in found if each.level != "note"] == []


@pytest.mark.parametrize("is_made_up", [False, True])
def test_a_postponed_game_takes_another_player_and_holds_up_no_pairing(is_made_up):
    event, store, _ = held(team_state(5, 2, played=2))
    if is_made_up:
        event.lineup("Oak", [event.add_player(f"Oak {board}", team="Oak") for board in (1, 2)], round=1)
    else:
        event.record(2, "postponed", round=1)  # Birch's second board
    team = "Aspen" if is_made_up else "Birch"
    event.lineup(team, [f"{team[0]}1", f"{team[0]}3"], round=1, force=True)
    assert list(event.lineup(team, round=1)["player"]) == [f"{team[0]}1", f"{team[0]}3"]
    event.pair()
    assert check_state(store.read()).errors == 0
