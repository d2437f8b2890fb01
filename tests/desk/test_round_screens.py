"""The overview, pairing, repair, unpairing and the check, through a client."""

import re
from html import unescape

import pytest
from support.nights import finish, hidden_fields, night, seats
from support.served import desk_client

from swissopt.api import rounds
from swissopt.formats.folder.store import Folder
from swissopt.models.errors import OutOfTurnError


def previewed(response):
    names = [unescape(name) for name in re.findall(r"<td><bdi>(.*?)</bdi>", response.text)]
    return [list(pair) for pair in zip(names[::2], names[1::2], strict=True)]


def edit(file, old, new):
    text = file.read_text(encoding="utf-8-sig")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8-sig")


def accept_keys(response):
    return re.findall(r'name="key" value="(\w+)"', response.text)


def test_the_overview_gives_each_section_its_own_next_step(tmp_path):
    event = night(tmp_path, sections=("A", "B"))
    event.pair()
    finish(event, "A")
    page = desk_client(tmp_path).get("").text
    assert "round/pair?section=A" in page and "round/pair?section=B" not in page
    assert "Results entered: 2 of 2" in page and "Results entered: 0 of 2" in page


def test_accepting_a_warning_silences_that_one_and_keeps_earlier_ones_silent(tmp_path):
    event = night(tmp_path)
    event.pair()
    event.record(1, "0F-0F")
    client = desk_client(tmp_path)
    first, second = accept_keys(client.get(""))
    assert accept_keys(client.post("accept", data={"key": first})) == [second]
    assert accept_keys(client.post("accept", data={"key": second})) == []
    assert event.status()["warnings"] == []


def test_the_overview_names_a_file_that_does_not_read(tmp_path):
    night(tmp_path)
    (tmp_path / "tournament.toml").write_text("rounds = = 3")
    client = desk_client(tmp_path)
    assert "tournament.toml" in client.get("").text
    assert "Found 1 error." in client.post("check").text


@pytest.mark.parametrize("lot", ["white", "black"])
def test_the_saved_round_is_the_previewed_one_with_its_lot(tmp_path, lot):
    event = night(tmp_path)
    (tmp_path / "tournament.toml").write_text('rules = "club"\nrounds = 3\n')
    client = desk_client(tmp_path)
    preview = client.post("round/pair", data={"lot": lot})
    assert not (tmp_path / "rounds" / "01.csv").exists()
    assert "is paired and saved" in client.post("round/pair/save", data=hidden_fields(preview)).text
    assert seats(event) == previewed(preview)
    assert seats(event)[0][lot == "black"] == "Ann <b>Lee</b>"
    assert event.check()["reproduced"] == [1]


@pytest.mark.parametrize("rules", ["fide-dutch", "us-chess", "round-robin", "knockout"])
def test_every_system_is_paired_as_previewed_to_its_last_round(tmp_path, rules):
    event, client = (
        night(tmp_path, size=4, rules=rules, rounds=3 if rules == "round-robin" else 2),
        desk_client(tmp_path),
    )
    while "round/pair" in client.get("").text:
        preview = client.post("round/pair")
        assert "is paired and saved" in client.post("round/pair/save", data=hidden_fields(preview)).text
        assert seats(event) == previewed(preview)
        finish(event)
    assert "Finished" in client.get("").text


def test_a_withdrawal_after_the_preview_brings_a_new_preview_and_saves_nothing(tmp_path):
    event, client = night(tmp_path), desk_client(tmp_path)
    preview = client.post("round/pair")
    event.withdraw(2)
    again = client.post("round/pair/save", data=hidden_fields(preview))
    assert "nothing was saved" in again.text and len(previewed(again)) == 3
    assert not (tmp_path / "rounds" / "01.csv").exists()


def test_a_result_of_another_section_that_arrives_during_the_solve_is_kept(tmp_path):
    event = night(tmp_path, sections=("A", "B"))
    event.pair()
    finish(event, "A")
    folder = Folder(tmp_path, print)
    preview = rounds.preview(folder, section="A").value
    event.record(3, "0-1")
    rounds.save_preview(folder, preview)
    assert list(event.pairings(1)["result"]) == ["1-0", "1-0", "0-1", ""]
    assert folder.load().rounds[1] == preview.rounds[0]
    assert event.check()["reproduced"] == [1, 2]


