"""`plan`, against figures worked by hand and an evening counted minute by minute."""

import json
import random
from pathlib import Path

import pytest

from swissopt.director.preparation.timetable import make_plan
from swissopt.models.errors import InputError
from swissopt.models.time_control import TimeControl, parse_time_control

SPELLINGS = {
    TimeControl(25, delay=5): [
        "G/25 d5",
        "G/25;d5",
        "g25d5",
        "G/25, d/5",
        "Game in 25, 5 sec delay",
        "25 d5",
    ],
    TimeControl(90, 30): [
        "G/90+30",
        "G/90;+30",
        "G/90 inc30",
        "90'+30\"",
        "90 min + 30 sec/move",
        "90’+30’’",
    ],
    TimeControl(15, 10): ["15+10", " 15 + 10 ", "15|10", "15m+10s", "15 λεπτά + 10 δευτερόλεπτα"],
    TimeControl(30): ["G/30", "G/30 d0", "30+0", "30 minutes"],
    TimeControl(30, 30, periods=((40, 90),)): ["40/90 SD/30 +30", "40/90+30, SD/30+30", "40/90 G/30 inc 30"],
    TimeControl(30, delay=5, periods=((40, 120), (20, 60))): ["40/120, 20/60, SD/30; d5"],
}


@pytest.mark.parametrize("control", SPELLINGS, ids=str)
def test_spellings(control):
    for text in (*SPELLINGS[control], str(control)):
        assert parse_time_control(text) == control, text


def test_a_game_takes_twice_the_minutes_plus_seconds():
    assert [control.game_minutes for control in SPELLINGS] == [60, 240, 50, 60, 300, 430]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("25", "minutes or seconds"),
        ("5400+30", "minutes or seconds"),
        ("180+2", "minutes or seconds"),
        ("G/25 5", r"\+5 for an increment, d5 for a delay"),
        ("40/90", "how the game ends"),
        ("15/10", "how the game ends"),
        ("90/40 SD/30", "moves first"),
        ("90+30+30", "one increment or delay"),
        ("G/25 d5 +5", "one increment or delay"),
        ("40/90+30 SD/30 d5", "one increment or delay"),
        ("G/30 40/90", "last period"),
        ("G/0", "a minute"),
        *((text, "Write it like") for text in ("", "rapid", "1.5+1", "1:30", "G/25/5", "9" * 5000)),
    ],
    ids=lambda value: value[:20],
)
def test_the_ambiguous_is_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_time_control(text)


def planned(run, *words):
    return json.loads(run("plan", *words, "--json").stdout)


def test_three_hours_hold_two_rounds(run):
    words = ("--players", 16, "--time-control", "G/25 d5", "--hours", 3, "--start", "19:00")
    plan = planned(run, *words)
    assert (plan["rounds"], plan["rounds_that_fit"], plan["evenings"], plan["fits"]) == (5, 2, 3, False)
    assert [tuple(slot.values()) for slot in plan["timetable"][:3]] == [
        (1, 1, "19:00", "20:00"),
        (2, 1, "20:05", "21:05"),
        (3, 2, "19:00", "20:00"),
    ]
    assert plan["equipment"] == {"boards": 8, "spares": 1, "result_slips": 40}
    text = run("plan", *words).stdout
    assert all(way in text for way in ("book 5 h 20 min", "take 3 evenings", "play G/11 d5"))
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("players", "system", "rounds"),
    [(2, "round-robin", 1), (8, "round-robin", 7), (9, "round-robin", 9), (10, "swiss", 5), (33, "swiss", 7)],
)
def test_system_and_rounds(run, players, system, rounds):
    plan = planned(run, "--players", players, "--time-control", "3+2", "--hours", 3)
    assert (plan["system"], plan["rounds"]) == (system, rounds)


def test_a_chosen_length_is_judged(run):
    words = ("plan", "--time-control", "3+2", "--hours", 3, "--players")
    assert "Up to 3 players can win every game" in run(*words, 40, "--rounds", 4).stdout
    assert "fewer than 13 players" in run(*words, 12, "--rounds", 10).stdout
    assert "have all met after round 5" in run(*words, 6, "--rounds", 6, code=3).stderr


def rounds_counted(control, booked):
    rounds, clock = 0, control.game_minutes
    while clock <= booked:
        rounds, clock = rounds + 1, clock + 5 + control.game_minutes
    return rounds


def test_the_faster_control_is_the_slowest_that_fits():
    lot, offered = random.Random(1), 0
    for _ in range(500):
        control = TimeControl(lot.randint(1, 90), **{lot.choice(["delay", "increment"]): lot.randint(0, 30)})
        plan = make_plan([lot.randint(2, 300)], control, lot.randint(10, 600))
        assert plan.rounds_that_fit == rounds_counted(control, plan.booked)
        assert all(slot.end <= plan.booked for slot in plan.timetable)
        if faster := plan.faster_control:
            offered += 1
            slower = TimeControl(faster.minutes + 1, faster.increment, faster.delay)
            assert rounds_counted(slower, plan.booked) < plan.rounds <= rounds_counted(faster, plan.booked)
        elif not plan.fits:
            assert rounds_counted(TimeControl(1), plan.booked) < plan.rounds
    assert offered > 100


def test_values_come_from_the_folder(run):
    Path("tournament.toml").write_text('time_control = "15+10"\nround_times = ["23:30"]\n')
    assert "--players" in run("plan", "--hours", 5, code=2).stderr
    Path("players.csv").write_text("name,section\n" + "".join(f"P{n},{'AB'[n < 11]}\n" for n in range(44)))
    plan = planned(run, "--hours", "2:30")
    assert (plan["players"], plan["rounds"], plan["equipment"]["boards"]) == (44, 7, 21)
    assert (plan["minutes_booked"], plan["timetable"][0]["end"]) == (150, "00:20")
    assert planned(run, "--hours", "2,5", "--players", 20, "--time-control", "G/5")["minutes_needed"] == 70


@pytest.mark.parametrize("words", [("0",), ("25",), ("nan",), ("2.30",), ("3", "--start", "17pm")])
def test_bad_times_are_wrong_usage(run, words):
    assert "rite" in run("plan", "--players", 12, "--time-control", "G/5", "--hours", *words, code=2).stderr


@pytest.mark.parametrize(
    ("rules", "rounds", "games"),
    [("round-robin", 11, 66), ("double-round-robin", 22, 132), ("knockout", 4, 11)],
)
def test_a_folder_is_planned_as_the_system_that_it_names(run, tmp_path, rules, rounds, games):
    (tmp_path / "tournament.toml").write_text(f'rules = "{rules}"\n')
    options = ["--players", 12, "--hours", 4, "--time-control", "10+5", "--start", "7pm", "--json"]
    made = json.loads(run("plan", ".", *options).stdout)
    assert (made["system"], made["rounds"], made["equipment"]["result_slips"]) == (rules, rounds, games)
    assert made["timetable"][0]["start"] == "19:00"
