"""Standings, prizes, printing, exports and the projector."""

import re
from html import unescape

import pytest
from support.browser import chromium, wcag_violations
from support.served import desk_client, served

import swissopt

NAMES = ["<b>Ann</b>", *(f"Player {n}" for n in range(2, 61))]


@pytest.fixture
def event(tmp_path):
    """One round of 60 players, in which White won every game."""
    players = [{"name": name, "rating": 2300 - 10 * n, "club": "AB"[n % 2]} for n, name in enumerate(NAMES)]
    prize = [{"name": "First", "amount": 300, "trophy": True}]
    event = swissopt.new_tournament(
        players,
        path=tmp_path / "cup",
        rounds=1,
        first_color="white",
        prize=prize,
        school_teams={"column": "club"},
        warn=lambda _: None,
    )
    event.record_many(event.pair().assign(result="1-0"))
    return event


@pytest.fixture
def client(event, tmp_path):
    return desk_client(tmp_path / "cup")


@pytest.mark.parametrize(
    "path",
    [
        "standings",
        "standings/player?player=1",
        "prizes",
        "projector",
        "projector?show=standings",
        "print/sheets",
    ],
)
def test_a_name_stays_text(client, path):
    page = client.get(path)
    assert page.status_code == 200
    assert "&lt;b&gt;Ann&lt;/b&gt;" in page.text
    assert "<b>Ann" not in page.text


def test_a_play_off_changes_who_has_the_trophy_and_can_be_removed(client, event):
    client.post("standings/playoff", data={"place": ["3", "1", ""]})
    assert event.prizes()["trophies"] == {"3": "First"}
    assert client.post("standings/playoff", data={"place": ["1", "2"]}).status_code == 422
    client.post("standings/playoff", data={"cancel": "3"})
    assert event.standings()["rank"].tolist()[:2] == [1, 1]


def test_exports_are_those_of_the_library_and_leave_the_folder_alone(client, event, tmp_path, contents):
    before = contents(tmp_path)
    assert "Download it as it is" in client.get("print/export?file=report.trf").text
    assert client.get("print/export?file=report.trf&seen=1").content == event.export_trf().encode()
    assert client.get("print/export?file=round.pgn&seen=1").content == event.export_pgn().encode()
    assert client.get("print/export?file=standings.xlsx&seen=1").content.startswith(b"PK")
    assert b"Player 60" in client.get("print/export?file=crosstable.csv").content
    assert client.get("print/announcement").status_code == 200
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("print/export?file=uschess.zip", 422),
        ("print/export?file=../players.csv", 404),
        ("print/schedule", 422),
        ("standings?round=9", 422),
        ("standings/player?player=nobody", 422),
    ],
)
def test_what_cannot_be_had_is_refused(client, path, status):
    assert client.get(path).status_code == status


def test_in_a_browser_the_projector_turns_its_pages_and_all_pass_axe(event, tmp_path):
    with served(tmp_path / "cup") as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, bypass_csp=True)
        page.clock.install()
        page.goto(address + "projector")
        first = page.locator("tbody tr:visible").all_inner_texts()
        page.clock.fast_forward(10_000)
        second = page.locator("tbody tr:visible").all_inner_texts()
        assert second[0].startswith(str(len(first) + 1))
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        page = browser.new_page(bypass_csp=True)
        for path in ("projector", "standings", "standings/player?player=1", "prizes", "print"):
            page.goto(address + path)
            assert wcag_violations(page) == [], path


@pytest.mark.parametrize("path", ["prizes", "standings", "print?round=1"])
def test_the_links_of_a_screen_lead_somewhere(client, path):
    links = re.findall(r'<a class="button[^"]*" href="([^"#]*)', client.get(path).text)
    pages = {unescape(link) for link in links if "export" not in link}
    assert {client.get(f"http://127.0.0.1{page}").status_code for page in pages} == {200}


def test_the_sheets_are_those_of_the_round_asked_for(client):
    assert "print/sheets?round=1#boards" in client.get("print?round=1").text
