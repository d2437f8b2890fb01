"""Line-ups and forfeits through `Event`. Round 1 of four teams is Aspen - Dogwood and Birch - Cedar."""

import random
from dataclasses import replace

import pytest
from support.team_events import held, remarks, team_players, team_state, with_results

from swissopt import InputError, OutOfTurnError, new_tournament
from swissopt.director.audit.check import check_state
from swissopt.director.audit.corrections import Ledger
from swissopt.director.rounds.pair import pair_next_round
from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome


def with_players(state, players):
    return state.with_tournament(replace(state.tournament, players=tuple(players)))


def boards(event, round=None):
    games = event.pairings(round).dropna(subset="board")
    return {row.board: (row.white, row.black, row.result) for row in games.itertuples()}


def scores(event):
    return [(m.white_points, m.black_points, m.result) for m in event.matches().itertuples()]


def test_a_line_up_keeps_the_results_of_boards_that_stay():
    event, store, warnings = held(team_state(paired=True))
    event.record_many({1: "1-0", 2: "draw"})
    line_up = event.lineup("Aspen", ["A1", "A2", "A4", "A5"])
    assert list(line_up["color"]) == ["white", "black"] * 2
    assert list(line_up["opponent"]) == ["D1", "D2", "D3", "D4"]
    assert [boards(event)[n] for n in (1, 2, 3, 4)] == [
        ("A1", "D1", "1-0"),
        ("D2", "A2", "draw"),
        ("A4", "D3", ""),
        ("D4", "A5", ""),
    ]
    assert (warnings, remarks(store)) == ([], [])
    assert "corrections.csv" not in store.read().archive


@pytest.mark.parametrize("result", ["1-0", "postponed"])
def test_an_entered_result_is_dropped_only_by_force(result):
    event, _, warnings = held(team_state(paired=True))
    event.record(4, result)
    with pytest.raises(InputError, match=f"board 4, Dogwood 4 - Aspen 4: {result}"):
        event.lineup("Aspen", ["A1", "A2", "A3", "A5"])
    assert boards(event)[4] == ("D4", "A4", result)
    event.lineup("Aspen", ["A1", "A2", "A3", "A5"], force=True)
    assert boards(event)[4] == ("D4", "A5", "")
    assert "These results were dropped" in warnings[0]


@pytest.mark.parametrize(
    ("players", "text"),
    [
        (["A1", "B2"], r"Birch 2 \(id B2\) does not play for Aspen"),
        (["A1", "Birch 2"], "does not play for Aspen"),
        (["A1", "Zebra"], "No player has the id or name"),
        (["A1", "A2", "Aspen 1"], "is on board 1 and on board 3"),
        (["A1", "A2", "A3", "A4", "A5"], "A match has 4 boards, but the line-up has 5"),
        ([None, "-"], r"without a game.*forfeit\(teams=\['Aspen'\]\)"),
    ],
)
def test_a_faulty_line_up_changes_nothing(players, text):
    event, store, _ = held(state := team_state(paired=True))
    with pytest.raises(InputError, match=text):
        event.lineup("Aspen", players, force=True)
    assert store.read() is state


def test_a_line_up_needs_a_paired_match_of_a_team_event():
    with pytest.raises(OutOfTurnError, match="No round has been paired"):
        held(team_state())[0].forfeit("Aspen")
    with pytest.raises(InputError, match="Aspen has no match in round 1"):
        held(team_state(5, paired=True))[0].forfeit("Aspen")
    with pytest.raises(InputError, match="pair players, not teams"):
        held(team_state(rules="club"))[0].matches()


def test_a_bye_before_the_pairing_lets_a_reserve_step_in():
    event, store, _ = held(team_state(played=1))
    event.bye("A2", round=2, kind="zero")
    event.pair()
    assert (list(event.lineup("Aspen")["player"]), remarks(store)) == (["A1", "A3", "A4", "A5"], [])


