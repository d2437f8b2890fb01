"""Long work runs in a process of its own, which is reused, can be cancelled, and ends with the desk."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support.served import client_at, paired_event, served, until

from swissopt import OutOfTurnError, UnprovenError
from swissopt.api import rounds
from swissopt.desk import app, work
from swissopt.desk.events import Events
from swissopt.desk.screen import Screen
from swissopt.formats.store import MemoryStore

# It notes its process's id in a file, and then outlasts any test.
ENDLESS = "import os, pathlib, time; pathlib.Path({!r}).write_text(str(os.getpid())); time.sleep(300)"


def worker_noted_in(file):
    return psutil.Process(int(until(lambda: file.exists() and file.read_text())))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_one_other_process_answers_call_after_call_whatever_they_print():
    first = work.compute(os.getpid)
    work.compute(os.write, 1, b"noise")
    assert work.compute(os.getpid) == first != os.getpid()


def test_an_error_comes_back_with_its_remedy(tmp_path):
    store = MemoryStore(Events(paired_event(tmp_path / "e", 8)).store("e", print).read())
    with pytest.raises(OutOfTurnError) as here:
        rounds.pair(store)
    with pytest.raises(OutOfTurnError) as there:
        work.compute(rounds.pair, store)
    assert (there.value.message, str(there.value)) == (here.value.message, str(here.value))


def test_a_worker_that_dies_is_told_of_and_replaced():
    with pytest.raises(UnprovenError, match="stopped"):
        work.compute(os._exit, 1)
    assert work.compute(abs, -2) == 2


def test_stopping_ends_work_in_hand(tmp_path):
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(work.compute, exec, ENDLESS.format(str(tmp_path / "id")))
        worker = worker_noted_in(tmp_path / "id")
        work.stop()
        assert isinstance(answer.exception(30), UnprovenError)
    assert has_ended(worker)


def test_other_requests_go_on_during_long_work_and_leaving_cancels_it(tmp_path, monkeypatch):
    screen = Screen("slow")
    screen.post()(lambda visit: visit.compute(exec, ENDLESS.format(str(tmp_path / "id"))))
    screen.get()(lambda visit: visit.json(visit.compute(abs, -3)))
    monkeypatch.setattr(app, "all_screens", lambda: [screen])
    with served(paired_event(tmp_path / "e", 8)) as address, client_at(address) as client:
        url = client.base_url
        with socket.create_connection((url.host, url.port)) as tab:
            tab.sendall(
                f"POST {url.path}slow HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 0\r\n\r\n".encode()
            )
            worker = worker_noted_in(tmp_path / "id")
            assert client.get("slow").json() == 3
            assert not has_ended(worker)
        until(lambda: has_ended(worker))


def test_a_busy_worker_ends_when_its_desk_is_killed(tmp_path):
    script = "import sys; from swissopt.desk import work; work.compute(exec, sys.argv[1])"
    with subprocess.Popen([sys.executable, "-c", script, ENDLESS.format(str(tmp_path / "id"))]) as desk:
        try:
            worker = worker_noted_in(tmp_path / "id")
        finally:
            desk.kill()
    until(lambda: has_ended(worker))
