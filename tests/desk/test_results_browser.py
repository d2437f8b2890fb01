"""The results grid in a real browser, held against what the folder then holds."""

from contextlib import ExitStack

import pytest
from support.browser import chromium, wcag_violations
from support.served import served

import swissopt

NAMES = ["Ann Lee", "Bob Ray", "Cy <i>Young", "Di Lee", "Ed Fox", "Flo Orr", "Νίκος Παπάς", "Hal Ito"]


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def night(browser, tmp_path):
    """Return a function that pairs round 1 of eight players and opens the screen."""
    with ExitStack() as stack:

        def begin(view=None, **settings):
            players = [{"name": name, "rating": 2000 - 50 * n} for n, name in enumerate(NAMES)]
            event = swissopt.new_tournament(players, warn=lambda _: None, **settings).save(tmp_path / "club")
            event.pair()
            address = stack.enter_context(served(tmp_path / "club"))
            page = stack.enter_context(browser.new_context(**view or {})).new_page()
            page.set_default_timeout(15_000)
            page.goto(page.request.get(address).url.partition("?")[0] + "results")
            return event, page

        yield begin


def results(event, number=1):
    return list(event.pairings(round=number)["result"])


def settle(page):
    page.locator("[data-state=saving], [data-state=unsent]").first.wait_for(state="detached")


def chosen_board(page):
    return page.locator("tr[aria-selected=true]:focus .board").inner_text()


def test_keys_typed_before_the_desk_answers_all_reach_their_boards(night):
    event, page = night(rounds=3)
    held = []
    page.route("**/enter", lambda route: held.append(route), times=1)
    page.keyboard.type("10u=/νικο\n-01")
    assert page.locator("[data-state=saving]").count() == 4
    assert results(event) == [""] * 4
    held[0].continue_()
    page.locator("#onward").wait_for()
    assert results(event) == ["1-0", "draw", "0F-1F", "0-1"]
    assert page.locator("[data-state=saved]").count() == 4
    assert "Pair the round" in page.inner_text("#onward")
    assert wcag_violations(page) == []


def test_other_layouts_work_and_a_name_that_fits_two_games_enters_nothing(night):
    event, page = night(rounds=3)
    for key, code in [("π", "KeyP"), ("=", "Digit0"), ("&", "Digit1")]:
        page.dispatch_event("tr:focus", "keydown", {"key": key, "code": code})
    page.keyboard.type("/lee\n1")
    settle(page)
    assert results(event) == ["postponed", "draw", "1-0", ""]


def test_a_commands_result_appears_and_a_stale_key_is_refused(night):
    event, page = night(rounds=3)
    event.record(3, "0-1")
    page.locator("[data-state=saved]").wait_for()
    assert chosen_board(page) == "1"
    page.route("**/sheet*", lambda route: route.abort())
    event.record(1, "draw")
    page.keyboard.press("1")
    page.locator("[data-state=refused]").wait_for()
    assert "now shows: draw" in page.inner_text("#refusals")
    assert page.inner_text("[data-state=refused] .result").strip() == "½-½"
    assert results(event)[0] == "draw"
    assert wcag_violations(page) == []


def test_a_result_whose_answer_is_lost_is_sent_again_and_counts_once(night, tmp_path):
    event, page = night(rounds=3)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/enter", lose_the_answer, times=1)
    page.keyboard.press("0")
    page.locator("[data-state=unsent]").wait_for()
    settle(page)
    assert results(event)[0] == "0-1"
    assert len((tmp_path / "club" / "slips" / "01.jsonl").read_bytes().splitlines()) == 1


def test_on_a_phone_a_knockouts_draw_asks_who_advances(night):
    event, page = night({"viewport": {"width": 390, "height": 800}, "has_touch": True}, rules="knockout")
    page.tap("[data-result=draw]")
    winner = page.inner_text("[data-side=black] bdi")
    assert wcag_violations(page) == []
    page.tap("[data-side=black]")
    for _ in range(3):
        page.tap("[data-result='1-0']")
    page.locator("#onward").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    event.pair()
    assert winner in event.pairings().to_csv()
