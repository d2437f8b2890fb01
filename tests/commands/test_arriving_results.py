"""Results as they arrive: by section, postponed, several at once, and at the prompt."""

import csv

import pytest

from swissopt import open_tournament


def results_of(folder, number):
    with (folder / "rounds" / f"{number:02}.csv").open(encoding="utf-8-sig") as file:
        return [row["result"] for row in csv.DictReader(file) if row["black"]]


@pytest.fixture
def paired(run, club):
    """Board 1 is Alpha - Gamma, and board 2 is Delta - Beta."""
    run("solve-round", club)
    return club


@pytest.fixture
def postponed(run, paired):
    run("result", paired, 1, "1", 2, "postponed")
    run("solve-round", paired)
    return paired


@pytest.fixture
def apart(run, tmp_path):
    """Section A plays round 2 on boards 1 and 2, while B still plays round 1 on boards 3 and 4."""
    rows = (f"{section}{n},{2000 - n},{section}" for section in "AB" for n in range(4))
    (tmp_path / "entries.csv").write_text("\n".join(["name,rating,section", *rows]))
    run("init", "two", "--players", "entries.csv", "--rounds", 3)
    run("solve-round", "two")
    run("result", "two", 1, "1", 2, "0")
    run("solve-round", "two", "--section", "A")
    return tmp_path / "two"


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("1\n0\n", ["1-0", "0-1"]),
        ("=\n0,5\n", ["draw", "draw"]),
        ("+\n-\n", ["1F-0F", "0F-1F"]),
        ("1 - 0\n0 - 1\n", ["1-0", "0-1"]),
        ("2 1\n0\n", ["0-1", "1-0"]),
        ("gamma 1\nDelta 1\n", ["0-1", "1-0"]),
        ("Beta 0\nGamma +\n", ["0F-1F", "1-0"]),
        ("Alpha 0-1\nBeta ΑΝΑΒΟΛΗ\n", ["0-1", "postponed"]),
        ("adjourned\nBeta =\n", ["postponed", "draw"]),
    ],
)
def test_the_prompt_takes_short_results_boards_and_names(run, paired, typed, saved):
    run("result", paired, typed=typed)
    assert results_of(paired, 1) == saved


def test_a_result_by_name_says_who_won(run, paired):
    assert "Alpha - Gamma: 0-1\nGamma won, with Black." in run("result", paired, typed="Gamma 1\n").stdout


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Gamma 1-0", "either way"),
        ("Epsilon 1", "has no game in round 1"),
        ("9 1", "no board 9"),
        ("2", "'2' is not a result"),
        ("1.5-0.5", "swissopt lacks"),
    ],
)
def test_a_doubtful_line_saves_nothing_and_blames_no_spreadsheet(run, paired, line, reason):
    error = run("result", paired, typed=f"{line}\n1\n", code=3).stderr
    assert reason in error
    assert "spreadsheet" not in error
    assert results_of(paired, 1) == ["", ""]


def test_a_board_is_found_in_its_own_sections_latest_round(run, apart):
    run("result", apart, 3, "1", 1, "=")
    run("result", apart, 3, "0")
    assert results_of(apart, 1) == ["1-0", "0-1", "0-1", ""]
    assert results_of(apart, 2) == ["draw", ""]
    assert not (apart / "corrections.csv").exists()
    run("result", apart, 1, "0", "--round", 1)
    assert (apart / "corrections.csv").exists()


def test_a_section_narrows_the_boards_and_the_prompt(run, apart):
    assert (
        "Section B: Round 1 has no board 1" in run("result", apart, 1, "1", "--section", "B", code=3).stderr
    )
    run("result", apart, "--section", "b", typed="=\n=\n=\n")
    assert (results_of(apart, 1)[2:], results_of(apart, 2)) == (["draw", "draw"], ["", ""])


def test_a_postponed_game_is_entered_plainly_and_checks_before_and_after(run, postponed):
    run("check", postponed)
    assert "The postponed game now counts" in run("result", postponed, 2, "0", "--round", 1).stdout
    assert ",postponed,0-1," in (postponed / "corrections.csv").read_text(encoding="utf-8")
    run("check", postponed)


def test_a_result_typed_over_postponed_needs_no_confirming(run, postponed):
    first = postponed / "rounds" / "01.csv"
    first.write_bytes(first.read_bytes().replace(b"postponed", b"0-1"))
    run("check", postponed)
    run("result", postponed, 1, "1", 2, "1")
    assert "Warning" not in run("solve-round", postponed).stderr
    assert ",postponed,0-1," in (postponed / "corrections.csv").read_text(encoding="utf-8")


def test_a_bare_board_never_overwrites_while_one_of_its_games_is_postponed(run, postponed):
    assert "round 1, board 2, Delta - Beta" in run("result", postponed, 2, "1").stdout
    error = run("result", postponed, 2, "0", code=3).stderr
    assert "2 0-1 --round 1" in error
    assert "2 0-1 --round 2" in error
    assert (results_of(postponed, 1)[1], results_of(postponed, 2)[1]) == ("postponed", "1-0")


def test_the_prompt_offers_postponed_games_last(run, postponed):
    assert "Postponed from round 1: board 2" in run("result", postponed, typed="1\n1\n=\n").stderr
    assert (results_of(postponed, 1), results_of(postponed, 2)) == (["1-0", "draw"], ["1-0", "1-0"])


def test_the_library_takes_short_results_and_sections(apart):
    event = open_tournament(apart)
    event.record_many({3: "1", 4: "postponed"}, section="B")
    assert results_of(apart, 1)[2:] == ["1-0", "postponed"]
