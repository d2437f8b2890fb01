"""`swissopt.compare`, as a notebook uses it."""

import sys
from pathlib import Path

import pandas as pd
import pytest
from scipy import stats

import swissopt

SCENARIO = {
    "variants": ["matching-dutch", {"name": '=A1,"b"', "rules": "matching-random"}],
    "field": {"players": 6},
    "sweep": {"rounds": [2, 3]},
}
FRAMES = ("summary", "tournaments", "players", "games")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """Run in an empty folder and without matplotlib, since plots take longer than the tournaments."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "matplotlib", None)


def test_the_frames_agree_with_each_other_and_nothing_is_written(tmp_path):
    result = swissopt.compare(SCENARIO, tournaments=3, jobs=1, against='=A1,"b"')
    assert not list(tmp_path.iterdir())
    assert result.answer.endswith(".") and len(result.players) == 3 * 4 * 6
    keys = ["tournament", "variant", "rounds"]
    games = result.games.groupby(keys)
    for *key, tau in result.tournaments[[*keys, "kendall_tau"]].itertuples(index=False):
        players = result.players.groupby(keys).get_group(tuple(key)).set_index("id")
        assert stats.kendalltau(players["true_rank"], players["place"]).statistic == pytest.approx(tau)
        own = games.get_group(tuple(key))
        points = own["result"].map({"1-0": 1, "draw": 0.5, "0-1": 0})
        scores = (
            points.groupby(own["white"]).sum().add((1 - points).groupby(own["black"]).sum(), fill_value=0)
        )
        assert scores.to_dict() == players["score"].to_dict() and set(scores.index) == set("123456")
    means = result.tournaments.groupby(["variant", "rounds"])["kendall_tau"].mean()
    row = result.summary.set_index(["metric", "variant", "rounds"]).loc["kendall_tau", "matching-dutch", 3]
    assert (row["against"], row["sweep_against"]) == ('=A1,"b"', "rounds=2")
    assert row["mean"] == pytest.approx(means["matching-dutch", 3])
    assert row["difference"] == pytest.approx(row["mean"] - means['=A1,"b"', 3])
    assert row["sweep_difference"] == pytest.approx(row["mean"] - means["matching-dutch", 2])


def test_a_folder_gives_the_same_frames_and_the_commands_files(run):
    Path("names.csv").write_text(
        "id,name,rating\n007,A,1500\nNA,B,1600\n@c,C,1700\n4,D,1800\n", encoding="utf-8"
    )
    Path("own.toml").write_text(
        'rounds = 2\nvariants = ["club"]\nfield.entries = "names.csv"', encoding="utf-8"
    )
    held = swissopt.compare(Path("own.toml"), tournaments=2, jobs=1)
    assert set(held.players["id"]) == {"007", "NA", "@c", "4"}
    longer = swissopt.compare("own.toml", tournaments=3, jobs=1, out="saved")
    with pytest.warns(UserWarning, match="holds more tournaments"):
        saved = swissopt.compare("own.toml", tournaments=2, jobs=1, out="saved")
    for name in FRAMES:
        pd.testing.assert_frame_equal(getattr(held, name), getattr(saved, name), check_exact=True)
    shown = run("compare", "own.toml", "--jobs", 1, "--tournaments", 3, "--keep", "players,games").stdout
    assert " ".join(shown.split()).startswith(longer.answer)
    for name in FRAMES[1:]:
        assert Path(f"own/{name}.csv").read_bytes() == Path(f"saved/{name}.csv").read_bytes()
    assert ",'@c," in Path("own/players.csv").read_text(encoding="utf-8")
    assert Path("saved/report.html").exists()


def test_a_shipped_name_is_a_scenario():
    assert len(swissopt.compare("bye-value", tournaments=1, jobs=1).players) == 2 * 15


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"scenario": 3}, "a path, a shipped name or a dict"),
        ({"tournaments": 0}, "tournaments"),
        ({"seed": -1}, "seed"),
        ({"jobs": 1, "scheduler": "tcp://127.0.0.1:0"}, "not both"),
        ({"against": "nobody"}, "no variant"),
    ],
)
def test_bad_arguments_are_refused(arguments, said):
    with pytest.raises(swissopt.InputError, match=said):
        swissopt.compare(**{"scenario": SCENARIO} | arguments)


def test_the_example_in_the_docs_runs(capsys):
    page = (Path(__file__).parents[2] / "docs/research.md").read_text(encoding="utf-8")
    example = page.partition("```python")[2].partition("```")[0]
    exec(example.replace("tournaments=20", "tournaments=2"), {})
    assert "Name: place" in capsys.readouterr().out
