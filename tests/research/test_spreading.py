"""However the work is spread, and whatever befalls it, a comparison gives the same numbers."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from support.signals import heed_ctrl_c

from swissopt.research.reading.scenario import load_scenario
from swissopt.research.running import run_comparison

SCENARIO = """
rounds = 4
variants = ["club", "matching-random"]
[field]
players = 9
[rates]
forfeits = 0.05
"""
TOURNAMENTS = 24


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("scenario") / "small.toml"
    path.write_text(SCENARIO)
    return path


def results(out):
    summary = json.loads((out / "summary.json").read_text())
    for variant in summary["variants"]:
        del variant["timing"]
    return (out / "tournaments.csv").read_bytes(), summary


def play(source, out, jobs=None, scheduler=None, progress=lambda done, wanted: None, warn=pytest.fail):
    options = {"jobs": jobs, "scheduler": scheduler, "warn": warn, "progress": progress}
    run_comparison(load_scenario(str(source), warn), out, tournaments=TOURNAMENTS, seed=1, **options)
    return results(out)


@pytest.fixture(scope="module")
def alone(source, tmp_path_factory):
    return play(source, tmp_path_factory.mktemp("alone"), jobs=1)


def test_two_jobs_agree_with_one_even_when_a_worker_is_killed(source, alone, tmp_path):
    from joblib.externals.loky import reusable_executor

    def kill(done, wanted):
        if done == 2:
            psutil.Process(min(reusable_executor._executor._processes)).kill()

    warnings = []
    try:
        assert play(source, tmp_path / "killed", jobs=2, progress=kill, warn=warnings.append) == alone
        assert len(warnings) == 1 and "worker died" in str(warnings[0])
        assert play(source, tmp_path / "calm", jobs=2) == alone
    finally:
        reusable_executor._executor.shutdown(kill_workers=True)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and process groups")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_resumes(source, alone, tmp_path, name):
    sign = signal.Signals[name]
    words = ["compare", source, "--tournaments", TOURNAMENTS, "--seed", 1, "--jobs", 2, "--out", tmp_path]
    with subprocess.Popen(
        [sys.executable, "-m", "swissopt", *map(str, words)],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=heed_ctrl_c,
    ) as program:
        try:
            assert program.stderr.readline().startswith("Played")
            os.killpg(program.pid, sign)
            said = program.communicate(timeout=60)[1]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(program.pid, signal.SIGKILL)
    assert program.returncode == (130 if sign == signal.SIGINT else -sign)
    assert "Traceback" not in said
    heard = []
    assert play(source, tmp_path, jobs=1, progress=lambda *counts: heard.append(counts)) == alone
    done, wanted = heard[0]
    assert 0 < done < wanted
