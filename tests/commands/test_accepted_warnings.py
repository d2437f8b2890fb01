"""A warning that the director has accepted stops repeating, until the situation changes."""

import json
import shutil

import pytest

from swissopt import open_tournament


@pytest.fixture
def odd(run, club):
    """A stray file warns as the folder is read, and changed tiebreaks warn in `status` and `standings`."""
    run("solve-round", club)
    run("result", club, 1, "1", 2, "0")
    (club / "tournament.txt").write_text("")
    settings = club / "tournament.toml"
    kept = [line for line in settings.read_text().splitlines() if not line.startswith("tiebreaks")]
    settings.write_text("\n".join(['tiebreaks = ["WIN"]', *kept]))
    assert run("status", club).stderr.count("Warning") == 2
    return club


def test_accepted_warnings_are_listed_by_check_alone(run, odd):
    run("check", odd, "--accept")
    assert json.loads(run("status", odd, "--json").stdout)["warnings"] == []
    findings = json.loads(run("check", odd, "--json").stdout)["findings"]
    assert [(finding["level"], finding["kind"]) for finding in findings] == [("note", "accepted")] * 2
    for command in ("status", "standings", "solve-round"):
        assert "Warning" not in run(command, odd).stderr


def test_they_stay_accepted_wherever_the_folder_is_and_however_it_is_named(run, odd, monkeypatch):
    run("check", "club", "--accept")
    moved, heard = shutil.move(odd, odd.with_name("moved")), []
    open_tournament(moved, warn=heard.append).standings()
    assert not heard
    monkeypatch.chdir(moved)
    assert "Warning" not in run("status").stderr


def test_a_changed_situation_warns_again(run, odd):
    run("check", odd, "--accept")
    settings = odd / "tournament.toml"
    settings.write_text(settings.read_text().replace('["WIN"]', '["SB"]'))
    assert run("status", odd).stderr.count("Warning") == 1


def test_an_error_cannot_be_accepted(run, odd):
    run("solve-round", odd)
    first = odd / "rounds" / "01.csv"
    first.write_bytes(first.read_bytes().replace(b"1-0", b"draw"))
    run("check", odd, "--accept", code=3)
    assert "edited by hand" in run("status", odd).stderr
