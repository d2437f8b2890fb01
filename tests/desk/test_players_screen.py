"""The players screen, through a client with no browser."""

import pytest
from support.entrants import two_sections
from support.served import desk_client

from swissopt import open_tournament
from swissopt.desk.screens.players import screen


@pytest.fixture
def folder(tmp_path):
    return two_sections(tmp_path / "club", "rounds = 3\nbye_rounds = [1, 2]\n")


@pytest.fixture
def event(folder):
    return open_tournament(folder, warn=lambda _: None)


@pytest.fixture
def client(folder):
    return desk_client(folder)


def entry(event, player):
    return event.players().set_index("id").loc[player]


def test_search_ignores_accents_and_names_stay_text(client):
    found = client.get("players", params={"q": "παππα"}).text
    assert "why?player=4" in found
    assert "Ann Lee" not in found
    assert "Bob &lt;b&gt;Ray" in client.get("players?section=A").text
    assert "Ed Lee" not in client.get("players?section=A").text


def test_a_long_list_has_pages(tmp_path):
    (tmp_path / "players.csv").write_text("name\n" + "".join(f"P{n:03}\n" for n in range(150)))
    second = desk_client(tmp_path).get("players?page=2").text
    assert [name in second for name in ("P099", "P100", "P149")] == [False, True, True]


def test_contact_details_are_on_the_players_own_page_only(client):
    assert "555-0101" in client.get("players/player?player=1").text
    for path in ("players", "players/check-in", "players/fix", "players/bye", "players/player?player=2"):
        assert "555-0101" not in client.get(path).text


@pytest.mark.parametrize("path", screen.operations.values())
def test_every_remedy_opens_a_form_with_or_without_a_player(client, path):
    assert [client.get(path + query).status_code for query in ("", "?player=1")] == [200, 200]


def test_a_remedy_fills_its_form_in(client):
    page = client.get("players/bye?player=1&round=2&kind=full").text
    assert 'name="round" value="2"' in page
    assert 'value="full" selected' in page


def test_closing_is_refused_if_somebody_came_after_the_list_was_shown(client, event):
    client.post("players/check-in", data={"player": ["1", "2"]})
    assert "2 players have not come" in client.get("players/no-shows").text
    event.check_in("3")
    assert client.post("players/no-shows", data={"shown": ["3", "4"], "withdraw": "1"}).status_code == 422
    client.post("players/no-shows", data={"shown": ["4"], "withdraw": "1"})
    assert event.players().set_index("id")["last_round"].dropna().to_dict() == {"4": 0}


def test_an_entry_made_at_the_check_in_is_ticked(client, event):
    client.post("players/add", data={"name": "Ivy", "section": "A", "here": "1"})
    assert event.close_check_in() == ["1", "2", "3", "4"]


def test_a_late_entry_is_offered_a_seat_or_gets_points_for_the_missed_round(client, event):
    event.pair()
    assert "round/repair?arrive=9" in client.post("players/add", data={"name": "Ivy", "section": "A"}).text
    client.post("players/add", data={"name": "Jo", "section": "A", "first_round": "2", "missed": "half"})
    assert event.standings().set_index("name").loc["Jo", "score"] == 0.5


def test_a_bye_against_the_policy_can_be_given_all_the_same_and_taken_back(client, event):
    asked = {"player": "1", "round": "3", "kind": "half"}
    assert 'name="force"' in client.post("players/bye", data=asked).text
    assert not entry(event, "1")["byes"]
    client.post("players/bye", data={**asked, "force": "1"})
    assert "3" in entry(event, "1")["byes"]
    client.post("players/bye", data={"player": "1", "round": "3", "cancel": "1"})
    assert not entry(event, "1")["byes"]


def test_force_is_offered_for_a_rematch_but_not_across_sections(client, event):
    white, black = event.pair().loc[0, ["white", "black"]]
    assert 'name="force"' not in client.post("players/fix", data={"white": "1", "black": "5"}).text
    board = {"white": black, "black": white}
    assert 'name="force"' in client.post("players/fix", data=board).text
    assert "is fixed" in client.post("players/fix", data={**board, "force": "1"}).text
    assert "no longer fixed" in client.post("players/fix", data={**board, "cancel": "1"}).text


def test_a_correction_keeps_what_was_changed_elsewhere_meanwhile(client, event):
    event.correct_player("1", rating=2222)
    form = {"player": "1", "name": "Anna Lee", "was_name": "Ann Lee", "rating": "1950", "was_rating": "1950"}
    client.post("players/correct_player", data=form)
    assert list(entry(event, "1")[["name", "rating"]]) == ["Anna Lee", 2222]


def test_each_form_of_a_player_saves(client, event):
    client.post("players/move", data={"player": "1", "section": "B"})
    client.post("players/set_table", data={"player": "1", "table": "7"})
    client.post("players/withdraw", data={"player": "1", "after": "2"})
    assert list(entry(event, "1")[["section", "table", "last_round"]]) == ["B", 7, 2]
    client.post("players/return_player", data={"player": "1"})
    assert event.players()["last_round"].isna().all()
    client.post("players/adjust", data={"player": "1", "points": "-0,5", "reason": "phone rang"})
    assert list(event.adjustments()["points"]) == [-0.5]
    client.post("players/adjust", data={"player": "1", "cancel": "1"})
    assert event.adjustments().empty
