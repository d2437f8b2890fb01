"""A team event starts from a spreadsheet, and follows newer ones."""

import json
import re
import shlex
from pathlib import Path

import pytest

LIST = """\
Name,Team,Board,Rating
Ann,Old Pawns,2,1500
Bob,old  pawns ,1,1400
Cy,Old Pawns,,1900
Di,Rooks,,1800
Ed,ROOKS,,1850
Flo,Knights,1,1200
Gus,Knights,2,1100
Hal,Bishops,1,1000
"""
ROSTERS = {
    "Rooks": ["Di", "Ed"],
    "Old Pawns": ["Bob", "Ann", "Cy"],
    "Knights": ["Flo", "Gus"],
    "Bishops": ["Hal"],
}


def init(run, text=LIST, *more, code=0, rules="fide-team"):
    Path("list.csv").write_text(text, encoding="utf-8")
    options = ("--rules", rules, "--boards", "2", "--rounds", "3", "--first-color", "white")
    return run("init", "cup", "--players", "list.csv", *options, *more, code=code)


def rosters(run):
    teams = json.loads(run("rosters", "cup", "--json").stdout)["teams"]
    return {team["name"]: [player["name"] for player in team["players"]] for team in teams}


def update(run, text):
    Path("newer.csv").write_text(text, encoding="utf-8")
    return run("import-players", "cup", "newer.csv", "--yes")


@pytest.mark.parametrize(
    "headings",
    ["Name,Team,Board,Rating", "Ονοματεπώνυμο,Ομάδα,Σκακιέρα,ΕΛΟ", "Player,Team name,Board no.,Elo"],
)
def test_teams_are_numbered_by_rating_with_their_players_in_board_order(run, headings):
    started = init(run, LIST.replace("Name,Team,Board,Rating", headings))
    assert list(rosters(run).items()) == list(ROSTERS.items())
    assert "Bishops has only 1 player" in started.stderr
    assert re.search(r"Cy +1900 +reserve", run("rosters", "cup").stdout)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("Ed,ROOKS", "Ed,", "line 6: Ed has no team"),
        ("Gus,Knights,2", "Gus,Knights,1", "line 8: Gus and Flo both have board 1"),
        ("Gus,Knights,2", "Gus,Knights,two", "line 8: Gus has 'two'"),
        ("Hal,Bishops", "Hal,Rooks / Knights", "line 9: Hal is on more than one team"),
        ("Hal,Bishops,1,1000", "Hal,Bishops,1,1000\nAnn,Bishops,2,1500", "line 10: Ann is also on line 2"),
        ("Name,Team", "Name,Shirt", "team=HEADING"),
    ],
)
def test_a_faulty_roster_is_refused_with_its_line(run, old, new, says):
    assert says in init(run, LIST.replace(old, new), code=3).stderr
    assert not Path("cup/players.csv").exists()


@pytest.mark.parametrize("in_place", [False, True])
@pytest.mark.parametrize(
    "rows",
    [
        "Rooks,1st,Ann\n,Board 2,Bob\n,Res,Cy\n,R2,Di\nPawns,2η,Ed\n,1.,Flo\n,Αναπλ.,Gus\n",
        "Rooks,,\n,1,Ann\n,2,Bob\n,1st reserve,Cy\n,2nd reserve,Di\n,,\nPawns,,\n,2,Ed\n,1,Flo\n,,Gus\n",
    ],
)
def test_a_list_may_name_each_team_once_and_spell_its_boards_out(run, rows, in_place):
    Path("cup").mkdir()
    source = Path("cup/players.csv" if in_place else "list.csv")
    source.write_text(f"team,board,name\n{rows}", encoding="utf-8")
    started = run("init", "cup", "--players", str(source), "--rules", "fide-team", "--boards", "2")
    assert "named above them: Rooks and Pawns" in started.stderr
    assert rosters(run) == {"Rooks": ["Ann", "Bob", "Cy", "Di"], "Pawns": ["Flo", "Ed", "Gus"]}


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ("Rooks,1,Ann\n,2,Bob\nPawns,1,Cy\n,2,Di\n,,\n,,Ed\n", "line 7: Ed has no team"),
        ("Rooks,1,Ann\n,2,Bob\nPawns,1,Cy\n,2,Di\nElks,1,Ed\nElks,2,Flo\n,,Gus\n", "line 8: Gus has no team"),
        ("Rooks,R2,Ann\nRooks,R1,Bob\nPawns,1,Cy\n", "line 2: Ann has 'R2'"),
        ("Rooks,Res,Ann\nRooks,,Bob\nPawns,1,Cy\n", "line 2: Ann has 'Res'"),
    ],
)
def test_a_team_or_an_order_that_the_list_leaves_open_is_not_guessed(run, rows, says):
    assert says in init(run, f"Team,Board,Name\n{rows}", code=3).stderr


