"""Edits to a team event's files that change no result. Round 1 is Aspen - Dogwood and Birch - Cedar."""

from dataclasses import replace
from functools import partial

import pytest
from support.team_events import held, remarks, team_state

from swissopt.director.audit.corrections import Ledger, confirm_hand_edits
from swissopt.formats.folder import records
from swissopt.formats.store import MemoryStore
from swissopt.models.rounds import Seat


def with_order(state, *order):
    settings = state.tournament.settings
    settings = replace(settings, teams=replace(settings.teams, order=order))
    return state.with_tournament(replace(state.tournament, settings=settings))


@pytest.mark.parametrize("rules", ["fide-team", "team-round-robin"])
def test_check_finds_a_swapped_order_but_not_a_new_name(rules):
    event, store, _ = held(team_state(played=1, rules=rules, rounds=3))
    event.rename_team("Aspen", "Oak")
    assert remarks(store) == []
    (told,) = remarks(MemoryStore(with_order(store.read(), "Birch", "Oak", "Cedar", "Dogwood")))
    assert "puts Birch above Oak" in told
    assert told.endswith("Oak, Birch, Cedar, Dogwood.")


@pytest.mark.parametrize("paired", [False, True])
def test_games_that_swap_boards_within_their_match_enter_the_trail(paired):
    state = team_state(played=1, paired=paired)
    first, *later = state.tournament.rounds
    games = tuple(replace(g, seat=Seat(1, 4 - g.board)) if g.board in (1, 3) else g for g in first.games)
    state = state.with_tournament(replace(state.tournament, rounds=(replace(first, games=games), *later)))
    told = remarks(MemoryStore(state))
    assert "Aspen 1 - Dogwood 1 was on board 1 of the match, is on board 3 of the match" in told[0]
    state = confirm_hand_edits(state).state
    assert [entry.change[2:] for entry in Ledger(state).trail.entries()] == [
        ("A1", "D1", "match board 1", "match board 3"),
        ("A3", "D3", "match board 3", "match board 1"),
    ]
    assert remarks(MemoryStore(state)) == []


def test_records_whose_digests_lack_the_boards_of_a_match_are_still_sound(monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(records, "_digest", partial(records._digest, with_seats=False))
        state = team_state(played=2, paired=True)
    assert remarks(MemoryStore(state)) == []
