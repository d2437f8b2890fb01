"""Round robins through the commands, and what they and knockouts refuse."""

import json
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest
from gacrux.berger import bergertables
from support.desk import Desk, rows_of
from support.shared import shared_files

from swissopt import open_tournament
from swissopt.commands.trf_engine.next_round import swiss_rules
from swissopt.models.errors import InputError
from swissopt.systems.round_robin.berger import berger_length, berger_round

RR, DOUBLE = "round-robin", "double-round-robin"


def answer(run, *words):
    return json.loads(run(*words, "--json").stdout)


def planned(run):
    rounds = answer(run, "schedule")["sections"][0]["rounds"]
    return [[(board["white"], board["black"]) for board in round_["boards"]] for round_ in rounds]


def play(desk):
    boards, byes = desk.pair()
    assert byes == []
    for board in answer(desk.run, "status")["open_boards"]:
        desk.run("result", board["board"], "1-0")
    return boards


@pytest.mark.parametrize("size", range(3, 25))
def test_the_tables_are_those_of_gacrux(size):
    theirs = bergertables(size)["pairing"]
    table = [[(b["white"], b["black"]) for _, b in sorted(theirs[n].items())] for n in sorted(theirs)]
    assert [berger_round(size, n + 1) for n in range(berger_length(size))] == table
    double = [berger_round(size, n + 1, True) for n in range(berger_length(size, True))]
    assert double == [*table[:-2], table[-1], table[-2], *([(b, w) for w, b in r] for r in table)]


@pytest.mark.parametrize(("size", "rules", "rounds"), [(2, DOUBLE, 2), (5, RR, 5), (4, DOUBLE, 6)])
def test_an_event_follows_the_schedule_to_its_end(run, size, rules, rounds):
    desk = Desk(run, size, rules, rounds=3)
    schedule = planned(run)
    assert [play(desk) for _ in range(rounds)] == schedule
    games = Counter(game for boards in schedule for game in boards)
    for a, b in permutations(map(str, range(1, size + 1)), 2):
        assert games[a, b] == 1 if rules == DOUBLE else games[a, b] + games[b, a] == 1
    assert sum(player["score"] for player in desk.standings().values()) == games.total()
    assert answer(run, "status")["over"]
    assert "number of players" in desk.refused("solve-round")
    run("check")
    run("report")


@pytest.mark.parametrize("size", [4, 5])
@pytest.mark.parametrize("seeds", ["kept", "removed", "reversed"])
def test_no_edit_shifts_the_draw(run, size, seeds):
    desk = Desk(run, size, RR)
    schedule = planned(run)
    play(desk)
    seed = {"kept": lambda n: n, "removed": lambda n: "", "reversed": lambda n: 9 - n}[seeds]
    rows = "".join(f"{n},P{n},{1000 + n},{seed(n)}\n" for n in range(size, 0, -1))
    Path("players.csv").write_text(f"id,name,rating,seed\n{rows}")
    assert [play(desk) for _ in schedule[1:]] == schedule[1:]


def test_a_withdrawal_gives_forfeits_until_the_return(run):
    desk = Desk(run, 6, RR)
    play(desk)
    assert "half" in run("withdraw", "4").stderr
    run("bye", "5", "--kind", "zero")
    desk.pair()
    run("unpair")
    assert play(desk) == [("6", "4"), ("5", "3"), ("1", "2")]
    assert [row["result"] for row in rows_of("rounds/02.csv")] == ["1F-0F", "0F-1F", "1-0"]
    assert [i for i, player in desk.standings().items() if "under-half" in player] == ["4"]
    run("return", "4")
    assert ("4", "5") in desk.pair()[0]
    assert {row["result"] for row in rows_of("rounds/03.csv")} == {""}
    run("check")


def test_only_the_empty_number_can_be_taken_late(run):
    desk = Desk(run, 5, RR)
    play(desk)
    assert "Alpha - Late of round 1" in run("add-player", "Late", "--rating", 2700).stderr
    assert "every number" in desk.refused("add-player", "Later")
    assert play(desk) == [("6", "4"), ("5", "3"), ("1", "2")]
    run("check")


