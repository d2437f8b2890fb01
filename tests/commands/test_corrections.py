"""Records, corrections, hand edits, `status` and `check`."""

import csv
import json
from dataclasses import replace
from functools import partial

import pytest
from support.evenings import Evening

from swissopt.director.audit.records import known_when_paired
from swissopt.models.entries import players_to_pair


@pytest.fixture(params=["club", "fide-dutch", "us-chess"])
def start(request, run, tmp_path):
    return partial(Evening, run, tmp_path / "event", request.param)


def trail(event):
    with (event.path / "corrections.csv").open(encoding="utf-8-sig") as file:
        return [(r["round"], r["board"], r["was"], r["is"], r["how"]) for r in csv.DictReader(file)]


def record(event, number):
    return json.loads((event.path / f"rounds/{number:02}.known.json").read_text())


def test_a_wrong_result_found_late_leaves_the_next_round_standing(start):
    event = start(players=12)
    event.play(3)
    third = (event.path / "rounds/03.csv").read_bytes()
    winner, loser = (getattr(event.load().rounds[1].games[0], side) for side in ("white", "black"))
    old = {p["id"]: p["score"] for p in event.json("standings")["players"]}

    assert "(was 1-0)" in event("result", 1, "0-1", "--round", 2).stdout

    assert (event.path / "rounds/03.csv").read_bytes() == third
    assert trail(event) == [("2", "1", "1-0", "0-1", "result command")]
    new = {p["id"]: p["score"] for p in event.json("standings")["players"]}
    assert new == old | {winner: old[winner] - 1, loser: old[loser] + 1}
    assert "edited by hand" not in event("solve-round").stderr
    assert event.findings() == {("note", "corrected", 3)}
    assert event.json("check")["reproduced"] == [1, 2, 3, 4]
    third, fourth = (known_when_paired(event.folder.read(), n).tournament for n in (3, 4))
    assert (third.rounds[1].games[0].result, fourth.rounds[1].games[0].result) == ("1-0", "0-1")


def test_each_record_rebuilds_its_tournament_whatever_changes_later(start):
    event = start(players=11, byes={3: "2 4:0"}, tags={1: "junior girl"}, last_round={9: "2"})
    event.append(
        "tournament.toml", '[points]\nbye = 0.5\n[[keep_apart]]\nplayers = ["1", "2"]\nstrict = false\n'
    )
    snapshots = []
    for number in range(1, 5):
        snapshots.append(event.load())
        event.play(1)
        event("result", number, "draw", "--round", 1)
        event.edit("players.csv", str(2300 - 50 * number), str(1000 + number))
    assert [known_when_paired(event.folder.read(), n).tournament for n in range(1, 5)] == snapshots
    assert event.json("check")["reproduced"] == [1, 2, 3, 4]


def test_a_round_is_stored_again_only_when_it_has_changed(start):
    event = start(players=12)
    event.play(3)
    event("result", 1, "draw", "--round", 1)
    event.play(2)
    held = [[round_["number"] for round_ in record(event, n)["held"]] for n in range(1, 6)]
    assert held == [[], [1], [2], [1, 3], [4]]


def test_records_hold_nothing_private_unless_a_ban_reads_it(start):
    event = start(phone={1: "555-0100"}, birth_date={1: "2011-02-03"}, school={1: "North", 5: "North"})
    event.append("tournament.toml", '[[keep_apart]]\ncolumn = "School"\n')
    event("solve-round")
    text = json.dumps(record(event, 1))
    assert ("555-0100" in text, "2011" in text, "North" in text) == (False, False, True)
    assert event.json("check")["reproduced"] == [1]


