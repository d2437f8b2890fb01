"""Entries, withdrawals, byes and fixed boards through `Event`, in memory and on a folder."""

import json
from datetime import date

import numpy as np
import pandas as pd
import pytest
from support.stores import event_in

from swissopt.api.creation import new_tournament
from swissopt.models.errors import InputError, LimitError, OutOfTurnError
from swissopt.models.messages import action
from swissopt.models.players import Player
from swissopt.models.rounds import Color, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import FixedBoard, Settings
from swissopt.models.tournament import Tournament

NAMES = ["ann", "Bob", "Cleo", "Dan", "Eve", "Fay"]
PLAYERS = tuple(Player(str(n), name, 2100 - 100 * n) for n, name in enumerate(NAMES, start=1))
ROUND_ONE = Round(1, (Game(1, "1", "4", Result.DRAW), Game(2, "5", "2", Result.DRAW), Game(3, "3", "6")))


@pytest.fixture(params=["memory", "folder"])
def start(request, tmp_path):
    """Return an event of six players, the store that holds it, and the list that gathers its warnings."""

    def start_event(*rounds, **settings):
        announced = Settings(**{"rounds": 5, "first_color": Color.WHITE, **settings})
        return event_in(request.param, Tournament(announced, PLAYERS, rounds), tmp_path)

    return start_event


def test_a_new_entry_keeps_every_value_whatever_its_type(start):
    event, store, _ = start()
    new = event.add_player(
        " Ωμέγα,  Άννα ",
        rating=np.float64(1850),
        first_round="2",
        house=True,
        late=np.True_,
        title="fm",
        federation="GRE",
        fide_id=4200001,
        sex="w",
        birth_date=date(2010, 3, 14),
        club=float("nan"),
        tags=["junior", "first year"],
        columns={"phone": 2101234567, "Note": "=1+1", "blank": None},
    )
    assert store.read().tournament.by_id[new] == Player(
        "7",
        "Ωμέγα, Άννα",
        1850,
        "FM",
        "GRE",
        "4200001",
        "w",
        "2010-03-14",
        tags=("junior", "first year"),
        first_round=2,
        late=True,
        house=True,
        other=(("phone", "2101234567"), ("Note", "=1+1")),
    )


def test_the_entry_list_is_a_table_that_serializes(start):
    event, _, _ = start()
    event.add_player("Gus", tags="a,b", columns={"School": "Lincoln"})
    event.bye(7, round=2)
    event.bye(7, round=4, kind="zero")
    event.withdraw(1, after=0)
    first, *_, last = json.loads(json.dumps(event.players().to_dict("records"), allow_nan=False))
    assert (first["name"], first["rating"], first["last_round"], first["School"]) == ("ann", 2000, 0, "")
    assert (last["id"], last["rating"], last["last_round"], last["house"]) == ("7", None, None, False)
    assert (last["tags"], last["byes"], last["School"]) == ("a b", "2 4:0", "Lincoln")


def test_the_entry_list_starts_a_tournament_of_the_same_players(start):
    event, _, warnings = start()
    event.add_player("Gus", tags=["first year"], house=True, first_round=2, columns={"School": "Lincoln"})
    event.bye(1, kind="full")
    event.withdraw(2, after=0)
    again = new_tournament(event.players(), rounds=5, first_color="white", warn=warnings.append)
    pd.testing.assert_frame_equal(again.players(), event.players())


def test_a_withdrawal_cancels_fixed_boards_and_a_return_undoes_it(start):
    event, store, warnings = start(ROUND_ONE)
    event.fix(3, "eve", round="3")
    assert store.read().tournament.settings.fixed == (FixedBoard(3, "3", "5"),)
    event.withdraw(3.0)
    tournament = store.read().tournament
    assert (tournament.by_id["3"].last_round, tournament.settings.fixed) == (1, ())
    assert "`repair(absent=['3'])`" in warnings[0]
    assert "round 3 is cancelled" in warnings[1]
    with pytest.raises(OutOfTurnError, match="already withdrawn"):
        event.withdraw("Cleo")
    event.return_player(np.int64(3))
    assert store.read().tournament.players == PLAYERS


def test_a_bye_replaces_the_one_before_it_and_can_be_cancelled(start):
    event, store, _ = start()
    event.bye(1, kind="Allocated")
    event.bye(1, kind="full")
    tournament = store.read().tournament
    assert (tournament.by_id["1"].byes, tournament.settings.fixed) == (((1, PlayerOutcome.FULL_BYE),), ())
    event.bye(1, cancel=True)
    assert store.read().tournament.players == PLAYERS


