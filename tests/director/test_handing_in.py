"""Slips from senders who may be out of date: stale ones are refused, and resent ones count once."""

import pytest

import swissopt
from swissopt.api import audit
from swissopt.api.results import SignedSlip, hand_in
from swissopt.formats.folder.slips import filed_slips
from swissopt.formats.folder.store import Folder
from swissopt.formats.folder.trail import Trail
from swissopt.models.errors import LimitError
from swissopt.models.rounds import Result


class Night:
    """Two sections of four in round 1. Each use opens the folder afresh, as after a restart."""

    def __init__(self, path):
        players = [
            {"name": f"{s} player {n}", "rating": 2000 - 50 * n, "section": s} for s in "AB" for n in range(4)
        ]
        self.path = path
        self.event = swissopt.new_tournament(players, rounds=3, warn=lambda _: None).save(path)
        self.event.pair()

    @property
    def store(self):
        return Folder(self.path, lambda _: None)

    def game(self, board, number=1):
        return next(g for g in self.store.read().tournament.rounds[number - 1].games if g.board == board)

    def slip(self, id_, board, result, seen=""):
        game = self.game(board)
        return SignedSlip(id_, 1, board, game.white, game.black, Result(seen), Result(result))

    def send(self, *slips, helper=None):
        return hand_in(self.store, slips, helper).value

    def go_ahead_in_a(self, second="draw"):
        self.event.record_many({1: "1-0", 2: second})
        self.event.pair(section="A")


@pytest.fixture
def night(tmp_path):
    return Night(tmp_path / "club")


def test_a_stale_slip_is_refused_with_what_stands_and_the_others_are_saved(night):
    night.event.record(1, "0-1")
    stale, fresh = night.send(night.slip("a", 1, "1-0"), night.slip("b", 2, "draw"))
    assert "now shows: 0-1" in str(stale.refusal)
    assert (stale.game.result, fresh.refusal) == ("0-1", None)
    assert [night.game(board).result for board in (1, 2)] == ["0-1", "draw"]


@pytest.mark.parametrize(
    "change", [{"white": "999"}, {"board": 77}, {"round": 2}, {"round": 0}, {"round": -1}]
)
def test_a_slip_for_a_game_that_is_not_there_is_refused(night, change):
    (receipt,) = night.send(night.slip("a", 1, "1-0")._replace(**change))
    assert receipt.refusal and receipt.game is None
    assert night.game(1).result == ""


def test_a_resent_slip_does_not_bring_back_a_result_that_was_removed(night):
    slip = night.slip("a", 1, "1-0")
    night.send(slip, slip, helper="Maria")
    night.send(night.slip("b", 1, "", seen="1-0"))
    (receipt,) = night.send(slip, helper="Maria")
    assert (receipt.refusal, receipt.game.result) == (None, "")
    filed = filed_slips(night.store.read().archive, 1)
    assert [(each.now, each.helper) for each in filed] == [("1-0", "Maria"), ("", None)]


@pytest.mark.parametrize("id_", ["a", "", "x" * 65])
def test_a_slip_needs_an_id_of_its_own(night, id_):
    night.send(night.slip("a", 1, "1-0"))
    assert night.send(night.slip(id_, 2, "1-0"))[0].refusal
    assert night.game(2).result == ""


@pytest.mark.parametrize(
    ("board", "result", "seen"),
    [(3, "0-1", "1-0"), (3, "", "1-0"), (3, "0-1", ""), (4, "postponed", ""), (2, "1-0", "postponed")],
)
def test_a_helper_can_only_fill_an_open_game_of_its_sections_current_round(night, board, result, seen):
    night.go_ahead_in_a("postponed")
    assert not night.send(night.slip("a", 3, "1-0"), helper="Maria")[0].refusal
    before = night.game(board)
    assert night.send(night.slip("b", board, result, seen), helper="Maria")[0].refusal
    assert night.game(board) == before


def test_only_a_change_to_a_locked_round_is_a_correction(night):
    night.send(night.slip("a", 1, "1-0"), helper="Maria")
    night.go_ahead_in_a()
    assert not (night.path / "corrections.csv").exists()
    night.send(night.slip("b", 1, "0-1", seen="1-0"))
    (entry,) = Trail(night.store.read()).entries()
    assert (entry.change.board, entry.change.was, entry.change.now) == (1, "1-0", "0-1")
    assert str(entry.how) == "at the desk"
    assert "by hand" not in str(audit.check(night.store))


def test_a_damaged_line_stops_no_slip(night):
    slip = night.slip("a", 1, "1-0")
    night.send(slip)
    file = night.path / "slips" / "01.jsonl"
    file.write_bytes(b'\xff\n[1]\n{"id": 3}\n' + file.read_bytes().strip())
    night.send(slip, night.slip("b", 2, "draw"))
    assert [each.id for each in filed_slips(night.store.read().archive, 1)] == ["a", "b"]


def test_too_many_slips_are_refused_together(night):
    with pytest.raises(LimitError):
        night.send(*[night.slip("a", 1, "1-0")] * 101)
