"""PGN headers, read back with python-chess."""

import io
import re
from pathlib import Path

import chess.pgn
import pytest

import swissopt
from swissopt.models.errors import InputError, OutOfTurnError

PLAYERS = [
    {"id": 1, "name": "Οικονόμου, Ζωή", "rating": 2310, "title": "WIM", "fide_id": "99000017"},
    {"id": 2, "name": 'O\'Hara, "Red" \\ [Jo]', "birth_date": "2011-05-04", "uscf_id": "31415926"},
    {"id": 3, "name": "Cole, Cy", "email": "cy@example.org"},
]


def games_in(text):
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(game.errors or game.variations for game in games)
    return [dict(game.headers) for game in games]


def event_with(result, **settings):
    games = [
        {"round": 1, "white": 1, "black": 2, "result": result},
        {"round": 1, "white": 3, "result": "bye"},
    ]
    return swissopt.new_tournament(PLAYERS, games, warn=print, **settings)


def test_a_game_has_its_public_facts_and_no_others():
    facts = {"name": 'The "Rook" Cup', "city": "Πάτρα", "federation": "GRE", "contact": "555-0100"}
    text = event_with("", round_dates=["2027-03-06"], time_control="40/90 SD/30 +30", **facts).export_pgn()
    assert games_in(text) == [
        {
            "Event": 'The "Rook" Cup',
            "Site": "Πάτρα GRE",
            "Date": "2027.03.06",
            "Round": "1.1",
            "White": PLAYERS[0]["name"],
            "Black": PLAYERS[1]["name"],
            "Result": "*",
            "Board": "1",
            "TimeControl": "40/5400+30:1800+30",
            "WhiteElo": "2310",
            "WhiteFideId": "99000017",
            "WhiteTitle": "WIM",
        }
    ]
    assert r"""[Black "O'Hara, \"Red\" \\ [Jo]"]""" in text
    assert re.findall(r"^\[(\w+)", text, re.MULTILINE)[:7] == list(chess.pgn.TAG_ROSTER)


@pytest.mark.parametrize("control", ["G/25 d5", "as agreed"])
def test_what_is_unknown_is_marked_or_left_out(control):
    (game,) = games_in(event_with("", time_control=control).export_pgn())
    assert (game["Site"], game["Date"]) == ("?", "????.??.??") and "TimeControl" not in game


@pytest.mark.parametrize(
    ("result", "token", "termination"),
    [
        ("1-0", "1-0", None),
        ("draw", "1/2-1/2", None),
        ("0F-1F", "0-1", "abandoned"),
        ("0F-0F", "*", "abandoned"),
        ("postponed", "*", None),
    ],
)
def test_a_result_is_one_that_pgn_has(result, token, termination):
    text = event_with(result).export_pgn()
    (game,) = games_in(text)
    assert (game["Result"], game.get("Termination")) == (token, termination)
    assert text.endswith(f"]\n\n{token}\n\n")


def test_sections_that_are_rounds_apart_each_give_their_latest():
    players = [{"name": f"P{n}", "section": "AB"[n // 4]} for n in range(8)]
    event = swissopt.new_tournament(players, name="Cup", rounds=3, warn=print)
    with pytest.raises(OutOfTurnError):
        event.export_pgn()
    event.pair()
    event.record(1, "1-0")
    event.record(2, "1-0")
    event.pair(section="A")

    def listed(**options):
        return [f"{game['Event']} {game['Round']}" for game in games_in(event.export_pgn(**options))]

    assert listed() == ["Cup, A 2.1", "Cup, A 2.2", "Cup, B 1.3", "Cup, B 1.4"]
    assert listed(round=1, section="a") == ["Cup, A 1.1", "Cup, A 1.2"]
    with pytest.raises(InputError, match="Round 2 has not been paired"):
        listed(round=2, section="B")


def test_the_command_writes_a_file_or_standard_output(run, monkeypatch):
    text = event_with("1-0").save("open").export_pgn()
    assert run("export-pgn", "open").stdout_bytes == text.encode()
    monkeypatch.chdir("open")
    assert "1 game." in run("export-pgn", "first.pgn", "--round", 1).stdout
    assert Path("first.pgn").read_bytes() == text.encode()


@pytest.mark.parametrize("name", ["players.csv", "tournament.toml", "rounds/01.known.json", "rounds/02.pgn"])
def test_the_tournaments_own_files_are_spared(run, club, contents, name):
    run("solve-round", club)
    before = contents(club)
    run("export-pgn", club, club / name, code=3)
    assert contents(club) == before
