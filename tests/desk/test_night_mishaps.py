"""What a night's mishaps lead to: warnings, offers, the closing steps, and plain words for them."""

import json
import re
from functools import reduce
from html import unescape

import pytest
from support.served import desk_client
from support.why_events import club

from swissopt.api import audit
from swissopt.desk.voice import DeskVoice
from swissopt.director.audit.status import status_of
from swissopt.director.entries.byes import give_bye, give_zero_point_byes
from swissopt.director.entries.withdrawals import withdraw_player, withdraw_players
from swissopt.director.rounds.pair import pair_next_round
from swissopt.director.rounds.results import record_results
from swissopt.director.rounds.slips import Slip
from swissopt.formats.folder.store import Folder
from swissopt.models.messages import Argument, action, joined, msg
from swissopt.models.rounds import PlayerOutcome, Result


def state_in(folder):
    return Folder(folder, print).read()


def remedies(outcome):
    return [step for message in outcome.messages for step in message.actions]


def finish(event, folder):
    event.record_many({game.board: "1-0" for game in state_in(folder).tournament.rounds[-1].open_games})


def test_one_whom_a_repair_took_out_is_warned_of_but_not_one_who_asked_for_a_bye(tmp_path):
    event = club(tmp_path, rounds=4)
    event.bye("2", kind="zero")
    event.pair()
    event.repair(absent=["3"])
    finish(event, tmp_path)
    state, withdraw = state_in(tmp_path), action("withdraw", player="3")
    assert remedies(status_of(state)) == remedies(pair_next_round(state, dry_run=True)) == [withdraw]
    assert remedies(pair_next_round(state)) == [action("repair", absent=["3"]), withdraw]
    page = desk_client(tmp_path).get("").text
    assert "Cal Roy (id 3) did not turn up in round 1" in page
    assert 'withdraw?player=3"' in page
    event.withdraw("3")
    assert remedies(status_of(state_in(tmp_path))) == []


def test_an_absence_in_a_round_written_by_hand_is_not_taken_for_a_no_show(tmp_path):
    club(tmp_path, size=5, rounds=3)
    (tmp_path / "rounds").mkdir(exist_ok=True)
    rows = "board,white,black,result\n1,1,2,1-0\n2,3,4,1-0\n,5,,absent\n"
    (tmp_path / "rounds" / "01.csv").write_text(rows, encoding="utf-8")
    assert remedies(status_of(state_in(tmp_path))) == []


def corrected(state, result=Result.DRAW):
    return record_results(state, [Slip(1, result, 1)])


def test_a_correction_offers_to_take_back_the_next_round_until_it_has_a_result(tmp_path):
    event = club(tmp_path, played=1, rounds=4)
    event.pair()
    outcome = corrected(state_in(tmp_path))
    assert remedies(outcome) == [action("unpair")]
    assert remedies(corrected(outcome.state, Result.WHITE_WINS)) == []
    event.record(2, "1-0")
    assert remedies(corrected(state_in(tmp_path))) == []


def test_a_correction_made_in_the_file_gets_the_offer_once_it_is_confirmed(tmp_path):
    club(tmp_path, played=1, rounds=4).pair()
    file = tmp_path / "rounds" / "01.csv"
    file.write_bytes(file.read_bytes().replace(b"1-0", b"0-1", 1))
    assert remedies(audit.confirm(Folder(tmp_path, print))) == [action("unpair")]


def test_a_round_robin_and_a_postponed_game_get_no_offer(tmp_path):
    club(tmp_path / "table", size=4, played=1, rules="round-robin").pair()
    event = club(tmp_path / "late", size=4, rounds=3)
    event.pair()
    event.record_many({1: "postponed", 2: "1-0"})
    event.pair()
    assert [remedies(corrected(state_in(tmp_path / name))) for name in ("table", "late")] == [[], []]


def test_the_offer_is_a_button_for_the_corrected_section_alone(tmp_path):
    club(tmp_path, played=1, sections="AAAABBBB", rounds=3).pair()
    slip = {"id": "a", "round": 1, "board": 1, "white": "1", "black": "3", "seen": "1-0", "result": "0-1"}
    client = desk_client(tmp_path)
    told = client.post("results/enter", data={"slips": json.dumps([slip])}).json()["told"]
    (address,) = re.findall(r'href="/secret/e/[^/]+/([^"]*)"', told)
    assert address == "round/unpair?section=A"
    assert client.get(address).status_code == 200


def next_from(client, path):
    found = re.search(r'href="/secret/e/[^/]+/([^"]*)">Next: ', client.get(path).text)
    return found and unescape(found[1])


def test_next_leads_through_standings_and_prizes_to_printing(tmp_path):
    club(tmp_path, size=4, played=1, rounds=1)
    client = desk_client(tmp_path)
    assert [next_from(client, path) for path in ("results", "standings")] == [
        "standings",
        "settings?part=prize",
    ]
    with (tmp_path / "tournament.toml").open("a", encoding="utf-8") as file:
        file.write('\n[[prize]]\nname = "Place"\namounts = [50]\n')
    assert [next_from(client, path) for path in ("standings", "prizes", "print")] == ["prizes", "print", None]
    assert "See the prizes" in client.get("").text


def test_the_repair_page_has_the_name_of_its_button(tmp_path):
    club(tmp_path, rounds=3).pair()
    client = desk_client(tmp_path)
    label = re.search(r'round/repair">(.*?)</a>', client.get("round").text)[1]
    assert f"<h1>{label}</h1>" in client.get("round/repair").text
    assert DeskVoice().say(action("repair")) == label


def test_files_are_named_from_the_folder(tmp_path):
    folder = tmp_path / "club"
    club(folder, rounds=3)
    (folder / "tournament.toml").write_text("rounds = = 3\n", encoding="utf-8")
    page = desk_client(folder).get("").text
    assert "tournament.toml" in page
    assert str(tmp_path) not in page
    beside = tmp_path / "club2" / "a.csv"
    said = DeskVoice(folder).say(joined([folder / "a.csv", msg("{file}", file=str(folder)), beside]))
    assert said == f"a.csv, club, {beside}"


def test_a_choice_is_named_and_not_only_its_field():
    assert DeskVoice().say(Argument("kind", "zero")) == "“Kind of bye: zero-point bye”"


@pytest.mark.parametrize("rules", ["club", "round-robin"])
def test_closing_a_check_in_at_once_equals_one_player_at_a_time(tmp_path, rules):
    event = club(
        tmp_path, size=12, sections="AB" * 6, rules=rules, **{"rounds": 4} if rules == "club" else {}
    )
    event.pair()
    if rules == "club":
        event.bye("1", kind="allocated")
    state = state_in(tmp_path)
    players = [state.tournament.by_id[i] for i in ("1", "4", "7")]
    singly, told = state, []
    for player in players:
        singly, _, messages = withdraw_player(singly, player.id)
        told += messages
    at_once = withdraw_players(state, players)
    assert at_once.state.tournament == singly.tournament
    assert sorted(map(str, at_once.messages)) == sorted(map(str, told))
    away = reduce(lambda s, p: give_bye(s, p.id, PlayerOutcome.ABSENT).state, players, state)
    assert give_zero_point_byes(state, players).state.tournament == away.tournament
