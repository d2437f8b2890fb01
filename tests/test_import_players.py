"""A newer list adds and updates the entries of an event that exists."""

from pathlib import Path

import pytest
from support.desk import Desk, files_in, rows_of

from swissopt import InputError, open_tournament
from swissopt.director.importing.merge import import_players
from swissopt.formats.store import State
from swissopt.models.errors import OutOfTurnError
from swissopt.models.players import Player
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament

ANN = Player("1", "Lee, Ann", 1800, fide_id="9900011", club="Rooks")
BO = Player("2", "Bo Marsk", 1700, uscf_id="39000022")
STATE = State(Tournament(Settings(), (ANN, BO)))


def listing(text):
    Path("list.csv").write_text(text, encoding="utf-8")
    return "list.csv"


@pytest.mark.parametrize(
    ("row", "player", "key"),
    [
        (Player("1", "Lee, Anne", 1500), ANN, "id"),
        (Player("", "Λι, Άννα", 1500, fide_id="9900011"), ANN, "fide_id"),
        (Player("", "Robert Marsk", 1500, uscf_id="39000022"), BO, "uscf_id"),
        (Player("", "ANN LEE", 1500), ANN, "name"),
        (Player("1", "Bo Marsk", 1500), BO, "name"),
    ],
)
def test_a_row_finds_its_player(row, player, key):
    outcome = import_players(STATE, [row])
    assert [update[:2] for update in outcome.value.updated] == [(player, key)]
    assert outcome.state.tournament.by_id[player.id].rating == 1500


def test_the_numbers_of_another_program_rename_nobody():
    players = import_players(STATE, [Player("1", "Cleo Thornby")]).state.tournament.players
    assert players == (ANN, BO, Player("3", "Cleo Thornby"))


@pytest.mark.parametrize(
    "rows",
    [
        [Player("", "Bo Marsk", 1500, fide_id="9900011")],
        [Player("", "Ann Lee", 1500, fide_id="9900099")],
        [Player("", "Ann Lee", 1500), Player("", "Cy Lee", 1400, fide_id="9900011")],
    ],
)
def test_a_row_in_doubt_is_skipped_with_a_warning(rows):
    outcome = import_players(STATE, rows)
    assert outcome.state is STATE
    assert [row.name for row in outcome.value.skipped] == [row.name for row in rows]
    assert len(outcome.messages) == len(rows)


def test_an_empty_cell_and_a_missing_row_take_nothing_away():
    outcome = import_players(STATE, [Player("", "ann lee", fide_id="0")])
    assert outcome.state is STATE
    assert (outcome.value.unchanged, outcome.value.unlisted) == ((ANN,), (BO,))


def test_a_plan_that_was_agreed_is_not_carried_out_on_a_changed_event():
    rows = [Player("", "Cleo Thornby")]
    plan, later = import_players(STATE, rows).value, import_players(STATE, [Player("", "Dov")]).state
    assert import_players(STATE, rows, plan).value == plan
    with pytest.raises(OutOfTurnError, match="changed meanwhile"):
        import_players(later, rows, plan)


def test_the_changes_are_shown_and_saved_only_when_agreed(run):
    desk = Desk(run, 4)
    file = listing("Your name,Your rating,Phone\nNew One,1500,555-0101\nbeta,1975,\n")
    before = files_in(Path())
    shown = run("import-players", file, "--dry-run").stdout
    assert "2 Beta rating 1950 1975" in " ".join(shown.split())
    assert "New: 1. Changed: 1. Unchanged: 0. Skipped: 0." in shown
    assert "--yes" in run("import-players", file).stdout
    assert files_in(Path()) == before
    run("import-players", ".", file, "--yes")
    assert [row["name"] for row in rows_of("players.csv")] == ["Alpha", "Beta", "Gamma", "Delta", "New One"]
    assert (desk.entry("2")["rating"], desk.entry("5")["Phone"]) == ("1975", "555-0101")
    saved = files_in(Path())
    assert "Unchanged: 2." in run("import-players", file).stdout
    assert files_in(Path()) == saved


@pytest.mark.parametrize(("answer", "size"), [("y\n", 5), ("\n", 4)])
def test_a_terminal_is_asked(run, monkeypatch, answer, size):
    Desk(run, 4)
    monkeypatch.setattr("swissopt.commands.terminal.saving.has_terminal", lambda: True)
    run("import-players", listing("name,rating\nNew One,1500\n"), typed=answer)
    assert len(rows_of("players.csv")) == size


@pytest.mark.parametrize("result", ["1-0", ""])
def test_a_late_entry_is_the_one_that_add_player_makes(run, result):
    Desk(run, 4, settings='late_entry_bye = "half"', played=["1,3,1-0 4,2,0-1", f"2,1,1-0 3,4,{result}"])
    event = open_tournament(warn=lambda _: None)
    typed = event.save("typed")
    typed.add_player("New One", rating=1500)
    told = run("import-players", listing("name,rating\nNew One,1500\n"), "--yes").stdout
    assert event.players().equals(typed.players())
    assert rows_of("rounds/01.csv")[-1]["result"] == rows_of("typed/rounds/01.csv")[-1]["result"] != "0-1"
    assert ("--arrive 5" in told) == (not result)


def test_byes_and_sections_follow_the_event_s_rules(run):
    desk = Desk(run, 4, settings="bye_rounds = [1, 2]", section=["A", "A", "B", "B"])
    file = listing("name,section,byes\nAlpha,b,Round 2 and 5\nNew One,A,1\nLost One,C,\n")
    warnings = run("import-players", file, "--yes").stderr
    assert [(desk.entry(n)["section"], desk.entry(n)["byes"]) for n in "15"] == [("B", "2"), ("A", "1")]
    assert "`bye_rounds` allows" in warnings and "--force" not in warnings
    assert "The row of Lost One is skipped. There is no section 'C'" in warnings


def test_a_program_chooses_the_rating_and_gets_the_plan(run):
    desk = Desk(run, 4)
    event = open_tournament(warn=lambda _: None)
    file = listing("Name,FIDE rating,National rating\nAlpha,2100,2050\n")
    plan = event.import_players(file, map={"rating": "National rating"}, dry_run=True)
    assert ("rating", "2000", "2050") in plan.updated[0].changes
    assert desk.entry("1")["rating"] == "2000"
    assert event.import_players(file, map={"rating": "National rating"}) == plan
    assert desk.entry("1")["rating"] == "2050"
    with pytest.raises(InputError, match="Give a path"):
        event.import_players(None)
