"""Check-in and corrections of an entry, through `Event` on a folder."""

import pytest

from swissopt import SwissoptError, open_tournament

ENTRIES = "id,name,rating,section\n" + "".join(
    f"{n},{name},{2000 - 50 * n},{'AB'[n > 4]}\n"
    for n, name in enumerate(["Ann", "Bob", "Cy", "Di", "Ed", "Flo"], 1)
)


@pytest.fixture
def heard():
    return []


@pytest.fixture
def event(tmp_path, heard):
    (tmp_path / "players.csv").write_text(ENTRIES)
    (tmp_path / "tournament.toml").write_text("rounds = 3\n")
    return open_tournament(tmp_path, warn=heard.append)


def test_ticks_are_kept_in_the_folder_and_a_section_without_any_is_left_alone(event, tmp_path):
    event.check_in(["Ann", 2, "Cy"])
    event.check_in("Cy", cancel=True)
    assert open_tournament(tmp_path).close_check_in() == ["3", "4"]
    results = event.pair().set_index("white")["result"]
    assert list(results[results == "absent"].index) == ["3", "4"]


def test_no_shows_can_be_withdrawn_but_not_one_who_asked_for_a_bye(event):
    event.bye("Cy")
    event.check_in(["Ann", "Bob", "Ed"])
    assert event.close_check_in(section="A", withdraw=True) == ["4"]
    assert event.players().set_index("id")["last_round"].dropna().to_dict() == {"4": 0}


def test_a_tick_counts_for_one_round(event):
    event.check_in("Ann")
    event.pair()
    with pytest.raises(SwissoptError, match="Nobody has checked in"):
        event.close_check_in()


def test_only_those_expected_can_check_in(event, tmp_path):
    event.bye("Ann")
    event.withdraw("Bob")
    for name, reason in (("Ann", "asked for a bye"), ("Bob", "is withdrawn")):
        with pytest.raises(SwissoptError, match=reason):
            event.check_in(["Cy", name])
    assert not (tmp_path / "check-in.json").exists()


@pytest.mark.parametrize("damage", ["", "[]", '{"here": 3}', '{"here": {"1": []}}'])
def test_a_damaged_file_checks_nobody_in(event, tmp_path, damage):
    (tmp_path / "check-in.json").write_text(damage)
    event.check_in("Bob")
    assert event.close_check_in() == ["1", "3", "4"]


def test_a_correction_changes_what_is_given_and_nothing_else(event):
    event.correct_player("Bob", name="Robert", club="Rooks")
    event.correct_player("Cy", rating="")
    players = event.players().set_index("id")
    assert list(players.loc["2", ["name", "rating", "club"]]) == ["Robert", 1900, "Rooks"]
    assert list(players.index[players["rating"].isna()]) == ["3"]


@pytest.mark.parametrize("wrong", [{"name": "ann"}, {"name": ""}, {"rating": "strong"}])
def test_a_wrong_correction_saves_nothing(event, tmp_path, wrong):
    with pytest.raises(SwissoptError):
        event.correct_player("Bob", club="Rooks", **wrong)
    assert (tmp_path / "players.csv").read_text() == ENTRIES


def test_a_correction_during_play_keeps_the_boards_and_tells_of_new_pairing_numbers(event, heard):
    boards = event.pair()[["white", "black"]]
    event.correct_player("Di", name="Diana", rating=2400)
    assert "pairing numbers of 4 players" in heard[-1]
    assert event.pairings()[["white", "black"]].equals(boards)