def test_a_line_up_between_rounds_is_not_taken_for_the_coming_one():
    with pytest.raises(InputError, match=r"say which round.*'A5'\], round=2\).*round=1\)"):
        held(team_state(played=1))[0].lineup("Aspen", ["A2", "A3", "A4", "A5"])
    with pytest.raises(InputError, match="They are of round 1, and not of round 2"):
        held(team_state(played=1))[0].forfeit("Aspen")
    with pytest.raises(InputError, match="\nTo drop them"):
        held(team_state(played=3))[0].forfeit("Aspen")


def test_only_a_line_up_that_ends_early_is_warned_of_its_empty_boards():
    event, _, warnings = held(team_state(paired=True))
    event.lineup("Birch", ["B1", "B2", None, "-"])
    event.lineup("Aspen", ["A1", "A5"])
    assert ["Aspen now forfeits its boards 3 and 4" in text for text in warnings] == [True]
    with pytest.raises(InputError, match=r"no board 4.*leaves empty has no number"):
        event.record(4, "1-0")


@pytest.mark.parametrize("seed", range(3))
def test_a_postponed_game_is_a_draw_within_its_match_for_pairing(seed):
    paired = []
    for result in ("postponed", "draw"):
        event, _, _ = held(team_state(8, played=2, seed=seed, rules="fide-team", rounds=5))
        event.record_many(dict.fromkeys((1, 6, 11, 16), result))
        paired.append(event.pair().to_dict())
    assert paired[0] == paired[1]


def test_a_line_up_out_of_roster_order_is_saved_with_a_warning():
    event, _, warnings = held(team_state(paired=True))
    assert list(event.lineup("Aspen", ["A1", "A3", "A2", "A4"])["player"]) == ["A1", "A3", "A2", "A4"]
    assert ["Aspen 3 plays above Aspen 2" in text for text in warnings] == [True]


def test_a_board_that_was_empty_at_the_pairing_keeps_its_number_for_a_late_reserve():
    state = team_state(rules="fide-team", rounds=3)
    short = [player for player in state.tournament.players if player.id not in ("A4", "A5")]
    state = pair_next_round(with_players(state, short)).state
    late = Player("X", "Late", first_round=2, birth_date="2001-02-03", other=(("team", "Aspen"),))
    event, store, warnings = held(with_players(state, [*short, late]))
    assert sorted(boards(event)) == [1, 2, 3, 5, 6, 7, 8]
    event.lineup("Aspen", ["A1", "A2", "A3", "X"])
    assert boards(event)[4] == ("C4", "X", "")
    assert "the entry list has them away" in warnings[0]
    assert (remarks(store), check_state(store.read()).reproduced) == ([], [1])
    assert b"2001" not in store.read().archive["rounds/01.known.json"]


def test_a_forfeit_takes_every_board_even_one_that_the_other_team_left_empty():
    event, store, _ = held(team_state(paired=True))
    event.lineup("Dogwood", ["D1", "D2", "D3"])
    event.forfeit(["Aspen", "Birch", "Cedar"])
    assert scores(event) == [(0, 3, "0F-1F"), (0, 0, "0F-0F")]
    assert remarks(store) == []


def test_a_forfeit_overwrites_a_result_only_by_force():
    event, store, _ = held(team_state(paired=True))
    event.record(5, "draw")
    before = store.read()
    with pytest.raises(InputError, match="board 5, Birch 1 - Cedar 1: draw"):
        event.forfeit(["Aspen", "Cedar"])
    assert store.read() is before
    event.forfeit("Cedar", force=True)
    assert scores(event) == [(0, 0, ""), (4, 0, "1F-0F")]


def test_a_forfeited_match_gets_one_warning_and_a_resting_reserve_none():
    event, _, warnings = held(team_state(paired=True, rules="fide-team", rounds=3))
    event.forfeit("Aspen")
    event.record_many(dict.fromkeys((5, 6, 7, 8), "draw"))
    event.pair()
    assert ["withdraw(team='Aspen')" in text for text in warnings] == [True]


