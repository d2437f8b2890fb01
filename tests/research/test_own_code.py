"""A scenario as a dict, and the researcher's own metrics, outcome models and criteria."""

import sys
from itertools import product

import numpy as np
import pytest
from support.own_code import BY_NAME, SMALL, cells, on_path, played, write_modules

from swissopt import Criterion, compare
from swissopt.models.errors import InputError
from swissopt.research.playing.outcomes import OutcomeModel
from swissopt.research.reading.scenario import load_scenario

STRENGTHS = list(product((1200, 1750, 1800, 2600), repeat=2))


@pytest.fixture
def folder(tmp_path):
    with on_path(tmp_path):
        yield tmp_path


def test_a_dict_gives_the_cells_of_the_same_file(tmp_path):
    text = 'variants = ["club"]\n[rates]\nforfeits = 0.05\n[sweep]\nfield.players = [10, 12]\n'
    (tmp_path / "a.toml").write_text(text, encoding="utf-8")
    keys = {
        "variants": ("club",),
        "rates": {"forfeits": 0.05},
        "sweep": {"field.players": np.array([10, 12])},
    }
    assert load_scenario(keys, pytest.fail).cells == load_scenario(tmp_path / "a.toml", pytest.fail).cells


def test_a_metric_reads_the_tables_and_cannot_spoil_the_next():
    def spoiling(players, games):
        players["score"] = 0

    metrics = {"Spoiling": spoiling, "points": lambda p, g: p.score.sum(), "any": lambda p, g: p.score.any()}
    metrics["empty"] = lambda players, games: players.score[:0].mean()
    (row,) = played({"metrics": metrics}, tournaments=1)
    assert [row.values[name] for name in metrics] == [None, 12, 1, None]


def test_an_outcome_model_decides_the_games():
    rows = played({"outcomes": {"model": lambda white, black: np.array([white > black, 0, white < black])}})
    games = [game for row in rows for game in row.games]
    assert len(games) == 24
    assert all(
        (game["result"] == "1-0") == (game["white_strength"] > game["black_strength"]) for game in games
    )


def test_criteria_that_share_a_name_stay_apart_in_a_sweep():
    def gaps(cost):
        return Criterion("gaps", "", "", ["rating"], lambda a, b: cost(abs(a.rating - b.rating)))

    levels = [[gaps(lambda gap: gap)], [gaps(lambda gap: 5000 - gap)]]
    totals = []
    for row in played({"rounds": 1, "sweep": {"levels": levels}}, tournaments=1):
        rating = {player["id"]: player["rating"] for player in row.players}
        totals.append(sum(abs(rating[game["white"]] - rating[game["black"]]) for game in row.games))
    ranked = sorted(rating.values())
    assert totals == [sum(ranked[1::2]) - sum(ranked[::2]), sum(ranked[4:]) - sum(ranked[:4])]


def test_a_sweep_changes_the_rules_and_numbers_its_lambdas():
    models = [lambda w, b: (1, 0, 0), lambda w, b: (0, 0, 1)]
    found = cells({"sweep": {"pattern": ["fold"], "outcomes.model": models}})
    assert [dict(cell.sweep)["outcomes.model"] for cell in found] == ["lambda 1", "lambda 2"]
    folded = {"variants": [{"name": "f", "pattern": "fold"}], "outcomes": {"model": models[1]}}
    assert found[1].digest == cells(folded)[0].digest


def test_the_question_is_the_first_own_metric_unless_one_is_named(folder):
    keys = SMALL | {"metrics": {"wide": {"function": "lab_study:wide_games", "better": "lower"}}}
    scenario = load_scenario(keys, pytest.fail)
    (metric,) = scenario.cells[0].metrics
    assert (scenario.question, metric.better) == ("wide", "lower")
    assert metric.definition == "Games between players far apart."
    assert load_scenario(keys | {"metric": "ndcg"}, pytest.fail).question == "ndcg"


def test_a_file_names_all_three_kinds(folder):
    (folder / "a.toml").write_text(
        'variants = [{name = "mine", levels = ["lab_study:WIDE", "score-groups"]}]\nrounds = 3\n'
        'field.players = 8\noutcomes.model = "lab_study:steep"\nmetrics.wide = "lab_study:wide_games"\n',
        encoding="utf-8",
    )
    keys = BY_NAME["criterion"] | BY_NAME["metric"] | BY_NAME["model"]
    assert load_scenario(folder / "a.toml", pytest.fail).cells == cells(keys)
    (row,) = played(keys, tournaments=1)
    assert row.values["wide"] == sum(abs(g["white_strength"] - g["black_strength"]) > 100 for g in row.games)


