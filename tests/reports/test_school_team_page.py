"""The Teams part of the report, in a browser."""

from pathlib import Path

from support.browser import chromium
from support.schools import SCHOOLS, scholastic

ANNOUNCED = '[school_teams]\ncolumn = "School"\ntop = 2'


def test_announced_teams_are_on_the_wall_with_their_names_as_text(run):
    scholastic(run, ANNOUNCED, schools=[name.replace("Pine", "<b>Pine</b>") for name in SCHOOLS])
    run("report")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.goto(Path("report.html").absolute().as_uri())
        page.get_by_label("More").click()
        page.click("nav >> text=Teams")
        assert page.locator("#teams td bdi").all_inner_texts() == ["Oak", "Élan", "<b>Pine</b>"]
        assert page.locator("#teams mark").all_inner_texts() == ["10.5", "9.5"]
        assert page.locator("#teams tbody tr:first-child a").all_inner_texts() == ["Alpha", "Delta"]
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_column_that_is_not_announced_stays_private(run):
    scholastic(run)
    run("report")
    assert "Pine" not in Path("report.html").read_text(encoding="utf-8")
