"""The results screen's routes: which games it lists, and what it answers to entries."""

import json

import pytest
from support.served import desk_client

import swissopt
from swissopt.api.results import SignedSlip, hand_in
from swissopt.formats.folder.store import Folder
from swissopt.models.rounds import Result


def event_at(path, sections=("",), **settings):
    players = [
        {"name": f"<b>{s} player {n}", "rating": 2000 - 50 * n, "section": s}
        for s in sections
        for n in range(4)
    ]
    return swissopt.new_tournament(players, warn=lambda _: None, **settings).save(path)


def games_of(client, **query):
    return client.get("results/sheet", params=query).json()["games"]


def enter(client, game, result):
    slip = {name: game[name] for name in ("round", "board", "white", "black")}
    slip |= {"id": f"{game['round']}-{game['board']}-{result}", "seen": game["result"], "result": result}
    return client.post("results/enter", data={"slips": json.dumps([slip])}).json()


def test_before_round_one_it_offers_to_pair(tmp_path):
    event_at(tmp_path, rounds=3)
    client = desk_client(tmp_path)
    sheet = client.get("results/sheet").json()
    assert (sheet["games"], sheet["next"]["label"]) == ([], "Pair the round")
    assert client.get("results").status_code == 200
    assert "No round has been paired yet" in client.get("results?round=1").text


def test_it_lists_each_sections_own_round_and_then_the_postponed_games(tmp_path):
    event = event_at(tmp_path, "AB", rounds=3)
    event.pair()
    event.record_many({1: "1-0", 2: "postponed"})
    event.pair(section="A")
    client = desk_client(tmp_path)
    listed = [(game["section"], game["round"], game["isLocked"]) for game in games_of(client)]
    assert listed == [("A", 2, False)] * 2 + [("B", 1, False)] * 2 + [("A", 1, True)]
    assert [game["result"] for game in games_of(client, round=1, section="a")] == ["1-0", "postponed"]
    assert "<b>A player" not in client.get("results?round=1").text


def test_a_games_story_has_each_change_once_with_who_made_it(tmp_path):
    event = event_at(tmp_path, rounds=3)
    event.pair()
    client = desk_client(tmp_path)
    game = games_of(client)[0]
    slip = SignedSlip("m", 1, 1, game["white"], game["black"], Result.PENDING, Result.DRAW)
    hand_in(Folder(tmp_path, lambda _: None), [slip], "Maria")
    event.record(2, "1-0")
    event.pair()
    enter(client, games_of(client, round=1)[0], "0-1")
    event.record(1, "1-0", round=1)
    assert [line.split(" · ", 1)[1] for line in games_of(client, round=1)[0]["story"]] == [
        "no result → draw · Maria",
        "draw → 0-1 · at the desk",
        "0-1 → 1-0 · by command",
    ]
    assert "Maria" in client.get("results?round=1").text


def test_a_knockouts_correction_warns_of_the_round_that_it_overtakes(tmp_path):
    event = event_at(tmp_path, rules="knockout")
    event.pair()
    event.record_many({1: "1-0", 2: "1-0"})
    event.pair()
    client = desk_client(tmp_path)
    answer = enter(client, games_of(client, round=1)[0], "0-1")
    assert answer["receipts"][0]["saved"]
    assert "message warning" in answer["told"]


def test_nobody_advances_from_a_game_that_is_not_drawn(tmp_path):
    event_at(tmp_path, rules="knockout").pair()
    client = desk_client(tmp_path)
    form = {"id": "x", "round": 1, "player": games_of(client)[0]["white"]}
    (receipt,) = client.post("results/advance", data=form).json()["receipts"]
    assert not receipt["saved"]
    assert "has no result" in receipt["message"]


WHOLE = {"id": "a", "round": 1, "board": 1, "white": "1", "black": "3", "seen": "", "result": "1-0"}


@pytest.mark.parametrize(
    "slips",
    ["", "7", "[1]", "[{}]", *(json.dumps([WHOLE | odd]) for odd in ({"round": "1"}, {"result": "2-0"}))],
)
def test_entries_that_cannot_be_read_are_refused(tmp_path, slips):
    event_at(tmp_path, rounds=3).pair()
    response = desk_client(tmp_path).post("results/enter", data={"slips": slips})
    assert response.status_code == 422
    assert "nothing was saved" in response.text