@pytest.mark.parametrize(
    "damage", [("{", ""), ('"rating":2250', '"rating":"x"'), ('"format":1', '"format":2')]
)
def test_a_damaged_record_costs_only_its_own_round(start, damage):
    event = start(players=12)
    event.play(3)
    event.edit("rounds/02.known.json", *damage)
    event("solve-round")
    assert event.findings() == {("warning", "records", 2)}
    assert event.json("check")["reproduced"] == [1, 3, 4]
    assert [round_["number"] for round_ in record(event, 4)["held"]] in ([1, 3], [3])


def test_a_record_may_lack_keys_and_have_unknown_ones(start):
    event = start()
    event("solve-round")
    event.edit("rounds/01.known.json", '"rounds":5', '"later":[1]')
    known = known_when_paired(event.folder.read(), 1)
    assert known.made == "solver"
    assert known.tournament.settings == replace(event.load().settings, rounds=None)


def test_rounds_without_records_give_their_own_field_and_are_locked_by_the_next(start):
    event = start(first_round={4: "2"}, house={3: "yes"})
    event.append("rounds/01.csv", "white,black,result\n1,2,1-0\n3,4,draw\n5,,bye\n")
    known = known_when_paired(event.folder.read(), 1)
    assert (known.made, players_to_pair(known.tournament)) == (None, ["1", "2", "3", "4", "5"])
    event("solve-round")
    assert event.findings() == {("note", "imported", 1)}
    event.edit("rounds/01.csv", "1-0", "0-1")
    assert ("error", "hand-edit", 1) in event.findings(code=3)


def test_overwriting_a_current_result_says_so_and_needs_no_trail(start):
    event = start()
    event.play(1)
    assert "draw (was 1-0)" in event("result", 1, "draw").stdout
    assert not (event.path / "corrections.csv").exists()


@pytest.mark.parametrize(
    "confirm", [("result", 1, "0-1", "--round", 1), ("check", "--confirm"), ("solve-round",)]
)
def test_a_hand_edit_is_reported_until_it_is_confirmed(start, confirm):
    event = start()
    event.play(2)
    event.edit("rounds/01.csv", "1-0", "0-1")
    for outcome in (event("status"), event("solve-round", "--dry-run"), event("check", code=3)):
        assert "01.csv, board 1 was edited by hand: Alpha - Epsilon was 1-0, is 0-1" in outcome.output
        assert "1 0-1 --round 1" in outcome.output
    assert not (event.path / "corrections.csv").exists()

    event(*confirm)

    assert trail(event) == [("1", "1", "1-0", "0-1", "edited by hand")]
    assert event.findings() == {("note", "corrected", 2)}


def test_changed_pairs_are_a_hand_edit_but_results_in_the_latest_round_are_not(start):
    event = start()
    event("solve-round")
    rows = "board,white,black,result\n4,8,4,\n3,3,7,draw\n2,6,2,1-0\n1,1,5,\n"
    (event.path / "rounds/01.csv").write_text(rows)
    assert event.findings() == set()
    event.edit("rounds/01.csv", "1,1,5", "1,5,1")
    assert "board 1 was edited by hand: was Alpha - Epsilon, is Epsilon - Alpha" in event("status").stderr
    event("check", "--confirm")
    event.finish()
    event("solve-round")
    assert event.findings() == {("note", "changed", 1)}


def test_an_old_correction_does_not_outlive_an_unpaired_round(start):
    event = start()
    event.play(1)
    event("solve-round")
    event("result", 1, "draw", "--round", 1)
    event("unpair")
    event("result", 1, "0-1")
    event("solve-round")
    assert event.findings() == set()


def test_an_unreadable_trail_is_set_aside_and_stops_nothing(start):
    event = start()
    event.play(2)
    event.append("corrections.csv", "my own notes\n")
    event("result", 1, "draw", "--round", 1)
    assert (event.path / "corrections-unreadable-1.csv").read_text() == "my own notes\n"
    assert len(trail(event)) == 1


def test_a_deleted_round_is_noticed_and_its_record_kept(start):
    event = start()
    event.play(2)
    (event.path / "rounds/02.csv").unlink()
    assert "02.csv is gone" in event("solve-round").stderr
    assert (event.path / "unpaired/02-1.known.json").exists()
    assert event.findings() == set()


