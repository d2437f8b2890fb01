"""The standings command: rounds, classes, which tiebreak decided, and one player's working."""

import csv
import json
from pathlib import Path

import pytest
from support.events import random_event

from swissopt.models.messages import ENGLISH
from swissopt.models.sections import section_of
from swissopt.reports.terminal.working import working_text
from swissopt.reports.working import Working, working_of
from swissopt.scoring.codes import parse_tiebreaks
from swissopt.systems.event.ranking import standings_of

SUMS = (
    "WIN WON BPG BWG PS/C1 REP STD BH/M1 BH/C1/P FB/C2 SB/C1 KS modified-median solkoff cumulative median "
    "head-to-head most-blacks kashdan sonneborn-berger opposition-cumulative"
)
OTHERS = "DE TPN AOB/F ARO/C1 TPR PTP/U1400 APRO APPO RTNG opposition-performance opposition-rating"


@pytest.mark.parametrize("seed", range(12))
def test_the_terms_add_up_to_the_standings(seed):
    event = random_event(seed, (4, 14), played=(0, 5))
    table = standings_of(event, f"{SUMS} {OTHERS}").table.set_index("id")
    for player in event.players[:4]:
        workings = working_of(section_of(event, player.id), player, parse_tiebreaks(f"{SUMS} {OTHERS}"))
        for tiebreak, value, lines, *_ in workings:
            assert value == table.loc[player.id, tiebreak.code]
            assert f"({tiebreak.code}): " in working_text([Working(tiebreak, value, lines)], ENGLISH)
            assert all(line.counted or line.note for line in lines)
            if tiebreak.code in SUMS.split():
                assert sum(line.term for line in lines if line.counted) == value


@pytest.fixture
def desk(run):
    """Players 1 and 2 end on 2. Player 2 won their game, but met weaker opponents."""
    Path("players.csv").write_text(
        "id,name,rating\n1,Alpha,1900\n2,Beta,1800\n3,Gamma,1700\n4,Delta,1600\n5,Epsilon,1500\n6,Zeta,\n"
    )
    Path("tournament.toml").write_text('rounds = 3\ntiebreaks = ["BH", "DE"]\n')
    Path("rounds").mkdir()
    rounds = ("2,1,1-0\n3,4,draw\n5,6,1-0", "1,3,1-0\n6,2,0F-1F\n4,5,1-0", "1,4,1-0\n2,5,0-1\n3,6,1-0")
    for number, games in enumerate(rounds, start=1):
        Path(f"rounds/0{number}.csv").write_text(f"white,black,result\n{games}\n")
    return lambda *words, **options: run("standings", *words, **options)


def rows(result):
    return [(row["id"], row["rank"], row.get("decided_by")) for row in json.loads(result.stdout)["players"]]


def test_the_standings_say_why_the_winner_of_the_direct_game_is_behind(desk):
    assert rows(desk("--json"))[:3] == [("1", 1, "BH"), ("2", 2, "BH"), ("5", 3, "BH")]
    text = desk().stdout
    assert "Decided by" in text
    assert "Tiebreaks, in order: Buchholz (BH), Direct encounter (DE)." in text


def test_each_player_names_the_last_tiebreak_that_was_needed(desk):
    found = rows(desk("--json", "--tiebreaks", "REP,WON,TPN"))
    assert found[:3] == [("1", 1, "TPN"), ("5", 2, "TPN"), ("2", 3, "WON")]
    assert found[-1] == ("6", 6, None)


def test_a_rating_class_is_ranked_from_one_and_holds_the_unrated(desk):
    assert rows(desk("--json", "--max-rating", "1600")) == [("5", 1, None), ("4", 2, None), ("6", 3, None)]
    assert [row[0] for row in rows(desk("--json", "--min-rating", "1800"))] == ["1", "2"]
    assert "No players." in desk("--min-rating", "2500").stdout
    assert "Swap" in desk("--min-rating", "1800", "--max-rating", "1500", code=3).stderr


def test_an_earlier_round(desk):
    assert rows(desk("--json", "--round", "2"))[0] == ("2", 1, None)
    assert "Standings after round 2" in desk("--round", "2").stdout
    assert "latest is round 3" in desk("--round", "4", code=3).stderr


def test_the_working_explains_a_forfeit_and_a_cut(desk):
    options = ("--player", "Beta", "--tiebreaks", "BH/C1")
    lines = json.loads(desk(*options, "--json").stdout)["working"]["BH/C1"]
    assert [(line["term"], line["counted"]) for line in lines] == [(2, True), (0, False), (2, True)]
    assert "capped at the scheduled opponent's adjusted score; cut as the lowest" in desk(*options).stdout
    assert "not in that section or rating class" in desk(*options, "--max-rating", "1500", code=3).stderr


def test_dropped_rating_tiebreaks_are_announced(desk):
    assert "Zeta has none" in desk("--tiebreaks", "ARO").stderr


def test_output_saves_what_is_shown_and_spares_the_entry_list(desk):
    desk("--min-rating", "1800", "--output", "top.csv")
    saved = csv.DictReader(Path("top.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["name"] for row in saved] == ["Alpha", "Beta"]
    desk("--output", "players.csv", code=3)
    assert Path("players.csv").read_text().startswith("id,name,rating")


def test_a_cut_of_sonneborn_berger_says_that_it_goes_by_the_opponents_score(desk):
    assert "this opponent has the lowest score" in desk("--player", "Beta", "--tiebreaks", "SB/C1").stdout