def test_a_list_of_teams_and_boards_without_team_rules_is_pointed_out(run):
    Path("list.csv").write_text(LIST)
    Path("schools.csv").write_text(LIST.replace("Board", "Grade"))
    assert "--rules fide-team" in run("init", "forgotten", "--players", "list.csv").stderr
    assert "fide-team" not in run("init", "meant", "--players", "list.csv", "--rules", "club").stderr
    assert "fide-team" not in run("init", "schools", "--players", "schools.csv").stderr


def test_a_round_is_printed_with_the_scores_that_it_was_paired_by(run):
    init(run, LIST + "Ivy,Bishops,2,900\n")
    run("solve-round", "cup")
    run("result", "cup", 1, "=", 2, "=", 3, "=", 4, "=")
    run("adjust", "cup", "Rooks", "-1", "--reason", "Late")
    run("adjust", "cup", "Knights", "-1", "--reason", "Late", "--standings-only")
    printed = run("solve-round", "cup").stdout
    assert "Rooks (0)" in printed
    assert "Knights (1)" in printed


def test_a_blank_board_beside_a_gap_is_pointed_out(run):
    assert "Old Pawns have a gap, and Cy has none" in init(run, LIST.replace("Pawns,2", "Pawns,3")).stderr


def test_a_team_column_means_nothing_to_an_individual_event(run):
    Path("list.csv").write_text(LIST.replace("Ed,ROOKS", "Ed,").replace("Knights,2", "Knights,1"))
    run("init", "cup", "--players", "list.csv")
    run("add-player", "cup", "Ivy", "--column", "team=Rooks")
    update(run, "Name,Team\nAnn,Rooks\n")
    assert "half-point bye" in run("bye", "cup", "Ivy").stdout
    assert len(json.loads(run("solve-round", "cup", "--json").stdout)["boards"]) == 4
    for words in (["rosters"], ["withdraw", "--team", "Rooks"], ["add-player", "Jo", "--team", "Rooks"]):
        assert "pair players, not teams" in run(words[0], "cup", *words[1:], code=3).stderr


def test_a_newer_list_adds_moves_and_reorders(run):
    init(run)
    newer = LIST.replace("Cy,Old Pawns,", "Cy,bishops,2").replace("Flo,Knights,1", "Flo,Knights,2")
    newer = newer.replace("Gus,Knights,2", "Gus,Knights,1") + "Ivy,Rooks,3,\nJo,Queens,2,\nKit,queens,1,\n"
    update(run, newer)
    assert rosters(run) == {
        "Rooks": ["Di", "Ed", "Ivy"],
        "Old Pawns": ["Bob", "Ann"],
        "Knights": ["Gus", "Flo"],
        "Bishops": ["Hal", "Cy"],
        "Queens": ["Kit", "Jo"],
    }
    assert "New: 0. Changed: 0." in update(run, newer).stdout


def test_a_listed_board_number_moves_its_holder_down(run):
    init(run)
    assert "Flo moves down" in update(run, "Name,Team,Board\nIvy,Knights,1\n").stderr
    assert rosters(run)["Knights"] == ["Ivy", "Flo", "Gus"]


