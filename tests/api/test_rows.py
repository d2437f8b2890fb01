"""`pair`, `standings`, `new_tournament` and `read_trf`, as a program calls them."""

import copy
import json
from enum import Enum
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import swissopt
from swissopt import Criterion, InputError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
PLAYERS = [{"id": n, "name": name, "rating": 2100 - 100 * n} for n, name in enumerate(NAMES, start=1)]
GAMES = [
    {"round": 1, "white": 1, "black": 4, "result": "1-0"},
    {"round": 1, "white": 5, "black": 2, "result": "draw"},
    {"round": 1, "white": 3, "black": 6, "result": "0-1"},
    {"round": 1, "white": 7, "result": "bye"},
]
CLOSE = Criterion(
    "close-games", "house", "Close games.", reads=("rating",), pair_cost=lambda a, b: abs(a.rating - b.rating)
)


def boards(frame):
    return [(row.white, row.black) for row in frame.dropna(subset="board").itertuples()]


def scores(frame):
    return dict(zip(frame["id"], frame["score"], strict=True))


def test_round_one_is_top_half_against_bottom_half():
    paired = swissopt.pair(PLAYERS, first_color="white")
    assert boards(paired) == [("1", "4"), ("5", "2"), ("3", "6")]
    assert paired.iloc[-1][["white", "result"]].tolist() == ["7", "bye"]


@pytest.mark.parametrize(
    "shape",
    [
        pd.DataFrame,  # the missing Black makes floats of that column
        lambda rows: pd.DataFrame(rows).convert_dtypes(),
        lambda rows: pd.DataFrame(rows).to_dict("records"),
        lambda rows: pd.DataFrame(rows).set_index(next(iter(rows[0]))),
        lambda rows: ({key.title(): str(value) for key, value in row.items()} for row in rows),
    ],
)
def test_every_shape_of_rows_gives_the_same_round(shape):
    assert swissopt.pair(shape(PLAYERS), shape(GAMES)).equals(swissopt.pair(PLAYERS, GAMES))


def test_pairings_fed_back_give_the_event_that_the_commands_give(run, tmp_path):
    folder, games = str(tmp_path / "event"), pd.DataFrame()
    pd.DataFrame(PLAYERS).to_csv(tmp_path / "list.csv", index=False)
    run("init", folder, "--players", str(tmp_path / "list.csv"), "--rounds", "3", "--first-color", "black")
    for _ in range(3):
        paired = swissopt.pair(PLAYERS, games, rounds=3, first_color="black")
        printed = json.loads(run("solve-round", folder, "--json").stdout)["boards"]
        assert boards(paired) == [(board["white"], board["black"]) for board in printed]
        for board, result in enumerate(("1-0", "draw", "0-1"), start=1):
            paired.loc[board - 1, "result"] = result
            run("result", folder, str(board), result)
        games = pd.concat([games, paired])
    assert swissopt.standings(PLAYERS, games, rounds=3).equals(swissopt.open_tournament(folder).standings())


@pytest.mark.parametrize("color", ["white", "black"])
def test_the_first_color_is_taken_from_round_one_and_not_drawn_again(color):
    late = [*PLAYERS[:4], *({"id": n, "name": f"Late {n}", "first_round": 2} for n in (8, 9))]
    games = swissopt.pair(late, first_color=color).assign(result="draw")
    expected = swissopt.pair(late, games, first_color=color)
    assert {"8", "9"} in map(set, boards(expected))
    assert all(swissopt.pair(late, games).equals(expected) for _ in range(6))


@pytest.mark.parametrize("half", [0.5, Fraction(1, 2), np.float32(0.5), "½"])
def test_settings_take_python_values(half):
    table = swissopt.standings(PLAYERS, GAMES, points={"bye": half, "win": np.int64(3)}, tiebreaks=("SB",))
    assert (scores(table)["7"], scores(table)["1"], table.columns[-1]) == (Fraction(1, 2), 3, "SB")


