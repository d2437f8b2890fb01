"""The players screen in Chromium."""

import pytest
from support.browser import chromium, wcag_violations
from support.entrants import two_sections
from support.served import served

from swissopt import open_tournament


@pytest.fixture(scope="module")
def browser():
    with chromium() as found:
        yield found


@pytest.fixture
def desk(browser, tmp_path):
    folder = two_sections(tmp_path / "club", "rounds = 3\nbye_rounds = [1]\n")
    with served(folder) as address, browser.new_page() as page:
        yield page, address, open_tournament(folder, warn=lambda _: None)


def test_check_in_by_keyboard_follows_another_writer_and_closes_in_one_step(desk):
    page, address, event = desk
    page.goto(address + "players/check-in")
    page.locator("#arrival").press_sequentially("παππα")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    page.get_by_role("checkbox", name="Ann Lee", checked=True).wait_for()
    event.check_in("Cy")
    page.get_by_text("Here: 3 of 4").wait_for()
    assert page.evaluate("document.activeElement.value") == "1"
    assert wcag_violations(page) == []
    page.get_by_role("link", name="Close the check-in").click()
    page.get_by_role("button", name="Give each a zero-point bye").click()
    page.get_by_text("1 player has a zero-point bye.").wait_for()
    assert [bool(byes) for byes in event.players()["byes"]] == [n == 2 for n in range(1, 9)]


def test_a_refused_bye_is_given_all_the_same(desk):
    page, address, event = desk
    page.goto(address + "players")
    assert wcag_violations(page) == []
    page.get_by_role("link", name="Ann Lee").last.click()
    page.locator("#byes").get_by_label("Round").fill("3")
    assert wcag_violations(page) == []
    page.get_by_role("button", name="Give a bye").click()
    page.get_by_role("button", name="All the same").click()
    page.get_by_text("has a half-point bye").wait_for()
    assert "3" in event.players().loc[0, "byes"]
