"""A director's evening, through the commands."""

import json
import shlex
import tomllib
from collections import Counter

import pytest
from rich.cells import cell_len
from support.shared import SHARED, needs_shared

from swissopt import open_tournament
from swissopt.models.position import Pairing

GREEK = (
    "Αθηνά,Οδυσσέας,Δαίδαλος,Πηνελόπη,Παλαμήδης,Αριάδνη,Νέστωρ,Κασσάνδρα,Ερμής,Αταλάντη,Ορφέας,Κίρκη,Ίκαρος"
)


def settings_of(folder):
    return tomllib.loads((folder / "tournament.toml").read_text(encoding="utf-8-sig"))


def results_of(folder, number=None):
    return list(open_tournament(folder).pairings(number)["result"])


def play_round(run, folder):
    run("solve-round", folder)
    run("result", folder, typed="1-0\n" * 9)


def test_thirteen_greek_names_reach_final_standings(run, tmp_path):
    rows = [f"{name},{2000 - 40 * n}" for n, name in enumerate(GREEK.split(","))]
    (tmp_path / "list.csv").write_text("\n".join(["name,rating", *rows]), encoding="utf-8")
    run("init", "open", "--players", "list.csv", "--rounds", 5)
    scores, meetings, byes = Counter(), set(), set()
    for number in range(1, 6):
        paired = json.loads(run("solve-round", "open", "--json").stdout)
        assert paired["round"] == number
        byes.update(paired["byes"])
        scores.update(paired["byes"])
        for game in paired["boards"]:
            text, share = [("1-0", 1), ("draw", 0.5), ("0-1", 0)][(game["board"] + number) % 3]
            run("result", "open", game["board"], text)
            scores.update({game["white"]: share, game["black"]: 1 - share})
            meetings.add(frozenset((game["white"], game["black"])))
    assert (len(meetings), len(byes)) == (30, 5)
    ranking = json.loads(run("standings", "open", "--json").stdout)
    assert {player["id"]: player["score"] for player in ranking["players"]} == scores
    printed = run("standings", "open").stdout
    assert "Final standings after round 5" in printed
    assert all(name in printed for name in GREEK.split(","))
    assert "`rounds = 6`" in run("solve-round", "open", code=3).stderr


def test_json_is_alone_on_standard_output(run, club):
    paired = run("solve-round", club, "--json")
    boards = [{"board": 1, "white": "1", "black": "3"}, {"board": 2, "white": "4", "black": "2"}]
    assert json.loads(paired.stdout) == {"round": 1, "rules": "club", "boards": boards, "byes": ["5"]}
    assert "Next, enter the results" in paired.stderr
    run("result", club, typed="1-0\ndraw\n")
    ranking = json.loads(run("standings", club, "--json", "--tiebreaks", "SB").stdout)
    assert ranking["round"] == 1
    assert ranking["players"][2] == {
        "rank": 3,
        "id": "2",
        "name": "Beta",
        "score": 0.5,
        "tiebreaks": {"SB": 0.25},
    }


def test_each_next_step_can_be_pasted(run, club):
    printed = run("init", "Anna's open", "--players", "entries.csv", "--rounds", 1).stdout
    steps = []
    while "Next," in printed:
        *_, command, folder = shlex.split(printed.splitlines()[-1])
        steps.append(command)
        printed = run(command, folder, typed="1-0\n0-1\n").stdout
    assert steps == ["solve-round", "result", "standings", "report"]


def test_a_command_quoted_in_a_refusal_can_be_pasted(run, club):
    club.rename("club night")
    for refused in (["result", "club night", 1, "draw"], ["solve-round", "club night"]):
        quoted = run(*refused, code=3).stderr.split("`")[1]
        run(*shlex.split(quoted)[-2:], typed="1-0\n0-1\n")
        if refused[0] == "solve-round":
            assert results_of("club night", 1)[:2] == ["1-0", "0-1"]