def test_a_refusal_names_arguments_and_forcing_warns(start):
    event, _, warnings = start(ROUND_ONE, max_byes=0)
    with pytest.raises(InputError, match=r"`kind='zero'`.*`force=True`"):
        event.bye(2)
    with pytest.raises(InputError, match="`force=True`"):
        event.fix(4, 1)
    event.bye(2, force=True)
    event.fix(4, 1, force=True)
    assert [text.split(":")[0] for text in warnings] == ["Forced", "Forced"]


def test_a_remedy_is_a_call_that_clears_the_way(start):
    event, store, _ = start()
    event.fix(1, 2)
    event.bye(3)
    event.withdraw(1, after=3)
    remedies = []
    for _ in range(3):
        with pytest.raises(InputError) as refused:
            event.fix(1, 3)
            event.bye(1, round=4)
        remedies.append(remedy := refused.value.message.remedy)
        getattr(event, remedy.operation)(**dict(remedy.arguments))
    assert [remedy.operation for remedy in remedies] == ["fix", "bye", "return_player"]
    assert remedies[1] == action("bye", player="3", round=1, cancel=True)
    assert store.read().tournament.settings.fixed == (FixedBoard(1, "1", "3"),)


def test_a_table_or_a_bracket_refuses_what_it_decides_itself(start):
    event, store, _ = start(rules="knockout", rounds=3)
    for step in (lambda: event.fix(1, 2), lambda: event.bye(1, kind="zero")):
        with pytest.raises(InputError, match="the bracket decides"):
            step()
    for name in ("Gus", "Hal", "Ida"):
        event.add_player(name)
    assert store.read().tournament.settings.rounds == 4


BAD_CALLS = [
    ("add_player", [None], {}, "`name`"),
    ("add_player", ["1800"], {}, "not a name"),
    ("add_player", ["#N/A"], {}, "not a name"),
    ("add_player", ["ANN"], {}, r"^ann \(id 1\) is already entered"),
    ("add_player", ["G" * 200_000], {}, "too long"),
    *(
        ("add_player", ["Gus"], {"rating": r}, "rating")
        for r in (-5, 1500.5, 1.234, 1e30, np.inf, True, [1], "x")
    ),
    ("add_player", ["Gus"], {"fide_id": "4.2E+06"}, "fide_id"),
    ("add_player", ["Gus"], {"first_round": 0}, "`first_round`"),
    ("add_player", ["Gus"], {"section": "Open"}, "section"),
    ("add_player", ["Gus"], {"house": "no"}, "`house`"),
    ("add_player", ["Gus"], {"club": b"x"}, "`club`"),
    ("add_player", ["Gus"], {"tags": [{}]}, "`tags`"),
    ("add_player", ["Gus"], {"columns": ["a=b"]}, "`columns`"),
    ("add_player", ["Gus"], {"columns": {1: "b"}}, "`columns`"),
    ("add_player", ["Gus"], {"columns": {"Elo": "1"}}, "known column"),
    ("add_player", ["Gus"], {"columns": {" ": "1"}}, "heading"),
    ("withdraw", [None], {}, "`player`"),
    ("withdraw", [1], {"after": -1}, "`after`"),
    ("withdraw", [99], {}, "No player"),
    ("return_player", [pd.NA], {}, "`player`"),
    ("bye", [1], {"round": 0}, "`round`"),
    ("bye", [1], {"round": "next"}, "`round`"),
    ("bye", [1], {"kind": 0.5}, "`kind`"),
    ("bye", [1], {"cancel": "no"}, "`cancel`"),
    ("fix", [1, None], {}, "`black`"),
    ("fix", [[1], 2], {}, "`white`"),
    ("fix", [1, "ann"], {}, "both ann"),
    ("fix", [1, 2], {"force": "yes"}, "`force`"),
]


def test_a_bad_argument_is_named_and_changes_nothing(start):
    event, store, warnings = start()
    before = store.read()
    for method, positional, named, reason in BAD_CALLS:
        with pytest.raises(InputError, match=reason):
            getattr(event, method)(*positional, **named)
    assert (store.read(), warnings) == (before, [])


def test_an_open_length_still_ends_at_the_limit(start):
    event, _, _ = start(rounds=None)
    for step in (
        lambda: event.add_player("Gus", first_round=10**6),
        lambda: event.withdraw(1, after=10**6),
        lambda: event.bye(1, round=10**6),
        lambda: event.fix(1, 2, round=10**6),
    ):
        with pytest.raises(LimitError):
            step()
