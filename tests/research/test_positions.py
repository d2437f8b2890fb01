"""Variants on a real position, against the corpus and positions small enough to work out by hand."""

import json
from fractions import Fraction
from types import SimpleNamespace

import pytest
from support.shared import shared_files

from swissopt.formats.folder.store import Folder
from swissopt.models.errors import InputError
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Color, Game, Result, Round
from swissopt.models.settings import KeepApart, Points, Settings
from swissopt.models.tournament import Tournament
from swissopt.models.variant import Variant
from swissopt.reports.comparison.positions import positions_text, write_positions
from swissopt.research.positions import compare_positions

FOLD = Settings(variant=Variant("fold", pattern="fold"))


def compare(path, number=None, **variants):
    position = SimpleNamespace(path=path, round=number)
    scenario = SimpleNamespace(name="s", description="", position=position, variants=tuple(variants.items()))
    return json.loads(json.dumps(compare_positions(scenario, lambda message: None)))


def event(tmp_path, size, *played, byes=(), name="P", result=Result.DRAW, **settings):
    players = tuple(Player(id=str(n), name=f"{name}{n}", rating=2000 - n) for n in range(1, size + 1))
    rounds = tuple(
        Round(n, tuple(Game(b, *pair, result) for b, pair in enumerate(text.split(), 1)), byes)
        for n, text in enumerate(played, 1)
    )
    settings = Settings(**{"rounds": 5, "first_color": Color.WHITE, **settings})
    Folder.create(tmp_path / "event", Tournament(settings, players, rounds), print)
    return tmp_path / "event"


def meetings(variant):
    return {"".join(sorted(board["white"] + (board["black"] or ""))) for board in variant["boards"]}


@pytest.mark.parametrize("path", shared_files("corpus/dutch-2026/*-001.trf"))
def test_fide_dutch_gives_every_round_of_the_corpus(path):
    found = compare(path, dutch=Settings(rules="fide-dutch"))
    assert [round_["round"] for round_ in found["rounds"]] == list(range(1, len(found["rounds"]) + 1))
    assert found["variants"][0]["same"] == len(found["rounds"]) > 1
    assert {cost["verdict"] for r in found["rounds"] for cost in r["variants"][0]["costs"]} == {"paired"}


def test_the_next_round_is_compared_with_the_first_variant(tmp_path):
    found = compare(event(tmp_path, 6), club=Settings(), fold=FOLD)
    (round_,) = found["rounds"]
    club, fold = round_["variants"]
    assert (round_["played"], round_["against"]) == (None, "club")
    assert (meetings(club), meetings(fold)) == ({"14", "25", "36"}, {"16", "25", "34"})
    assert [board["change"] for board in fold["boards"]] == ["opponent", None, "opponent"]
    assert [cost["verdict"] for cost in club["costs"]] == ["paired", "later"]


def test_the_round_played_is_costed(tmp_path):
    found = compare(event(tmp_path, 4, "12 34"), 1, club=Settings())
    played, own = found["rounds"][0]["variants"][0]["costs"]
    assert (played["of"], played["first_difference"]) == (None, "half-split")
    costs = [{level["name"]: level["cost"] for level in one["levels"]}["half-split"] for one in (played, own)]
    assert costs[0] > costs[1] == 0


def test_a_rematch_and_a_dead_end_are_reported(tmp_path):
    found = compare(event(tmp_path, 2, "12", "21", rounds=2), club=Settings())
    assert (found["variants"][0]["same"], found["variants"][0]["failed"]) == (1, 1)
    club = found["rounds"][1]["variants"][0]
    assert (club["boards"], club["costs"][0]["verdict"]) == (None, "illegal")
    assert "round 1" in club["dead_end"][0]
    assert "club has no legal round" in positions_text(found)


def test_the_events_bans_hold(tmp_path):
    path = event(tmp_path, 4, "13 42", keep_apart=(KeepApart(("1", "3")),))
    found = compare(path, 1, club=Settings())
    assert meetings(found["rounds"][0]["variants"][0]) == {"14", "23"}
    assert "played breaks a hard constraint. The director keeps P1 and P3 apart." in positions_text(found)


def test_points_are_the_events_unless_the_variant_sets_them(tmp_path):
    path = event(tmp_path, 5, "13 42", byes=(Bye("5"),), points=Points(bye=Fraction(0)))
    found = compare(path, own=Settings(), rich=Settings(points=Points(bye=Fraction(2))))
    own, rich = (variant["boards"][0] for variant in found["rounds"][0]["variants"])
    assert "5" not in own.values()
    assert "5" in rich.values()


def test_a_variant_may_accelerate(tmp_path):
    found = compare(event(tmp_path, 8), fast=Settings(acceleration="baku"))
    assert meetings(found["rounds"][0]["variants"][0]) == {"13", "24", "57", "68"}


@pytest.mark.parametrize(("number", "message"), [(None, "set `round = 1`"), (3, "from 1 to 2")])
def test_a_round_out_of_reach_is_refused(tmp_path, number, message):
    with pytest.raises(InputError, match=message):
        compare(event(tmp_path, 4, "13 42", result=Result.PENDING), number, club=Settings())


def test_names_stay_text(tmp_path):
    found = compare(event(tmp_path, 4, name="<script>"), **{"a\x1b[2J": Settings(), "fold": FOLD})
    page = write_positions(found, "# <script>", tmp_path / "out").read_text(encoding="utf-8")
    assert "&lt;script&gt;1 - &lt;script&gt;4 *" in page
    assert "<script" not in page
    assert "\x1b" not in positions_text(found)
