"""The answer, the plots and the page of a comparison."""

import re
import sys
from base64 import b64decode

import pytest
from support.browser import chromium, wcag_violations

import swissopt
from swissopt.reports.comparison.answer import answer
from swissopt.reports.comparison.page import write_comparison
from swissopt.reports.comparison.text import comparison_text
from swissopt.research.measuring.metrics import METRICS

ODD_NAME = r"$\nosuch$ <script>"
CLEAR = 0.05  # in these summaries a difference survives from this size on


def around(value):
    low, high = (None, None) if value is None else (value - 0.01, value + 0.01)
    return {"mean": value, "low": low, "high": high}


def difference(own, other):
    value = None if own is None else own - other
    return around(value) | {"survives": abs(value or 0) >= CLEAR}


def summary(means, sweeps=({},), metric="quality", games=()):
    """`means` has each variant's mean at each point. The first of both is the reference."""
    first = next(iter(means))
    rows = [
        {
            "name": name,
            "sweep": sweep,
            "tournaments": 20,
            "failed": 20 * (own[n] is None),
            "metrics": {
                metric: around(own[n]),
                "nothing": around(None),
                "games_played": around(dict(games).get(name, 112)),
            },
            "differences": {metric: difference(own[n], means[first][n])} if name != first else {},
            "sweep_differences": {metric: difference(own[n], own[0])} if n else {},
            "timing": {"solve_seconds": around(0.25)},
        }
        for n, sweep in enumerate(sweeps)
        for name, own in means.items()
    ]
    head = {"scenario": "s", "description": "Is it <b>?", "seed": 77, "tournaments": 20, "metric": metric}
    more = {"against": {"variant": first, "sweep": sweeps[0]}, "definitions": {"quality": "How <i> it is."}}
    return {**head, **more, "better": {}, "versions": {"ortools": "9.1"}, "variants": rows}


def mixed(sweeps=({},), **more):
    means = {"base": 0.5, ODD_NAME: 0.6, "close": 0.52, "stuck": None}
    return summary({name: [mean] * len(sweeps) for name, mean in means.items()}, sweeps, **more)


ROUNDS = [{"rounds": "3"}, {"rounds": "5"}, {"rounds": "9"}]
FIVE = {"a": [0.5], "b": [0.6], "c": [0.7], "d": [0.3], "e": [0.52]}


@pytest.mark.parametrize(
    ("found", "said"),
    [
        (
            summary(FIVE, metric="kendall_tau"),
            "Kendall's tau: c (+0.200) and b (+0.100) are better than a; d (-0.200) is worse; "
            "the data cannot tell e from a.",
        ),
        (
            summary(FIVE, metric="float_pairs"),
            "d (-0.200) is better than a; c (+0.200) and b (+0.100) are worse",
        ),
        (summary({"a": [0.5], "b": [0.4]}), "quality: b (-0.100) is lower than a."),
        (
            summary({"a": [0.5], "b": [0.52], "c": [0.5]}),
            "cannot tell b or c from a; the 95% intervals of the differences reach from -0.010 to +0.030.",
        ),
        (
            summary({"a": [0.5], "b": [None]}),
            "b from a, because too few tournaments gave a value "
            "(left out as unpairable: 20 of 20 tournaments of b).",
        ),
        (
            summary({"a": [0.5] * 3, "b": [0.5, None, None]}, ROUNDS),
            "(left out as unpairable: 20 of 20 tournaments of b with rounds = 5, and 20 elsewhere).",
        ),
        (summary({"a": [None]}), "cannot tell, because no tournament gave it a value"),
        (summary({"a": [0.5]}), "the mean under a is 0.500, with a 95% interval of 0.490 to 0.510."),
        (
            summary({"a": [0.3, 0.32, 0.7]}, ROUNDS),
            "rounds = 9 (+0.400) is higher than rounds = 3; the data cannot tell rounds = 5 from rounds = 3.",
        ),
        (
            summary({"a": [0, 0, 0], "b": [1, 3, 2]}, ROUNDS),
            "b (+1.000 to +3.000 throughout)",
        ),
        (
            summary({"a": [0, 0, 0], "b": [1, 0, -2]}, ROUNDS),
            "b (+1.000, with rounds = 3) is higher than a; b (-2.000, with rounds = 9) is lower; "
            "at the other points the data cannot tell.",
        ),
        (
            summary({name: [n] for n, name in enumerate("abcdefgh")}),
            "e (+4.000) and 3 more are higher than a.",
        ),
        (summary({"a": [0], "b": [1]}, games={"b": 496}), "but the variants play unequal numbers of games."),
    ],
)
def test_the_answer_claims_only_what_survives_the_correction(found, said):
    assert said in answer(found)


