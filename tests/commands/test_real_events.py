"""Real report files go through import, standings, export and import again."""

import json
import re
from dataclasses import replace

import pytest
from support.shared import SHARED, needs_shared, shared_files

from swissopt.formats.folder.store import Folder
from swissopt.models.history import history_of

TEAM = "test-fide-trf25-team-sample"
# Programs differ on when a bye enters the total. One file counts a bye of the round to pair, and
# the other leaves out the bye of the round in play.
AHEAD = {"export-donostia-2010": {"43": -0.5}, "test-swissmanager-round-in-play": {"8": 1}}


def points_column(path):
    """Found by its shape, not its place, since some files pad names by bytes."""
    lines = (line for line in path.read_bytes().splitlines() if line.startswith(b"001"))
    return {str(int(line[4:8])): float(re.search(rb" (\d+\.\d)(?: |$)", line[78:])[1]) for line in lines}


def entry(player):
    return replace(player, birth_date=player.birth_date.replace(".", "/"))


def scores(run, folder):
    return {
        row["id"]: row["score"] for row in json.loads(run("standings", folder, "--json").stdout)["players"]
    }


@pytest.mark.parametrize("path", [file for file in shared_files("corpus/real/*.trf") if file.id != TEAM])
def test_an_event_keeps_its_scores_and_history(run, tmp_path, path):
    run("import-trf", path, "first")
    found = scores(run, "first")
    stated = points_column(path)
    assert found.keys() == stated.keys()
    differences = {
        player: found[player] - stated[player] for player in found if found[player] != stated[player]
    }
    assert differences == AHEAD.get(path.stem, {})
    run("export-trf", "first", "report.trf", "--keep-unicode")
    run("import-trf", "report.trf", "second")
    first, second = (Folder(tmp_path / name, print).load() for name in ("first", "second"))
    assert [round_.games for round_ in second.rounds] == [round_.games for round_ in first.rounds]
    assert list(map(entry, second.seeding)) == list(map(entry, first.seeding))
    assert second.settings.points == first.settings.points
    assert history_of(second).with_points().equals(history_of(first).with_points())


@needs_shared
def test_a_team_event_is_exported_with_the_totals_that_it_states(run, tmp_path):
    def totals(path):
        lines = path.read_text(encoding="utf-8").splitlines()
        return {
            int(line[4:7]): [*map(float, line[54:67].split())] for line in lines if line.startswith("310")
        }

    sample = SHARED / f"corpus/real/{TEAM}.trf"
    run("import-trf", sample, "teams")
    run("export-trf", "teams", "report.trf")
    assert len(totals(sample)) == 50 and totals(tmp_path / "report.trf") == totals(sample)
