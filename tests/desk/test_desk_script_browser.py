"""What every screen's script does: progress and Cancel, plain refusals, and following the folder."""

import pytest
from playwright.sync_api import expect
from starlette.responses import PlainTextResponse
from support.browser import chromium
from support.served import paired_event, served, until

import swissopt
from swissopt.desk import app, work
from swissopt.desk.screen import Screen

BUTTONS = """
<form method="post" action="trial/slow"><button>Slow</button></form>
<form method="post" action="trial/large"><button>Large</button></form>
<a href="trial/file">File</a>
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def page(browser, tmp_path, monkeypatch):
    screen = Screen("trial")
    screen.get()(lambda visit: visit.state and visit.page("desk.html"))
    screen.get("file")(lambda visit: visit.download("a.txt", b"a"))
    screen.post("slow")(lambda visit: visit.compute(exec, "import time; time.sleep(300)"))
    screen.post("large")(lambda visit: PlainTextResponse("<b>Too large</b>", 413))
    monkeypatch.setattr(app, "all_screens", lambda: [screen])
    with served(paired_event(tmp_path / "e", 8)) as address, browser.new_page() as page:
        page.goto(address + "trial")
        page.locator("main").evaluate("(main, html) => main.insertAdjacentHTML('beforeend', html)", BUTTONS)
        yield page


def test_slow_work_shows_its_time_and_cancel_ends_it(page):
    page.get_by_role("button", name="Slow").click()
    expect(page.locator("#working")).to_contain_text("00:0")
    until(lambda: work._jobs)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#working")).to_be_hidden()
    until(lambda: not work._jobs)


def test_a_plain_refusal_is_shown_as_text_and_a_download_leaves_no_progress(page):
    page.get_by_role("button", name="Large").click()
    expect(page.locator("#messages")).to_have_text("<b>Too large</b>")
    with page.expect_download():
        page.get_by_role("link", name="File").click()
    page.wait_for_timeout(800)
    expect(page.locator("#working")).to_be_hidden()


def test_a_broken_file_is_told_of_until_it_is_mended_and_a_command_moves_the_next_step(page, tmp_path):
    file = tmp_path / "e" / "rounds" / "01.csv"
    good = file.read_bytes()
    file.write_bytes(good + b"9,Nobody,Nemo\n")
    expect(page.locator("#messages")).to_contain_text("01.csv", timeout=20_000)
    file.write_bytes(good)
    swissopt.open_tournament(tmp_path / "e").record_many(dict.fromkeys(range(1, 5), "draw"))
    expect(page.locator("#next-step")).to_contain_text("Pair", timeout=20_000)
    expect(page.locator("#messages")).to_be_empty()
