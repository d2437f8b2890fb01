"""Rules files and the matching rule sets, from `swissopt rules` to a real event."""

import json
import sys

import pytest
from support.events import random_event
from support.explaining import explainer_for

from swissopt.formats.settings.document import Document
from swissopt.formats.settings.rules_file import rules_in
from swissopt.models.errors import NoLegalPairingError
from swissopt.models.tournament import Tournament
from swissopt.systems.event.planning import plan_round
from swissopt.systems.registry import SYSTEMS


@pytest.fixture
def start(run, tmp_path):
    """Make a folder under a rules file with this text."""

    def make(text, players=9):
        entries, rules, folder = tmp_path / "entries.csv", tmp_path / "mine.toml", tmp_path / "event"
        entries.write_text(
            "name,rating\n" + "".join(f"P{n},{2000 - 100 * n}\n" for n in range(1, players + 1))
        )
        rules.write_text(text)
        run("init", str(folder), "--players", str(entries), "--rules", str(rules), "--first-color", "white")
        return str(folder)

    return make


def games(answer):
    return sorted("-".join(sorted((board["white"], board["black"]))) for board in answer["boards"])


def test_every_rule_set_is_listed_and_can_be_printed(run):
    listed = [entry["name"] for entry in json.loads(run("rules", "--json").stdout)["rules"]]
    assert listed == [system.name for system in SYSTEMS]
    for name in listed:
        assert json.loads(run("rules", name, "--json").stdout)["name"] == name
    assert "C21" in run("rules", "fide-dutch").stdout


def test_a_rules_file_pairs_explains_and_checks_a_real_event(run, start, tmp_path):
    folder = start('pattern = "fold"\n[points]\nbye = 0.5\n')
    (tmp_path / "mine.toml").unlink()
    first = json.loads(run("solve-round", folder, "--json").stdout)
    assert (first["rules"], games(first)) == ("mine", ["1-8", "2-7", "3-6", "4-5"])
    assert "reverse order" in run("explain", folder, "P1").stdout
    scores = {p["id"]: p["score"] for p in json.loads(run("standings", folder, "--json").stdout)["players"]}
    assert scores["9"] == 0.5

    (tmp_path / "event" / "rules.toml").write_text('pattern = "adjacent"\n')
    assert "as published: round 1" in run("check", folder).stdout
    assert "reverse order" in run("explain", folder, "P1").stdout


def test_a_users_criterion_changes_the_round_and_is_named_as_the_cause(run, start, tmp_path, monkeypatch):
    (tmp_path / "house_rules.py").write_text(
        "from swissopt import Criterion\n"
        "CLOSE = Criterion('close-games', 'house', 'Close games.', reads=('rating',),\n"
        "    pair_cost=lambda a, b: int(abs(a.rating - b.rating) > 100), pair_fault='they are far apart')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "house_rules", raising=False)
    folder = start('levels = ["score-groups", "house_rules:CLOSE", "half-split"]\n', players=8)
    assert games(json.loads(run("solve-round", folder, "--json").stdout)) == ["1-2", "3-4", "5-6", "7-8"]
    answer = json.loads(run("explain", folder, "1", "--why-not", "5", "--json").stdout)["why_not"]
    assert (answer["verdict"], answer["rule"]) == ("worse", "close-games")
    assert "far apart" in answer["text"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'name = "x"\nlevel = []\n',
            "line 2: 'level' cannot be used. It is not a key of a rules file. Did you",
        ),
        ('\n\ndrop = ["colour-alternaton"]\n', "Did you mean color-alternation"),
        ("levels = [{half-split = 0}]\n", "A weight is a whole number"),
        ("[points]\nbey = 1\n", "Did you mean 'bye'"),
        ("format = 2\n", "later swissopt"),
        ("levels = [\n", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_rules_file_is_named(run, tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    assert message in run("rules", str(tmp_path / "bad.toml"), code=3).stderr


VARIANTS = [
    *({"base": system.name} for system in SYSTEMS if system.name.startswith("matching")),
    {"pattern": "adjacent"},
    {"levels": ["color-equalization", {"half-split": 1, "color-alternation": 2}, "score-groups"]},
    {"harden": ["color-equalization"], "drop": ["absolute-color", "bye-score"]},
    {"base": "fide-dutch", "drop": ["color-preference"], "color_bound": 1.5},
    {"base": "matching-dutch", "drop": ["score-difference", "bye-choice"]},
]


@pytest.mark.parametrize("table", VARIANTS, ids=range(len(VARIANTS)))
def test_every_player_of_a_variant_gets_an_explanation(table):
    document = Document(table)
    rules, explained = rules_in(document, document.values, (), "variant"), 0
    document.raise_any()
    for seed in range(12):
        event = random_event(seed, players=(5, 12), house=False, point_systems=False)
        event = Tournament(rules.applied_to(event.settings, pytest.fail), event.players, event.rounds)
        try:
            round_ = plan_round(event).round
        except NoLegalPairingError as error:
            assert "allow" in str(error)
            continue
        explainer = explainer_for(event, round_)
        assert not explainer.caveats, seed
        ids = [player.id for player in explainer.inquiry.field.players]
        for player, other in zip(ids, ids[1:] + ids[:1], strict=True):
            assert all(reason.text.endswith(".") for reason in explainer.why(player).reasons), seed
            assert explainer.name(player) in explainer.why_not(player, other).reason.text
            explained += 1
    assert explained > 30
