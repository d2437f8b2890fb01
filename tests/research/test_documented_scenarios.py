"""The scenarios that docs/scenarios.md prints, and the experiments that are shipped."""

import re
from pathlib import Path

import pytest

import swissopt
from swissopt.research.reading.scenario import load_scenario, shipped_names

DOCS = Path(__file__).parents[2] / "docs"


def test_every_whole_scenario_in_the_manual_loads(tmp_path):
    blocks = re.findall(r"(?s)```toml\n(.*?)```", (DOCS / "scenarios.md").read_text(encoding="utf-8"))
    whole = [block for block in blocks if "variants" in block]
    assert len(whole) >= 5
    for block in whole:
        (tmp_path / "question.toml").write_text(block, encoding="utf-8")
        assert len(load_scenario(tmp_path / "question.toml", pytest.fail).variants) > 1


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_scenario_names_its_metric(name):
    assert load_scenario(name, pytest.fail).question


def test_the_variants_of_extra_white_differ_in_one_white_and_nothing_before_it():
    result = swissopt.compare("extra-white", tournaments=2, jobs=1)
    black, white = (
        rows.drop(columns="variant") for _, rows in result.games.query("round < 7").groupby("variant")
    )
    assert black.reset_index(drop=True).equals(white.reset_index(drop=True))
    black, white = (rows["whites"] for _, rows in result.players.query("followed == 1").groupby("variant"))
    assert list(white.to_numpy() - black.to_numpy()) == [1] * 8