def test_each_section_has_its_own_length(run):
    desk = Desk(run, 6, RR, section="AAAABB")
    assert [len(play(desk)) for _ in range(3)] == [3, 2, 2]
    assert answer(run, "status")["over"]


def test_pairs_edited_away_from_the_table_stop_the_event(run):
    desk = Desk(run, 4, RR, played=["1,4,1-0 2,3,1-0", "4,1,1-0 3,2,1-0"])
    assert "not in the Berger table" in desk.refused("solve-round")
    assert "already been paired" in run("check", code=3).output


@pytest.mark.parametrize(("rules", "decider"), [(RR, "Berger table"), ("knockout", "bracket")])
def test_what_only_a_swiss_has_is_refused(run, rules, decider):
    desk = Desk(run, 4, rules, settings="look_ahead = true")
    for words in ("fix 1 2", "bye 1", "solve-round --allow no-rematch", "explain --export-model m"):
        assert decider in desk.refused(*words.split())
    assert "`look_ahead` has no effect" in run("solve-round").stderr
    assert decider in desk.refused("repair", "--absent", "1")
    assert "cannot enter" in desk.refused("add-player", "Late")
    why = answer(run, "explain", "1", "--why-not", "2")
    assert (why["opponent"], why["color"], why["why_not"]["verdict"]) == ("4", "white", "illegal")
    assert decider in why["reasons"][0]["text"]
    assert open_tournament().explain("1", why_not="2") == why
    assert answer(run, "explain")["sections"][0]["by_the_rules"]
    with pytest.raises(InputError, match="Swiss events only"):
        swiss_rules(rules)


def test_a_knockout_waits_for_the_winner_of_a_drawn_final(run):
    desk = Desk(run, 2, "knockout")
    desk.play("draw")
    status = answer(run, "status")
    assert (status["next"], status["over"], status["rounds"]) == ("advance", False, 1)
    assert "Only a round robin" in desk.refused("schedule")


def test_init_suggests_a_round_robin_whose_page_keeps_names_as_text(run):
    Path("entries.csv").write_text("name\n<b>Alpha\nBeta\nGamma\n")
    assert RR in run("init", "swiss", "--players", "entries.csv").stderr
    assert "round 6" in run("init", "all", "--players", "entries.csv", "--rules", DOUBLE).stderr
    run("schedule", "all", "--output", "page.html")
    assert Path("page.html").read_text().count("&lt;b&gt;Alpha") == 6


@pytest.mark.parametrize("path", shared_files("corpus/real/*-rr*.trf"))
def test_a_real_round_robin_is_imported_checked_and_exported(run, path):
    Path("in.trf").write_bytes(path.read_bytes() + b"\n202 BH,SB\n")
    assert "left out: BH." in run("import-trf", "in.trf", "event", "--rules", RR).stderr
    run("check", "event")
    run("export-trf", "event", "out.trf")
    run("import-trf", "out.trf", "again")
    assert answer(run, "schedule", "again") == answer(run, "schedule", "event")
    assert answer(run, "status", "again")["over"]


def test_the_report_tells_a_free_round_from_an_absence_and_marks_an_early_leaver(run):
    desk = Desk(run, 5, RR)
    play(desk)
    run("withdraw", "4")
    run("report")
    page = Path("report.html").read_text(encoding="utf-8")
    assert "<b>Free:</b>" in page
    assert page.count(">Free") == 5  # by board, by name, in the search, and twice on the card
    assert "Absent" not in page
    assert "withdrawn, under-half" in page


def test_the_players_of_a_finished_section_are_not_called_absent(run):
    desk = Desk(run, 6, RR, section="AAAABB")
    play(desk)
    desk.pair()
    assert "Absent" not in Path("report.html").read_text(encoding="utf-8")
    assert "ended with round 1" in run("explain", "6").stdout
