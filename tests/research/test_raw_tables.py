"""A folder's tables are the same bytes however it came by them, and nothing in it is played twice."""

import json
import os
import shutil
from functools import cache
from pathlib import Path

import pandas as pd
import pytest

from swissopt.models.errors import InputError
from swissopt.research.playing import simulation
from swissopt.research.reading.scenario import load_scenario
from swissopt.research.running import run_comparison

BOTH = ("players", "games")
TABLES = ("tournaments.csv", "players.csv", "games.csv")
KEPT = (".csv", ".json", ".receipts")
NARROW = {"field": {"players": 5}, "variants": ["matching-dutch"], "sweep": {"rounds": [2]}}
WIDE = NARROW | {"variants": ["matching-random", "matching-dutch"], "sweep": {"rounds": [1, 2]}}

simulate_once = cache(simulation.simulate)


@pytest.fixture(autouse=True)
def played(monkeypatch):
    """The variant, rounds and index of each tournament whose games are played."""
    heard = []

    def simulate(cell, seed, index):
        heard.append((cell.variant, cell.settings.rounds, index))
        return simulate_once(cell, seed, index)

    monkeypatch.setattr(simulation, "simulate", simulate)
    return heard


def run(scenario, out, tournaments=2, keep=BOTH, seed=1, warn=lambda message: None):
    options = {"seed": seed, "jobs": 1, "scheduler": None, "warn": warn, "keep": keep}
    run_comparison(load_scenario(scenario, warn), out, tournaments=tournaments, **options)
    return [(out / name).read_bytes() for name in TABLES if (out / name).exists()]


def test_only_new_variants_and_sweep_values_are_played(tmp_path, played):
    whole = run(WIDE, tmp_path / "whole")
    run(NARROW, tmp_path / "grown")
    times = list(pd.read_csv(tmp_path / "grown/timing.csv")["solve_seconds"])
    played.clear()
    assert run(WIDE, tmp_path / "grown") == whole
    new = [("matching-random", 1), ("matching-dutch", 1), ("matching-random", 2)]
    assert played == [(*cell, index) for index in (0, 1) for cell in new]
    assert list(pd.read_csv(tmp_path / "grown/timing.csv")["solve_seconds"][3::4]) == times
    assert not (tmp_path / "grown/.earlier").exists()
    played.clear()
    assert run(WIDE, tmp_path / "grown") == whole and not played


def test_a_short_run_of_a_wider_scenario_loses_no_tournament(tmp_path, played):
    whole = run(WIDE, tmp_path / "whole", 3)
    played.clear()
    run(NARROW, tmp_path / "grown", 3)
    run(NARROW | {"sweep": WIDE["sweep"]}, tmp_path / "grown", 2)
    run(WIDE, tmp_path / "grown", 1)
    assert run(WIDE, tmp_path / "grown", 3) == whole
    assert len(played) == len(set(played)) == 12


def test_variants_that_differ_in_tiebreaks_are_played_once(tmp_path, played):
    ranked = [{"name": name, "rules": "matching-dutch", "tiebreaks": [name]} for name in ("BH", "SB")]
    variants = [ranked[0], {"name": "other", "rules": "matching-random"}, ranked[1]]
    run(NARROW | {"variants": variants}, tmp_path / "all")
    assert [name for name, _, _ in played] == ["BH", "other"] * 2
    run(NARROW | {"variants": variants[2:]}, tmp_path / "alone")
    for name in TABLES:
        rows = pd.read_csv(tmp_path / "all" / name).query("variant == 'SB'").reset_index(drop=True)
        pd.testing.assert_frame_equal(rows, pd.read_csv(tmp_path / "alone" / name), check_dtype=False)


def test_tables_can_be_asked_for_later_and_then_grow_until_they_are_deleted(tmp_path):
    whole, out = run(NARROW, tmp_path / "whole", 4), tmp_path / "later"
    assert len(run(NARROW, out, 2, keep=())) == 1
    assert len(run(NARROW, out, 1, keep=["games"])) == 2
    run(NARROW, out, 3, keep=["players"])
    assert run(NARROW, out, 4, keep=()) == whole
    (out / "players.csv").unlink()
    assert run(NARROW, out, 4, keep=()) == whole[::2]
    assert run(NARROW, out, 4) == whole


