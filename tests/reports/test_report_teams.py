"""The report of a team event, read as a captain reads it."""

from dataclasses import replace

import pytest
from support.browser import chromium, wcag_violations
from support.team_events import team_event
from support.voices import Cyrillic, latin_words, readable_text

import swissopt
from swissopt.formats.folder.store import Folder
from swissopt.models.messages import ENGLISH
from swissopt.reports.pages.report import Report, report_html
from swissopt.reports.pages.wall import wall_of

TEAMS = {"Aspen": "<b>Άρης & Σία", "Birch": "Βόλος", "Cedar": "Γάζι", "Dogwood": "Δίας"}
ARES = TEAMS["Aspen"]
PARTS = [
    "boards",
    "names",
    "sheets",
    "slips",
    "standings",
    "crosstable",
    "board-results",
    "team-cards",
    "cards",
]


@pytest.fixture(scope="module")
def tournament(tmp_path_factory):
    """Round 1 of four teams on two boards. Ares wins 1½-½ with its reserve, and Gazi forfeits."""
    start, folder = team_event(4, 2, name="Κύπελλο"), tmp_path_factory.mktemp("teams") / "cup"
    players = (
        replace(p, name=f"{TEAMS[team][-3:]} {p.id[1]}", other=(("team", TEAMS[team]),))
        for p in start.players
        for _, team in p.other
    )
    Folder.create(folder, replace(start, players=tuple(players)), print)
    event = swissopt.open_tournament(folder, warn=print)
    event.pair()
    event.lineup(ARES, ["A1", "A3"])
    event.record(1, "draw")
    event.record(2, "0-1")
    event.forfeit("Γάζι")
    return Folder(folder, print).read().tournament


@pytest.fixture(scope="module")
def page(tournament):
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 700})
        page.set_content(report_html(Report(wall_of(tournament)), ENGLISH))
        yield page


def rows(page, selector):
    cells = page.locator(selector).evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.textContent))")
    return [[" ".join(cell.split()) for cell in row] for row in cells]


def test_a_match_names_the_left_team_first_whatever_the_color(page):
    assert rows(page, "#boards .fixture tr") == [
        ["Board", f"{ARES} (0)", "1½–½", "Δίας (0)"],
        ["1", "Σία 1 2493", "½–½", "ίας 1 2433"],
        ["2", "Σία 3 2479", "1–0", "ίας 2 2426"],
        ["Board", "Βόλος (0)", "2–0", "Γάζι (0)"],
        ["3", "λος 1 2473", "1F–0F", "άζι 1 2453"],
        ["4", "λος 2 2466", "1F–0F", "άζι 2 2446"],
    ]
    assert "Reserves: Σία 2" in page.locator("#sheets .protocol").first.text_content()


def test_the_standings_have_both_scores_and_the_boards_only_played_games(page):
    standings = [(row[1], row[3], row[4]) for row in rows(page, "#standings tbody tr")]
    assert standings == [("Βόλος", "2", "2"), (ARES, "2", "1½"), ("Δίας", "0", "½"), ("Γάζι", "0", "0")]
    assert page.locator("#standings mark").all_text_contents() == ["2", "1½", "½", "0"]
    second_board = [row[:4] for row in rows(page, "#board-results table:last-of-type tbody tr")]
    assert second_board == [["1", f"Σία 3 {ARES}", "1 / 1", "100"], ["2", "ίας 2 Δίας", "0 / 1", "0"]]


def test_every_part_fits_a_phone_and_every_link_leads_somewhere(page):
    page.evaluate("location.hash = 'all'")
    assert page.locator("main > section:visible").evaluate_all("all => all.map(e => e.id)") == PARTS
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    lost = "links => links.filter(a => !document.getElementById(a.hash.slice(1))).map(a => a.hash)"
    assert page.locator("a[href^='#']").evaluate_all(lost) == []
    assert wcag_violations(page) == []


def test_no_word_escapes_the_voice_and_names_stay_text(tournament):
    html = report_html(Report(wall_of(tournament)), Cyrillic(language="ж"))
    assert ARES not in html
    assert latin_words(readable_text(html).replace("<b>", "")) <= {"MPvGP", "EDE", "EMGSB", "TBR"}