def test_a_missing_result_stops_the_next_round(run, club, contents):
    run("solve-round", club)
    run("result", club, 1, "1-0")
    before = contents(club)
    refusal = run("solve-round", club, code=3).stderr
    assert "board 2, Delta - Beta" in refusal and "board 1" not in refusal
    assert "provisional" in run("standings", club).stderr
    assert contents(club) == before


def test_a_bare_entry_list_is_a_tournament(run, tmp_path, contents):
    (tmp_path / "players.csv").write_text("name\nAlpha\nBeta\n")
    before = contents(tmp_path)
    assert "provisional" in run("solve-round", "--dry-run").stderr
    assert contents(tmp_path) == before
    paired = run("solve-round", "--json")
    color = settings_of(tmp_path)["first_color"]
    assert "assumed club rules" in paired.stderr and f"by lot: {color}" in paired.stderr
    assert json.loads(paired.stdout)["boards"][0][color] == "1"


def test_init_leaves_the_length_open_and_takes_british_spelling(run, club, tmp_path):
    made = run("init", "open", "--players", "entries.csv", "--first-colour", "Black")
    assert "`rounds = 3`" in made.stderr
    assert "rounds" not in settings_of(tmp_path / "open")
    assert settings_of(tmp_path / "open")["first_color"] == "black"


@pytest.mark.parametrize(("option", "code"), [("--rules=clbu", 3), ("--rounds=100", 4), ("--rounds=0", 2)])
def test_a_refused_init_makes_nothing(run, club, tmp_path, option, code):
    run("init", "open", "--players", "entries.csv", option, code=code)
    assert not (tmp_path / "open").exists()


@pytest.mark.parametrize("words", [("init", "club", "--players", "entries.csv"), ("demo", "club")])
def test_a_tournament_is_never_started_over_another(run, club, contents, words):
    before = contents(club)
    run(*words, code=3)
    assert contents(club) == before


def test_rules_in_another_letter_case_are_the_same_rules(run, club):
    (club / "tournament.toml").write_text('rules = "Club"\n')
    assert json.loads(run("solve-round", club, "--json").stdout)["rules"] == "club"


def test_init_in_the_folder_of_its_entry_list_keeps_the_given_encoding(run, tmp_path):
    (tmp_path / "players.csv").write_text("name\nАнна\nБорис\n", encoding="cp1251")
    run("init", "--players", "players.csv", "--encoding", "cp1251")
    assert list(open_tournament(tmp_path).standings()["name"]) == ["Анна", "Борис"]


def test_requested_byes_are_rows_of_the_round(run, tmp_path):
    (tmp_path / "players.csv").write_text("name,byes\nAlpha,1\nBeta,1:0\nGamma,\nDelta,2\n")
    assert json.loads(run("solve-round", "--json").stdout)["byes"] == []
    assert results_of(tmp_path) == ["", "half-bye", "absent"]


@pytest.mark.parametrize(("first_round", "left"), [(1, "only Alpha is"), (2, "nobody is")])
def test_fewer_than_two_players_are_not_paired(run, tmp_path, first_round, left):
    (tmp_path / "players.csv").write_text(f"name,first_round\nAlpha,{first_round}\nBeta,2\n")
    assert left in run("solve-round", code=3).stderr
    assert not list(tmp_path.glob("rounds/*"))


def test_no_legal_pairing_is_exit_1(run, tmp_path):
    (tmp_path / "players.csv").write_text("name\nAlpha\nBeta\n")
    play_round(run, tmp_path)
    run("solve-round", code=1)
    assert not (tmp_path / "rounds" / "02.csv").exists()


def test_a_round_that_fails_validation_is_not_saved(run, club, monkeypatch):
    monkeypatch.setattr("swissopt.solver.pairing.pair_position", lambda *_, **__: Pairing((("1", "3"),), "5"))
    assert "failed its check" in run("solve-round", club, code=3).stderr
    assert not list(club.glob("rounds/*"))


