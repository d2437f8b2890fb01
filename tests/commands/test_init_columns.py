"""`init` shows what it took each column for, asks about a doubt, and gives advice that works."""

import re
import shlex

import pytest
from click.testing import CliRunner

import swissopt
from swissopt.cli import main

TIED = "Name,Rating (spring),Rating (autumn)\nIda,1500,1700\nJon,1400,\n"


@pytest.fixture
def init(tmp_path):
    def run(text, *options, typed=None, file="list.csv"):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(text, encoding="utf-8")
        words = ["init", str(tmp_path / "event"), "--players", str(tmp_path / file), *options]
        return CliRunner().invoke(main, words, input=typed)

    return run


def written(tmp_path):
    return (tmp_path / "event" / "players.csv").read_text(encoding="utf-8-sig").splitlines()


def test_the_mapping_is_shown_and_the_list_is_written_with_plain_headings(init, tmp_path):
    result = init("Your name please;Current Elo;Diet\nIda;1500;\nJon;1400;\n")
    assert re.search(r"#2 +Current Elo +rating", result.output)
    assert written(tmp_path) == ["id;name;rating;Diet", "1;Ida;1500;", "2;Jon;1400;"]


@pytest.mark.parametrize(
    "text", [TIED, "Spieler,Elo,Fed\nIda,1500,GER\nJon,1400,GER\n", "Name,Bye\nIda,maybe\nJon,perhaps\n"]
)
def test_the_advice_of_a_refusal_works(init, tmp_path, text):
    refused = init(text)
    assert refused.exit_code and not (tmp_path / "event").exists()
    advice = re.search(r"""--map ('[^']+'|"[^"]+"|\w+=\w+)""", refused.output)[0]
    assert init(text, *shlex.split(advice)).exit_code == 0
    assert written(tmp_path)[1].startswith("1,Ida,")


def test_a_terminal_is_asked_for_the_order_of_the_ratings(init, tmp_path, monkeypatch):
    monkeypatch.setattr("swissopt.commands.start.has_terminal", lambda: True)
    result = init(TIED, typed="3 2\n")
    assert result.output.count("Which column holds") == 1
    assert written(tmp_path)[1:] == ["1,Ida,1700,1500,1700", "2,Jon,1400,1400,"]


def test_a_list_that_is_headed_anew_in_place_is_copied_first(init, tmp_path):
    assert init(TIED, "--map", "rating=autumn", file="event/players.csv").exit_code == 0
    assert written(tmp_path)[:2] == ["name,Rating (spring),rating,id", "Ida,1500,1700,1"]
    assert (tmp_path / "event/originals/brought-players.csv").read_text() == TIED


def test_a_program_gives_the_map_as_a_dict():
    rows = [{"Who": "Ida", "A": 1500, "B": 1700}, {"Who": "Jon", "A": 1400, "B": None}]
    event = swissopt.new_tournament(rows, map={"name": "Who", "rating": ["B", "A"]})
    assert list(event.players().rating) == [1700, 1400]
