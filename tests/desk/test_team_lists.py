"""The desk reads a team event's first list and its newer ones as `init` and `import-players` do."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from support.served import desk_client

from swissopt import open_tournament
from swissopt.formats.folder.store import Folder
from swissopt.models.teams.rosters import teams_of
from swissopt.systems.event.matches import team_sections

ROWS = "Oaks,2,Ann,1900\n,1,Bob,1800\n,Reserve,Cy,1700\nElms,1,Di,1600\n,2,Ed,1500\n"
LIST = "Team,Board,Name,Rating\n" + ROWS
FORM = {"name": "Cup", "rules": "team-round-robin", "boards": "2"}


def held(client, text, screen="new"):
    page = client.post(f"{screen}/list", files={"file": ("list.csv", text.encode())})
    return {"list": parse_qs(urlsplit(str(page.url)).query)["list"][0]}


def words(page):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


def rosters(folder):
    (section,) = team_sections(Folder(folder, print).read().tournament)
    return {team.name: [player.name for player in team.roster] for team in teams_of(section)}


@pytest.mark.parametrize(
    ("headings", "choices"),
    [
        ("Team,Board", {}),
        ("Ομάδα,Σκακιέρα", {}),
        ("Club,Seat", {"column-1": "team", "column-2": "board"}),
    ],
)
def test_teams_named_once_and_reserves_in_words_make_an_event(tmp_path, headings, choices):
    client = desk_client(tmp_path)
    form = {**held(client, f"{headings},Name,Rating\n{ROWS}"), **FORM, **choices}
    assert "Oaks Bob · Ann · Cy" in words(client.get("new", params=form))
    client.post("new", data=form)
    assert rosters(tmp_path / "cup") == {"Oaks": ["Bob", "Ann", "Cy"], "Elms": ["Di", "Ed"]}


def test_a_faulty_roster_is_shown_before_the_event_is_made(tmp_path):
    client = desk_client(tmp_path)
    form = {**held(client, LIST.replace("Reserve", "2")), **FORM}
    assert "both have board 2" in words(client.get("new", params=form))
    assert client.post("new", data=form).status_code == 422
    assert not (tmp_path / "cup").exists()


def test_rules_for_players_point_to_team_rules_and_forget_the_teams_column(tmp_path):
    client = desk_client(tmp_path)
    form = {**held(client, LIST), "name": "Open", "column-1": "team"}
    assert "choose team rules" in words(client.get("new", params=form))
    assert "choose team rules" not in words(client.get("new", params=form | FORM))
    client.post("new", data=form)
    assert dict(Folder(tmp_path / "open", print).read().tournament.players[1].other).get("Team", "") == ""


def test_a_newer_list_names_the_team_of_a_new_player_and_may_have_only_ratings(tmp_path):
    client = desk_client(tmp_path)
    client.post("new", data=held(client, LIST) | FORM)
    open_tournament(tmp_path / "cup", warn=print).pair()
    client = desk_client(tmp_path / "cup")
    newer = held(client, f"Ομάδα,Σκακιέρα,Name,Rating\n{ROWS},R1,Flo,1400\n", "import")
    assert "Flo 1400 Elms" in words(client.get("import", params=newer))
    rerated = words(client.get("import", params=held(client, "Name,Rating\nAnn,1950\n", "import")))
    assert "Ann Rating 1900 1950" in rerated
    assert "The teams keep their numbers" in rerated


def test_the_board_column_is_not_offered_in_place_of_a_board_prize(tmp_path):
    client = desk_client(tmp_path)
    client.post("new", data=held(client, LIST) | FORM)
    form = client.get("e/cup/settings/item", params={"part": "prize"}).text
    assert re.findall(r'name="each" value="(\w+)"', form) == ["section", "team", "club", "federation"]
