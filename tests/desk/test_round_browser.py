"""From the overview through pairing and a repair to the check, in Chromium."""

from playwright.sync_api import expect
from support.browser import chromium, wcag_violations
from support.nights import finish, night, seats
from support.served import served


def test_a_round_is_paired_repaired_and_checked_on_accessible_pages(tmp_path):
    event = night(tmp_path)
    with served(tmp_path) as address, chromium() as browser:
        page = browser.new_page()

        def shows(text):
            expect(page.locator("main")).to_contain_text(text, timeout=60_000)
            assert wcag_violations(page) == []

        page.goto(address)
        shows("Next, pair round 1")
        page.locator(".lead a").click()
        shows("This is a preview")
        page.keyboard.press("Enter")
        shows("Round 1 is paired and saved")
        page.get_by_label("Find a name or a board").fill("δημητρα")
        expect(page.locator("tbody tr:visible")).to_have_count(1)

        page.get_by_role("link", name="No-show or latecomer").click()
        page.get_by_label("Bob").check()
        page.get_by_label("Board 2 has started").check()
        page.get_by_role("button", name="Show what moves").click()
        expect(page.get_by_role("alert").filter(has_text="cannot be absent")).to_be_visible(timeout=60_000)
        page.get_by_label("Board 2 has started").uncheck()
        page.get_by_role("button", name="Show what moves").click()
        shows("Bob: absent")
        page.get_by_role("button", name="Save the repair").click()
        expect(page.locator("main")).to_contain_text("repaired and saved", timeout=60_000)
        assert not any("Bob" in pair for pair in seats(event))

        page.goto(address)
        finish(event)
        expect(page.locator(".lead")).to_contain_text("Next, pair round 2", timeout=60_000)
        page.goto(address + "check")
        shows("Found no errors.")
