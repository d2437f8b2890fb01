"""The example that goes from a dict to a plot of its own metric."""

import runpy
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "examples" / "own_metric.py"


def test_the_example_plots_its_own_metric(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [str(SCRIPT), "3"])
    names = runpy.run_path(str(SCRIPT), run_name="__main__")
    assert capsys.readouterr().out.startswith("qualifiers: ")
    assert [path.name for path in tmp_path.iterdir()] == ["qualifiers.png"]
    strongest = names["result"].players.query("variant == 'unseeded' and true_rank <= 4")
    expected = (strongest["place"] <= 4).groupby(strongest["rounds"]).sum() / 3
    line, _, _ = names["axes"].containers[1]
    assert list(line.get_xdata()) == [3, 5, 7]
    assert list(line.get_ydata()) == pytest.approx(list(expected))
