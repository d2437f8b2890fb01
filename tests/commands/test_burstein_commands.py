"""`fide-burstein` through the commands, the engine and the desk."""

from pathlib import Path

import pytest
from support.desk import Desk, meetings, rows_of
from support.served import desk_client

from swissopt.commands.trf_engine.program import run_engine

# After the two seeding rounds, the players on one point have these Buchholz scores:
# Delta (4) has 3, Gamma (3) and Zeta (6) have 2, and Eta (7) has 1. Delta has met Eta.
SEEDED = ["1,5,1-0 6,2,0-1 3,8,1-0 7,4,0-1", "3,1,0-1 2,4,1-0 5,6,0-1 8,7,0-1"]
ROUND_3 = [("1", "2"), ("7", "3"), ("4", "6"), ("8", "5")]


@pytest.fixture
def event(run):
    return Desk(run, 8, rules="fide-burstein", played=SEEDED)


def said(run, *words):
    return " ".join(run(*words).stdout.split())


def test_a_round_is_paired_explained_and_shown_at_the_desk(event, run):
    assert event.pair("--dry-run", "--solver", "plain") == event.pair() == (ROUND_3, [])
    assert "Zeta is 3rd, with Buchholz 2 and Sonneborn-Berger 0." in said(run, "explain", "Zeta")
    assert "Epsilon ranks higher by Buchholz" in said(run, "explain", "Theta")
    why_not = said(run, "explain", "Delta", "--why-not", "Gamma")
    assert "Delta has the earlier turn, and gets the lowest-ranked opponent possible: Zeta." in why_not
    assert "Gamma ranks above Zeta by seeding" in why_not
    assert "with Buchholz 2 and Sonneborn-Berger 0" in desk_client(Path.cwd()).get("why/answer?player=6").text


def test_a_repair_breaks_the_nearest_board_for_two_who_have_met(event, run):
    event.pair()
    run("repair", "--absent", "3", "--absent", "5", "--yes")
    boards = [(row["white"], row["black"]) for row in rows_of("rounds/03.csv") if row["black"]]
    assert meetings(boards) == meetings(["12", "67", "48"])
    run("check")


def test_a_report_file_names_the_system_and_is_paired_by_it(event, run, capsys):
    run("export-trf", ".", "event.trf")
    assert "192 FIDE_BURSTEIN" in Path("event.trf").read_text("utf-8")
    for flags in ([], ["--burstein"], ["--rules", "fide-burstein"]):
        assert run_engine([*flags, "event.trf", "-p"]) == 0
        assert capsys.readouterr().out.splitlines() == ["4", *map(" ".join, ROUND_3)]
    run("import-trf", "event.trf", "again")
    assert 'rules = "fide-burstein"' in Path("again/tournament.toml").read_text("utf-8")


def test_the_engine_finds_a_burstein_event_dutch_in_its_seeding_rounds_only(run, capsys):
    Path("event.cfg").write_text("PlayersNumber=21\nRoundsNumber=5\n", "utf-8")
    assert run_engine(["--burstein", "-g", "event.cfg", "-o", "event.trf", "-s", "1"]) == 0

    def differs(rules, number):
        assert run_engine(["--rules", rules, "event.trf", "-c", str(number)]) == 0
        return "Checker pairings" in capsys.readouterr().out

    assert not any(differs("fide-burstein", number) for number in range(1, 6))
    assert [differs("fide-dutch", number) for number in (1, 2, 3)] == [False, False, True]


def test_a_rules_file_varies_the_brackets_and_keeps_their_frame(event, run):
    Path("tournament.toml").write_text('rules = "own.toml"\nrounds = 5\nfirst_color = "white"\n', "utf-8")
    Path("own.toml").write_text('base = "fide-burstein"\nharden = ["color-preference"]\n', "utf-8")
    assert meetings(event.pair("--dry-run")[0]) != meetings(ROUND_3)
    Path("own.toml").write_text('base = "fide-burstein"\ndrop = ["next-bracket"]\n', "utf-8")
    assert "define the brackets" in " ".join(event.refused("solve-round").split())


def test_the_list_of_criteria_says_who_pairs_the_seeding_rounds(run):
    assert "seeding rounds, which the fide-dutch rules pair" in said(run, "rules", "fide-burstein")
    assert "seeding rounds" not in said(run, "rules", "fide-dutch")
