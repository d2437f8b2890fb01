"""A team event at the desk, through a client with no browser."""

import re
from dataclasses import replace
from html import unescape

import pytest
from support.served import desk_client
from support.team_events import team_event

from swissopt import open_tournament
from swissopt.desk.screen import all_screens
from swissopt.formats.folder.store import Folder
from swissopt.models.players import Player

MARKUP = "<i>Oak & Co"
PAGES = [
    path for screen in all_screens() if screen.per_event for way, path, _ in screen.routes if way == "GET"
]


def folder_of(path, tournament):
    Folder.create(path / "cup", tournament, print)
    return path / "cup"


@pytest.fixture
def folder(tmp_path):
    """Five teams of two boards and a reserve, with round 2 in play."""
    return folder_of(tmp_path, team_event(5, 2, played=1, paired=True, rules="fide-team", rounds=4))


@pytest.fixture
def client(folder):
    return desk_client(folder)


def post(client, path, status=200, **fields):
    """Return the words of the page that follows."""
    response = client.post(path, data=fields)
    assert response.status_code == status, response.text
    return unescape(re.sub(r"<[^>]*>", "", response.text))


def entries(folder, team):
    return {p.id: p for p in Folder(folder, print).read().tournament.players if ("team", team) in p.other}


def roster(client, team):
    return re.findall(r"players/player\?player=(\w+)", client.get("teams/team", params={"team": team}).text)


def test_every_screen_works_or_says_why_not_and_a_name_stays_text(client):
    post(client, "teams/rename_team", team="Birch", name=MARKUP)
    pages = {path: client.get(path) for path in PAGES}
    for path in ("teams/team", "round/match"):
        pages[path] = client.get(path, params={"team": MARKUP})
    pages["standings/player"] = client.get("standings/player", params={"player": MARKUP})
    refused = {path for path, page in pages.items() if page.status_code != 200}
    need_more = {"print/export", "settings/item", "players/no-shows"}  # in any event, than their bare address
    assert refused - need_more == {"round/repair", "print/schedule"}
    assert "round/match" in pages["round/repair"].text
    del pages["results/sheet"]  # which is JSON
    assert [path for path, page in pages.items() if MARKUP in page.text] == []
    for path in ("teams", "teams/team", "round", "round/match", "standings", "projector", "print/sheets"):
        assert "&lt;i&gt;Oak &amp; Co" in pages[path].text


def test_a_whole_team_takes_a_bye_withdraws_and_returns(client, folder):
    assert "Match points: 1. Game points: 1." in post(client, "teams/bye", team="Birch", round=3, kind="half")
    assert all(player.requested_bye(3) for player in entries(folder, "Birch").values())
    post(client, "teams/bye", team="Birch", round=3, cancel=1)
    post(client, "teams/withdraw", team="Birch")
    assert [(p.byes, p.last_round) for p in entries(folder, "Birch").values()] == [((), 2)] * 3
    post(client, "teams/return_player", team="Birch")
    assert {player.last_round for player in entries(folder, "Birch").values()} == {None}


def test_a_late_team_is_entered_player_by_player_and_reordered(client):
    assert "Oak is a new team." in post(client, "players/add", name="Ann", team="Oak")
    assert "Bob is number 1 of team Oak." in post(client, "players/add", name="Bob", team="oak", board=1)
    bob, ann = roster(client, "Oak")
    post(client, "teams/reorder", team="Oak", player=ann, board=1)
    assert roster(client, "Oak") == [ann, bob]
    post(client, "players/move", player=ann, team="Birch", board=2)
    assert roster(client, "Birch") == ["B1", ann, "B2", "B3"]


@pytest.mark.parametrize(
    "remedy", ["players/bye?team=Birch", "players/adjust?player=Birch", "players/adjust?player=B2"]
)
def test_a_remedy_for_a_team_opens_that_teams_form(client, remedy):
    assert re.search(r"/teams/(bye|adjust)\?team=Birch$", str(client.get(remedy).url))


def test_a_forfeit_over_results_asks_first(client, folder):
    event = open_tournament(folder, warn=print)
    team = event.matches().iloc[0]["white_name"]
    event.record(1, "1-0")
    assert "All the same" in post(client, "round/match/forfeit", 422, teams=team)
    post(client, "round/match/forfeit", teams=team, force=1)
    assert event.matches().iloc[0][["white_points", "black_points"]].tolist() == [0, 2]


def test_a_teams_number_is_not_taken_for_the_player_with_that_id(tmp_path):
    """Both teams draw their match, and so are level on everything."""
    players = [Player(str(n), f"P{n}", other=(("team", team),)) for n, team in enumerate("XXYY", start=1)]
    folder = folder_of(tmp_path, replace(team_event(2, 2), players=tuple(players)))
    event, client = open_tournament(folder, warn=print), desk_client(folder)
    event.pair()
    for board in (1, 2):
        event.record(board, "draw")
    assert re.findall(r"standings/player\?player=(\w+)", client.get("standings").text) == ["X", "Y"]
    assert "best first: Y; X." in post(client, "standings/playoff", place=["Y", "X"])
    assert "Remove the play-off" in client.get("standings/player?player=Y").text
    assert re.findall(r"standings/player\?player=(\w+)", client.get("standings").text) == ["Y", "X"]


def test_only_a_team_event_is_offered_the_settings_for_teams(client, tmp_path):
    (tmp_path / "alone").mkdir()
    (tmp_path / "alone" / "players.csv").write_text("name\nAnn\nBob\n")
    for part, word in (
        ("tiebreaks", "EMGSB"),
        ("prize", "prize_fund.board_measure"),
        ("matches", "teams.boards"),
    ):
        assert word in client.get("settings", params={"part": part}).text
        assert word not in desk_client(tmp_path / "alone").get("settings", params={"part": part}).text


def test_a_board_prize_shows_the_games_that_it_goes_by(tmp_path):
    """A win by forfeit counts for the team, and not for the player's prize."""
    folder = folder_of(tmp_path, team_event(4, 2, rules="fide-team", rounds=2))
    with (folder / "tournament.toml").open("a") as settings:
        settings.write('[[prize]]\nname = "Best"\nboard = 1\namount = 10\n')
    event, client = open_tournament(folder, warn=print), desk_client(folder)
    for results in (["1F-0F", "draw", "draw", "draw"], ["draw"] * 4):
        event.pair()
        for board, result in enumerate(results, start=1):
            event.record(board, result)
    for path in ("prizes", "print/sheets"):
        assert sorted(re.findall(r'>([^<>]*)<td class="num[^"]*">2\.50', client.get(path).text)) == [
            "1 / 2",
            "1 / 2",
            "½ / 1",
            "½ / 1",
        ]


def test_the_pairings_name_the_team_that_a_round_robin_leaves_free(tmp_path):
    folder = folder_of(tmp_path, team_event(3, 2, paired=True, rules="team-round-robin"))
    assert re.search(r"No match</span> <a[^>]*>Aspen<", desk_client(folder).get("round").text)


def test_a_remedy_that_is_a_button_is_not_also_a_line_of_text(tmp_path):
    folder = folder_of(tmp_path, team_event(2, 2, paired=True, rules="team-double-round-robin"))
    open_tournament(folder, warn=print).forfeit("Birch")
    assert desk_client(folder).get("").text.count("Withdraw the team") == 1
