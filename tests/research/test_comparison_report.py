"""The plots and the page of a comparison."""

import re
import sys
from base64 import b64decode

import pytest
from support.browser import chromium

from swissopt.reports.comparison.page import write_comparison

ODD_NAME = r"$\nosuch$ <script>"


def row(name, mean, sweep, against=None):
    def around(value):
        return {"mean": value, "low": value and value - 0.01, "high": value and value + 0.01}

    return {
        "name": name,
        "sweep": sweep,
        "tournaments": 20,
        "failed": 20 * (mean is None),
        "metrics": {"quality": around(mean), "nothing": around(None)},
        "differences": {"quality": {"against": against, **around(mean and mean - 0.5)}} if against else {},
        "timing": {"solve_seconds": around(0.25)},
    }


def summary(*sweeps):
    variants = [
        ("base", 0.5, None),
        (ODD_NAME, 0.6, "base"),
        ("close", 0.505, "base"),
        ("stuck", None, "base"),
    ]
    rows = [row(name, mean, sweep, against) for sweep in sweeps for name, mean, against in variants]
    head = {"scenario": "s", "description": "", "seed": 77, "tournaments": 20}
    return {**head, "versions": {"ortools": "9.1"}, "variants": rows}


@pytest.mark.parametrize(
    "sweeps", [[{}], [{"rounds": "5"}, {"rounds": "9"}], [{"a": ODD_NAME, "b": "1"}, {"a": "x", "b": "1"}]]
)
def test_the_page_holds_the_plots_and_the_figures(tmp_path, sweeps):
    page = write_comparison(summary(*sweeps), "# <script>", tmp_path).read_text(encoding="utf-8")
    (plot,) = (tmp_path / "plots").iterdir()
    assert plot.name == "quality.png"
    assert [b64decode(data) for data in re.findall(r'base64,([^"]+)', page)] == [plot.read_bytes()]
    assert re.findall(r'clear">([^<]+)', page) == ["+0.100"] * len(sweeps)
    for text in ("0.590 to 0.610", "-0.005 to +0.015", "0.240 to 0.260", "ortools 9.1", "Seed 77"):
        assert text in page
    assert f"{20 * len(sweeps)} of the simulated events" in page
    assert "<script" not in page


def test_the_page_is_written_without_matplotlib(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    page = write_comparison(summary({}), "", tmp_path).read_text(encoding="utf-8")
    assert "matplotlib is not installed" in page
    assert "0.590 to 0.610" in page
    assert not (tmp_path / "plots").exists()


def test_a_browser_shows_the_plot(tmp_path):
    path = write_comparison(summary({}), "", tmp_path)
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(path.read_text(encoding="utf-8"))
        assert page.evaluate("document.images[0].naturalWidth") > 0
