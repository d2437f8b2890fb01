"""The standings, the crosstable and the slips on a phone."""

import pytest
from support.browser import chromium, wcag_violations
from support.walls import played

import swissopt
from swissopt.models.messages import ENGLISH
from swissopt.reports.pages.report import Report, write_report
from swissopt.reports.pages.wall import wall_of

US_CHESS = ("modified-median", "solkoff", "cumulative", "opposition-cumulative")
OUTSIDE = """selector => [...document.querySelectorAll(selector)]
    .filter(e => e.getBoundingClientRect().right > innerWidth + 1 || e.scrollWidth > e.clientWidth + 1)
    .map(e => e.outerHTML.slice(0, 80))"""


def report(folder, players, rounds=3, **settings):
    tournament = played([f"Entrant {n} Longfellow" for n in range(players)], rounds, **settings)
    write_report(Report(wall_of(tournament)), folder / "report.html", ENGLISH)
    return folder / "report.html"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": 320, "height": 700}) as opened:
        yield opened


@pytest.mark.parametrize(
    ("part", "tiebreaks"),
    [("standings", US_CHESS), ("standings", None), ("crosstable", None), ("slips", None)],
)
def test_a_part_fits_a_small_phone_and_passes_axe(page, tmp_path, part, tiebreaks):
    page.goto(f"{report(tmp_path, 13, 9, tiebreaks=tiebreaks).as_uri()}#{part}")
    assert page.evaluate(OUTSIDE, f"#{part} :is(.scroll, th, td, .slip)") == []
    assert wcag_violations(page) == []


def test_us_chess_tiebreaks_have_short_heads_and_a_key(page, tmp_path):
    page.goto(f"{report(tmp_path, 13, tiebreaks=US_CHESS).as_uri()}#standings")
    assert page.locator("#standings th").all_inner_texts()[-4:] == ["MMed", "Solk", "Cum", "OCum"]
    assert "Cumulative of opposition (OCum)" in page.inner_text("#standings")
    assert page.locator("#standings td.who").first.bounding_box()["width"] > 150


def test_a_shared_rank_is_a_span_and_nothing_is_boxed_as_deciding_it(page, tmp_path):
    """Two win with White and one with Black, so games with Black part the third from the two."""
    entries = [{"name": name, "rating": 2000 - n} for n, name in enumerate("ABCDEF")]
    event = swissopt.new_tournament(entries, rounds=3, first_color="white", tiebreaks=["BPG"])
    event.pair()
    for board, result in enumerate(["1-0", "1-0", "0-1"], 1):
        event.record(board, result)
    event.report(tmp_path / "report.html")
    page.goto(f"{(tmp_path / 'report.html').as_uri()}#standings")
    rows = page.locator("#standings tbody tr").all()
    found = [(row.locator("td").first.inner_text(), row.locator("mark").count()) for row in rows]
    assert found == [("1", 1), ("2–3", 0), ("2–3", 0), ("4–5", 0), ("4–5", 0), ("6", 1)]