def test_a_web_frameworks_choices_count_as_their_values():
    choice = Enum("Choice", {"BLACK": "black", "BYE": "bye"}, type=str)
    games = [*GAMES[:3], {**GAMES[3], "result": choice.BYE}]
    assert scores(swissopt.standings(PLAYERS, games))["7"] == 1
    assert boards(swissopt.pair(PLAYERS, first_color=choice.BLACK))[0] == ("4", "1")


def test_byes_ahead_and_own_columns_come_from_the_players():
    players = [{**player, "school": "A" if player["id"] in (1, 4) else None} for player in PLAYERS]
    players[6]["byes"] = [1, "3:0"]
    paired = swissopt.pair(players, keep_apart=[{"column": "school"}])
    assert paired.iloc[-1][["white", "result"]].tolist() == ["7", "half-bye"]
    assert {"1", "4"} not in map(set, boards(paired))


@pytest.mark.parametrize("level", [CLOSE, {CLOSE: 2, "color-alternation": 1}])
def test_rules_may_hold_criterion_objects(level):
    paired = swissopt.pair(PLAYERS[:6], rules={"levels": ["score-groups", level]})
    assert list(map(set, boards(paired))) == [{"1", "2"}, {"3", "4"}, {"5", "6"}]


def test_allow_breaks_a_constraint_only_when_asked():
    games = [{"round": 1, "white": 1, "black": 2, "result": "draw"}]
    with pytest.raises(swissopt.NoLegalPairingError):
        swissopt.pair(PLAYERS[:2], games)
    assert boards(swissopt.pair(PLAYERS[:2], games, allow=["no-rematch"])) == [("2", "1")]


def test_nothing_is_written_or_changed_without_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    players, games = copy.deepcopy(PLAYERS), pd.DataFrame(GAMES)
    swissopt.new_tournament(players, games).pair()
    assert (players, list(tmp_path.iterdir())) == (PLAYERS, [])
    assert games.equals(pd.DataFrame(GAMES))


@pytest.mark.parametrize("from_file", [False, True])
def test_a_folder_keeps_the_rules_and_pairs_as_memory_does(tmp_path, from_file):
    rules = {"levels": ["score-groups", {"half-split": 1, "color-alternation": 2}], "pattern": "fold"}
    rules["points"] = {"bye": 0.5}
    expected = swissopt.pair(PLAYERS, GAMES, rules=rules)
    if from_file:
        swissopt.new_tournament(PLAYERS, path=tmp_path / "first", rules=rules)
        rules = tmp_path / "first" / "rules.toml"
    swissopt.new_tournament(PLAYERS, GAMES, path=tmp_path / "event", rules=rules, points={"bye": 0.5})
    event = swissopt.open_tournament(tmp_path / "event")
    assert scores(event.standings())["7"] == Fraction(1, 2)
    assert event.pair().equals(expected)
    assert not expected.equals(swissopt.pair(PLAYERS, GAMES))


def test_a_trf_is_read_into_memory_and_settings_replace_its_own(run, tmp_path):
    swissopt.new_tournament(PLAYERS, GAMES, path=tmp_path / "event", rules="fide-dutch", rounds=5)
    run("export-trf", str(tmp_path / "event"), str(tmp_path / "event.trf"))
    event = swissopt.read_trf(tmp_path / "event.trf")
    assert event.pair().equals(swissopt.pair(PLAYERS, GAMES, rules="fide-dutch", rounds=5))
    assert scores(swissopt.read_trf(tmp_path / "event.trf", points={"win": 3}).standings())["1"] == 3
    with pytest.raises(InputError, match="`path`"):
        swissopt.read_trf(None)


def with_row(rows, **cells):
    return [rows[0], {**rows[1], **cells}, *rows[2:]]


