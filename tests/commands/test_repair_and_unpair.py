"""`repair` and `unpair`."""

from functools import partial

import pytest
from support.evenings import Evening

from swissopt.api.rounds import plan_repair, save_repair
from swissopt.models.errors import OutOfTurnError


@pytest.fixture(params=["club", "fide-dutch", "us-chess"])
def start(request, run, tmp_path):
    return partial(Evening, run, tmp_path / "event", request.param)


@pytest.fixture
def paired(start):
    event = start()
    event("solve-round")
    return event


def people(event):
    return {board: set(pair) for board, pair in event.boards().items()}


def test_two_latecomers_add_one_board_and_move_none(paired):
    boards, old = paired.boards(), (paired.path / "rounds/01.csv").read_bytes()
    paired("add-player", "Kappa", "--rating", 2400)
    paired("add-player", "Lambda")
    answer = paired.json("repair", "--yes")
    assert (answer["removed"], len(answer["added"]), answer["saved"]) == ([], 1, True)
    assert paired.boards().items() > boards.items()
    assert people(paired)[5] == {"9", "10"}
    assert (paired.path / "unpaired/01-1.csv").read_bytes() == old
    assert paired.findings() == {("note", "repaired", 1)}


def test_the_opponents_of_two_no_shows_meet_and_a_second_repair_changes_nothing(paired, contents):
    paired("repair", "--absent", "alpha", "--absent", 2, "--yes")
    assert people(paired) == {1: {"5", "6"}, 3: {"3", "7"}, 4: {"4", "8"}}
    assert paired.byes() == {"1": "absent", "2": "absent"}
    before = contents(paired.path)
    assert "needs no repair" in paired("repair", "--yes").stdout
    assert contents(paired.path) == before


@pytest.mark.parametrize(("words", "said"), [((), "add --yes"), (("--dry-run", "--yes"), "dry run")])
def test_nothing_is_saved_unasked(paired, contents, words, said):
    before = contents(paired.path)
    text = paired("repair", "--absent", 1, *words, typed="y\n").stdout
    assert "Removed: board 1, Alpha - Epsilon" in text
    assert said in text
    assert contents(paired.path) == before


@pytest.mark.parametrize(("typed", "boards"), [("y\n", 3), ("\n", 4), ("", 4)])
def test_on_a_terminal_it_asks(paired, monkeypatch, typed, boards):
    monkeypatch.setattr("swissopt.commands.terminal.saving.has_terminal", lambda: True)
    paired("repair", "--absent", 1, typed=typed)
    assert len(paired.boards()) == boards


def test_a_result_entered_while_the_director_decides_is_not_lost(paired):
    plan = plan_repair(paired.folder, absent=["1"]).value
    paired("result", 2, "draw")
    with pytest.raises(OutOfTurnError, match="changed"):
        save_repair(paired.folder, plan)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--absent", 1, "--started", 1), "has started"),
        (("--absent", 2), "has the result draw"),
        (("--absent", 1, "--arrive", 1), "both absent and arriving"),
        (("--started", 9), "no board 9"),
        (("--absent", "Omega"), "No player"),
    ],
)
def test_what_cannot_be_meant_is_refused(paired, contents, words, said):
    paired("result", 2, "draw")
    before = contents(paired.path)
    assert said in paired("repair", *words, "--yes", code=3).stderr
    assert contents(paired.path) == before


def test_a_forfeit_gives_way_only_to_a_repair_that_names_its_player(paired):
    paired("result", 1, "1F-0F")
    paired("result", 2, "0F-1F")
    paired("add-player", "Kappa")
    paired("repair", "--absent", 5, "--yes")
    assert people(paired)[1] == {"1", "9"}
    assert [game.result for game in paired.load().rounds[0].games] == ["", "0F-1F", "", ""]
    assert "Forfeit taken back" in paired("repair", "--arrive", 6, "--yes").stdout
    assert len(paired.load().rounds[0].open_games) == 4


def test_arriving_clears_a_requested_bye_and_a_later_start(start):
    event = start(byes={7: "1 3"}, first_round={8: "2"})
    event("solve-round")
    event("repair", "--arrive", 7, "--arrive", 8, "--yes")
    assert (people(event)[4], event.byes()) == ({"7", "8"}, {})
    players = event.load().by_id
    assert (players["7"].byes, players["8"].first_round) == (((3, "half-bye"),), 1)


def test_a_bye_written_into_the_entry_list_takes_a_player_out(start):
    event = start(byes={1: "3"})
    event("solve-round")
    event.edit("players.csv", "2250,3", "2250,1")
    assert "bye, which scores 1" in event("repair", "--yes").stdout
    assert event.byes() == {"5": "bye", "1": "half-bye"}


def test_a_house_player_comes_and_goes_with_the_parity_of_their_section(start):
    event = start(players=9, house={9: "yes"}, section={n: "A" if n <= 4 else "B" for n in range(1, 10)})
    event("solve-round")
    event("repair", "--absent", 1, "--absent", 5, "--yes")
    assert {"7", "9"} in people(event).values()
    assert event.byes() == {"3": "bye", "1": "absent", "5": "absent"}
    event("repair", "--arrive", 5, "--yes")
    assert {"5", "7"} in people(event).values()
    assert "9" not in event.byes()
    assert event.findings() == {("note", "repaired", 1)}


@pytest.mark.parametrize("rows", ["", "2,1,\n"])
def test_a_round_begun_by_hand_is_completed(start, rows):
    event = start()
    event.append("rounds/01.csv", "white,black,result\n" + rows)
    if not rows:
        assert "swissopt repair" in event("solve-round", code=3).stderr
        assert event.json("status")["next"] == "repair"
    event("repair", "--yes")
    assert set().union(*people(event).values()) == set("12345678")
    assert (("2", "1") in event.boards().values()) == bool(rows)


def test_a_repair_that_leaves_no_game_is_refused(start):
    event = start(players=2)
    event("solve-round")
    assert "no game left" in event("repair", "--absent", 1, "--yes", code=3).stderr


def test_a_kept_board_is_judged_by_what_was_known_when_it_was_published(paired):
    paired.append("tournament.toml", '[[keep_apart]]\nplayers = ["1", "5"]\n')
    for absent in (2, 3):
        paired("repair", "--absent", absent, "--started", 1, "--yes")
        assert paired.findings() == {("note", "repaired", 1)}


def test_a_repair_does_not_excuse_a_rematch_written_by_hand(paired):
    paired.finish()
    paired.append("rounds/02.csv", "white,black,result\n5,1,\n")
    paired("repair", "--started", 1, "--yes")
    assert ("error", "breach", 2) in paired.findings(code=3)


def test_unpair_keeps_each_copy_and_restores_the_folder(start, contents):
    event = start()
    assert "No round" in event("unpair", code=3).stderr
    event.play(1)
    before = {p: data for p, data in contents(event.path).items() if p.name != "report.html"}
    for copy in (1, 2):
        event("solve-round")
        round_ = (event.path / "rounds/02.csv").read_bytes()
        event("unpair")
        assert (event.path / f"unpaired/02-{copy}.csv").read_bytes() == round_
    after = {p: data for p, data in contents(event.path).items() if p.parent.name != "unpaired"}
    assert b"Round 2" not in after.pop(next(p for p in after if p.name == "report.html"))
    assert after == before


def test_unpair_refuses_a_round_with_a_result_until_it_is_removed(paired):
    paired("result", 2, "1F-0F")
    assert "board 2, Zeta - Beta: 1F-0F" in paired("unpair", code=3).stderr
    paired("result", 2, "")
    paired("unpair")
    assert paired.load().rounds == ()
