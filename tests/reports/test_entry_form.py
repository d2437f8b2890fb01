"""The announcement with its entry form, and the schedule, in a browser."""

from pathlib import Path

import pytest
from support.browser import ChromiumTab, chromium, wcag_violations

SETTINGS = 'rounds = 3\ndate = "2027-03-13"\nend_date = "2027-03-14"\n'
RETURN = 'contact = "Rita, 555-0100"\nentry_deadline = "10 March, noon"\n'


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": 320, "height": 700}) as opened:
        yield opened


@pytest.fixture
def announce(run, page):
    def show(lines):
        Path("tournament.toml").write_text(SETTINGS + lines, encoding="utf-8")
        run("announce")
        page.goto(Path("announcement.html").resolve().as_uri())
        return page.inner_text(".facts"), page.inner_text(".form")

    return show


def test_the_contact_and_the_deadline_are_announced_and_on_the_form(announce):
    facts, form = announce(RETURN)
    for fact in ("Rita, 555-0100", "10 March, noon", "2027-03-13 – 2027-03-14"):
        assert fact in facts
        assert fact in form
    assert "Date of birth" in form


def test_a_missing_contact_and_deadline_are_blanks_on_the_form(announce, page):
    facts, _ = announce("")
    assert "deadline" not in facts
    assert page.locator(".blank").all_inner_texts()[-2:] == ["Return this form to", "Entry deadline"]


@pytest.mark.parametrize(
    ("rules", "offers"), [("club", [True, False]), ("round-robin", [False, True]), ("knockout", [False] * 2)]
)
def test_the_form_offers_only_what_the_system_allows(announce, rules, offers):
    facts, form = announce(f'rules = "{rules}"\n')
    assert [label in form for label in ("I request a bye", "I will miss round")] == offers
    assert rules != "knockout" or "request" not in facts + form


def test_the_days_of_the_rounds_and_a_section_s_own_terms_are_announced(announce):
    days = (
        'round_dates = ["2027-03-13", "2027-03-13", "2027-03-14"]\nround_times = ["9:00", "14:00", "9:30"]\n'
    )
    facts, _ = announce(
        f"{days}rated = true\n[sections.Open]\nrated = true\n[sections.Novice]\nrated = false\n"
    )
    assert "Round 3: 2027-03-14, 9:30" in facts
    assert "Novice: No" in facts


def test_the_announcement_fits_a_phone_passes_axe_and_prints_on_two_pages(announce, page):
    announce(RETURN)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert wcag_violations(page) == []
    assert [text.startswith("Entry form") for text in ChromiumTab(page).printed("Letter")] == [False, True]


def test_the_schedule_fits_a_phone_and_passes_axe(run, page):
    Path("list.csv").write_text("name\nAnn\nBob\nCy\nDee\nEve\n", encoding="utf-8")
    run("init", "club", "--players", "list.csv", "--rules", "round-robin")
    run("schedule", "club", "--output", "schedule.html")
    page.goto(Path("schedule.html").resolve().as_uri())
    assert page.locator("tbody tr").count() == 10
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert wcag_violations(page) == []
