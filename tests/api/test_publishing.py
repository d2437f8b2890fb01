"""The report, the crosstable, the schedule and the TRF through the library, in memory and on a folder."""

import json
from pathlib import Path

import pytest
from support.desk import Desk, files_in, rows_of

from swissopt import InputError, StorageError, open_tournament
from swissopt.api.event.core import event_over
from swissopt.formats.folder.store import Folder
from swissopt.formats.store import MemoryStore, State

ROUNDS = ["1,4,1-0 2,3,draw 5,,bye", "5,1,0F-1F 3,4,1-0 2,,absent"]


def on_folder():
    return open_tournament(warn=print)


def in_memory():
    return event_over(MemoryStore(State(Folder(Path(), print).load())), print)


both_stores = pytest.mark.parametrize("opened", [on_folder, in_memory])


def test_a_report_in_memory_writes_nothing_and_equals_the_commands(run):
    Desk(run, 5, played=ROUNDS)
    event, before = in_memory(), files_in(Path())
    page = event.report()
    assert files_in(Path()) == before
    run("report")
    assert page.count('<div class="why') == 4  # the players of two boards
    assert page == Path("report.html").read_text("utf-8")


def test_a_folder_gets_its_report_unless_somebody_else_made_that_file(run):
    Desk(run, 5, played=ROUNDS)
    assert on_folder().report(why=False) == Path("report.html").read_text("utf-8")
    Path("report.html").write_text("<p>The club's own page")
    with pytest.raises(StorageError, match="left alone"):
        on_folder().report()
    assert Path("report.html").read_text() == "<p>The club's own page"


@both_stores
def test_a_report_of_an_earlier_round_goes_only_to_the_path_given(run, opened):
    Desk(run, 5, played=ROUNDS)
    page = opened().report("first.html", round=1, why=False)
    assert page == Path("first.html").read_text("utf-8")
    assert ("Round 1 of 5" in page, '<div class="why' in page, Path("report.html").exists()) == (
        True,
        False,
        False,
    )


@both_stores
def test_the_crosstable_has_every_round(run, opened):
    Desk(run, 5, played=ROUNDS)
    opened().export_crosstable("cross.csv")
    first = rows_of("cross.csv")[0]
    assert (first["name"], first["round 1"], first["round 2"]) == ("Alpha", "5w1", "3b+ (unrated)")


@both_stores
def test_the_schedule_is_the_commands_json_and_can_be_a_page(run, opened):
    Desk(run, 4, "round-robin", rounds=3)
    schedule = opened().schedule("all.html")
    (section,) = schedule["sections"]
    games = {frozenset((b["white"], b["black"])) for round_ in section["rounds"] for b in round_["boards"]}
    assert len(games) == 6
    assert repr(schedule) == repr(json.loads(run("schedule", "--json").stdout))
    assert Path("all.html").read_text("utf-8").count("Alpha") == 3


@both_stores
@pytest.mark.parametrize("edition", ["2026", 16])
def test_the_trf_is_returned_and_written_only_if_asked(run, opened, edition):
    Desk(run, 5, played=ROUNDS)
    event, before = opened(), files_in(Path())
    text = event.export_trf(edition=edition)
    assert files_in(Path()) == before
    assert text.count("\r\n001 ") == 5
    assert text.encode() == run("export-trf", "--edition", edition).stdout_bytes
    assert event.export_trf("out.trf", edition=edition).encode() == Path("out.trf").read_bytes()


@both_stores
def test_a_trf_needs_a_section_where_there_are_several(run, opened):
    Desk(run, 6, section=["Open"] * 4 + ["Junior"] * 2)
    with pytest.raises(InputError, match="Choose it with `section`"):
        opened().export_trf()
    assert opened().export_trf(section="Junior").count("\r\n001 ") == 2


@both_stores
@pytest.mark.parametrize(
    ("method", "given", "named"),
    [
        ("report", {"path": 5}, "path"),
        ("report", {"path": "players.csv"}, "must end in .html"),
        ("report", {"round": 0}, "round"),
        ("report", {"round": 3}, "Round 3"),
        ("report", {"why": "no"}, "why"),
        ("export_crosstable", {"path": "rounds/01.csv"}, "own data"),
        ("export_crosstable", {"path": "cross.csv", "round": "last"}, "round"),
        ("schedule", {"path": "all.html"}, "round robin"),
        ("export_trf", {"path": "players.csv"}, "own files"),
        ("export_trf", {"path": "out.trf", "edition": 2016}, "edition"),
        ("export_trf", {"path": "out.trf", "keep_unicode": "yes"}, "keep_unicode"),
        ("export_trf", {"path": "out.trf", "section": "Masters"}, "section"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(run, opened, method, given, named):
    Desk(run, 5, played=ROUNDS)
    event, before = opened(), files_in(Path())
    with pytest.raises(InputError, match=named):
        getattr(event, method)(**given)
    assert files_in(Path()) == before
