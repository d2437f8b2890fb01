"""A player's name and id come back as they were typed, and the commands suggested for them run."""

import re
import shlex
from pathlib import Path

import pytest

QUOTING = "x `swissopt unpair` {y}"


@pytest.fixture
def event(run):
    """A folder whose name needs quotes. The first player's id reads like an option."""
    rows = ["-x,ann,2000", f"2,{QUOTING},1900", "3,Cy,1800", "4,Di,1700", "5,Ed,1600", "6,Flo,1500"]
    Path("entries.csv").write_text("\n".join(["id,name,rating", *rows]))
    run("init", "club night", "--players", "entries.csv", "--rounds", 3, "--first-color", "white")
    return "club night"


def follow(run, text, command):
    """Run the one line of that command which a message suggests, as a shell would split it."""
    (line,) = re.findall(rf"swissopt ({command} [^`\n]*)", text)
    return run(*shlex.split(line), *(["--yes"] if command == "repair" else []))


@pytest.mark.parametrize(("player", "name"), [("-x", "ann"), ("2", QUOTING)])
def test_names_stay_as_typed(run, event, player, name):
    assert run("return", event, "--", player, code=3).stderr.endswith(f"{name} has not withdrawn.\n")
    assert f": {name} - Cy is fixed" in run("fix", event, "--", player, 3).stdout
    assert (
        f"{name} - Cy is not fixed"
        in run("fix", event, "--cancel", "--round", 2, "--", player, 3, code=3).stderr
    )
    assert run("withdraw", event, "--", player).stdout.startswith(f"{name} (id {player}) withdraws")
    assert f"{name} (id {player}) is already entered" in run("add-player", event, name.upper(), code=3).stderr


def test_the_commands_that_clear_the_way_run(run, event):
    run("bye", event, "--", "-x")
    follow(run, run("fix", event, "ann", 3, code=3).stderr, "bye")
    run("fix", event, "ann", 3)
    follow(run, run("bye", event, "ann", code=3).stderr, "fix")
    run("bye", event, "ann", "--kind", "allocated")
    follow(run, run("fix", event, 3, "ann", code=3).stderr, "bye")
    run("withdraw", event, "ann")
    assert "ann (id -x) is back" in follow(run, run("bye", event, "ann", code=3).stderr, "return").stdout


def test_the_suggested_repairs_run(run, event):
    def is_seated():
        rows = Path(event, "rounds", "01.csv").read_text().splitlines()
        return any("ann" in row and "absent" not in row for row in rows)

    run("solve-round", event)
    follow(run, run("withdraw", event, "ann").stderr, "repair")
    assert not is_seated()
    follow(run, run("return", event, "ann").stdout, "repair")
    assert is_seated()
