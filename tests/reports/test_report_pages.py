"""The report in a real browser: on a desk, on a phone and on paper."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from support.browser import chromium
from support.desk import Desk
from support.shared import SHARED, needs_shared
from support.walls import GREEK, SCRIPT, played

from swissopt.models.messages import ENGLISH
from swissopt.models.prizes import Prize
from swissopt.reports.pages.report import Report, write_report
from swissopt.reports.pages.wall import wall_of

PARTS = ["boards", "names", "slips", "standings", "crosstable", "cards", "prizes"]
NAMES = [*GREEK[:10], SCRIPT, *GREEK[11:]]
PRIZES = (Prize("First", Fraction(200), trophy=True), Prize(SCRIPT, Fraction(100)))
A4_TEXT_WIDTH = 695  # pixels between the margins; Letter is wider

STICKING_OUT = """() => [...document.querySelectorAll('main :is(table, article, .slip, h2, p, li)')]
    .filter(e => e.getBoundingClientRect().right > innerWidth + 1 || e.scrollWidth > e.clientWidth + 1)
    .map(e => e.outerHTML.slice(0, 80))"""
SMALLEST_LETTERS = """() => [...document.querySelectorAll('.diagram text')]
    .map(e => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a)
    .reduce((a, b) => Math.min(a, b))"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def show(browser, tmp_path):
    """Open a tournament's report, and check afterwards that it asked for nothing and broke no rule."""
    page = browser.new_page()
    path, requests, complaints = tmp_path / "page.html", set(), []
    page.on("request", lambda request: requests.add(request.url))
    page.on("console", lambda message: complaints.append(message.text))

    def open_report(tournament=None):
        if tournament:
            write_report(Report(wall_of(tournament)), path, ENGLISH)
        page.goto(path.as_uri() + "#all")
        return page

    yield open_report
    page.close()
    assert (requests, complaints) == ({path.as_uri()}, [])


def rows(page, selector):
    return page.eval_on_selector_all(
        f"{selector} tbody tr", "rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))"
    )


def sheets_printed(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_names_are_shown_as_text_in_every_part(show):
    page = show(played(NAMES, 4, prizes=PRIZES, forfeit_minutes=30))
    assert page.title() == "Κύπελλο <b>Ιθάκης</b>: Round 4 of 4"
    assert page.locator("script").count() == page.locator("body > script").count() == 1
    assert SCRIPT in page.locator("article td").all_inner_texts()
    for part in PARTS:
        assert SCRIPT in page.inner_text(f"#{part}"), part
    for part in ("boards", "names"):
        assert "Forfeit time: 30 minutes" in page.inner_text(f"#{part}")
    listed = [row[0] for row in rows(page, "#names")]
    assert listed[1:4] == ["Αθηνά Παλλάς", "Αριάδνη", "Αταλάντη"]
    assert listed[5:8] == [GREEK[8], "Ίκαρος", "Κασσάνδρα Πριαμίδα"]


def test_the_boards_the_names_and_the_cards_tell_the_same_round(show):
    tournament = played(GREEK, 3)
    page = show(tournament)
    by_name = {row[0]: row[1:] for row in rows(page, "#names")}
    for game, row in zip(tournament.rounds[-1].games, rows(page, "#boards"), strict=True):
        white, black = tournament.by_id[game.white].name, tournament.by_id[game.black].name
        assert (row[0], row[1][: len(white)], row[4][: len(black)]) == (str(game.board), white, black)
        assert by_name[white] == [str(game.board), "White", black]
        assert by_name[black] == [str(game.board), "Black", white]
    page.locator("#names").get_by_role("link", name=white).click()
    assert page.locator("article:visible").count() == 1
    assert rows(page, "article:target")[-1][:2] == ["3", black]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_part_of_each_section_starts_a_page_and_prints_alone(show, paper):
    page = show(played([*NAMES, "Ann", "Bob", "Cy"], 3, sections=("Open", "Juniors"), prizes=PRIZES))
    sheets = dict.fromkeys(PARTS, 2) | {"prizes": 1}
    assert sheets_printed(page, paper) == sum(sheets.values())
    for part in PARTS:
        page.click(f"nav [href='#{part}']")
        assert [e.get_attribute("id") for e in page.locator("main > section:visible").all()] == [part]
        assert sheets_printed(page, paper) == sheets[part], part


def test_nothing_is_clipped_on_paper_or_on_a_phone(show):
    codes = ("BH", "BH/C1", "BH/C2", "SB", "SB/C1", "SB/C2")
    page = show(played([*NAMES, "W" * 120], 22, prizes=PRIZES, tiebreaks=codes))
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_TEXT_WIDTH, "height": 1000})
    assert page.evaluate(STICKING_OUT) == []
    heads = page.locator("#crosstable th").all_inner_texts()
    assert [head for head in heads if head.isdigit()] == [str(number) for number in range(1, 23)]


@needs_shared
def test_a_real_open_fits_the_paper(show, run):
    run("import-trf", SHARED / "corpus/real/rebuilt-prague-2026.trf", "prague")
    run("report", "prague", "--output", "page.html", "--no-why")
    page = show()
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_TEXT_WIDTH, "height": 1000})
    assert page.evaluate(STICKING_OUT) == []
    for selector in ("#standings tbody tr", "#crosstable tbody tr", "article polyline"):
        assert page.locator(selector).count() == 357
    assert page.evaluate(SMALLEST_LETTERS) >= 9
    page.goto(page.url.replace("#all", "#groups"))
    assert sheets_printed(page, "Letter") == 1


def test_a_why_opens_on_a_phone_without_scripts_and_is_never_printed(browser, run):
    Desk(run, 13, played=["1,7,1-0 8,2,0-1 3,9,draw 10,4,1-0 5,11,1-0 12,6,0-1 13,,bye"])
    players = Path("players.csv")
    players.write_text(players.read_text().replace("Alpha", "<i>Alpha</i>" + "W" * 60))
    run("solve-round")
    run("report", "--no-why", "--output", "plain.html")
    run("report")
    page = browser.new_page(java_script_enabled=False, viewport={"width": 360, "height": 700})
    address = Path("report.html").resolve().as_uri()
    page.goto(address + "#player-1")
    page.locator("summary:visible").click()
    assert "<i>Alpha</i>" in page.inner_text(".card:target .why")
    assert page.locator(":is(#cards, #groups) i").count() == 0
    assert page.evaluate("document.body.scrollWidth") == 360
    page.goto(address + "#groups")
    assert page.evaluate(SMALLEST_LETTERS) >= 9
    page.emulate_media(media="print")
    page.goto(address + "#all")
    printed = page.inner_text("main")
    page.goto(Path("plain.html").resolve().as_uri() + "#all")
    assert page.inner_text("main") == printed
    page.close()
