"""`compare` as a researcher runs it: its numbers, its folder and its refusals."""

import csv
import json
import sys
from pathlib import Path

import pandas as pd
import pytest
from filelock import FileLock
from scipy import stats

from swissopt.research.results.layout import spelled, unguarded

# Six players often reach a dead end when every even round must level the colors.
SCENARIO = """
variants = ["matching-dutch", "matching-random"]
color_bound = 1
[field]
players = 6
[sweep]
rounds = [2, 4]
"""
ROWS = Path("small/tournaments.csv")


@pytest.fixture
def compare(run, monkeypatch):
    """Run without matplotlib, since the plots take longer than the tournaments."""
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    Path("small.toml").write_text(SCENARIO)
    return lambda count, *words, code=0: run(
        "compare", "small.toml", "--jobs", 1, "--tournaments", count, *words, code=code
    )


def interval(values):
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    return {"mean": values.mean(), "low": low, "high": high}


def test_the_summary_follows_from_the_rows(compare):
    summary = json.loads(compare(20, "--json").stdout)
    assert summary == json.loads(Path("small/summary.json").read_text())
    rows = pd.read_csv(ROWS).set_index(["rounds", "variant", "tournament"]).sort_index()
    assert len(rows) == 80 and 0 < rows["failed"].sum() < 40
    for variant in summary["variants"]:
        point = rows.loc[int(variant["sweep"]["rounds"])]
        own = point.loc[variant["name"]]
        assert (variant["tournaments"], variant["failed"]) == (20, own["failed"].sum())
        assert variant["metrics"]["kendall_tau"] == pytest.approx(interval(own["kendall_tau"].dropna()))
        assert "solve_seconds" not in variant["metrics"] and variant["timing"]["solve_seconds"]["mean"] > 0
        if variant["name"] == "matching-dutch":
            assert variant["differences"] == {}
        else:
            paired = interval((own - point.loc["matching-dutch"])["kendall_tau"].dropna())
            found = variant["differences"]["kendall_tau"]
            assert {key: found[key] for key in paired} == pytest.approx(paired)
            assert found["against"] == "matching-dutch"


def test_the_table_and_the_report(run):
    Path("small.toml").write_text(SCENARIO.partition("[sweep]")[0].replace("color_bound = 1", "rounds = 2"))
    shown = run("compare", "small.toml", "--jobs", 1, "--tournaments", 3).stdout
    assert f"{pd.read_csv(ROWS)['kendall_tau'][::2].mean():.3f} ± " in shown
    assert "Difference from matching-dutch" in shown
    assert "matching-random" in Path("small/report.html").read_text()


def test_a_run_extends_and_is_never_shortened(compare):
    compare(4, "--out", "whole")
    few = json.loads(compare(2, "--json").stdout)
    assert "Resuming: 8 of 16" in compare(4).stderr
    assert json.loads(compare(2, "--json").stdout) == few
    assert ROWS.read_bytes() == Path("whole/tournaments.csv").read_bytes()


@pytest.mark.parametrize("name", ["tournaments.csv", "timing.csv"])
def test_a_file_cut_anywhere_is_mended(compare, name):
    compare(2)
    whole, path = ROWS.read_bytes(), Path("small", name)
    for share in (0, 0.03, 0.5, 0.999):
        content = path.read_bytes()
        path.write_bytes(content[: int(len(content) * share)])
        compare(2)
        assert ROWS.read_bytes() == whole
        assert pd.read_csv("small/timing.csv").iloc[:, :3].equals(pd.read_csv(ROWS).iloc[:, :3])


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("small.toml", "players = 6", "players = 8", "another scenario"),
        ("small.toml", "color_bound", "seed = 5\ncolor_bound", "seed 0, not 5"),
        ("small/run.json", '"ortools": "', '"ortools": "0.', "other versions"),
        ("small/run.json", "{", "", "not a record"),
        ("small/tournaments.csv", ",", ";", "line 1"),
        ("small/tournaments.csv", "\n1,matching-random", "\n2,matching-random", "line 3"),
    ],
)
def test_other_results_are_refused_and_kept(compare, contents, name, old, new, said):
    compare(1)
    Path(name).write_bytes(Path(name).read_bytes().replace(old.encode(), new.encode()))
    before = contents(Path("small"))
    assert said in compare(2, code=3).stderr
    assert contents(Path("small")) == before


def test_a_folder_in_other_use_is_refused(compare):
    Path("small").mkdir()
    with FileLock("small/.lock"):
        assert "Another comparison is running" in compare(1, code=5).stderr
    ROWS.write_text("mine")
    assert "already holds tournaments.csv" in compare(1, code=3).stderr
    assert ROWS.read_text() == "mine"


def test_without_the_extra_it_says_what_to_install(compare, run, monkeypatch):
    for name in ("joblib", "distributed"):
        monkeypatch.setitem(sys.modules, name, None)
    for words in (["--jobs", 2], ["--scheduler", "tcp://127.0.0.1:0"]):
        assert 'pip install ".[research]"' in run("compare", "small.toml", *words, code=3).stderr
    assert not Path("small").exists()
    outcome = run("compare", "small.toml", "--tournaments", 1)
    assert "Only one core" in outcome.stderr and "Kendall tau" in outcome.stdout


def test_a_malformed_address_is_refused(compare, run):
    assert (
        "No Dask scheduler" in run("compare", "small.toml", "--scheduler", "tpc://127.0.0.1:0", code=3).stderr
    )
    assert not Path("small").exists()


def test_names_stay_text_in_a_spreadsheet():
    (row,) = csv.reader([spelled(['=A1,"b"\n;@c', "'=A1", "-1"]).decode()])
    assert row == ["'=A1,\"b\" ;'@c", "''=A1", "-1"]
    assert list(map(unguarded, row)) == ['=A1,"b" ;@c', "'=A1", "-1"]