def test_a_module_beside_the_scenario_is_not_run(tmp_path, monkeypatch):
    write_modules(tmp_path, lab_sent="open('ran', 'w').close()\ndef f(players, games): return 1\n")
    (tmp_path / "a.toml").write_text('variants = ["club"]\nmetrics.f = "lab_sent:f"\n', encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=r"line 2: .*installed or on PYTHONPATH"):
        load_scenario("a.toml", pytest.fail)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["lab_tool:main", "lab_study:steep", "lab_study:none", "operator:add"])
def test_only_a_function_written_for_the_purpose_can_be_named(folder, name):
    write_modules(folder, lab_tool="def main(source, target): pass\n")
    with pytest.raises(InputError, match=r"is not a function of \(players, games\)"):
        cells({"metrics": {"m": name}})
    assert "lab_tool" not in sys.modules


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"metrics": {"m": lambda p, g: p.scor}}, r"'m' failed with AttributeError.*test_own_code.py, line"),
        ({"metrics": {"m": lambda p, g: sys.exit()}}, "'m' failed with SystemExit"),
        ({"metrics": {"m": lambda p, g: p.score}}, "'m' returned a value of type Series"),
        ({"metrics": {"m": lambda p, g: "3"}}, "'m' returned '3'"),
        ({"metrics": {"m": lambda p, g: np.inf}}, "one finite number"),
        ({"metrics": {"m": lambda p: 1}}, r"not a function of \(players, games\)"),
        ({"metrics": {"m": 4}}, "Give a function"),
        ({"metrics": {"m": {"function": max, "better": "more"}}}, '"higher" or "lower"'),
        ({"metrics": {"ndcg": lambda p, g: 1}}, "already have a column"),
        ({"metrics": {"=1+1": lambda p, g: 1}}, "letters, digits"),
        ({"metrics": {"rounds": lambda p, g: 1}, "sweep": {"rounds": [2]}}, "sweep already has a column"),
        ({"metrics": [lambda p, g: 1]}, "as a dict"),
        ({"metric": "kendal_tau"}, "Did you mean 'kendall_tau'"),
        ({"outcomes": {"model": lambda w, b: 1 / 0}}, r"at strengths \d+ and \d+, failed with ZeroDiv"),
        ({"outcomes": {"model": lambda w, b: 0.5}}, "returned 0.5. Return three chances"),
        ({"outcomes": {"model": lambda w, b: (0.5, 0.5, 0.5)}}, "three chances that sum to 1"),
        ({"outcomes": {"model": lambda w, b: (1.5, 0, -0.5)}}, "three chances"),
        ({"outcomes": {"model": lambda w, b: (0.5, np.nan, 0.5)}}, "three chances"),
        ({"outcomes": {"model": "coin", "white_advantage": 30}}, "no effect"),
        ({"outcomes": {"white_advantage": 0.55}}, "rating points"),
        ({"sweep": {"pattern": ["fould"]}}, "Did you mean fold"),
        ({"variants": [{"name": "f", "pattern": "fold"}], "sweep": {"pattern": ["slide"]}}, "sets it too"),
        ({"field": {"playrs": 8}}, r"field\['playrs'\].*Did you mean 'field.players'"),
    ],
)
def test_a_slip_is_refused_with_its_remedy(keys, words):
    with pytest.raises(InputError, match=words):
        played(keys, tournaments=1)


@pytest.mark.parametrize("model", ["milvang", "logistic", "normal"])
def test_whites_advantage_is_worth_exactly_its_rating_points(model):
    fair, tilted = OutcomeModel(model, white_advantage=0), OutcomeModel(model, white_advantage=50)
    for white, black in STRENGTHS:
        assert fair.chances(white, black) == pytest.approx(fair.chances(black, white)[::-1])
    level = tilted.chances(1750, 1800)
    assert level.white == pytest.approx(level.black)


@pytest.mark.parametrize(("model", "draws"), list(product(["milvang", "logistic", "coin"], [0, 0.6])))
def test_the_draw_rate_leaves_the_expected_score(model, draws):
    for white, black in STRENGTHS:
        usual, changed = (OutcomeModel(model, rate).chances(white, black) for rate in (None, draws))
        assert changed.white - changed.black == pytest.approx(usual.white - usual.black)
        assert changed.draw == pytest.approx(min(draws, 1 - abs(usual.white - usual.black)), abs=1e-12)


def test_a_kept_run_that_gains_a_metric_is_refused_by_that_metrics_name(tmp_path):
    scenario = {"variants": ["club"], "field": {"players": 4}, "rounds": 1}
    compare(scenario, tournaments=1, jobs=1, out=tmp_path)
    scenario["metrics"] = {"boards": lambda players, games: len(games)}
    with pytest.raises(InputError, match="Its metrics differ in boards"):
        compare(scenario, tournaments=1, jobs=1, out=tmp_path)
