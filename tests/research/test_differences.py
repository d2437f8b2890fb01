"""Differences against any variant and sweep point, and their correction, checked against the rows."""

import json
import sys
from pathlib import Path

import pandas as pd
import pytest
from scipy import stats

SCENARIO = """
metric = "spearman_rho"
variants = ["matching-dutch", "matching-monrad"]
[sweep]
rounds = [1, 3]
"field.players" = [6, 8]
"""


@pytest.fixture
def compare(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    Path("small.toml").write_text(SCENARIO, encoding="utf-8")
    words = ("compare", "small.toml", "--jobs", 1, "--tournaments", 6)
    return lambda *more, code=0: run(*words, *more, code=code)


def differences(summary):
    for row in summary["variants"]:
        for kind in ("differences", "sweep_differences"):
            for metric, difference in row[kind].items():
                yield row, metric, difference


def test_each_difference_is_paired_with_the_cell_that_it_names(compare):
    first = json.loads(compare("--json").stdout)
    chosen = json.loads(compare("--json", "--against", "matching-monrad", "--against", "rounds = 3").stdout)
    rows = pd.read_csv("small/tournaments.csv", dtype={"rounds": str, "field.players": str})
    rho = rows.pivot(
        index="tournament", columns=["variant", "rounds", "field.players"], values="spearman_rho"
    )

    def pairs(summary):
        for row, metric, difference in differences(summary):
            if metric == "spearman_rho":
                own = (row["name"], *row["sweep"].values())
                other = (difference["against"], *difference.get("against_sweep", row["sweep"]).values())
                test = stats.ttest_rel(rho[own], rho[other])
                if (rho[own] != rho[other]).any():
                    found = difference["low"], difference["high"], difference["p"]
                    assert found == pytest.approx((*test.confidence_interval(), test.pvalue))
                yield own, other

    dutch, monrad = "matching-dutch", "matching-monrad"
    assert {other for own, other in pairs(first) if own == (monrad, "3", "8")} == {
        (dutch, "3", "8"),
        (monrad, "1", "6"),
    }
    assert {other for own, other in pairs(chosen) if own == (dutch, "1", "8")} == {
        (monrad, "1", "8"),
        (dutch, "3", "8"),
    }
    assert chosen["against"] == {"variant": monrad, "sweep": {"rounds": "3"}}


def test_holm_steps_down_through_each_stated_family(compare):
    summary = json.loads(compare("--json").stdout)
    for name, size in summary["correction"]["families"].items():
        family = [
            difference
            for _, metric, difference in differences(summary)
            if (metric == "spearman_rho") == (name == "question") and difference["p"] is not None
        ]
        assert len(family) == size > 0
        standing = True
        for step, difference in enumerate(sorted(family, key=lambda each: each["p"])):
            standing = standing and difference["p"] <= 0.05 / (size - step)
            assert difference["survives"] is standing
    assert {(each["p"] < 0.05, each["survives"]) for each in family} >= {(True, True), (True, False)}


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        (["--against", "matching-monard"], 3, "matching-monrad"),
        (["--against", "rounds=2"], 3, "no variant or sweep value 'rounds=2'"),
        (["--against", "rounds=1", "--against", "rounds=3"], 3, "Keep one"),
        (["--keep", "players,rounds"], 2, "'rounds' is not one of"),
    ],
)
def test_a_wrong_name_is_refused_before_any_work(compare, words, code, said):
    assert said in compare(*words, code=code).stderr
    assert not Path("small").exists()
