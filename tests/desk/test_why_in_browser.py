"""Asking why and why not in a real browser."""

import pytest
from playwright.sync_api import expect
from support.browser import chromium, wcag_violations
from support.served import served
from support.why_events import club

PATIENCE = 30_000  # milliseconds, since the first answer starts the solver's process


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("why") / "club"
    event = club(folder, played=1)
    with served(folder) as address, chromium() as browser:
        yield event, address, browser.new_page()


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE)


def test_from_a_name_to_the_reasons_and_on_to_why_not(desk):
    _, address, page = desk
    page.goto(f"{address}why")
    shows(page, "#why-round", "Score groups")
    assert wcag_violations(page) == []
    page.keyboard.type("ann\n")
    shows(page, "#why-reasons h2", "Ann Lee has White against Eli Ash")

    page.locator(".step", has_text="The top half").focus()
    assert [row.get_attribute("data-player") for row in page.locator(".picked").all()] == ["1", "5"]

    page.locator("#why-boards").get_by_text("Fay Orr").click()
    shows(page, "#why-verdict h2", "Why not Ann Lee against Fay Orr?")
    expect(page.locator(".moves .mine")).to_contain_text(["Eli Ash", "Fay Orr"])
    assert wcag_violations(page) == []
    page.go_back()
    expect(page.locator("#why-verdict")).to_have_count(0, timeout=PATIENCE)


def test_an_unclear_name_offers_the_players_who_fit(desk):
    _, address, page = desk
    page.goto(f"{address}why?player=lee&round=2")
    page.get_by_role("link", name="Ben Lee (id 2)").click()
    shows(page, "#why-reasons h2", "Round 2: Ben Lee")
    expect(page.locator(".further").first).to_be_hidden()
    page.get_by_label("Show the full chain").check()
    expect(page.locator(".further").first).to_be_visible()


def test_the_answer_follows_the_folder(desk):
    event, address, page = desk
    page.goto(f"{address}why?player=1")
    shows(page, "#why-reasons h2", "Round 1")
    event.pair()
    shows(page, "#why-reasons h2", "Round 2")


def test_a_broken_folder_is_told_without_a_second_page_inside_the_first(desk, tmp_path):
    club(tmp_path / "broken")
    (tmp_path / "broken" / "tournament.toml").write_text("rounds = = 3\n")
    page = desk[2]
    with served(tmp_path / "broken") as address:
        page.goto(f"{address}why")
        shows(page, "#why", "tournament.toml")
        expect(page.locator("header")).to_have_count(1)


def test_a_slow_question_can_be_cancelled_and_asked_again(desk):
    _, address, page = desk
    held = []
    page.route("**/why/answer*", lambda route: held.append(route))
    page.goto(f"{address}why?player=1&round=1")
    with page.expect_event("requestfailed", lambda request: "/why/answer" in request.url):
        page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#why-cancelled")).to_be_visible()
    for selector in ("#working", "#offline", "#why-reasons"):
        expect(page.locator(selector)).to_be_hidden()
    page.unroute("**/why/answer*")
    page.get_by_role("link", name="Ask again").click()
    shows(page, "#why-reasons h2", "Ann Lee has White against Eli Ash")
    shows(page, ".cited", "The top half of a score group meets its bottom half. (rule 4)")