def test_a_format_of_fixed_length_is_judged_where_the_sweep_gives_the_reference_as_many_games():
    found = summary({"swiss": [0.4, 0.5, 0.7], "league": [0.7] * 3, "cup": [0.3] * 3}, ROUNDS)
    for row, games in zip(found["variants"], [16, 120, 15, 60, 120, 15, 120, 120, 15], strict=True):
        row["metrics"]["games_played"] = around(games)
    assert answer(found) == (
        "quality: where they play about as many games, cup (-0.100, with rounds = 3) is lower than swiss; "
        "the data cannot tell league from swiss."
    )


def test_the_terminal_opens_with_the_answer_and_marks_what_survives():
    found = mixed(ROUNDS[:2])
    found["variants"][0]["metrics"]["quality"] = {"mean": 0.0, "low": 0.0, "high": 0.16}
    text = comparison_text(found)
    assert text.startswith(answer(found))
    assert re.findall(r"(\S+) ± 0.010\*", text) == ["+0.100"] * 2
    for part in ("0.000 (0.000 to 0.160)", "Difference from base", "Difference from rounds = 3", " 112 "):
        assert part in text


def test_a_long_reference_does_not_widen_the_terminals_table():
    sweeps = [{"outcomes.white_advantage": text} for text in ("0", "100")]
    text = comparison_text(summary({"swiss-a": [0.5, 0.6], "b": [0.6, 0.7]}, sweeps))
    assert "\n\nDifference from outcomes.white_advantage = 0\nswiss-a  +0.100 ± 0.010*" in text


def test_a_difference_that_no_tournament_showed_gets_no_interval(tmp_path):
    found = summary({"a": [0.5], "b": [0.5]})
    assert "same" not in comparison_text(found)
    found["variants"][1]["differences"]["quality"] |= {"low": 0.0, "high": 0.0}
    assert re.search(r"(?s)\nb +same .*\nsame: The two were equal", comparison_text(found))
    assert "<span>same</span>" in write_comparison(found, "", tmp_path).read_text(encoding="utf-8")


@pytest.mark.parametrize(("better", "word"), [("lower", "better"), ("higher", "worse"), (None, "lower")])
def test_the_answer_knows_which_way_an_own_metric_is_better(better, word):
    scenario = {
        "variants": [{"name": "long", "rounds": 2}, {"name": "short", "rounds": 1}],
        "field": {"players": 4},
        "metrics": {"boards": {"function": lambda players, games: len(games), "better": better}},
    }
    assert f"short (-2) is {word} than long" in swissopt.compare(scenario, tournaments=2, jobs=1).answer


@pytest.mark.parametrize(
    ("sweeps", "games"),
    [([{}], {}), (ROUNDS[:2], {"close": 31}), ([{"a": ODD_NAME, "b": "1"}, {"a": "x", "b": "1"}], {})],
)
def test_the_page_holds_the_plots_and_the_figures(tmp_path, sweeps, games):
    page = write_comparison(mixed(sweeps, games=games), "# <script>", tmp_path).read_text(encoding="utf-8")
    plots = {path.stem: path.read_bytes() for path in (tmp_path / "plots").iterdir()}
    assert plots.keys() == {"the-answer", "quality", "games_played"}
    shown = [b64decode(data) for data in re.findall(r'base64,([^"]+)', page)]
    assert shown == [plots["the-answer"], plots["games_played"]]
    assert re.findall(r"<strong>([^<]+)", page) == ["+0.100*"] * len(sweeps)
    for text in ("0.590 to 0.610", "+0.010 to +0.030", "0.240 to 0.260", "ortools 9.1", "Seed 77"):
        assert text in page
    assert "How &lt;i&gt; it is." in page
    assert f"{20 * len(sweeps)} of the simulated events" in page
    assert "<script" not in page


def test_the_page_is_written_without_matplotlib(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    page = write_comparison(mixed(), "", tmp_path).read_text(encoding="utf-8")
    assert "matplotlib is not installed" in page
    assert "0.590 to 0.610" in page
    assert not (tmp_path / "plots").exists()


def test_a_browser_shows_the_answer_with_one_plot_and_its_definition(tmp_path):
    found = mixed(metric="ndcg")
    path = write_comparison(found, "", tmp_path)
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(path.read_text(encoding="utf-8"))
        assert page.inner_text("h1 + p") == answer(found)
        (plot,) = page.locator("img:visible").all()
        assert plot.evaluate("image => image.naturalWidth") > 0
        assert METRICS["ndcg"].definition in page.inner_text("#metric-ndcg")
        assert not wcag_violations(page)


def test_a_sweeps_table_fits_the_page_and_counts_the_unpairable(tmp_path):
    means = {"buchholz": [0.5, 0.6], "sonneborn-berger": [0.6, None]}
    path = write_comparison(summary(means, [{"seeding": "rating"}, {"seeding": "random"}]), "", tmp_path)
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(path.read_text(encoding="utf-8"))
        table = page.locator("#metric-quality .scroll")
        assert table.evaluate("box => box.scrollWidth <= box.clientWidth")
        assert table.locator("tr > :nth-child(4)").all_inner_texts() == ["Unpairable", "0", "0", "0", "20"]
