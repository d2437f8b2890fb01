"""Estimated ratings and running totals as users meet them: in commands, in Python and in the report."""

import csv
import json
from fractions import Fraction

import pytest
from support.browser import chromium

import swissopt

PLAYERS = [
    {"id": 1, "name": "Ann <b>", "rating": 2000, "k": "10", "club": "Oak"},
    {"id": 2, "name": "Bob", "rating": 1900, "birth_date": "2017-05-23", "club": "Elm"},
    {"id": 3, "name": "Cy", "rating": 1800, "club": "Oak"},
    {"id": 4, "name": "Di"},
]
GAMES = [
    {"round": number, "white": white, "black": black, "result": result}
    for number, white, black, result in [
        (1, 1, 3, "1-0"),
        (1, 4, 2, "0-1"),
        (2, 2, 1, "1-0"),
        (2, 3, 4, "draw"),
    ]
]


def played(path=None, players=PLAYERS, **settings):
    return swissopt.new_tournament(players, GAMES, path=path, rounds=3, date="2030-03-14", **settings)


def test_the_table_has_exact_figures_and_gaps_for_the_unrated():
    table = played().rating_changes().set_index("id")
    assert table["exact_change"].tolist() == [-4, Fraction("25.6"), Fraction("-4.8"), None]
    assert table["new_rating"].dropna().to_dict() == {"1": 1996, "2": 1926, "3": 1795}
    assert table["k_assumed"].dropna().tolist() == [False, True, True]
    assert table.loc["4", "performance"] == 1850 - 193


def test_each_section_is_estimated_by_its_own_time_control():
    players = [{"name": f"{s} {n}", "rating": 2000, "section": s} for s in "AB" for n in (1, 2)]
    own = {"A": {"time_control": "3+2"}, "B": {"time_control": "G/60"}}
    event = swissopt.new_tournament(players, rounds=1, sections=own)
    for board in event.pair()["board"]:
        event.record(int(board), "1-0")
    assert event.rating_changes(section="a")["change"].abs().tolist() == [10, 10]
    with pytest.warns(match="too fast"):
        assert event.rating_changes(section="B")["games"].tolist() == [0, 0]


def test_a_cell_that_is_no_k_is_not_passed_over_in_silence():
    with pytest.warns(match="K is assumed for Ann"):
        working = played(players=[PLAYERS[0] | {"k": "200"}, *PLAYERS[1:]]).rating_working(1)
    assert (working["k"], [line["expected"] for line in working["working"]]) == (20, [0.76, 0.64])


def test_the_command_shows_the_working_and_no_birth_date(run):
    played("club")
    table, working = run("ratings", "club").stdout, run("ratings", "club", "--player", "Bob").stdout
    data = run("ratings", "club", "--player", "Bob", "--json").stdout
    assert "+26*" in table
    assert "40 × (1.00 - 0.36) = +25.60" in working
    assert "left out: unrated opponent" in working
    assert json.loads(data)["k_source"] == "junior"
    assert "2017" not in table + working + data
    assert [p["change"] for p in json.loads(run("ratings", "club", "--json").stdout)["players"]] == [
        -4,
        26,
        -5,
        None,
    ]
    assert "takes 5 games" in run("ratings", "club", "--player", "Di").stdout


def test_the_standings_estimate_only_when_asked_and_as_far_as_their_round(run):
    played("club", rated="FIDE")
    assert "stimate" not in run("standings", "club").stdout + run("standings", "club", "--json").stdout
    assert "+26*" in run("standings", "club", "--rating-changes").stdout
    early = json.loads(run("standings", "club", "--rating-changes", "--round", 1, "--json").stdout)
    assert {p["id"]: p["rating_estimate"]["change"] for p in early["players"]} == {
        "1": 2,
        "2": 0,
        "3": -5,
        "4": None,
    }


@pytest.mark.parametrize("option", ["--by", "--teams"])
def test_groups_and_teams_find_their_column_alike(run, option):
    played("club")
    assert "Elm" in run("standings", "club", option, "Σύλλογος").stdout
    assert "Did you mean 'club'?" in run("standings", "club", option, "clb", code=3).output


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page()


def test_only_the_report_of_a_fide_rated_event_has_estimates(page):
    assert "stimate" not in played(rated="US Chess").report(why=False)
    html = played(rated="FIDE").report(why=False)
    assert "2017" not in html
    assert "junior" not in html
    page.set_content(html)
    assert page.locator("#standings tbody tr").first.locator("td").all_text_contents()[-2].strip() == "+26*"
    assert "Estimated rating change +26*: K 40" in page.locator("#player-2").text_content()


def test_a_cards_total_ends_on_its_headline(page):
    event = played()
    event.adjust(2, "2.25", reason="<i>Best game")
    event.adjust(2, "-0.5", reason="Phone", standings_only=True)
    page.set_content(event.report(why=False))
    card = page.locator("#player-2")
    assert [text.strip() for text in card.locator("td:last-child").all_text_contents()] == [
        "1",
        "2",
        "4.25",
        "3.75",
    ]
    assert card.locator(".standing dd").first.text_content() == "3.75"
    assert "bonus +2.25: <i>Best game" in card.locator("table").text_content()
    assert all(
        int(point.split(",")[1]) >= 8 for point in card.locator("polyline").get_attribute("points").split()
    )


def test_saved_standings_have_the_estimates_that_were_asked_for(run, tmp_path):
    played("club")
    run("standings", "club", "--rating-changes", "--output", "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        changes = {row["id"]: row["estimated_change"] for row in csv.DictReader(file)}
    assert changes == {"1": "-4", "2": "26", "3": "-5", "4": ""}
