import pickle
from dataclasses import fields, make_dataclass, replace
from fractions import Fraction

import pytest

from swissopt.models.errors import InputError
from swissopt.research.reading.scenario import PositionSpec, load_scenario, shipped_names

CLUB = 'variants = ["club"]\n'


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_text(text, encoding=encoding)
        return load_scenario(str(tmp_path / "mine.toml"), pytest.fail)

    return load


@pytest.mark.parametrize("name", shipped_names())
def test_shipped_scenarios_load_by_name_from_anywhere(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scenario = load_scenario(name, pytest.fail)
    assert scenario.name == name
    assert pickle.loads(pickle.dumps(scenario)) == load_scenario(f"scenarios/{name}.toml", pytest.fail)


def test_a_mistyped_name_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'ranking-quality'"):
        load_scenario("ranking-qualty.toml", pytest.fail)


def test_cells_are_sweep_major_and_variants_keep_their_own_values(load):
    scenario = load(
        'variants = ["Club", {name = "short", rounds = 3, tiebreaks = ["SB"], points = {bye = 0.5}}]\r\n'
        '[sweep]\r\nfield.players = [10, 12]\r\n"rates.forfeits" = [0, 0.25]\r\n',
        encoding="utf-8-sig",
    )
    assert [(c.variant, c.population.size, c.rates.forfeits, c.settings.rounds) for c in scenario.cells] == [
        (name, size, rate, rounds)
        for size in (10, 12)
        for rate in (0, 0.25)
        for name, rounds in (("club", 7), ("short", 3))
    ]
    assert scenario.cells[-1].sweep == (("field.players", "12"), ("rates.forfeits", "0.25"))
    short = dict(scenario.variants)["short"]
    assert (short.tiebreaks, short.points.bye) == (("SB",), Fraction(1, 2))


def test_the_digest_follows_what_affects_a_row(load, tmp_path):
    def digests(text):
        return tuple(cell.digest for cell in load(text).cells)

    text = 'rounds = 1\nvariants = ["own.toml"]\n[field]\nentries = "list.csv"\n'
    (tmp_path / "own.toml").write_text('pattern = "fold"')
    (tmp_path / "list.csv").write_text("name,rating\nA,1500\nB,1600\n")
    first = digests(text)
    assert digests("# a note\nseed = 4\ntournaments = 9\n" + text) == first
    (tmp_path / "own.toml").write_text('pattern = "adjacent"')
    second = digests(text)
    (tmp_path / "list.csv").write_text("name,rating\nA,1500\nB,1601\n")
    assert len({first, second, digests(text), digests(text + "rating_noise = 5")}) == 4


def test_a_setting_that_swissopt_gains_does_not_disown_kept_results(load):
    (cell,) = load(CLUB).cells
    later = make_dataclass("Settings", [("novelty", int, 0)], bases=(type(cell.settings),), frozen=True)
    given = {field.name: getattr(cell.settings, field.name) for field in fields(cell.settings)}
    unused, used = (replace(cell, settings=later(**given, novelty=n)) for n in (0, 1))
    assert cell.digest == unused.digest != used.digest


def test_a_position_is_found_beside_the_scenario(load, tmp_path):
    (tmp_path / "event").mkdir()
    scenario = load(CLUB + '[position]\npath = "event"\nround = 3')
    assert scenario.position == PositionSpec((tmp_path / "event").resolve(), 3)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (CLUB + "round = 5", 2, "Did you mean 'rounds'"),
        (CLUB + "ronds = 5", 2, "Did you mean 'rounds'"),
        (CLUB + "players = 5", 2, "Did you mean 'field.players'"),
        (CLUB + "[field]\nplayrs = 5", 3, "Did you mean 'field.players'"),
        (CLUB + "[field]\nrounds = 5", 3, "above the first heading"),
        (CLUB + "[feild]\nplayers = 5", 3, "'field.players'"),
        (CLUB + "field = 5", 2, "as a table"),
        (CLUB + "format = 2\nnovelty = 1", 2, "reads format 1"),
        (CLUB + "rounds = [5, 7]", 2, "move the key to [sweep]"),
        (CLUB + "[field]\nplayers = [8, 16]", 3, "move the key to [sweep]"),
        (CLUB + 'tiebreaks = [["BH"], ["SB"]]', 2, "move the key to [sweep]"),
        (CLUB + "seed = [1, 2]", 2, "whole number"),
        (CLUB + 'metric = "followed_place"', 2, "`follow.seed = 1`"),
        (CLUB + 'metric = "solve_seconds"', 2, "timing.csv"),
        ('variants = [{name = "a", rules = "club", field.players = 8}]', 1, "All variants share [field]"),
        ('variants = [{name = "a", "rates.forfeits" = 0.1}]', 1, "All variants share [rates]"),
        (CLUB + "tournaments = 0", 2, "from 1"),
        (CLUB + 'tiebreaks = ["Buchholtz"]', 2, "Did you mean BH"),
        (CLUB + "rounds = 8\n[field]\nplayers = 8", 2, "after round 7"),
        (CLUB + "[sweep]\nrounds = [5, 32]", 3, "after round 31"),
        (CLUB + "[sweep]\nrounds = 5", 3, "as a list"),
        (CLUB + "[sweep]\nrounds = [5, 5]", 3, "twice"),
        (CLUB + "[sweep]\nseed = [1, 2]", 3, "cannot be swept"),
        (CLUB + "[sweep]\nrates.forfiets = [0]", 3, "'rates.forfeits'"),
        (CLUB + "[rates]\nforfeits = 5", 3, "from 0 to 1"),
        (CLUB + "[rates]\nforfeits = nan", 3, "from 0 to 1"),
        (CLUB + "[rates]\nhalf_byes = 0.6\nabsences = 0.6", 3, "nobody to play"),
        (CLUB + "[field]\nlowest = 2300", 3, "above `highest`"),
        (CLUB + "[field]\nmean = 1500", 3, "no effect"),
        (CLUB + '[field]\nentries = "none.csv"', 3, "no entry list"),
        (CLUB + '[outcomes]\nmodel = "milvag"', 3, "'milvang'"),
        (CLUB + '[outcomes]\nmodel = "logistic"\n[field]\nlowest = 1000', 3, "clamp = true"),
        (CLUB + 'acceleration = "baku"\n[points]\nwin = 3', 2, "worth two draws"),
        (CLUB + "[points]\ndraw = 2", 2, "a draw between"),
        (CLUB + "[position]\nround = 2", 2, "needs the `path`"),
        (CLUB + '[position]\npath = "."\n[rates]\nforfeits = 0', 5, "for simulated"),
        ('variants = [\n"club",\n"fide-duch",\n]', 3, "Did you mean fide-dutch"),
        ('variants = [\n"club",\n"club",\n]', 3, "Two variants"),
        ('variants = [{name = "k", base = "knockout"}]', 1, "no criteria to change"),
        ('variants = ["none.toml"]', 1, "no rules file"),
        ('variants = [{base = "club"}]', 1, "needs a `name`"),
        ('variants = [\n{name = "a"},\n{name = "b", rounds = 40},\n]', 3, "after round 31"),
        ('variants = [{name = "a", round = 4}]', 1, "Did you mean 'rounds'"),
        ('variants = [{name = "a", rounds = 4}]\n[sweep]\nrounds = [3]', 3, "sets it too"),
        ('[[variants]]\nname = "a"\n[[variants]]\nname = "b"\ndrop = ["half-splt"]', 5, "half-split"),
        ('[[variants]]\nname = "a"\npatern = "fold"', 3, "Did you mean 'pattern'"),
    ],
)
def test_faults_are_refused_with_their_line(load, text, line, words):
    with pytest.raises(InputError) as refusal:
        load(text)
    assert f"mine.toml, line {line}: " in str(refusal.value)
    assert words in str(refusal.value)
