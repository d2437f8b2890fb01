"""What a player's phone and a helper's link can do, and what they cannot."""

import json
import time
from urllib.parse import urlsplit

import httpx
import pytest
from support.desk import files_in
from support.sharing import results_in, room, second_round

from swissopt.desk import work
from swissopt.desk.events import Events
from swissopt.desk.screen import all_screens
from swissopt.desk.shared.network import reachable
from swissopt.desk.shared.sharing import Sharing
from swissopt.models.errors import InputError

SLIP = {"id": "a", "round": 2, "board": 1, "white": "1", "black": "2", "seen": "", "result": "1-0"}


@pytest.fixture
def folder(tmp_path):
    return second_round(tmp_path / "night")


@pytest.fixture
def night(folder):
    with room(folder) as opened:
        yield opened


def refusal(night, link, **changes):
    (receipt,) = night.http.post(link + "slips", json=[SLIP | changes]).json()
    return receipt["refusal"]


def eventually(check):
    deadline = time.monotonic() + 120
    while not (found := check()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def test_phones_reach_no_route_of_the_director_and_no_file(night, folder):
    link, desk = night.link_for("Maria"), urlsplit(night.desk).path[1:]
    before = files_in(folder)
    routes = [(method, path) for screen in all_screens() for method, path, _ in screen.routes if path]
    files = [
        "players.csv",
        "rounds/02.csv",
        ".swissopt/helpers.json",
        "static/desk.js",
        "static/%2e%2e/app.py",
    ]
    for method, path in [*routes, *(("GET", file) for file in files)]:
        for base in (night.players, night.players + desk, link):
            if (method, base + path) != ("GET", night.players + "report"):
                assert night.http.request(method, base + path).status_code in (404, 405), (
                    method,
                    base + path,
                )
    for path in ("", "report", "version", "slips"):
        assert night.http.post(night.players + path, json=[SLIP]).status_code in (404, 405)
    assert files_in(folder) == before


def test_a_helpers_token_does_not_open_the_desk(night):
    token, desk = night.link_for("Maria").split("/")[-2], urlsplit(night.desk)
    assert night.http.get(f"http://{desk.netloc}/{token}/e/night/share").status_code == 404


def test_a_helper_enters_an_open_result_once_under_their_name(night, folder):
    link = night.link_for("Maria")
    assert [refusal(night, link), refusal(night, link)] == [None, None]
    assert results_in(folder) == ["1-0", "", ""]
    (line,) = (folder / "slips/02.jsonl").read_text().splitlines()
    assert json.loads(line)["helper"] == "Maria"


def test_a_helper_can_enter_nothing_stale_and_change_nothing(night, folder):
    link = night.link_for("Maria")
    refusal(night, link)
    before = files_in(folder)
    assert "now shows: 1-0" in refusal(night, link, id="b", result="0-1")
    assert "Only the director" in refusal(night, link, id="c", seen="1-0", result="0-1")
    assert "Only the director" in refusal(
        night, link, id="d", board=2, white="3", black="4", result="postponed"
    )
    assert "other players" in refusal(night, link, id="e", board=2)
    assert "Round 1 is over" in refusal(night, link, id="f", round=1, white="4", black="1")
    assert files_in(folder) == before


def test_malformed_slips_and_foreign_requests_are_refused(night, folder):
    slips = night.link_for("Maria") + "slips"
    odd = [{"board": "1"}, {"board": True}, {"result": "2-0"}, {"helper": "Boss"}, {"id": "\ud800"}]
    for body in ["", "{}", "[1]", "[" * 9000, *(json.dumps([SLIP | change]) for change in odd)]:
        assert night.http.post(slips, content=body).status_code == 400, body[:80]
    assert night.http.post(slips, json=[SLIP] * 101).status_code == 413
    assert night.http.post(slips, content=" " * 70_000).status_code == 413
    for header in ({"Origin": "http://example.org"}, {"Host": "example.org"}):
        assert night.http.post(slips, json=[SLIP], headers=header).status_code == 403
    assert results_in(folder) == ["", "", ""]


def test_a_revoked_link_is_dead_at_once_and_after_a_restart(folder):
    def statuses(night, link):
        link = night.players + urlsplit(link).path[1:]
        answers = [
            night.http.get(link),
            night.http.get(link + "boards"),
            night.http.post(link + "slips", json=[]),
        ]
        return {answer.status_code for answer in answers}

    with room(folder) as night:
        revoked, replaced = night.link_for("Maria"), night.link_for("Nikos")
        assert statuses(night, revoked) == {200}
        night.direct("revoke", name="Maria")
        kept = night.link_for("Nikos", "renew")
        assert [statuses(night, link) for link in (revoked, replaced, kept)] == [{403}, {403}, {200}]
    with room(folder) as night:
        assert [statuses(night, link) for link in (revoked, replaced, kept)] == [{403}, {403}, {200}]


def test_the_folder_holds_nothing_that_opens_a_link(night, folder):
    token = night.link_for("Maria").split("/")[-2]
    assert not any(token.encode() in content for content in files_in(folder).values())
    (digest,) = json.loads((folder / ".swissopt/helpers.json").read_text())
    assert night.http.get(f"{night.players}h/{digest}/boards").status_code == 403


def test_a_damaged_list_of_helpers_lets_nobody_in_and_can_be_started_afresh(night, folder):
    link = night.link_for("Maria")
    (folder / ".swissopt/helpers.json").write_text("[")
    assert night.http.get(link).status_code == 403
    assert "cannot be read" in night.http.get(night.desk + "share").text
    night.direct("revoke-all")
    assert night.http.get(night.link_for("Maria")).status_code == 200


def test_a_helper_needs_a_name_of_their_own(night):
    night.link_for("Maria")
    assert "already has a link" in night.direct("add", name=" MARIA").text
    assert "Give the helper a name" in night.direct("add", name=" ").text


def test_phones_share_one_page_with_reasons_and_without_contact_details(night, folder, monkeypatch):
    done, compute = [], work.compute
    monkeypatch.setattr(
        work, "compute", lambda job, *given: done.append(job.__name__) or compute(job, *given)
    )
    link = night.link_for("Maria")

    def report():
        return night.http.get(night.players + "report").text

    eventually(lambda: 'class="why alone"' in report())
    done.clear()
    version = night.http.get(night.players + "version").text
    refusal(night, link)
    eventually(lambda: night.http.get(night.players + "version").text != version)
    pages = {report() for _ in range(20)}
    assert done == ["_page"]
    (page,) = pages
    assert 'class="why alone"' in page
    for text in (page, night.http.get(link + "boards").text):
        assert "Epsilon" in text
        assert "example.org" not in text
        assert "55501" not in text


def test_a_folder_that_does_not_read_tells_phones_nothing_and_keeps_the_last_page(night, folder):
    link = night.link_for("Maria")
    night.http.get(night.players + "report")
    (folder / "rounds/02.csv").write_text("white,black,result\n1,2,private note\n")
    eventually(lambda: night.http.get(night.players + "version").status_code == 503)
    assert "Epsilon" in night.http.get(night.players + "report").text
    for answer in (night.http.get(link + "boards"), night.http.post(link + "slips", json=[SLIP])):
        assert (answer.status_code, answer.text) == (503, "")


def test_stopping_closes_the_listener(night):
    assert night.http.get(night.players).status_code == 200
    assert "Sharing is off" in night.direct("stop").text
    with pytest.raises(httpx.TransportError):
        night.http.get(night.players)


def test_only_an_address_of_a_local_network_is_offered():
    listed = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "10.0.0.7", "93.184.216.34", "192.168.1.20"]
    assert reachable(listed) == ["192.168.1.20", "10.0.0.7", "172.17.0.1"]


def test_sharing_is_refused_without_a_network_or_on_another_address(folder, monkeypatch):
    monkeypatch.setattr("swissopt.desk.shared.sharing.local_addresses", list)
    with pytest.raises(InputError, match="no local network"):
        Sharing(Events(folder)).start("night")
    with pytest.raises(InputError, match="not an address of this computer"):
        Sharing(Events(folder), "127.0.0.1").start("night", "127.0.0.2")
    with pytest.raises(InputError, match="not an address of this computer"):
        Sharing(Events(folder), "wifi").start("night")
