"""Bonus and penalty points, play-offs, lots, the under-half rule and rankings by a column."""

import json
from fractions import Fraction

import pytest

import swissopt

NAMES = ["Ajax", "Briseis", "Circe", "Dido", "Eos", "Faunus"]
GRADES = ["10", "2", "2", "10", "", "2"]
# Ajax and Briseis have 1.5, Circe and Dido 1, Eos and Faunus 0.5.
GAMES = [
    (1, 1, 4, "1-0"),
    (1, 5, 2, "0-1"),
    (1, 3, 6, "1-0"),
    (2, 2, 1, "draw"),
    (2, 4, 3, "1-0"),
    (2, 6, 5, "draw"),
]


def made(games=GAMES, field=None, **settings):
    players = [
        {"id": n, "name": name, "rating": 2000 - n, "Grade": grade, "Phone": "555-0100"}
        | (field or {}).get(n, {})
        for n, (name, grade) in enumerate(zip(NAMES, GRADES, strict=True), start=1)
    ]
    rows = [dict(zip(("round", "white", "black", "result"), game, strict=True)) for game in games]
    return swissopt.new_tournament(players, rows, **{"rounds": 2, "first_color": "white"} | settings)


def column(event, name, *tiebreaks, **options):
    table = event.standings(*tiebreaks, **options)
    return dict(zip(table["id"], table[name], strict=True))


@pytest.fixture
def folder(tmp_path):
    made(path=tmp_path / "open", prize=[{"name": "First", "trophy": True}])
    return tmp_path / "open"


def test_a_penalty_is_typed_as_it_is_and_shown_with_its_reason(run, folder):
    before = run("standings", "open", "--json").stdout
    run("adjust", "open", "Ajax", "-0.5", "--reason", "Phone rang")
    assert "penalty -0.5: Phone rang" in run("standings", "open").stdout
    assert "Score: 1, with 1.5 from the rounds." in run("standings", "open", "--player", "Ajax").stdout
    assert "Phone rang" in run("adjustments", "open").stdout
    players = json.loads(run("standings", "open", "--json").stdout)["players"]
    assert [(p["id"], p["score"]) for p in players if "adjustments" in p] == [("1", 1)]
    run("adjust", "open", "Ajax", "--cancel")
    assert run("standings", "open", "--json").stdout == before


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["Ajax", "1"], "--reason"),
        (["Ajax", "0", "--reason", "x"], "would change nothing"),
        (["Ajax", "lots", "--reason", "x"], "no number of points"),
        (["Ajax", "1e99", "--reason", "x"], "no number of points"),
        (["Ajax", "1", "--raeson", "x"], "--raeson"),
        (["Ajax", "--cancel"], "no such adjustment"),
    ],
)
def test_a_faulty_adjustment_is_refused_and_changes_nothing(run, folder, words, said):
    before = (folder / "tournament.toml").read_bytes()
    assert said in run("adjust", "open", *words, code=2 if said == "--raeson" else 3).stderr
    assert (folder / "tournament.toml").read_bytes() == before


def test_an_adjustment_leaves_the_opponents_and_earlier_rounds_alone():
    event = made()
    buchholz, first = column(event, "BH"), event.standings(round=1)
    event.adjust("Faunus", Fraction(1, 3), "Fair play")
    assert column(event, "score")["6"] == Fraction(5, 6)
    assert column(event, "BH") == buchholz
    assert event.standings(round=1).equals(first)
    assert event.adjustments().values.tolist() == [["6", Fraction(1, 3), "Fair play", 2, False]]


@pytest.mark.parametrize("rules", ["club", "fide-dutch", "us-chess"])
def test_an_adjustment_counts_for_pairing_unless_it_is_for_the_standings_only(rules):
    plain, counted, shown = (made(GAMES[:3], rounds=3, rules=rules) for _ in range(3))
    counted.adjust("Ajax", -1.5, "Late")
    shown.adjust("Ajax", -1.5, "Late", standings_only=True)
    assert column(counted, "score") == column(shown, "score")
    assert counted.features()["id"].tolist()[-1] == "1"
    boards = plain.pair()
    assert shown.pair().equals(boards)
    assert not counted.pair().equals(boards)


@pytest.mark.parametrize("order", [["1", "2"], ["2", "1"]])
def test_the_winner_of_a_playoff_ranks_first_and_has_the_trophy(run, folder, order):
    run("playoff", "open", *reversed(order))
    run("playoff", "open", *order)
    players = json.loads(run("standings", "open", "--json").stdout)["players"]
    assert [(p["id"], p["rank"], p["playoff"]) for p in players[:2]] == [(order[0], 1, 1), (order[1], 2, 2)]
    prizes = run("prizes", "open").stdout
    assert NAMES[int(order[0]) - 1] in prizes
    assert NAMES[int(order[1]) - 1] not in prizes


