"""`export-trf`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def played(run, club):
    run("solve-round", club)
    run("result", club, 1, "0-1")
    run("result", club, 2, "draw")
    return club


@pytest.mark.parametrize(("edition", "length"), [("2026", b"142 3\r\n"), ("16", b"XXR 3\r\n")])
def test_a_file_and_standard_output_get_the_same_report(run, played, edition, length):
    run("export-trf", played, "report.trf", "--edition", edition)
    report = Path("report.trf").read_bytes()
    assert length in report and report == run("export-trf", played, "--edition", edition).stdout_bytes
    command = [sys.executable, "-m", "gacrux.pairingchecker", "-i", "report.trf", "-f", "TRF", "-m", "dutch"]
    assert subprocess.check_output([*command, "-p", "-d", "T"]).split()[0] == b"3"


def test_the_rank_column_follows_the_tiebreaks(run, played):
    lines = [line for line in run("export-trf", played).stdout.splitlines() if line.startswith("001")]
    ranks = {line[14:47].strip(): int(line[85:89]) for line in lines}
    standings = json.loads(run("standings", played, "--json").stdout)["players"]
    assert ranks == {player["name"]: player["rank"] for player in standings}
    assert ranks["Gamma"] != ranks["Epsilon"]  # both have one point


def test_names_are_ascii_unless_kept(run):
    Path("list.csv").write_text("name\nZoë\nRené\n", encoding="utf-8")
    run("init", "open", "--players", "list.csv")
    assert "Zoe " in run("export-trf", "open").stdout
    assert "Zoë " in run("export-trf", "open", "--keep-unicode").stdout


def test_a_refused_export_changes_nothing(run, played, contents, monkeypatch):
    Path("report.trf").write_text("earlier")
    before = contents(played.parent)
    run("export-trf", played, played / "players.csv", code=3)
    run("export-trf", played, "missing/report.trf", code=5)

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    assert "No space" in run("export-trf", played, "report.trf", code=5).stderr
    assert contents(played.parent) == before