LOOP = []
LOOP.append(LOOP)
BAD = [
    ({"players": None}, "`players` cannot be None"),
    ({"players": "players.csv"}, "`players` cannot be 'players.csv'"),
    ({"players": np.array(3)}, "`players` cannot be"),
    ({"players": []}, "`players`"),
    ({"players": ["Ann", "Bo"]}, "`players`, row 2: A row cannot be 'Bo'"),
    ({"players": [{"id": 1}]}, "`players`.*'name'"),
    ({"players": [*PLAYERS, {"nam": "Hal"}]}, "`players`, row 8"),
    ({"players": with_row(PLAYERS, name=None)}, "`players`, row 2.*name is missing"),
    ({"players": with_row(PLAYERS, id=1.0)}, "`players`, row 2.*id 1"),
    ({"players": with_row(PLAYERS, id=1e17)}, "`players`, row 2: 'id'"),
    ({"players": with_row(PLAYERS, rating="high")}, "`players`, row 2: Bo.*rating"),
    ({"players": with_row(PLAYERS, rating=1500.5)}, "`players`, row 2: Bo.*rating"),
    ({"players": with_row(PLAYERS, rating=10**5000)}, "`players`, row 2: 'rating'"),
    ({"players": with_row(PLAYERS, name={"first": "Bo"})}, "`players`, row 2: 'name'"),
    ({"players": with_row(PLAYERS, byes=LOOP)}, "`players`, row 2: 'byes'"),
    ({"games": 5}, "`games` cannot be 5"),
    ({"games": [{"white": 1, "black": 2, "result": "1-0"}]}, "`games`: There is no column 'round'"),
    ({"games": with_row(GAMES, round=None)}, "`games`, row 2: The round"),
    ({"games": with_row(GAMES, round=3)}, "`games`, row 2.*no round 2"),
    ({"games": with_row(GAMES, white=99)}, "`games`, row 2.*'99' is not in the entry list"),
    ({"games": with_row(GAMES, white=1)}, "`games`, row 2: Ann"),
    ({"games": with_row(GAMES, result="won?")}, "`games`, row 2"),
    ({"games": with_row(GAMES, result=True)}, "`games`, row 2: 'result'"),
    ({"games": [*GAMES, {"round": 2, "white": 3, "result": "half-bye"}]}, "`games`, row 5.*`byes`"),
    ({"ruonds": 5}, "`ruonds`.*Did you mean 'rounds'"),
    ({"rounds": 4.5}, "`rounds`: Write a whole number"),
    ({"rounds": True}, "`rounds`"),
    ({"seed": 10**5000}, "`seed`"),
    ({"name": object()}, "`name`"),
    ({"first_color": "red"}, "`first_color`"),
    ({"tiebreaks": ["XYZ"]}, "`tiebreaks`"),
    ({"tiebreaks": LOOP}, "`tiebreaks`"),
    ({"points": 3}, "`points`"),
    ({"points": {"win": float("nan")}}, r"`points\['win'\]`"),
    ({"keep_apart": [{"players": [1, 99]}]}, r"`keep_apart\[0\]\['players'\]`: '99'"),
    ({"rules": "fide-duch"}, "`rules`.*fide-dutch"),
    ({"rules": "x" * 5000 + ".toml"}, "`rules`: There is no rules"),
    ({"rules": 5}, "`rules`"),
    ({"rules": "none.toml"}, "`rules`: There is no rules file"),
    ({"rules": {"base": "swiss"}}, r"`rules\['base'\]`"),
    ({"rules": {"levels": ["score-groups", "half-splt"]}}, r"`rules\['levels'\]\[1\]`.*half-split"),
    ({"rules": {"levels": [len]}}, r"`rules\['levels'\]`"),
    ({"warn": "stderr"}, "`warn`"),
]


@pytest.mark.parametrize(("given", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_a_bad_argument_is_named_and_leaves_no_folder(tmp_path, given, cause):
    given = {"players": PLAYERS, "games": GAMES} | given
    for call in (swissopt.pair, swissopt.standings):
        with pytest.raises(InputError, match=cause):
            call(**given)
    with pytest.raises(InputError, match=cause):
        swissopt.new_tournament(**given, path=tmp_path / "event")
    assert not list(tmp_path.iterdir())


def test_a_folder_cannot_hold_criterion_objects(tmp_path):
    with pytest.raises(InputError, match="module:NAME"):
        swissopt.new_tournament(PLAYERS, path=tmp_path / "event", rules={"levels": [CLOSE]})
    assert not list(tmp_path.iterdir())


def test_endless_rows_are_refused():
    with pytest.raises(swissopt.LimitError, match="`players`"):
        swissopt.pair(iter(lambda: {"name": "Ann"}, None))