def test_only_fide_rules_freeze_pairing_numbers_and_only_after_round_four(start):
    event = start(players=12)
    event.play(3)
    event.edit("players.csv", "Beta,2200", "Beta,2400")
    assert "freeze" not in event("status").stderr
    event.play(1)
    event.append("players.csv", "13,Xi,2500\n")
    assert "freeze" not in event("status").stderr
    event.edit("players.csv", "Gamma,2150", "Gamma,2450")
    assert ("Gamma above Beta" in event("solve-round").stderr) == (
        event.load().settings.rules == "fide-dutch"
    )


def test_a_no_show_is_named_with_the_commands_that_take_them_out(start):
    event = start()
    event.play(1)
    event("result", 1, "1F-0F")
    assert "Epsilon (id 5) did not turn up" in event("status").stderr
    warning = event("solve-round").stderr
    assert warning.count("did not turn up") == 1
    assert f"repair {event.path} --absent 5" in warning
    assert f"withdraw {event.path} 5" in warning
    event("unpair")
    event("withdraw", 5)
    assert "did not turn up" not in event("solve-round").stderr


def test_status_follows_the_event(start):
    event = start(players=4, rounds=1)
    assert (
        event.json("status").items() >= {"round": 0, "next": "solve-round", "to_pair": list("1234")}.items()
    )
    event("solve-round")
    event("result", 1, "draw")
    assert event.json("status")["open_boards"] == [{"round": 1, "board": 2, "white": "4", "black": "2"}]
    assert "board 2, Delta - Beta" in event("status").stdout
    event.finish()
    assert event.json("status").items() >= {"over": True, "next": "standings"}.items()
    assert "rounds = 2" in event("solve-round", code=3).stderr


def test_check_lists_every_inconsistency_at_once(start, contents):
    event = start(players=6, rounds=1)
    event.append("tournament.toml", 'tiebreaks = ["XYZ"]\n[points]\ndraw = 0.75\n')
    event.append("rounds/01.csv", "white,black,result\n1,2,draw\n3,4,\n5,,bye\n6,,bye\n")
    event.append("rounds/02.csv", "white,black,result\n2,1,1-0\n")
    before = contents(event.path)
    text = event("check", code=3).stdout
    for part in (
        "XYZ",
        "ends with round 1",
        "more points",
        "has no result",
        "Only one player",
        "Found 6 errors",
    ):
        assert part in text
    assert ("error", "breach", 2) in event.findings(code=3)
    assert contents(event.path) == before


def test_check_names_impossible_games_in_every_file(start):
    event = start()
    event.append("rounds/01.csv", "white,black,result\n1,2,1-1\n3,4,1F-0F\n3,,bye\n")
    event.append("rounds/02.csv", "white,black,result\n5,6,\n7,5,\n")
    text = event("check", code=3).stdout
    for part in ("01.csv, line 2: Alpha against Beta", "01.csv, line 4: Gamma", "02.csv, line 3: Epsilon"):
        assert part in text


def test_check_names_unknown_rules_once(start):
    event = start()
    event.append("rounds/01.csv", "white,black,result\n1,2,1-0\n")
    event.edit("tournament.toml", 'rules = "', 'rules = "x')
    assert event("check", code=3).stdout.count("no rules called") == 1


def test_check_notices_a_legal_round_that_the_rules_did_not_give(start):
    event = start()
    event("solve-round")
    event.edit("rounds/01.known.json", '"rating":2250', '"rating":1000')
    assert event.findings(code=3) == {("error", "different", 1)}


def test_a_forced_rematch_is_a_note(start):
    event = start()
    event.play(1)
    event("fix", 5, 1, "--force")
    event("solve-round")
    assert event.findings() == {("note", "forced", 2)}
