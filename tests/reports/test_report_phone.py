"""The report as a player uses it: finding a name, reading a card and going back."""

import re

import pytest
from support.browser import BROWSERS, chromium, tab_in, wcag_violations
from support.walls import GREEK, SCRIPT, played

import swissopt
from swissopt.models.messages import ENGLISH
from swissopt.reports.pages.report import Report, write_report
from swissopt.reports.pages.wall import wall_of

NAMES = ["Østby, Kari", "Olsen, Per", "Otto Strauß", "O'Neil, Pat", SCRIPT, *GREEK]
NAMES += [f"Member {n:03}" for n in range(103)]
PHONE = {"width": 320, "height": 600}
SMALL_TARGETS = """[...document.querySelectorAll('a, summary, input')].filter(e => e.checkVisibility())
    .filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.outerHTML)"""


def written(tournament, path):
    write_report(Report(wall_of(tournament)), path, ENGLISH)
    return path


def five(**settings):
    names = ["Ann", "Bob", "Cy", "Dee", "Eve"]
    players = [{"name": name, "rating": 2000 - n} for n, name in enumerate(names)]
    event = swissopt.new_tournament(players, rounds=3, first_color="white", **settings)
    event.pair()
    return event


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return written(played(NAMES, 3), tmp_path_factory.mktemp("large") / "report.html")


@pytest.mark.parametrize("name", BROWSERS)
def test_back_from_a_card_returns_to_the_same_row(name, large):
    with tab_in(name) as tab:
        for place in ("#boards", "#names", "#standings", "#letter-M", "#all"):
            tab.open(large, place)
            rows = f"{'#names' if place == '#all' else place} :is(tbody tr, li):nth-child(50) a"
            top = f"document.querySelector({rows!r}).getBoundingClientRect().top"
            tab.evaluate(f"document.querySelector({rows!r}).scrollIntoView({{block: 'center'}})")
            before = tab.evaluate(top)
            tab.click(rows)
            assert (tab.shows(".card:target"), tab.shows(rows)) == (True, False)
            tab.back()
            tab.evaluate("document.body.offsetHeight")
            assert tab.shows(rows)
            assert tab.evaluate(top) == pytest.approx(before, abs=2), place