@pytest.mark.parametrize(("text", "saved"), [("-/+", "0F-1F"), ("-/-", "0F-0F"), ("½-½", "draw")])
def test_result_without_dir_and_with_a_leading_dash(run, club, monkeypatch, text, saved):
    run("solve-round", club)
    monkeypatch.chdir(club)
    run("result", 2, text)
    assert results_of(club) == ["", saved, "bye"]


@pytest.mark.parametrize(
    ("words", "code", "reason"),
    [
        ("club 3 1-0", 3, "no board 3"),
        ("club 1 won", 3, "won"),
        ("club 1 1-0 --round 2", 3, "Round 2 has not been paired"),
        ("club 1 1-0 --rund 1", 2, "--round"),
        ("club 1", 2, "Give the result"),
        ("club 1-0", 2, "board's number"),
        ("club 1 1-0 1 0-1", 3, "each board once"),
        ("club 1 1-0 2", 2, "Give the result"),
        ("club 1 1-0 9 0-1", 3, "no board 9"),
    ],
)
def test_a_slip_in_a_result_changes_nothing(run, club, contents, words, code, reason):
    run("solve-round", club)
    before = contents(club)
    assert reason in run("result", *words.split(), code=code).stderr
    assert contents(club) == before


def test_a_result_before_any_round_is_out_of_turn(run, club):
    assert "No round has been paired" in run("result", club, 1, "1-0", code=3).stderr


@pytest.mark.parametrize(
    ("typed", "code", "saved"),
    [
        ("\n0-1\n", 0, ["", "0-1"]),
        ("1-0\n", 0, ["1-0", ""]),
        ("q\n1-0\n", 0, ["", ""]),
        ("x\n1-0\n", 3, ["", ""]),
    ],
)
def test_prompts_skip_stop_and_never_shift_a_piped_list(run, club, typed, code, saved):
    run("solve-round", club)
    run("result", club, typed=typed, code=code)
    assert results_of(club)[:2] == saved


def test_a_correction_leaves_later_rounds_as_paired(run, club):
    play_round(run, club)
    run("solve-round", club)
    second = (club / "rounds" / "02.csv").read_bytes()
    assert "0-1 (was 1-0)" in run("result", club, 1, "0-1", "--round", 1).stdout
    run("result", club, 1, "", "--round", 1, code=3)
    assert results_of(club, 1)[0] == "0-1"
    assert (club / "rounds" / "02.csv").read_bytes() == second


def test_names_are_whole_aligned_and_inert(run, tmp_path):
    names = ["漢字の名前", "Long " * 30 + "name", "[bold]Zoe\u0308", "Evil\u202eeman"]
    (tmp_path / "players.csv").write_text("\n".join(["name", *names]), encoding="utf-8")
    printed = run("standings").stdout
    assert all(name in printed for name in (names[0], names[1], "[bold]Zo"))
    assert "\u202e" not in printed
    assert len({cell_len(line) for line in printed.split("\n\n")[1].splitlines()}) == 1


def test_the_demo_repeats_itself_in_a_new_folder(run, tmp_path):
    first, second = run("demo").stdout, run("demo").stdout
    assert "Final standings after round 5" in first
    assert second.replace("swissopt-demo-2", "swissopt-demo") == first
    assert (tmp_path / "swissopt-demo-2" / "rounds" / "05.csv").exists()


@needs_shared
def test_a_real_open_imports_and_pairs_its_ninth_round(run):
    run("import-trf", SHARED / "corpus/real/rebuilt-prague-2026.trf", "prague", "--rules", "club")
    assert len(json.loads(run("standings", "prague", "--json").stdout)["players"]) == 357
    assert json.loads(run("solve-round", "prague", "--json").stdout)["round"] == 9


@needs_shared
def test_a_round_in_play_imports_as_awaiting_results(run):
    made = run("import-trf", SHARED / "corpus/real/test-swissmanager-round-in-play.trf", "live")
    assert "Next, enter the results" in made.stdout
    assert "no result" in run("solve-round", "live", code=3).stderr
