"""Making an event, and reading a newer list, in a real browser."""

import pytest
from support.browser import chromium, wcag_violations
from support.served import served

from swissopt.formats.folder.store import Folder

TIED = "Name,Rating,Rating\nAnn Lee,1500,1600\nBob Ray,1400,1700\nCy Poe,1300,1800\nDi Fox,1200,1900\n"
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "entries.csv"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


@pytest.fixture
def page():
    with chromium() as browser:
        yield browser.new_page(bypass_csp=True)


def test_a_dropped_list_becomes_an_event_and_a_pasted_one_adds_to_it(page, tmp_path):
    with served(tmp_path) as address:
        page.goto(address)
        page.get_by_role("button", name="Read the list").click()
        page.get_by_text("Choose a file, or paste the list.").wait_for()
        assert wcag_violations(page) == []

        page.evaluate(DROP, TIED)
        page.get_by_text("Choose which column holds this").wait_for()
        page.select_option("#column-3", label="Rating")
        page.get_by_role("cell", name="1900").wait_for()
        page.get_by_label("Name of the event").fill("Club night")
        page.get_by_label("Time control").fill("G/5")
        page.get_by_label("Hours booked").fill("4")
        page.keyboard.press("Enter")
        page.get_by_text("It fits").wait_for()
        assert not list(tmp_path.iterdir())
        assert wcag_violations(page) == []
        page.get_by_role("button", name="Make the event").click()
        page.wait_for_url("**/e/club-night/**")

        page.goto(f"{address}e/club-night/import")
        page.get_by_label("Or paste it").fill("Name,Rating\nEd New,1000\nAnn Lee,1610")
        page.get_by_role("button", name="Read the list").click()
        page.get_by_text("New: 1. Changed: 1.").wait_for()
        assert wcag_violations(page) == []
        page.get_by_role("button", name="Save these changes").click()
        page.wait_for_url("**/players**")
    players = Folder(tmp_path / "club-night", lambda _: None).read().tournament.players
    assert [player.rating for player in players] == [1610, 1700, 1800, 1900, 1000]
