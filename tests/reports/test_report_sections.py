"""The report, the exports and the schedule of an event whose sections differ and are rounds apart."""

import csv
import re

import pytest
from support.browser import chromium

import swissopt

pytestmark = pytest.mark.filterwarnings("ignore:.*(is free in round|can change this schedule)")

SIZES = {"Open": 11, "Quad A": 4, "Quad B": 3, "Cup": 8}
OWN = {
    "Open": {"tiebreaks": ["BH"], "time_control": "G/60;d5", "round_times": ["9:00", "11:00", "13:30"]},
    "Quad A": {"rules": "round-robin", "points": {"win": 3, "draw": 1}, "tiebreaks": ["SB"]},
    "Quad B": {"rules": "round-robin", "first_board": 41},
    "Cup": {"rules": "knockout"},
}


def entrants(sizes):
    return [
        {"name": f"{section} player {n}", "rating": 1900 - 10 * n, "section": section}
        for section, size in sizes.items()
        for n in range(1, size + 1)
    ]


def play(event, section, rounds=1, postpone=0):
    for _ in range(rounds):
        event.pair(section=section)
        boards = event.pairings(section=section).dropna(subset="black")["board"]
        for place, board in enumerate(boards):
            event.record(int(board), "postponed" if place < postpone else "1-0")


def mixed(path=None):
    """Open is playing round 3 of 5, Quad A has finished, Quad B has played one round and Cup two."""
    event = swissopt.new_tournament(entrants(SIZES), path=path, rounds=5, first_color="white", sections=OWN)
    play(event, "Open", postpone=1)
    for section, rounds in {"Open": 1, "Quad A": 3, "Quad B": 1, "Cup": 2}.items():
        play(event, section, rounds)
    event.pair(section="Open")
    return event


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_page() as opened:
        yield opened


@pytest.fixture(scope="module")
def event():
    return mixed()


def show_all(page, html):
    page.set_content(html)
    page.evaluate("location.hash = ''; location.hash = 'all'")


def sheets(page, part):
    """Return the text of each section's sheet in a part."""
    found = page.locator(f"#{part} .sheet").all()
    return {sheet.locator("h2 bdi").inner_text(): sheet.inner_text() for sheet in found}


