"""The contributor's guide is true: its system, added to a copy of the source, works in every command."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def swissopt(tmp_path_factory):
    """Run a command of the extended copy, in a folder with an event of five players under the new rules."""
    home = tmp_path_factory.mktemp("ladder")
    package = home / "source" / "swissopt"
    shutil.copytree(
        ROOT, package, ignore=shutil.ignore_patterns(".*", "tests", "docs", "build", "__pycache__")
    )
    guide = (ROOT / "docs/contributing.md").read_text(encoding="utf-8").partition("## Add a system")[2]
    module, line = re.findall(r"```(?:python|text)\n(.*?)```", guide, re.DOTALL)
    (package / "systems/ladder.py").write_text(module, encoding="utf-8")
    registry = package / "systems/registry.py"
    opening = "SYSTEMS: list[System] = [\n"
    head, _, rest = registry.read_text(encoding="utf-8").partition(opening)
    entries, _, tail = rest.partition("]\n")
    registry.write_text(f"{head}{opening}{entries}{line}]\n{tail}", encoding="utf-8")

    def run(*words, code=0):
        environment = {**os.environ, "PYTHONPATH": str(package.parent), "PYTHONUTF8": "1"}
        command = [sys.executable, "-m", "swissopt", *words]
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == code, done.stderr
        return done.stderr if code else done.stdout

    (home / "list.csv").write_text("name,rating\nAnn,2000\nBob,1900\nCy,1800\nDi,1700\nEd,1600\n")
    run("init", "event", "--players", "list.csv", "--rules", "ladder", "--rounds", "2")
    run.home = home
    run.first_round = json.loads(run("solve-round", "event", "--json"))
    return run


def test_the_rules_list_it(swissopt):
    listed = {rules["name"]: rules["text"] for rules in json.loads(swissopt("rules", "--json"))["rules"]}
    assert listed["ladder"] == "Neighbors in the seeding, one place further each round"


def test_it_pairs_the_round(swissopt):
    boards = [(board["white"], board["black"]) for board in swissopt.first_round["boards"]]
    assert (boards, swissopt.first_round["byes"]) == ([("1", "2"), ("3", "4")], ["5"])


def test_its_round_is_explained(swissopt):
    answer = swissopt("explain", "event", "Cy")
    assert "Cy has White against Di" in answer and "ladder" in answer


def test_the_report_shows_its_round(swissopt):
    swissopt("report", "event")
    page = (swissopt.home / "event/report.html").read_text(encoding="utf-8")
    assert (
        re.search(r'id="boards".*Ann.*Bob.*Cy.*Di', page, re.DOTALL) and "Ladder, between neighbors" in page
    )


def test_a_feature_that_it_lacks_is_refused_in_full(swissopt):
    refusal = swissopt("fix", "event", "Ann", "Di", code=3)
    assert "In a ladder event the system decides every game. So no board can be fixed." in refusal
