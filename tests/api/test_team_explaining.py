"""Asking about a team or one of its players: through the library, in the report and at the desk."""

import html
import re

import pytest
from playwright.sync_api import expect
from support.browser import chromium, wcag_violations
from support.served import served
from support.team_events import TEAMS

import swissopt
from swissopt.models.errors import InputError, NoLegalPairingError


def cup(path=None, size=6, played=0, rules="fide-team", sections=("",), **settings):
    """Return an event of four boards and a reserve, in which the player with the smaller id always wins."""
    players = [
        {"id": f"{section}{team[0]}{n}", "name": f"{section}{team} {n}", "rating": 2500 - 50 * place - n}
        | {"team": team, "section": section}
        for section in sections
        for place, team in enumerate(TEAMS[:size])
        for n in range(1, 6)
    ]
    event = swissopt.new_tournament(
        players, path=path, rules=rules, first_color="white", warn=print, **settings
    )
    for _ in range(played):
        games = event.pair().dropna(subset="board").itertuples()
        event.record_many({int(game.board): "1-0" if game.white < game.black else "0-1" for game in games})
    return event


def said(answer):
    return " ".join(step["text"] for step in answer["steps"])


@pytest.mark.parametrize("rules", ["fide-team", "team-round-robin", "team-double-round-robin"])
def test_a_players_answer_goes_on_from_the_teams(rules):
    event = cup(played=1, rules=rules)
    team, player = event.explain("Aspen"), event.explain("A2")
    assert team["team"] == player["team"] == {"id": "1", "opponent": team["opponent"], "color": "white"}
    assert (player["opponent"], player["color"]) == (TEAMS[int(team["opponent"]) - 1][0] + "2", "black")
    assert player["steps"][1:-2] == team["steps"]
    assert [step["facts"] for step in player["steps"][-2:]] == [{"board": 2}, {"color": "black"}]
    assert "has the other color on board 2" in said(player)


def test_a_board_is_explained_by_the_roster_an_absence_or_the_line_up():
    event = cup()
    event.bye("B2", round=1)
    event.pair()
    event.lineup("Cedar", ["C1", "C2", "C3", "C5"])
    for player, text in {
        "A5": "Aspen 5 is a reserve",
        "B2": "is not available for this round",
        "B5": "but not available: Birch 2. So Birch 5 is on board 4",
        "C4": "was changed, and leaves out Cedar 4",
        "C5": "was changed, and has Cedar 5 on board 4",
    }.items():
        assert text in said(event.explain(player))


def test_a_team_that_is_away_from_a_round_robin_has_changed_no_line_up():
    event = cup(size=4, rules="team-round-robin")
    for n in range(1, 6):
        event.bye(f"B{n}", round=1, kind="zero")
    event.pair()
    assert "Birch is away" in said(event.explain("B1"))


def test_why_not_takes_a_team_by_its_name_its_number_or_a_player():
    event = cup(played=1)
    answers = [event.explain("Aspen", why_not=other, round=2)["why_not"] for other in ("Dogwood", 4, "D3")]
    assert answers[0] == answers[1] == answers[2]
    assert (answers[0]["opponent"], answers[0]["verdict"], answers[0]["article"]) == ("4", "illegal", "C1")
    with pytest.raises(InputError, match="Name another team"):
        event.explain("A1", why_not="A2")
    with pytest.raises(InputError, match="Did you mean Aspen"):
        event.explain("Aspin")


def test_a_name_that_two_sections_have_needs_its_section():
    event = cup(size=4, played=1, sections="XY")
    with pytest.raises(InputError, match="Write X/Aspen or Y/Aspen"):
        event.explain("Aspen")
    assert event.explain("Y/Aspen", why_not="Cedar")["why_not"]["verdict"] == "paired"
    assert event.explain("Y/Aspen", why_not="X/Cedar")["why_not"]["rule"] == "section"


def test_a_proposal_is_a_round_of_the_players():
    event = cup()
    rows = event.pair()
    assert event.explain(proposal=rows)["sections"][0]["verdict"] == "paired"
    swap = {f"{a}{n}": f"{b}{n}" for a, b in ("DE", "ED") for n in range(1, 5)}
    (judged,) = event.explain(proposal=rows[["white", "black"]].replace(swap))["sections"]
    assert (judged["verdict"], judged["article"]) == ("later", "3.6")
    with pytest.raises(InputError, match="would play more than one team"):
        event.explain(proposal=rows[["white", "black"]].replace({"D2": "E2", "E2": "D2"}))


def test_a_round_that_cannot_be_paired_is_told_of_teams_and_its_way_out_works():
    event = cup(size=3, played=3, rounds=4)
    with pytest.raises(NoLegalPairingError, match="Aspen"):
        event.pair()
    answer = event.explain()
    assert not re.search("player|game", answer["conflict"]["text"])
    event.pair(allow=answer["ways_out"][0]["allow"])
    assert "No legal round existed, so a rule was waived" in said(event.explain("A1"))


def test_a_dead_end_speaks_of_teams_that_are_kept_apart():
    players = [{"name": team, "team": team, "club": "North"} for team in TEAMS[:2]]
    event = swissopt.new_tournament(
        players, rules="fide-team", keep_apart=[{"column": "club", "strict": True}], warn=print
    )
    with pytest.raises(NoLegalPairingError, match="keeps such teams apart"):
        event.pair()


def test_the_report_gives_the_match_on_the_teams_card_and_the_board_on_the_players():
    event = cup(played=2)
    page = html.unescape(event.report())
    for anchor, steps in [
        (r"team-\d+-1", event.explain("Aspen")["reasons"]),
        ("player-A2", event.explain("A2")["reasons"][-2:]),
    ]:
        (card,) = re.findall(f'<article class="card" id="{anchor}">(.*?)</article>', page, re.S)
        assert [step["text"] for step in steps if step["text"] not in card] == []


def test_at_the_desk_a_player_leads_to_the_teams_reasons_and_on_to_why_not(tmp_path):
    cup(tmp_path / "cup", size=7, played=2, rounds=5)
    with served(tmp_path / "cup") as address, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{address}why")
        expect(page.locator("#why-round")).to_contain_text("3 teams", timeout=30_000)
        page.keyboard.type("Aspen 2\n")
        expect(page.locator("#why-reasons")).to_contain_text("on board 2 of the match", timeout=30_000)
        page.locator("#why-boards").get_by_text("Dogwood").click()
        expect(page.locator("#why-verdict")).to_contain_text("already played in round 1", timeout=30_000)
        assert wcag_violations(page) == []


def test_a_team_that_is_pulled_up_is_told_its_own_score():
    event = cup(played=1)
    event.pair()
    answers = {team: said(event.explain(team)) for team in TEAMS[:6]}
    assert "Dogwood has 0 match points. Dogwood plays in the bracket on 2 match points" in answers["Dogwood"]
    assert answers["Aspen"].startswith("Aspen plays in the bracket on 2 match points")