def test_a_newer_list_renames_a_team_but_moves_nobody_who_has_played(run):
    init(run)
    run("solve-round", "cup")
    said = update(run, LIST.replace("Knights", "Horses").replace("Ann,Old Pawns,2", "Ann,Rooks,1")).stderr
    assert "Ann cannot change teams" in said
    assert list(rosters(run).values()) == list(ROSTERS.values())
    assert list(rosters(run))[2] == "Horses"


def test_a_bye_in_all_of_a_teams_rows_is_the_teams(run):
    init(run)
    newer = "Name,Team,Byes\nDi,Rooks,1\nEd,Rooks,1\nBob,Old Pawns,1\n"
    update(run, newer)
    assert "Changed: 0." in update(run, newer).stdout
    paired = run("solve-round", "cup").stdout
    assert "Half-point bye: Rooks\n" in paired
    assert "Bob" not in paired


@pytest.mark.parametrize(("old", "new"), [("Ann,1500,Old Pawns", "Ann,1500,Bishops"), ("Knights", "Horses")])
def test_a_team_changed_by_hand_after_play_is_refused(run, old, new):
    init(run)
    run("solve-round", "cup")
    players = Path("cup/players.csv")
    players.write_bytes(players.read_bytes().replace(old.encode(), new.encode()))
    before = Path("cup/rounds/01.csv").read_bytes()
    assert re.search("Ann|Knights", run("result", "cup", "1", "1-0", code=3).stderr)
    assert Path("cup/rounds/01.csv").read_bytes() == before


def test_a_teams_old_name_can_pass_to_another(run):
    init(run)
    run("solve-round", "cup")
    run("rename-team", "cup", "Old Pawns", "Kings")
    run("rename-team", "cup", "Rooks", "Old Pawns")
    assert rosters(run)["Old Pawns"] == ROSTERS["Rooks"]
    assert "Rooks" not in Path("cup/rounds/01.csv").read_text(encoding="utf-8")


def test_the_remedies_for_too_few_teams_work_as_printed(run):
    init(run)
    for team in ("Rooks", "knights", "4"):
        run("withdraw", "cup", "--team", team)
    add, back = re.findall(r"`\S*swissopt (.*?)`", run("solve-round", "cup", code=3).stderr)
    run(*shlex.split(add.replace("NAME", "Ivy").replace("TEAM", "Queens")))
    run(*shlex.split(back.replace("TEAM", "Rooks")))
    assert len(json.loads(run("solve-round", "cup", "--json").stdout)["matches"]) == 1


def test_teams_of_one_name_are_told_apart_by_section(run):
    rows = [f"{s}{t}{n},{t},{s}" for s in ("East", "West") for t in ("Rooks", "Pawns") for n in "ab"]
    init(run, "\n".join(["Name,Team,Section", *rows]), rules="team-round-robin")
    assert "several sections" in run("withdraw", "cup", "--team", "Rooks", code=3).stderr
    assert "nobody changes sections alone" in run("move", "cup", "1", "West", code=3).stderr
    run("solve-round", "cup")
    run("rename-team", "cup", "Rooks", "Towers", "--section", "West")
    run("add-player", "cup", "Ivy", "--team", "Towers")
    assert rosters(run)["Towers"] == ["WestRooksa", "WestRooksb", "Ivy"]
    assert rosters(run)["Rooks"] == ["EastRooksa", "EastRooksb"]


def test_the_plan_and_the_announcement_count_teams(run):
    init(run, rules="team-round-robin")
    plan = json.loads(run("plan", "cup", "--hours", "4", "--time-control", "15+10", "--json").stdout)
    assert (plan["teams"], plan["rounds"]) == (4, 3)
    assert plan["equipment"] == {"boards": 4, "spares": 1, "result_slips": 12}
    assert "A match has 2 boards." in run("announce", "cup").stdout