def test_a_playoff_lapses_with_its_tie_and_can_be_removed(run, folder):
    run("playoff", "open", "Briseis", "Ajax")
    run("result", "open", "1", "0-1", "--round", "2")
    shown = run("standings", "open", "--json")
    assert json.loads(shown.stdout)["players"][0]["id"] == "1"
    assert "playoff open 2 --cancel" in shown.stderr
    run("playoff", "open", "2", "--cancel")
    assert "play-off" not in run("standings", "open").stderr


def test_a_playoff_moves_nobody_else_and_no_earlier_round():
    event = made(tiebreaks=[])
    first = event.standings(round=1)
    event.playoff(["Dido", "Circe"])
    assert column(event, "rank") == {"1": 1, "2": 1, "4": 3, "3": 4, "5": 5, "6": 5}
    assert event.standings(round=1).equals(first)


@pytest.mark.parametrize(
    ("options", "players", "said"),
    [
        ({}, [1, 3], "are not tied"),
        ({}, [1], "two players or more"),
        ({}, [1, 2, 1], "each once"),
        ({"rounds": 3}, [1, 2], "round 3 is still to be played"),
        ({"games": [*GAMES[:3], (2, 2, 1, "postponed"), *GAMES[4:]]}, [1, 2], "no result in round 2"),
        (
            {"games": [], "field": {n: {"section": "AB"[n % 2]} for n in range(1, 7)}},
            [1, 2],
            "different sections",
        ),
    ],
)
def test_a_playoff_without_a_tie_to_settle_is_refused(options, players, said):
    with pytest.raises(swissopt.SwissoptError, match=said):
        made(**options).playoff(players)


def test_lots_break_every_tie_alike_on_each_run_and_differently_by_seed():
    orders = [list(column(made(seed=seed), "rank", ["LOTS"]).items()) for seed in (*range(8), 0)]
    assert all([rank for _, rank in order] == [1, 2, 3, 4, 5, 6] for order in orders)
    assert orders[0] == orders[-1]
    assert {order[0][0] for order in orders} == {"1", "2"}


def test_points_need_not_come_first():
    event = made()
    event.adjust("Eos", 2, "Best game")
    assert column(event, "rank", ["WIN", "PTS"]) == {"1": 1, "2": 1, "3": 3, "4": 3, "5": 5, "6": 6}
    assert column(event, "rank", ["PTS", "WIN", "PTS"])["5"] == 1


def test_the_under_half_rule_leaves_out_the_games_of_one_who_left_early():
    games = [(1, 1, 6, "0-1"), (1, 2, 5, "draw"), (1, 3, 4, "1-0"), (2, 6, 4, "0-1"), (2, 5, 3, "draw")]
    games += [(2, 1, 2, "1-0"), (3, 2, 6, "1F-0F"), (3, 3, 1, "draw"), (3, 4, 5, "1-0")]
    options = {"field": {6: {"last_round": 2}}, "rules": "round-robin", "rounds": 5}
    kept, dropped = made(games, **options), made(games, drop_under_half=True, **options)
    assert column(kept, "score") == {"1": 1.5, "2": 1.5, "3": 2, "4": 2, "5": 1, "6": 1}
    assert column(dropped, "score") == {"1": 1.5, "2": 0.5, "3": 2, "4": 1, "5": 1, "6": 0}
    assert column(dropped, "SB")["4"] == 1
    against_faunus = dropped.tiebreak_working("Dido")["working"]["SB"][1]
    assert not against_faunus["counted"]
    assert "half of their games" in against_faunus["note"]


def test_each_value_of_a_column_has_a_ranking_of_its_own():
    event = made(tiebreaks=["TPN"])
    rows = event.standings(by="grade", top=2)[["group", "rank", "id"]].values.tolist()
    assert rows == [["2", 1, "2"], ["2", 2, "3"], ["10", 1, "1"], ["10", 2, "4"], ["", 1, "5"]]
    with pytest.raises(swissopt.InputError, match="Grade"):
        event.standings(by="Class")


def test_the_table_has_only_the_columns_that_the_director_shows(run, tmp_path):
    made(path=tmp_path / "open", show_columns=["Grade"])
    assert "Grade" in run("standings", "open").stdout
    grouped = run("standings", "open", "--by", "Grade", "--top", "1").stdout
    assert "Grade: 10" in grouped
    assert "555" not in grouped
    assert "Dido" not in grouped
