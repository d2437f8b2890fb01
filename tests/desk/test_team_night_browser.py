"""Eight teams of four boards, from a pasted spreadsheet to the prizes, in Chromium."""

from playwright.sync_api import expect
from support.browser import chromium, wcag_violations
from support.served import served
from support.team_events import team_players

ROWS = [f"{p.name}\t{p.rating}\t{p.other[0][1]}" for p in team_players(8)]


def test_a_team_event_runs_from_its_list_to_its_prizes_on_accessible_pages(tmp_path):
    with served(tmp_path) as address, chromium() as browser:
        page = browser.new_page()
        main = page.locator("main")

        def shows(text, is_checked=True):
            expect(main).to_contain_text(text, timeout=60_000)
            assert not is_checked or wcag_violations(page) == []

        def press(name, role="button"):
            page.get_by_role(role, name=name).first.click()

        page.goto(address)
        page.get_by_label("Or paste it").fill("\n".join(["Name\tRating\tSide", *ROWS]))
        press("Read the list")
        page.locator("[name=rules][value=fide-team]").check()
        shows("Choose which column holds this: Team.")
        page.get_by_role("combobox", name="Side").select_option("team")
        shows("8 teams")
        expect(page.locator("[name=rounds]")).to_have_value("3")
        page.get_by_label("Name of the event").fill("League")
        page.locator("[name=rounds]").fill("1")
        press("Make the event")

        press("Teams", "link")
        page.get_by_role("link", name="Change").last.click()
        press("Move up: Hazel 5")
        shows("Hazel 5 is number 4 of team Hazel.")
        press("Players", "link")
        press("Check-in", "link")
        page.get_by_label("Team or player").fill("birch")
        expect(page.get_by_role("heading", level=3)).to_have_text(["Birch"])
        press("Tick the whole team")
        shows("Here: 5 of 40")
        press("Next: Pair the round", "link")
        shows("This is a preview", is_checked=False)
        press("Save this round")
        shows("Round 1 is paired and saved.", is_checked=False)

        press("Line-ups or forfeit", "link")
        aspen = page.get_by_role("region", name="Line-up: Aspen")
        aspen.get_by_label("Board 4").select_option(index=0)
        aspen.get_by_role("button").click()
        expect(page.locator("#messages .error")).to_contain_text("Aspen 1")
        aspen.get_by_label("Board 4").select_option(index=4)
        other = page.locator("#line-up-0, #line-up-1").filter(has_not_text="Line-up: Aspen")
        (reserve,) = other.get_by_label("Board 4").select_option(index=4)
        aspen.get_by_role("button").click()
        shows("Aspen: the line-up is saved.")
        expect(page.locator("#match")).to_contain_text("Aspen 5")
        expect(other.get_by_label("Board 4")).to_have_value(reserve)
        expect(other.get_by_text("Not saved yet")).to_be_visible()
        expect(aspen.get_by_text("Not saved yet")).to_be_hidden()

        press("Enter results", "link")
        scores = page.locator("#grid .match b")
        expect(scores).to_have_text(["–"] * 4)
        page.keyboard.type("10=")
        expect(scores).to_have_text(["2½–½", "–", "–", "–"])
        shows("Without a result: 13")
        page.get_by_label("Go to a board or a name").fill("hazel")
        expect(scores).to_have_count(1)
        page.keyboard.press("Escape")
        page.keyboard.type("1" + "=" * 12)
        expect(scores).to_have_text(["2½–1½", "2–2", "2–2", "2–2"])

        press("Next: See the standings", "link")
        shows("Results by board")
        press("Next: Set the prizes", "link")
        press("Add a prize", "link")
        page.get_by_label("Name of the prize").fill("Top board")
        page.get_by_label("Cash, from first place down").fill("20")
        page.get_by_label("Who competes for it").select_option("1")
        press("Save")
        press("Next: See the prizes", "link")
        expect(page.locator("#prizes tbody tr")).to_have_count(1)
        shows("Top board", is_checked=False)
