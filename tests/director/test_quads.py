"""Quads: a field or one section, split by rating into round robins of four."""

from itertools import combinations

import pytest
from click.testing import CliRunner

import swissopt
from swissopt.cli import main
from swissopt.formats.folder.store import Folder
from swissopt.models.errors import InputError, OutOfTurnError


def field(count, section="", first=1):
    """The weakest comes first, so that the order of the list is not that of the ratings."""
    return [
        {"id": n, "name": f"P{n}", "rating": 1000 + n, "section": section}
        for n in range(first, first + count)
    ]


def groups(event):
    return {name: sorted(map(int, part["id"])) for name, part in event.players().groupby("section")}


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (4, {"Quad 1": [1, 2, 3, 4]}),
        (7, {"Swiss": [1, 2, 3, 4, 5, 6, 7]}),
        (8, {"Quad 1": [5, 6, 7, 8], "Quad 2": [1, 2, 3, 4]}),
        (9, {"Quad 1": [6, 7, 8, 9], "Swiss": [1, 2, 3, 4, 5]}),
        (14, {"Quad 1": [11, 12, 13, 14], "Quad 2": [7, 8, 9, 10], "Swiss": [1, 2, 3, 4, 5, 6]}),
    ],
)
def test_fours_are_cut_from_the_top_and_the_lowest_play_a_swiss(count, expected):
    assert groups(swissopt.new_tournament(field(count), quads=True)) == expected


def test_everybody_in_a_quad_meets_everybody_in_three_rounds(tmp_path):
    event = swissopt.new_tournament(field(10), quads=True, path=tmp_path / "t", tiebreaks=["BH", "SB"])
    for _ in range(3):
        event.pair()
        for game in Folder(tmp_path / "t", print).load().rounds[-1].games:
            event.record(game.board, "1-0")
    rounds = Folder(tmp_path / "t", print).load().rounds
    met = {tuple(sorted((int(g.white), int(g.black)))) for round_ in rounds for g in round_.games}
    assert {pair for pair in met if pair[1] > 6} == set(combinations(range(7, 11), 2))
    assert len(met) == 6 + 9
    assert len(event.standings()) == 10
    with pytest.raises(OutOfTurnError):
        event.pair()


def test_one_section_is_split_and_passes_on_its_settings(tmp_path):
    sections = {"Young": {"who": "Under 8", "first_board": 21, "time_control": "G/10", "points": {"win": 2}}}
    players = field(6, "Open") + field(9, "Young", first=7)
    event = swissopt.new_tournament(players, rounds=5, sections=sections, path=tmp_path / "t", warn=print)
    assert event.quads(section="young") == {
        "Young Quad 1": ["15", "14", "13", "12"],
        "Young Swiss": ["11", "10", "9", "8", "7"],
    }
    settings = Folder(tmp_path / "t", print).load().settings
    found = [
        (s.rules, s.rounds, s.first_board, s.time_control, s.points.win)
        for s in map(settings.of_section, ("Young Quad 1", "Young Swiss", "Open"))
    ]
    assert found == [("round-robin", 3, 21, "G/10", 2), ("club", 3, 23, "G/10", 2), ("club", 5, None, "", 1)]


def test_a_list_with_sections_is_refused_with_the_way_to_split_one():
    with pytest.raises(InputError, match=r"already has sections: A and B.*quads"):
        swissopt.new_tournament(field(4, "A") + field(4, "B", first=5), quads=True)


def test_three_players_are_too_few():
    with pytest.raises(InputError, match="four players"):
        swissopt.new_tournament(field(3), quads=True)


def test_a_section_that_has_started_is_not_split():
    event = swissopt.new_tournament(field(8), rounds=3)
    event.pair()
    with pytest.raises(OutOfTurnError, match="too late"):
        event.quads()


def test_init_makes_quads(tmp_path):
    (tmp_path / "list.csv").write_text("name,rating\n" + "".join(f"P{n},{1000 + n}\n" for n in range(8)))
    words = ["init", str(tmp_path / "t"), "--players", str(tmp_path / "list.csv"), "--quads"]
    assert "There are 2 quads" in CliRunner().invoke(main, words).output
    assert groups(swissopt.open_tournament(tmp_path / "t")) == {
        "Quad 1": [5, 6, 7, 8],
        "Quad 2": [1, 2, 3, 4],
    }
