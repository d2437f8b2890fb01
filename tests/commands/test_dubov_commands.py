"""A Dubov event through the engine and through `Event`."""

import pandas as pd
import pytest
from support.served import desk_client
from support.why_events import club

import swissopt
from swissopt.commands.trf_engine.program import run_engine


def test_the_engine_checks_by_the_system_that_it_generated_by(tmp_path, capsys):
    trf, config = tmp_path / "event.trf", tmp_path / "event.cfg"
    config.write_text("PlayersNumber=15\nRoundsNumber=4\n", encoding="utf-8")
    assert run_engine(["--dubov", "-g", str(config), "-o", str(trf), "-s", "1"]) == 0
    assert "FIDE_DUBOV" in trf.read_text(encoding="utf-8")
    reports = []
    for flags in ([], ["--dubov"], ["--rules", "fide-dubov"], ["--rules", "fide-dutch"]):
        capsys.readouterr()
        assert run_engine([*flags, str(trf), "-c"]) == 0
        reports.append(capsys.readouterr().out)
    assert reports[0] == reports[1] == reports[2] != reports[3]
    assert "Checker pairings" not in reports[0] and "Checker pairings" in reports[3]


def test_a_first_round_is_top_half_against_bottom_half_and_needs_ratings():
    players = pd.DataFrame({"name": list("ABCDEFGH"), "rating": range(2000, 1200, -100)})
    options = {"rules": "fide-dubov", "rounds": 5, "first_color": "white"}
    boards = swissopt.pair(players, **options)
    assert list(boards.white_name + boards.black_name) == ["AE", "FB", "CG", "HD"]
    with pytest.raises(swissopt.InputError, match="H has none"):
        swissopt.pair(players.assign(rating=players.rating.where(players.name != "H")), **options)


def test_the_desk_and_the_report_say_that_a_player_is_pulled_up(tmp_path):
    event = club(tmp_path / "event", size=6, played=2, rules="fide-dubov")
    client = desk_client(tmp_path / "event")
    assert "plays in the bracket on" in client.get("why/answer?player=1&other=2").text
    event.report()
    for page in (client.get("why/round").text, (tmp_path / "event/report.html").read_text(encoding="utf-8")):
        assert "is pulled up to meet" in page and "moves down" not in page


def test_the_report_says_why_an_unrated_player_keeps_its_reasons_out(run, tmp_path):
    club(tmp_path / "first", size=6, played=2, rules="fide-dubov").export_trf(tmp_path / "event.trf")
    trf = tmp_path / "event.trf"
    trf.write_text(trf.read_text("utf-8").replace(" 2495 ", "      "), "utf-8")
    run("import-trf", trf, tmp_path / "imported")
    said = " ".join(run("report", tmp_path / "imported").stderr.split())
    assert "without the reasons" in said and "Fay Orr has none" in said