def exported(event, tmp_path, **arguments):
    event.export_crosstable(tmp_path / "cross.csv", **arguments)
    with (tmp_path / "cross.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_each_section_is_shown_at_its_own_round_by_its_own_settings(page, event):
    show_all(page, event.report(why=False))
    boards, standings = sheets(page, "boards"), sheets(page, "standings")
    titles = [re.search(r"Round \d of \d", text)[0] for text in boards.values()]
    assert titles == ["Round 3 of 5", "Round 3 of 3", "Round 1 of 3", "Round 2 of 3"]
    assert "13:30" in boards["Open"]
    assert [name for name in boards if "G/60" in boards[name]] == ["Open"]
    assert "(BH)" in standings["Open"]
    assert "(BH)" not in standings["Quad A"]
    assert "Final, after round 3" in standings["Quad A"]
    assert "After round 1" in standings["Quad B"]
    assert [name for name in standings if "Progress" in standings[name]] == ["Cup"]
    assert list(sheets(page, "bracket")) == ["Cup"]
    assert list(sheets(page, "groups")) == ["Open"]
    assert list(sheets(page, "crosstable")) == ["Open", "Quad A", "Quad B"]


def test_a_postponed_game_is_marked_and_keeps_the_standings_provisional(page, event, tmp_path):
    show_all(page, event.report(why=False))
    listed = "Postponed: round 1, board 1, Open player 1 - Open player 6."
    assert listed in sheets(page, "boards")["Open"]
    assert listed in sheets(page, "standings")["Open"]
    assert "Provisional" in sheets(page, "standings")["Open"]
    assert len(re.findall(r"\d[wb]\*", sheets(page, "crosstable")["Open"])) == 2
    assert page.locator("article td", has_text="postponed").count() == 2
    waiting = [row["name"] for row in exported(event, tmp_path) if row["round 1"].endswith("(postponed)")]
    assert sorted(waiting) == ["Open player 1", "Open player 6"]
    show_all(page, event.report(round=1, why=False))
    assert page.locator("#boards .result").first.inner_text() == "postponed"


def test_the_export_has_each_sections_own_rounds_and_points(event, tmp_path):
    rows = exported(event, tmp_path)
    assert sum(int(row["score"]) for row in rows if row["section"] == "Quad A") == 6 * 3
    assert {row["round 2"] for row in rows if row["section"] == "Quad B"} == {""}
    alone = exported(event, tmp_path, section="quad b")
    assert [row["no"] for row in alone] == [row["no"] for row in rows if row["section"] == "Quad B"]
    assert "round 2" not in alone[0]


def test_a_round_robins_free_round_is_no_absence(page, event, tmp_path):
    show_all(page, event.report(why=False))
    table = sheets(page, "crosstable")["Quad B"]
    assert ("free" in table, "absent" in table) == (True, False)
    assert [row["round 1"] for row in exported(event, tmp_path, section="Quad B")].count("free") == 1


def test_an_earlier_round_leaves_a_slower_section_at_its_latest(page, event):
    show_all(page, event.report(round=2, why=False))
    assert [re.search(r"Round (\d)", text)[1] for text in sheets(page, "boards").values()] == list("2212")
    with pytest.raises(swissopt.InputError, match="latest is round 1"):
        event.report(round=2, section="Quad B")


def test_one_section_never_replaces_the_report_of_all(tmp_path, run):
    folder = tmp_path / "event"
    event = mixed(folder)
    whole = event.report(why=False)
    run("report", folder, "--section", "quad a")
    alone = (folder / "report-Quad-A.html").read_text("utf-8")
    assert [name for name in SIZES if f"{name} player" in alone] == ["Quad A"]
    with pytest.raises(swissopt.InputError, match=r"report-Cup\.html"):
        event.report(folder / "report.html", section="Cup")
    assert (folder / "report.html").read_text("utf-8") == whole


def test_the_reasons_are_those_of_the_swiss_sections_own_round(page, event):
    show_all(page, event.report())
    assert [sheet.locator(".why").count() for sheet in page.locator("#cards .sheet").all()] == [11, 0, 0, 0]


def test_quads_share_their_paper(page):
    event = swissopt.new_tournament(entrants({f"Quad {n}": 4 for n in range(1, 9)}), rules="round-robin")
    event.pair()
    show_all(page, event.report())
    for part in ("boards", "names", "slips", "standings", "crosstable", "cards"):
        page.evaluate("part => location.hash = part", part)
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) <= 3, part


@pytest.mark.parametrize("order", [["Open", "Quad A", "Quad B"], ["Quad B", "Quad A", "Open"]])
def test_the_schedule_has_the_boards_that_pairing_gives(order):
    players = entrants({name: SIZES[name] for name in ("Open", "Quad A", "Quad B")})
    players[12]["table"] = 30
    own = {name: OWN[name] for name in order}
    event = swissopt.new_tournament(players, rounds=5, first_color="white", sections=own)
    promised = event.schedule()["sections"]
    assert [each["section"] for each in promised] == ["Quad A", "Quad B"]
    for name in order:
        play(event, name, 3)
    for each in promised:
        for round_ in each["rounds"]:
            paired = event.pairings(round_["round"], section=each["section"]).dropna(subset="black")
            assert len(paired) == SIZES[each["section"]] // 2
            assert [board["board"] for board in round_["boards"]] == paired["board"].tolist()


def test_penalties_and_play_offs_show_where_they_decide(page, tmp_path):
    event = swissopt.new_tournament(entrants({"A": 4}), rounds=2, first_color="white", tiebreaks=[])
    play(event, "A")
    event.adjust("A player 1", -0.5, reason="<b>phone</b>")
    event.pair()
    show_all(page, event.report(why=False))
    assert sorted(page.locator("#boards td.wide").all_inner_texts()) == ["0", "0", "1", "½"]
    event.record_many({1: "draw", 2: "draw"})
    event.playoff(["A player 3", "A player 2"])
    show_all(page, event.report(why=False))
    for part in ("standings", "crosstable", "cards"):
        assert "penalty -0.5: <b>phone</b>" in page.inner_text(f"#{part}"), part
    assert "A player 3 place 1 in a play-off" in page.inner_text("#standings")
    rows = exported(event, tmp_path)
    assert [(row["name"][-1], row["score"]) for row in rows] == [
        ("4", "1.5"),
        ("1", "1"),
        ("3", "0.5"),
        ("2", "0.5"),
    ]
    assert "phone" in rows[1]["note"]
