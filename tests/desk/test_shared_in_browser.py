"""The director's screen for phones, a player's phone and a helper's, in a real browser."""

import pytest
from playwright.sync_api import expect
from support.browser import chromium, wcag_violations
from support.sharing import results_in, room, second_round

LONG = {"timeout": 60_000}


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport={"width": 390, "height": 500}, has_touch=True) as context:
        yield context.new_page()


@pytest.fixture
def folder(tmp_path):
    return second_round(tmp_path / "night")


def enter(phone, name, result):
    phone.locator(".board", has_text=name).tap()
    phone.locator(f"[value='{result}']").tap()
    phone.get_by_role("button", name="Save").tap()


def test_the_director_starts_sharing_and_prints_one_code_at_a_time(browser, folder):
    with room(folder, started=False) as night, browser.new_page() as page:
        page.goto(night.desk + "share")
        page.get_by_role("button", name="Start sharing").click()
        expect(page.locator("#players-address")).to_be_visible(**LONG)
        page.get_by_label("The helper's name").fill("<b>Maria</b>")
        page.keyboard.press("Enter")
        expect(page.locator(".helper h3")).to_have_text("Enter results: <b>Maria</b>", **LONG)
        assert not wcag_violations(page)
        page.emulate_media(media="print")
        expect(page.locator("#players-address")).to_be_visible()
        expect(page.locator(".helper")).to_be_hidden()


def test_a_helpers_phone_keeps_what_is_unsent_and_sends_it_later(phone, folder):
    with room(folder) as night:
        phone.goto(night.link_for("Maria"))
        expect(phone.locator(".board")).to_have_count(3, **LONG)
        phone.context.set_offline(True)
        enter(phone, "Alpha", "1-0")
        enter(phone, "<i>Delta</i>", "draw")
        expect(phone.locator("#offline")).to_be_visible(**LONG)
        assert not wcag_violations(phone)
        # The page can be loaded again, but its entries still do not get through.
        phone.route("**/slips", lambda route: route.abort())
        phone.context.set_offline(False)
        phone.reload()
        expect(phone.get_by_text("Not sent yet")).to_have_count(2)
        assert results_in(folder) == ["", "", ""]
        (folder / "rounds/02.csv").write_text("white,black,result\n1,2,\n3,4,0-1\n5,6,\n")
        phone.unroute("**/slips")
        expect(phone.locator("#entries .error")).to_contain_text("now shows: 0-1", **LONG)
        expect(phone.get_by_text("Not sent yet")).to_have_count(0)
        assert results_in(folder) == ["1-0", "0-1", ""]
        phone.locator(".board", has_text="Zeta").tap()
        assert not wcag_violations(phone)
        phone.get_by_role("button", name="Cancel").tap()
        night.direct("revoke", name="Maria")
        expect(phone.locator("#dead")).to_be_visible(**LONG)
        expect(phone.locator(".board")).to_be_hidden()


def test_a_players_phone_follows_the_round_and_keeps_its_place(phone, folder):
    with room(folder) as night:
        phone.goto(night.players)
        phone.locator("#search").fill("γιωρ", **LONG)
        phone.locator("#find li a:visible").tap()
        card = phone.locator("#player-3")
        expect(card).to_contain_text("Board 2")
        expect(card.locator(".why")).to_be_visible(**LONG)
        assert not wcag_violations(phone)
        phone.evaluate("scrollTo(0, 150)")
        (folder / "rounds/02.csv").write_text("white,black,result\n1,2,\n3,4,1-0\n5,6,\n")
        expect(card.locator(".standing dd").first).to_have_text("2", **LONG)
        expect(phone.locator(".card:visible")).to_have_id("player-3")
        assert phone.evaluate("scrollY") == 150
        phone.goto("about:blank")
        phone.goto(night.players)
        expect(phone.locator(".card:visible")).to_have_id("player-3", **LONG)
        night.direct("stop")
        expect(phone.locator("#behind")).to_be_visible(**LONG)
        expect(card).to_be_visible()