@pytest.mark.parametrize("name", [*TABLES, ".games.receipts"])
def test_a_write_that_was_cut_short_is_mended(tmp_path, name):
    whole, content = run(NARROW, tmp_path), (tmp_path / name).read_bytes()
    for size in (0, 5, content.find(b"\n2,") + 1, content.rfind(b"\n", 0, -1) + 1, len(content) - 1):
        (tmp_path / name).write_bytes(content[:size])
        assert run(NARROW, tmp_path) == whole


@pytest.mark.parametrize("before", [["games"], pytest.param((), marks=pytest.mark.long)])
def test_a_kill_between_any_two_changes_resumes_to_the_same_bytes(tmp_path, monkeypatch, before):
    """The folder is copied before each change, while it gains a cell and a raw table."""
    wider, out, copies = NARROW | {"sweep": WIDE["sweep"]}, tmp_path / "out", []
    whole = run(wider, tmp_path / "whole")
    run(NARROW, out, keep=before)

    def copying(function):
        def change(*arguments, **keywords):
            if function.__name__ != "open" or "ab" in arguments:
                copies.append({file: file.read_bytes() for file in out.rglob("*") if file.suffix in KEPT})
            return function(*arguments, **keywords)

        return change

    with monkeypatch.context() as patch:
        for owner, name in ((Path, "open"), (os, "replace"), (os, "unlink")):
            patch.setattr(owner, name, copying(getattr(owner, name)))
        assert run(wider, out) == whole
    assert len(copies) > 30
    for copy in copies:
        shutil.rmtree(out)
        for file, content in copy.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        assert run(wider, out) == whole


def test_a_raw_table_that_was_edited_or_is_somebody_elses_is_refused(tmp_path, contents):
    run(NARROW, tmp_path, keep=["games"])
    (tmp_path / "players.csv").write_bytes(b"id,name\n")
    games = tmp_path / "games.csv"
    games.write_bytes(games.read_bytes().replace(b"\n2,", b"\n3,"))
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"already holds players\.csv"):
        run(WIDE, tmp_path)
    with pytest.raises(InputError, match=r"games\.csv, from line 6 on, is not as"):
        run(WIDE, tmp_path, keep=())
    assert contents(tmp_path) == before


def test_a_variant_that_is_gone_is_named(tmp_path):
    run(WIDE, tmp_path)
    with pytest.raises(InputError, match="'matching-random', rounds = 1 has changed or is gone"):
        run(NARROW, tmp_path)


def test_a_metric_that_failed_before_any_row_can_be_mended(tmp_path):
    with pytest.raises(InputError, match="points"):
        run(NARROW | {"metrics": {"first": lambda players, games: players["points"].max()}}, tmp_path / "out")
    mended = NARROW | {"metrics": {"best": lambda players, games: players["score"].max()}}
    assert run(mended, tmp_path / "out") == run(mended, tmp_path / "fresh")


def test_rows_that_were_set_aside_go_with_the_visible_files(tmp_path):
    out = tmp_path / "out"
    run(NARROW, out)
    run(WIDE, out, 1)
    for file in out.glob("[a-z]*"):
        file.unlink()
    assert run(WIDE, out, seed=2) == run(WIDE, tmp_path / "fresh", seed=2)


def test_results_of_format_1_are_kept_apart_and_played_again(tmp_path):
    out, heard = tmp_path / "out", []
    out.mkdir()
    (out / "run.json").write_bytes(
        json.dumps({"format": 1, "scenario": "", "seed": 1, "versions": {}}).encode()
    )
    rows = b"tournament,variant,rounds,failed\n1,matching-dutch,2,0\n"
    (out / "tournaments.csv").write_bytes(rows)
    with pytest.raises(InputError, match="another scenario"):
        run(NARROW | {"variants": ["club"]}, out)
    assert run(NARROW, out, warn=heard.append) == run(NARROW, tmp_path / "fresh")
    assert (out / "outdated/tournaments.csv").read_bytes() == rows
    assert "broke open ties by rating" in str(heard[0])
