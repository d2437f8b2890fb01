"""What the report gives on paper, in both browsers."""

import re

import pytest
from support.browser import BROWSERS, PAPERS, tab_in
from support.walls import played

import swissopt
from swissopt.models.messages import ENGLISH
from swissopt.reports.pages.report import Report, write_report
from swissopt.reports.pages.wall import wall_of


def report(folder, players, rounds=3, **settings):
    tournament = played([f"Entrant {n} Longfellow" for n in range(players)], rounds, **settings)
    write_report(Report(wall_of(tournament)), folder / "report.html", ENGLISH)
    return folder / "report.html"


def headings(tab, paper="A4"):
    """Return the headings of the sheets on each printed page."""
    pattern = r"(Pairings by name|Pairings|Standings|Result slips|Crosstable|Players) · (Open|Juniors)"
    return [[" ".join(found) for found in re.findall(pattern, page)] for page in tab.printed(paper)]


@pytest.fixture(scope="module", params=BROWSERS)
def tab(request):
    with tab_in(request.param) as opened:
        yield opened


@pytest.fixture
def two_sections(tmp_path):
    return report(tmp_path, 18, sections=("Open", "Juniors"))


@pytest.mark.parametrize("paper", PAPERS)
def test_with_nothing_chosen_only_the_sheets_of_the_round_print(tab, two_sections, paper):
    tab.open(two_sections)
    parts = ("Pairings", "Pairings by name", "Standings")
    assert headings(tab, paper) == [[f"{part} {name}"] for part in parts for name in ("Open", "Juniors")]


def test_a_section_a_part_and_a_sheet_each_print_alone_with_no_blank_page(tab, two_sections):
    for anchor, pages in {
        "#section-2": [["Pairings Juniors"], ["Pairings by name Juniors"], ["Standings Juniors"]],
        "#slips": [["Result slips Open"], ["Result slips Juniors"]],
        "#crosstable-2": [["Crosstable Juniors"]],
    }.items():
        tab.open(two_sections, anchor)
        assert headings(tab) == pages, anchor


def test_the_sheets_of_a_quad_share_one_page(tab, tmp_path):
    tab.open(report(tmp_path, 8, sections=("Open", "Juniors")), "#section-1")
    assert headings(tab) == [["Pairings Open", "Pairings by name Open", "Standings Open"]]


def test_a_round_of_104_players_takes_eight_pages_at_most(tab, tmp_path):
    tab.open(report(tmp_path, 104))
    pages = tab.printed("Letter")
    assert len(pages) <= 8
    assert " ".join(pages).count("Entrant 103 Longfellow") == 4  # by name, also as the opponent


def test_sections_that_are_rounds_apart_print_no_blank_page(tab, tmp_path):
    entries = [
        {"name": f"{name} {n}", "section": name, "rating": 1500 + n}
        for name in ("Open", "Juniors")
        for n in range(8)
    ]
    event = swissopt.new_tournament(entries, rounds=3, first_color="white")
    event.pair(section="Open")
    event.report(tmp_path / "report.html")
    tab.open(tmp_path / "report.html")
    assert [len(page) for page in headings(tab)] == [1] * 4
    tab.open(tmp_path / "report.html", "#section-2")
    assert headings(tab) == [["Standings Juniors"]]


def test_an_open_card_prints_alone(tab, two_sections):
    tab.open(two_sections, "#standings")
    tab.click("#standings td.who a")
    [page] = tab.printed()
    assert 1 < len(set(re.findall(r"Entrant \d+", page))) <= 4  # the player and three opponents
    assert "Standings ·" not in page