class TestOnAPhone:
    """These share a browser, which must have ended before `tab_in` starts another."""

    @pytest.fixture(scope="class")
    @staticmethod
    def browser():
        with chromium() as running:
            yield running

    @pytest.fixture
    def page(self, browser):
        with browser.new_page(viewport=PHONE) as opened:
            yield opened

    @pytest.fixture
    def scriptless(self, browser):
        with browser.new_page(viewport=PHONE, java_script_enabled=False) as opened:
            yield opened

    def test_a_letter_leads_to_a_card_and_back_without_scripts(self, scriptless, large):
        page = scriptless
        page.goto(large.as_uri())
        assert page.evaluate("document.body.offsetHeight") < 1.2 * PHONE["height"]
        assert not page.is_visible("#search")
        page.get_by_role("link", name="O", exact=True).click()
        listed = page.locator("#find b:visible").all_inner_texts()
        assert listed == ["O'Neil, Pat", "Olsen, Per", "Østby, Kari", "Otto Strauß"]
        page.get_by_role("link", name="Ι", exact=True).click()
        assert page.locator("#find b:visible").all_inner_texts() == ["Ίκαρος"]
        page.get_by_role("link", name="M", exact=True).click()
        row = page.get_by_role("link", name="Member 080")
        row.click()
        assert page.locator(".card:visible h3").inner_text() == "Member 080"
        page.go_back()
        assert row.is_visible()

    def test_search_needs_no_accents_case_or_order(self, page, large):
        page.goto(large.as_uri())
        for typed, found in {
            "ostb": ["Østby, Kari"],
            "per OLS": ["Olsen, Per"],
            "strauss": ["Otto Strauß"],
            "oneil": ["O'Neil, Pat"],
            "ικαροσ": ["Ίκαρος"],
            "<script>": [SCRIPT],
            "": [],
            "nobody": [],
        }.items():
            page.fill("#search", typed)
            assert page.locator("#find b:visible").all_inner_texts() == found, typed
        assert page.get_by_role("status").inner_text() == "No name matches."
        page.fill("#search", "kari")
        page.press("#search", "Enter")
        assert page.locator(".card:visible h3").inner_text() == "Østby, Kari"
        page.go_back()
        assert page.locator("#find b:visible").all_inner_texts() == ["Østby, Kari"]

    def test_an_address_stays_with_its_player(self, page, tmp_path):
        ids = ["a b", "a%20b", 'Ω"#1', "find"]
        entries = [{"id": id_, "name": f"Player {n}", "rating": 2000 - n} for n, id_ in enumerate(ids)]
        event, path = swissopt.new_tournament(entries, rounds=2), tmp_path / "report.html"
        event.pair()
        event.report(path, why=False)
        addresses = []
        for n in range(4):
            page.goto(path.as_uri())
            page.get_by_role("link", name=f"Player {n}").click()
            addresses.append(page.url)
        event.record_many({1: "0-1", 2: "0-1"})
        event.report(path, why=False)
        page.reload()
        for n, address in enumerate(addresses):
            page.goto(address)
            assert page.locator(".card:visible h3").inner_text() == f"Player {n}"

    def test_a_card_has_all_that_its_player_needs(self, scriptless, tmp_path):
        event, page = five(tiebreaks=["SB"]), scriptless
        event.record_many({1: "1-0", 2: "1-0"})
        event.pair()
        event.report(tmp_path / "report.html")
        game = event.pairings().iloc[0]
        page.goto(f"{(tmp_path / 'report.html').as_uri()}#player-{game['black']}")
        card = page.locator(".card:visible")
        opponent = page.locator(f"#player-{game['white']} h3").text_content()
        assert " ".join(card.locator(".seat").inner_text().split()) == (
            f"Round 2 of 3 Board 1 Black Opponent: {opponent}"
        )
        assert opponent in card.locator(".why").inner_text()
        assert card.locator("dt").all_inner_texts()[::2] == ["Score", "Sonneborn-Berger (SB)"]
        assert card.locator("dd").all_inner_texts()[::2][0] == "1"
        assert "Rules:" not in card.inner_text()
        card.locator("summary").click()
        assert "Rules:" in card.inner_text()
        assert page.evaluate(SMALL_TARGETS) == []

    def test_a_bye_gives_no_second_score_while_the_others_play(self, page):
        page.set_content(five().report(why=False))
        card = page.locator("#player-5")
        assert card.locator(".place").text_content() == "Bye"
        assert card.locator("dd").first.text_content() == "0"
        assert re.findall(r"\d", card.locator("tr").last.text_content()) == ["1"]  # the round's number

    def test_a_shared_rank_is_called_shared(self, page):
        event = five(tiebreaks=[])
        event.record_many({1: "1-0", 2: "draw"})
        page.set_content(event.report(why=False))
        labels = [page.locator(f"#player-{n} dt").nth(1).text_content() for n in (1, 2, 3)]
        assert labels == ["Shared rank", "Shared rank", "Rank"]

    def test_a_section_is_chosen_in_one_part_or_in_all(self, page, tmp_path):
        tournament = played(NAMES[:16], 2, sections=("Open", "Juniors"))
        page.goto(written(tournament, tmp_path / "report.html").as_uri())
        assert page.locator("#find li:visible").count() == 16
        page.get_by_role("link", name="Pairings").click()
        page.get_by_role("link", name="Juniors").click()
        assert page.locator("h2:visible").all_inner_texts() == ["Pairings · Juniors"]
        page.get_by_role("link", name="More").click()
        page.get_by_label("Sections").get_by_role("link", name="Open").click()
        assert set(page.locator("h2:visible bdi").all_inner_texts()) == {"Open"}
        assert page.is_visible("#standings")

    def test_each_view_fits_a_phone_and_a_finger_and_passes_axe(self, page, tmp_path):
        tournament = played([*NAMES[:21], "W" * 60], 2, sections=("Open", "Juniors"))
        path = written(tournament, tmp_path / "report.html")
        for place in ("", "#more", "#letter-O", "#boards", "#names-2", "#player-22", "#player-1"):
            page.goto(path.as_uri() + place)
            assert page.evaluate("document.body.scrollWidth") == PHONE["width"], place
            assert page.evaluate(SMALL_TARGETS) == [], place
            assert wcag_violations(page) == [], place
