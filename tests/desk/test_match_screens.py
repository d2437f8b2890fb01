"""Line-ups and forfeits at the desk: for a match that is paired, missed or still to come."""

import re
from html import unescape

import pytest
from support.served import desk_client
from support.team_events import team_event

from swissopt import open_tournament
from swissopt.formats.folder.store import Folder


def opened(path, *sizes, **options):
    """Return an event, and a desk on its folder."""
    Folder.create(path / "cup", team_event(*sizes, **options), print)
    return open_tournament(path / "cup", warn=print), desk_client(path / "cup")


def remedies(page):
    """Return the addresses of the buttons in a page's messages."""
    messages = re.findall(r'<div class="message .*?</div>', page.text, re.DOTALL)
    return [unescape(address) for text in messages for address in re.findall(r'href="([^"]*)"', text)]


def follow(client, address):
    page = client.get(f"http://127.0.0.1{address}")
    assert page.status_code == 200, address
    return page


def send(client, page, path, nth=0, **changes):
    """Send one of a page's forms as a browser would, with what is selected and ticked in it."""
    form = re.findall(rf'<form [^>]*action="[^"]*/{path}">(.*?)</form>', page.text, re.DOTALL)[nth]
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    fields["player"] = chosen(form)
    fields["teams"] = re.findall(r'name="teams" value="([^"]*)" checked', form)
    answer = client.post(f"round/match/{path}", data=fields | changes)
    assert answer.status_code == 200, answer.text
    return answer


def chosen(html):
    return re.findall(r'<option value="([A-Z]?\d*)" selected', html)


def test_the_buttons_for_a_late_teams_missed_matches_forfeit_one_and_make_up_another(tmp_path):
    event, client = opened(tmp_path, 5, 2, played=2)
    late = [event.add_player(f"Oak {board}", team="Oak") for board in (1, 2)]
    buttons = [address for address in remedies(client.post("check")) if "round/match" in address]
    forfeit, _, _, make_up = (follow(client, address) for address in buttons)
    assert "Oak has forfeited the match." in send(client, forfeit, "forfeit").text
    assert list(event.lineup("Oak", round=1)["outcome"]) == ["forfeit-loss"] * 2
    shown = chosen(make_up.text)
    assert chosen(send(client, make_up, "line-up").text) == shown
    assert list(event.lineup("Oak", round=2)["player"]) == late
    assert "lacks the match" not in client.post("check").text


def test_each_half_of_a_double_forfeit_is_taken_back(tmp_path):
    event, client = opened(tmp_path, 2, 2, paired=True)
    before, page = list(event.lineup("Aspen")["outcome"]), client.get("round/match?team=Aspen")
    assert "cancel-forfeit" not in page.text
    page = send(client, page, "forfeit", teams=["Aspen", "Birch"])
    page = send(client, page, "cancel-forfeit", nth=1)
    assert list(event.lineup("Birch")["outcome"]) == ["forfeit-win"] * 2
    assert "cancel-forfeit" not in send(client, page, "cancel-forfeit").text
    assert list(event.lineup("Aspen")["outcome"]) == before


@pytest.mark.parametrize(("is_taken_back", "seated"), [(False, ["A1", "A3"]), (True, ["A1", "A2"])])
def test_a_line_up_is_handed_in_on_the_teams_page(tmp_path, is_taken_back, seated):
    event, client = opened(tmp_path, 4, 2, played=1)
    page = client.get("teams/team?team=Aspen")
    assert (chosen(page.text), "cancel-line-up" in page.text) == (["A1", "A2"], False)
    page = send(client, page, "line-up", player=["A1", "A3"])
    assert "Aspen: the line-up is saved." in page.text
    if is_taken_back:
        page = send(client, page, "cancel-line-up")
    event.pair()
    assert chosen(page.text) == list(event.lineup("Aspen")["player"]) == seated


def test_a_line_up_that_cannot_be_used_leads_to_its_form_and_is_taken_back(tmp_path):
    event, client = opened(tmp_path, 4, 2)
    event.lineup("Aspen", ["A1", "A3"], round=1)
    event.withdraw("A3")
    (button,) = remedies(client.get("teams/team?team=Aspen"))
    page = follow(client, button)
    assert chosen(page.text) == ["A1", "A2"]
    assert remedies(send(client, page, "cancel-line-up")) == []


@pytest.mark.parametrize(
    ("played", "query", "words"),
    [
        (0, "teams=Birch", "Line-up for round 1"),
        (0, "team=Birch&round=3", "Line-up for round 3"),
        (0, "team=Aspen", "Aspen does not play in round 1."),
        (1, "team=Aspen", "Aspen has no match in round 1."),
        (3, "team=Aspen&round=1", "Aspen has no match in round 1."),
    ],
)
def test_a_remedy_for_a_team_without_a_match_opens_the_teams_page(tmp_path, played, query, words):
    _, client = opened(tmp_path, 3, 2, played=played)
    page = client.get(f"round/match?{query}")
    assert (page.status_code, words in page.text) == (200, True)
