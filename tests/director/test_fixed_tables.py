"""A fixed table changes board numbers, and never who plays whom."""

import random

import pytest

import swissopt


def event_with(tables, rules="club", sections=1, size=10):
    warnings = []
    players = [
        {
            "name": f"Player {n}",
            "rating": 2300 - 40 * n,
            "table": tables.get(n),
            "section": "AB"[(n - 1) * sections // size],
        }
        for n in range(1, size + 1)
    ]
    event = swissopt.new_tournament(players, rules=rules, rounds=4, first_color="white", warn=warnings.append)
    warnings.clear()
    return event, warnings


def board_of(sheet, player):
    return sheet[(sheet["white"] == player) | (sheet["black"] == player)]["board"].item()


@pytest.mark.parametrize("rules", ["club", "fide-dutch", "us-chess", "round-robin", "knockout"])
def test_the_games_are_the_same_with_and_without_tables(rules):
    dice = random.Random(rules)
    plain, seated = event_with({}, rules, size=8)[0], event_with({1: 3, 7: 40}, rules, size=8)[0]
    for _ in range(3):
        sheets = [event.pair().dropna(subset="board") for event in (plain, seated)]
        games = [set(zip(sheet["white"], sheet["black"], strict=True)) for sheet in sheets]
        assert games[0] == games[1]
        assert board_of(sheets[1], "1") == 3
        assert sheets[1]["board"].is_unique
        results = {
            w: "1-0" if w == "1" else "0-1" if b == "1" else dice.choice(["1-0", "0-1"])
            for w, b in sorted(games[0])
        }
        for event, sheet in zip((plain, seated), sheets, strict=True):
            event.record_many(sheet.assign(result=sheet["white"].map(results)))
    assert seated.check()["reproduced"] == [1, 2, 3]
    assert seated.check()["ok"]


def test_the_other_boards_keep_their_order_around_a_table():
    sheet = event_with({5: 1})[0].pair()
    assert [board_of(sheet, player) for player in "51234"] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("tables", "sections", "said"),
    [
        ({2: 7, 4: 7}, 1, "Player 4 and Player 2 both need table 7"),
        ({1: 7, 6: 9}, 1, "Player 6 needs table 9, but meets Player 1, who needs table 7"),
        ({1: 20, 9: 20}, 2, "Player 9 needs table 20, but another game has it"),
    ],
)
def test_a_table_that_cannot_be_had_gets_a_warning(tables, sections, said):
    event, warnings = event_with(tables, sections=sections)
    assert event.pair()["board"].dropna().is_unique
    assert any(said in text for text in warnings), warnings


def test_a_table_in_another_sections_block_is_kept_free():
    event, _ = event_with({9: 2}, sections=2)
    assert 2 not in set(event.pair(section="A")["board"].dropna())
    assert board_of(event.pair(section="B"), "9") == 2


def test_a_repair_keeps_the_player_at_their_table():
    event, _ = event_with({2: 30}, size=9)
    event.pair()
    assert board_of(event.repair(absent=6), "2") == 30
