"""What the settings, the prize sheet and the entry list offer and say to a director."""

import re
from html import unescape

import pytest
from support.browser import chromium
from support.served import desk_client, served

import swissopt
from swissopt.models.messages import msg
from swissopt.systems.registry import SYSTEMS
from swissopt.systems.round_robin.system import RoundRobin

NEW = {"seen": "null"}


def event_in(path, **settings):
    players = [
        {"id": n, "name": f"Player {n}", "rating": 1000 + n, "Grade": str(n), "Mail": f"{n % 2}@example.org"}
        | {"Sent": f"3/1/2027 9:0{n}", "Phone": f"555 010{n}"}
        for n in range(1, 7)
    ]
    return swissopt.new_tournament(players, path=path, first_color="white", **settings)


def played(path):
    """Players 6, 5, 3 and 2 draw. Player 4 beats player 1."""
    event = event_in(path, rounds=2, prize=[{"name": "Overall", "amounts": [60, 30, 20]}])
    event.pair()
    for board, result in enumerate(("draw", "draw", "1-0"), start=1):
        event.record(board, result)
    return event


def offered(page, name):
    return re.findall(rf'name="{name}" value="([^"]*)"', page.text)


def test_a_new_system_is_offered_with_its_help_and_research_only_while_in_force(tmp_path, monkeypatch):
    class Ladder(RoundRobin):
        name, title, summary = "ladder", msg("A ladder"), msg("Challenge upward")

    monkeypatch.setattr("swissopt.api.rules.SYSTEMS", [*SYSTEMS, Ladder()])
    event_in(tmp_path / "night", rules="matching-monrad")
    start, own = desk_client(tmp_path).get(""), desk_client(tmp_path / "night").get("settings")
    for page, research in ((start, []), (own, ["matching-monrad"])):
        assert [name for name in offered(page, "rules") if "matching" in name] == research
        assert "A ladder <small>Challenge upward" in page.text
        assert "Swiss, by the club rules" in page.text
    assert 'value="matching-monrad" checked' in own.text


def test_a_prize_is_offered_no_column_of_contacts_or_times(tmp_path):
    event_in(tmp_path, currency="€")
    page = desk_client(tmp_path).get("settings/item?part=prize")
    assert offered(page, "each") == ["section", "Grade", "club", "federation"]
    assert not re.search('value="(Mail|Sent|Phone)"', page.text)
    assert "The currency is €." in page.text


@pytest.mark.parametrize(
    ("typed", "shown"), [("50,30", "50, 30"), ("12,50 7,50", "12.5, 7.5"), ("1,000", None), ("1,500", None)]
)
def test_commas_part_amounts_and_thousands_are_refused(tmp_path, typed, shown):
    event_in(tmp_path)
    page = desk_client(tmp_path).post("settings/item?part=prize", data={**NEW, "amounts": typed})
    assert (f"first place down: {shown}" if shown else "Nothing was saved") in page.text


@pytest.mark.parametrize("typed", ["1,2,3", "1, 2,3", "1 2 3", "1;2;3"])
def test_bye_rounds_need_no_spaces(tmp_path, typed):
    event_in(tmp_path, rounds=4)
    page = desk_client(tmp_path).post("settings?part=points", data={**NEW, "bye_rounds": typed})
    assert offered(page, "bye_rounds") == ["1, 2, 3"]


def test_warnings_at_the_desk_name_forms_and_no_keys(tmp_path):
    played(tmp_path)
    client = desk_client(tmp_path)
    points = client.post("settings?part=points", data={**NEW, "points.bye": "2"}).text
    order = client.post("settings?part=tiebreaks", data={**NEW, "tiebreaks": "SB"}).text
    assert "Put it back in Settings" in points and "put it back in Settings" in order
    assert not re.search(r"toml|\[points\]|tiebreaks =", points + order)


def test_the_prize_sheet_joins_places_and_writes_halves_one_way(tmp_path):
    played(tmp_path)
    text = unescape(desk_client(tmp_path).get("prizes").text)
    assert "Overall, places 2 and 3" in text
    assert "On ½ point:" in text and "0.5" not in text


@pytest.mark.parametrize(("player", "is_named"), [("4", True), ("1", False)])
def test_a_withdrawal_is_noted_only_if_it_cost_a_prize(tmp_path, player, is_named):
    event = played(tmp_path)
    event.withdraw(player)
    event.pair()
    assert ("who withdrew win nothing" in desk_client(tmp_path).get("prizes").text) is is_named


def test_the_entry_list_shows_the_id_beside_the_number(tmp_path):
    event_in(tmp_path)
    client = desk_client(tmp_path)
    assert re.search(r'"num">1</td>\s*<td>.*Player 6</a> <small class="id">id 6<', client.get("players").text)
    assert "Last, First" in client.get("players/add").text


def test_the_print_button_prints_and_its_hint_follows_the_chosen_part(tmp_path):
    played(tmp_path)
    with served(tmp_path) as address, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{address}print/sheets")
        assert "pairings and standings" in page.locator(".printing").inner_text()
        page.get_by_role("link", name="Prizes").click()
        assert page.locator(".printing").inner_text() == "Print Printing gives what is shown below."
        page.evaluate("() => { window.print = () => (document.title = 'printed'); }")
        page.get_by_role("button", name="Print").click()
        assert page.title() == "printed"
