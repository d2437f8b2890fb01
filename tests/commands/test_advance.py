import shlex
from pathlib import Path

import pytest
from support.desk import Desk, files_in, meetings, rows_of


@pytest.fixture
def desk(run):
    """Four players after round 1: Alpha drew with Delta, and Gamma beat Beta."""
    desk = Desk(run, 4, "knockout", rounds=2)
    desk.pair()
    run("result", typed="draw\n1-0\n")
    return desk


def write_first_round(result, advances):
    Path("rounds/01.csv").write_text(f"white,black,result,advances\n1,4,{result},{advances}\n3,2,1-0,\n")


def test_advance_sends_a_player_on_and_keeps_the_draw(desk):
    assert "advance" in desk.refused("solve-round")
    assert "Delta advances" in desk.run("advance", "delta").stdout
    row = rows_of("rounds/01.csv")[0]
    assert (row["result"], row["advances"], row["white_seed"]) == ("draw", "4", "1")
    assert meetings(desk.play("draw")[0]) == meetings([("3", "4")])
    desk.run("advance", "4")
    assert {i: p["rank"] for i, p in desk.standings().items()} == {"4": 1, "3": 2, "1": 3, "2": 3}
    desk.run("check")


def test_a_changed_result_clears_it(desk):
    desk.run("advance", "4")
    desk.run("result", "1", "1-0")
    desk.run("result", "1", "draw")
    assert [(row["advances"], row["white_seed"]) for row in rows_of("rounds/01.csv")] == [
        ("", "1"),
        ("", "3"),
    ]


@pytest.mark.parametrize("text", ["4", "delta", "Black"])
def test_the_column_can_be_filled_in_by_hand(desk, text):
    write_first_round("draw", text)
    assert meetings(desk.pair()[0]) == meetings([("3", "4")])


def test_a_wrong_cell_is_named(desk):
    write_first_round("draw", "Beta")
    assert "line 2" in desk.refused("solve-round")
    write_first_round("1-0", "Delta")
    assert "advances does not count" in desk.run("solve-round").stderr


def test_only_a_draw_takes_it(desk):
    assert "ended 1-0" in desk.refused("advance", "Beta")
    desk.run("advance", "4")
    desk.pair()
    assert "no result" in desk.refused("advance", "4")
    assert "no game in round 2" in desk.refused("advance", "1")


def test_a_late_change_is_reported(desk):
    desk.run("advance", "4")
    desk.pair()
    assert "Delta is paired but did not advance; Alpha did" in desk.run("advance", "1", "--round", "1").stderr


def test_a_swiss_refuses_it(run):
    assert "only in a knockout" in Desk(run, 4, played=["1,4,draw 3,2,1-0"]).refused("advance", "1")


def test_the_report_has_a_bracket_and_no_scores(desk):
    desk.run("advance", "4")
    desk.run("report")
    page = Path("report.html").read_text(encoding="utf-8")
    assert 'id="bracket"' in page
    assert "On tiebreak" in page
    assert "Out in the semifinals" in page
    assert ">Score" not in page
    assert 'id="crosstable"' not in page


@pytest.mark.parametrize("answer", ["4", "delta", "Black"])
def test_the_next_command_runs_as_printed(desk, monkeypatch, answer):
    folder = Path.cwd()
    monkeypatch.chdir(folder.parent)
    words = shlex.split(desk.run("status", folder.name).stdout.splitlines()[-1])
    assert "Delta advances" in desk.run(*words[words.index("advance") :], typed=f"{answer}\n").stdout
    assert rows_of(folder / "rounds/01.csv")[0]["advances"] == "4"


@pytest.mark.parametrize(("typed", "code"), [("", 0), ("\n", 0), ("q\n4\n", 0), ("Beta\n4\n", 3), ("a\n", 3)])
def test_no_answer_or_a_wrong_one_saves_nothing(desk, typed, code):
    before = files_in(Path())
    desk.run("advance", typed=typed, code=code)
    assert files_in(Path()) == before


def test_a_color_that_is_the_other_players_name_is_not_guessed(desk):
    Path("players.csv").write_text(Path("players.csv").read_text().replace("Delta", "Delta White"))
    assert "4 for Delta White" in desk.run("advance", typed="white\n", code=3).stderr


def test_a_draw_of_an_earlier_round_is_asked_for(desk):
    desk.run("advance", "4")
    desk.play()
    desk.run("result", "2", "draw", "--round", "1")
    assert "Round 1, board 2" in desk.run("advance", typed="Gamma\n").stdout
    assert "No draw is waiting" in desk.run("advance").stdout


@pytest.mark.parametrize("rules", ["knockout", "Knockout"])
def test_status_names_a_player_who_is_paired_but_did_not_advance(run, rules):
    desk = Desk(run, 4, rules, rounds=2)
    desk.play()
    desk.pair()
    run("result", "1", "0-1", "--round", "1")
    assert "Alpha is paired but did not advance; Delta did" in run("status").stderr


def test_every_form_of_the_standings_goes_by_the_stage(desk):
    desk.run("advance", "4")  # Alpha and Delta have a half point each, and Beta has none.
    out = "Out in the semifinals"
    stages = {"1": out, "2": out, "3": "In the final", "4": "In the final"}
    assert {i: p["progress"] for i, p in desk.standings("--output", "out.csv").items()} == stages
    assert {row["id"]: row["progress"] for row in rows_of("out.csv")} == stages
    assert set(desk.standings("--player", "Alpha")) == {"1", "2"}
    assert set(desk.standings("--player", "Delta")) == {"3", "4"}


def test_a_late_entry_is_told_to_unpair_only_while_that_works(run):
    desk = Desk(run, 4, "knockout", rounds=2)
    desk.pair()
    assert "unpair" in desk.refused("add-player", "Late")
    run("result", "1", "1-0")
    assert "unpair" not in desk.refused("add-player", "Late")


def test_the_announcement_speaks_of_stages_and_not_of_scores(run):
    Desk(run, 4, "knockout", rounds=2, settings="[[prize]]\namount = 10")
    told = run("announce")
    assert told.stdout.count("who go out at the same stage") == 2
    assert "equal scores" not in told.stdout
    assert "tiebreaks = []" not in told.stderr


def test_explain_tells_a_walkover_from_a_top_seeds_bye_and_says_who_is_out(run):
    desk = Desk(run, 7, "knockout", rounds=3)
    desk.play()
    run("withdraw", "Alpha")
    _, (walker,) = desk.pair()
    assert "top seeds" in run("explain", "Alpha", "--round", "1").stdout
    assert "walkover" in run("explain", walker).stdout
    assert "Alpha has withdrawn" in run("explain", "Alpha").stdout
    loser = next(row["black"] for row in rows_of("rounds/01.csv") if row["black"])
    assert "Out in the quarterfinals" in run("explain", loser).stdout


def test_another_winner_in_a_locked_round_enters_the_trail(run):
    desk = Desk(run, 4, "knockout", rounds=2)
    desk.pair()
    run("result", typed="draw\n1-0\n")
    run("advance", "Delta")
    run("advance", "Alpha")
    desk.pair()
    run("advance", "Delta", "--round", "1")
    (line,) = rows_of("corrections.csv")
    assert (line["round"], line["board"], line["was"], line["is"]) == ("1", "1", "draw", "draw")
    assert line["how"] == "advance command: Delta in place of Alpha"
    assert "edited by hand" not in run("status").output
