"""The start, the plan and the announcement through the library, in memory and on a folder."""

import json
from pathlib import Path

import pytest
from support.stores import event_in

from swissopt.director.preparation.start import adopt_tournament, start_tournament
from swissopt.formats.store import State
from swissopt.models.errors import InputError
from swissopt.models.messages import Level
from swissopt.models.players import Player
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament

PLAYERS = tuple(Player(str(n), f"Player {n}", 2100 - 10 * n) for n in range(1, 13))


@pytest.fixture(params=["memory", "folder"])
def held(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = Settings(name="club <night>", rounds=4, time_control="15+10", round_times=("19:00",))
    return event_in(request.param, Tournament(settings, PLAYERS), tmp_path / "event")


def test_the_plan_takes_what_is_left_out_from_the_tournament(held):
    event, _, warnings = held
    plan = event.plan(2.5)
    assert json.loads(json.dumps(plan)) == plan == event.plan("2:30")
    assert (plan["players"], plan["rounds"], plan["minutes_needed"], plan["evenings"]) == (12, 4, 215, 2)
    assert plan["timetable"][1] == {"round": 2, "evening": 1, "start": "19:55", "end": "20:45"}
    assert "Try another number with `rounds`" in warnings[0]


def test_the_plan_advises_in_arguments(held):
    plan = held.event.plan(10 / 3, players="8", rounds=7, time_control="G/5", start="7pm")
    assert (plan["system"], plan["minutes_booked"]) == ("round-robin", 200)
    assert plan["advice"][-1] == "A Swiss would take 3 rounds: plan it with `rounds=3`."


def test_a_bad_argument_of_the_plan_is_named(held):
    bad = {
        "hours": [None, 0, 25, float("nan"), True, "2.30", [3], 10**400],
        "players": [1, 10**6, 2.5],
        "rounds": [0, "many"],
        "start": [19, "17pm"],
        "time_control": [15],
    }
    for name, values in bad.items():
        for value in values:
            with pytest.raises(InputError, match=f"`{name}`"):
                held.event.plan(**{"hours": 3, name: value})


def test_the_announcement_is_written_only_where_it_has_a_place(held):
    event, store, warnings = held
    assert event.announce().startswith("club <night>\n\nSystem        Swiss, by the club rules, 4 rounds.")
    assert any("does not give the venue" in text for text in warnings)
    pages = [page.parent.name for page in Path().rglob("*.html")]
    assert pages == (["event"] if store.read().places.folder else [])
    event.announce("flyer.html")
    assert "<h1>club &lt;night&gt;</h1>" in Path("flyer.html").read_text(encoding="utf-8")
    for path in (7, "players.csv"):
        with pytest.raises(InputError):
            event.announce(path)


def started(step, size=12, **settings):
    outcome = step(State(Tournament(Settings(**settings), PLAYERS[:size])))
    return outcome.state.tournament.settings, outcome.messages


@pytest.mark.parametrize(
    ("rules", "rounds", "has_lot"),
    [("Club", None, True), ("no-colors", None, False), ("ROUND-ROBIN", 11, False), ("knockout", 4, True)],
)
def test_a_start_settles_the_name_the_length_and_the_lot(rules, rounds, has_lot):
    settings, _ = started(start_tournament, rules=rules)
    assert (settings.rules, settings.rounds, bool(settings.first_color)) == (rules.lower(), rounds, has_lot)


def test_a_start_warns_only_of_a_length_that_cannot_be_played():
    for rounds, expected in ((5, 0), (6, 1)):
        _, messages = started(start_tournament, size=6, rounds=rounds)
        assert [message.level for message in messages].count(Level.WARNING) == expected


def test_an_adopted_tournament_keeps_only_the_tiebreaks_that_apply():
    settings, messages = started(adopt_tournament, rules="round-robin", tiebreaks=("XYZ", "BH", "SB"))
    assert settings.tiebreaks == ("SB",)
    assert [("XYZ" in str(m), "BH" in str(m)) for m in messages[:2]] == [(True, False), (False, True)]
