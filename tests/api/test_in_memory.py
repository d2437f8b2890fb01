"""An event in memory does all that a folder does, and needs no disk."""

import json
import os
import sys

import pandas as pd
import pytest
from support.twin import Twin

import swissopt

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

PLAYERS = [{"name": f"Player {n}", "rating": 2200 - 37 * n} for n in range(1, 12)]
FINISH = ("result",)
EVENING = [
    ("solve-round",), FINISH,
    ("add-player", "Latecomer", "--rating", "1900"), ("bye", "4"), ("solve-round",), FINISH,
    ("withdraw", "9"), ("solve-round",), ("repair", "--absent", "2", "--yes"), FINISH,
    ("solve-round",), ("result", "1", "0F-1F", "--round", "2"), FINISH,
    ("solve-round",), FINISH, ("check", "--json"),
]  # fmt: skip

_watchers = []
sys.addaudithook(lambda name, arguments: [watch(name, arguments) for watch in _watchers])


def _writes_in(writes):
    def watch(name, arguments):
        is_write = name == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (is_write or name in ("os.mkdir", "os.rename")) and "__pycache__" not in str(arguments[0]):
            writes.append(arguments[0])

    return watch


@pytest.fixture
def event():
    """Round 1 is in play: 1-6, 7-2, 3-8, 9-4 and 5-10, with the bye for 11."""
    event = swissopt.new_tournament(PLAYERS, rounds=5, first_color="white")
    event.pair()
    return event


@pytest.mark.parametrize("rules", ["club", "fide-dutch", "us-chess"])
def test_five_rounds_with_mishaps_match_the_commands_and_write_nothing(run, tmp_path, rules):
    pd.DataFrame(PLAYERS).to_csv("entries.csv", index=False)
    run(
        "init", "event", "--players", "entries.csv", "--rounds", 5, "--rules", rules, "--first-color", "white"
    )
    steps = []
    for command, *words in EVENING:
        typed = None
        if (command, *words) == FINISH:
            boards = json.loads(run("status", "event", "--json").stdout)["open_boards"]
            typed = "".join(["1-0\n", "draw\n", "0-1\n"][board["board"] % 3] for board in boards)
        steps.append((command, words, typed, run(command, "event", *words, typed=typed).stdout))

    writes = []
    _watchers.append(_writes_in(writes))
    try:
        twin = Twin(PLAYERS, rounds=5, rules=rules, first_color="white")
        assert [twin.follow(*step) for step in steps] == [0] * len(steps)
        assert not writes
        twin.event.save("copy")
        assert writes
    finally:
        _watchers.clear()

    folder = swissopt.open_tournament("event")
    assert all(twin.event.pairings(n).equals(folder.pairings(n)) for n in range(1, 6))
    twin.require_same_as("event")
    twin.require_same_as("copy")
    assert {"repaired", "corrected"} <= {finding["kind"] for finding in twin.event.check()["findings"]}
    assert swissopt.open_tournament("copy").check()["reproduced"] == folder.check()["reproduced"]


def test_numbers_may_come_as_text(event):
    event.record("1", "1-0", round="1")
    assert event.pairings("1")["result"][0] == "1-0"


def test_the_pairings_can_be_filled_in_and_handed_back(event):
    sheet = event.pairings()
    sheet.loc[sheet["board"].notna(), "result"] = "draw"
    event.record_many(sheet)
    assert event.status()["next"] == "solve-round"


def test_status_and_check_are_plain_json(event):
    for answer in (event.status(), event.check()):
        assert json.loads(json.dumps(answer)) == answer


def test_a_message_to_a_program_names_methods_and_arguments(event):
    with pytest.raises(swissopt.OutOfTurnError, match=r"`record\(\)`") as refusal:
        event.pair()
    assert refusal.value.message.remedy.operation == "record"


def test_a_criterion_given_as_an_object_still_checks():
    apart = swissopt.Criterion(
        "odd",
        "",
        "Odd numbers meet.",
        ("pairing_number",),
        lambda a, b: (a.pairing_number + b.pairing_number) % 2,
    )
    event = swissopt.new_tournament(PLAYERS[:10], rounds=3, rules={"levels": [apart, "score-groups"]})
    event.pair()
    assert event.check()["reproduced"] == [1]


@pytest.mark.parametrize(
    "call",
    [
        lambda event: event.record(1, None),
        lambda event: event.record(None, "1-0"),
        lambda event: event.record(True, "1-0"),
        lambda event: event.record(1.5, "1-0"),
        lambda event: event.record(float("nan"), "1-0"),
        lambda event: event.record(1, "1-0", round=[1]),
        lambda event: event.record_many(None),
        lambda event: event.record_many("1-0"),
        lambda event: event.record_many({1: "1-0", 99: "1-0"}),
        lambda event: event.record_many({1: "1-0", 2: "nonsense"}),
        lambda event: event.record_many({1: "1-0", "1": "0-1"}),
        lambda event: event.record_many([{"result": "1-0"}]),
        lambda event: event.pairings("first"),
        lambda event: event.pairings(0),
        lambda event: event.pair(solver="slow"),
        lambda event: event.pair(allow=3),
        lambda event: event.pair(dry_run="no"),
        lambda event: event.repair(absent=[None]),
        lambda event: event.repair(absent="nobody"),
        lambda event: event.repair(started="top"),
        lambda event: event.advance(object()),
        lambda event: event.check(confirm="yes"),
        lambda event: event.save(3),
        lambda event: swissopt.open_tournament(None),
    ],
)
@pytest.mark.parametrize("on_disk", [False, True])
def test_a_bad_argument_is_an_input_error_and_changes_nothing(event, tmp_path, contents, call, on_disk):
    event = event.save(tmp_path / "event") if on_disk else event
    files, history = contents(tmp_path), event.history()
    with pytest.raises(swissopt.InputError):
        call(event)
    assert event.history().equals(history)
    assert contents(tmp_path) == files