def test_a_correction_in_the_section_during_the_solve_refuses_the_save(tmp_path):
    event = night(tmp_path)
    event.pair()
    finish(event)
    folder = Folder(tmp_path, print)
    preview = rounds.preview(folder).value
    event.record(1, "0-1")
    with pytest.raises(OutOfTurnError, match="nothing was saved"):
        rounds.save_preview(folder, preview)
    assert len(folder.load().rounds) == 1


def test_a_dead_end_offers_a_way_out_that_pairs_the_round(tmp_path):
    event, client = night(tmp_path, size=2), desk_client(tmp_path)
    event.pair()
    finish(event)
    ways = client.post("round/pair")
    assert "Allow a rematch" in ways.text
    client.post("round/pair/save", data=hidden_fields(client.post("round/pair", data=hidden_fields(ways))))
    assert seats(event, round=2) == [seats(event, round=1)[0][::-1]]


def test_pairing_out_of_turn_and_a_round_that_is_not_there_are_refused(tmp_path):
    night(tmp_path).pair()
    client = desk_client(tmp_path)
    assert "cannot be paired yet" in client.post("round/pair").text
    assert "Round 7 has not been paired" in client.get("round?round=7").text


def test_an_earlier_round_links_its_names_to_that_rounds_reasons(tmp_path):
    event = night(tmp_path)
    event.pair()
    finish(event)
    event.pair()
    page = desk_client(tmp_path).get("round?round=1").text
    assert "why?player=1&amp;round=1" in page and "Ann &lt;b&gt;Lee" in page
    assert "round/unpair" not in page


def test_a_repair_is_saved_only_as_shown_and_keeps_a_result_that_came_in(tmp_path):
    event, client = night(tmp_path, first_color="white"), desk_client(tmp_path)
    event.pair()
    before, asked = seats(event), {"absent": ["1", "2"], "started": ["4"]}
    shown = hidden_fields(client.post("round/repair", data=asked))
    other = client.post("round/repair/save", data={**shown, "absent": ["3"]})
    assert "nothing was saved" in other.text and seats(event) == before
    event.record(3, "draw")
    assert "repaired and saved" in client.post("round/repair/save", data={**shown, **asked}).text
    assert [set(pair) for pair in seats(event)] == [{"Eve", "Finn"}, *map(set, before[2:])]
    assert "draw" in list(event.pairings()["result"])


def test_a_player_who_forfeited_can_be_ticked_as_arrived(tmp_path):
    event, client = night(tmp_path, first_color="white"), desk_client(tmp_path)
    event.pair()
    event.record(1, "0F-1F")
    assert 'name="arrive" value="1" checked' in client.get("round/repair?arrive=1").text
    shown = hidden_fields(client.post("round/repair", data={"arrive": "1"}))
    client.post("round/repair/save", data={**shown, "arrive": "1"})
    assert set(event.pairings()["result"]) == {""}


def test_a_repair_refuses_an_absence_on_a_started_board_and_a_board_that_is_no_number(tmp_path):
    night(tmp_path).pair()
    client = desk_client(tmp_path)
    assert "cannot be absent" in client.post("round/repair", data={"absent": "1", "started": "1"}).text
    assert client.post("round/repair", data={"started": "x"}).status_code == 422


def test_unpairing_takes_back_only_the_round_that_was_asked_about(tmp_path):
    event, client = night(tmp_path), desk_client(tmp_path)
    event.pair()
    stale = hidden_fields(client.get("round/unpair"))
    finish(event)
    assert "cannot be unpaired" in client.get("round/unpair").text
    event.pair()
    assert client.post("round/unpair", data=stale).status_code == 422
    client.post("round/unpair", data=hidden_fields(client.get("round/unpair")))
    assert set(event.pairings()["round"]) == {1}


def test_a_hand_edit_cannot_be_accepted_but_is_confirmed_into_the_trail(tmp_path):
    event, client = night(tmp_path), desk_client(tmp_path)
    event.pair()
    finish(event)
    event.pair()
    edit(tmp_path / "rounds" / "01.csv", "1-0", "0-1")
    overview = client.get("")
    assert "was edited by hand" in overview.text and not accept_keys(overview)
    assert "Keep the changes made in the files" in client.post("check").text
    assert "Found no errors." in client.post("check/confirm").text
    assert re.search(r">1-0</td><td[^>]*><b>0-1</b></td><td[^>]*>edited by hand", client.get("check").text)