def test_a_line_up_of_an_earlier_round_enters_the_trail():
    event, store, _ = held(team_state(played=1, paired=True))
    event.lineup("Aspen", ["A1", "A2", "-", "A5"], round=1, force=True)
    event.record(4, "0-1", round=1)
    changes = {entry.change[2:4]: entry.change.now for entry in Ledger(store.read()).trail.entries()}
    assert changes == {
        ("A3", "D3"): "not paired",
        ("D4", "A4"): "not paired",
        ("D3", ""): "forfeit-win",
        ("D4", "A5"): "0-1",
    }
    assert remarks(store) == []


def test_a_line_up_does_not_pass_off_reversed_colors_as_published():
    state = team_state(paired=True)
    (first,) = state.tournament.rounds
    games = tuple(replace(g, white=g.black, black=g.white) if g.board <= 4 else g for g in first.games)
    event, store, _ = held(
        state.with_tournament(replace(state.tournament, rounds=(replace(first, games=games),)))
    )
    event.lineup("Aspen", ["A2", "A3", "A4", "A5"])
    assert "Round 1 no longer has the pairs with which it was published." in remarks(store)


def test_sections_keep_their_own_matches_and_boards():
    players = [replace(p, section="Open" if p.id[0] in "AB" else "Youth") for p in team_players()]
    event, store, _ = held(with_players(team_state(), [p for p in players if p.id not in ("B4", "B5")]))
    event.pair()
    event.lineup("Cedar", ["C1", "C2", "C3", "C5"])
    event.forfeit("Dogwood")
    assert {n: board[2] for n, board in boards(event).items() if n != 6 and n != 8} == {
        **dict.fromkeys((1, 2, 3), ""),
        **dict.fromkeys((5, 7), "1F-0F"),
    }
    assert list(event.matches()["section"]) == ["Open", "Youth"]
    assert remarks(store) == []


def test_the_rows_of_pairings_make_the_same_event_again():
    event, store, _ = held(team_state(paired=True))
    event.lineup("Aspen", ["A1", None, "A3", "A4"])
    entries = [{"id": p.id, "name": p.name, "rating": p.rating, **dict(p.other)} for p in team_players()]
    rows = event.pairings()
    assert scores(new_tournament(entries, games=rows, rules="team-round-robin")) == scores(event)
    with pytest.raises(InputError, match="is in no match"):
        new_tournament(
            entries, games=rows.dropna(subset="board").drop(columns="match_board"), rules="fide-team"
        )
    assert store.read().tournament.rounds[0].byes[0].kind is PlayerOutcome.FORFEIT_WIN


@pytest.mark.parametrize("rules", ["fide-team", "team-round-robin"])
def test_any_run_of_line_ups_and_forfeits_passes_the_check(rules):
    rng, state = random.Random(rules), team_state(6, 3, 2, rules=rules, rounds=5)
    for number in (1, 2, 3):
        event, store, _ = held(pair_next_round(state).state)
        for _ in range(6):
            team, round_ = rng.choice(["Aspen", "Birch", "Cedar", "Elm"]), rng.randint(1, number)
            if rng.random() < 0.2:
                event.forfeit(team, round=round_, force=True)
                continue
            first, *others = rng.sample([f"{team[0]}{n}" for n in range(1, 6)], 3)
            wanted = [first, *(rng.choice([player, player, None]) for player in others)]
            line_up = event.lineup(team, wanted, round=round_, force=True)["player"]
            assert list(line_up.fillna("")) == [player or "" for player in wanted]
        for round_ in store.read().tournament.rounds[:-1]:
            event.record_many({game.board: "draw" for game in round_.open_games}, round=round_.number)
        state = store.read().with_tournament(with_results(store.read().tournament, rng))
    audit = check_state(state)
    assert (audit.errors, audit.reproduced, Ledger(state).hand_edits) == (0, [1, 2, 3], [])
