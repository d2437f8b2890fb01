"""The desk as a program: how it starts and ends, and what survives company and a sudden death."""

import json
import random
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import count
from threading import Timer

import httpx
import psutil
import pytest
from support.served import client_at, paired_event, served
from support.signals import heed_ctrl_c

import swissopt
from swissopt.desk.events import Events
from swissopt.desk.shared.sharing import Sharing
from swissopt.formats.folder.store import Folder
from swissopt.formats.single_file import swap_in

PROGRAM = [sys.executable, "-m", "swissopt"]


@contextmanager
def desk_process(folder, *options, **how):
    command = [*PROGRAM, "desk", str(folder), "--no-browser", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes, **how) as desk:
        try:
            yield desk, desk.stdout.readline().split()[-1]
        finally:
            desk.kill()


def games_in(folder):
    return Folder(folder, lambda _: None).load().rounds[0].games


def slip_for(game, result, name):
    players = {"white": game.white, "black": game.black}
    return {
        "id": name,
        "round": 1,
        "board": game.board,
        **players,
        "seen": game.result.value,
        "result": result,
    }


def save(client, slip):
    [receipt] = client.post("results/enter", data={"slips": json.dumps([slip])}).json()["receipts"]
    assert receipt["saved"], receipt


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C only to a whole console")
def test_it_prints_its_address_first_listens_on_loopback_and_ends_cleanly_on_ctrl_c(tmp_path):
    folder = paired_event(tmp_path / "Άνοιξη 1", 8)
    with (
        desk_process(folder, preexec_fn=heed_ctrl_c) as (desk, address),
        client_at(address) as client,
    ):
        assert client.get("version").status_code == 200
        listening = [c.laddr.ip for c in psutil.Process(desk.pid).net_connections() if c.status == "LISTEN"]
        assert listening == ["127.0.0.1"]
        workers = psutil.Process(desk.pid).children()
        desk.send_signal(signal.SIGINT)
        assert desk.communicate(timeout=30) == ("", "\nInterrupted. What was already saved is kept.\n")
        assert desk.returncode == 130
        assert [worker.is_running() for worker in workers] == [False]


def test_a_busy_port_and_a_missing_folder_are_plain_errors(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} of 127.0.0.1" in run("desk", "--no-browser", "--port", str(port), code=3).stderr
    assert "There is no folder nowhere." in run("desk", "nowhere", "--no-browser", code=3).stderr


def test_the_list_of_commands_loads_no_web_server():
    command = [sys.executable, "-X", "importtime", "-m", "swissopt", "--help"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "swissopt.commands.terminal.console" in loaded
    assert not any(name in loaded for name in ("starlette", "uvicorn", "swissopt.desk"))


@pytest.mark.parametrize("kills", [3, pytest.param(40, marks=pytest.mark.long)])
def test_a_killed_desk_leaves_a_whole_folder_with_every_result_it_called_saved(tmp_path, kills):
    folder, dice, names = paired_event(tmp_path / "e", 20), random.Random(kills), map(str, count())
    for _ in range(kills):
        games, saved, sent = list(games_in(folder)), 0, None
        with (
            desk_process(folder) as (desk, address),
            client_at(address) as client,
            suppress(httpx.TransportError),
        ):
            while True:
                place = dice.randrange(len(games))
                result = type(games[place].result)("0-1" if games[place].result.value == "1-0" else "1-0")
                sent = [replace(g, result=result) if n == place else g for n, g in enumerate(games)]
                save(client, slip_for(games[place], result.value, next(names)))
                games, saved = sent, saved + 1
                if saved == 1:
                    Timer(dice.uniform(0, 0.2), desk.kill).start()
        assert saved
        assert list(games_in(folder)) in (games, sent)
        assert swissopt.open_tournament(folder).status()


def test_two_tabs_a_phone_a_command_and_a_spreadsheet_at_once_lose_nothing(tmp_path):
    folder = paired_event(tmp_path / "e", 80)
    games, sharing = games_in(folder), Sharing(Events(folder), "127.0.0.1")
    token = sharing.links("e").make("Helper")

    def tab(address, own, result):
        with client_at(address) as client:
            for game in own:
                save(client, slip_for(game, result, f"slip-{game.board}"))
                time.sleep(0.05)

    def phone(own):
        with closing(sharing), client_at(sharing.start("e")) as client:
            for game in own:
                [receipt] = client.post(
                    f"h/{token}/slips", json=[slip_for(game, "draw", f"p{game.board}")]
                ).json()
                assert receipt["refusal"] is None

    def command():
        for game in games[36:]:
            subprocess.run(
                [*PROGRAM, "result", folder, str(game.board), "1-0"], check=True, capture_output=True
            )

    def spreadsheet():
        for rating in range(1001, 1011):
            text = (folder / "players.csv").read_bytes().replace(b",%d" % rating, b",%d" % (rating + 1000))
            (folder / "saving.tmp").write_bytes(text)
            swap_in(folder / "saving.tmp", folder / "players.csv")
            time.sleep(0.1)

    with served(folder) as address, client_at(address) as watcher, ThreadPoolExecutor(5) as pool:
        before = watcher.get("version").text
        jobs = [
            pool.submit(tab, address, games[:12], "1-0"),
            pool.submit(tab, address, games[12:24], "0-1"),
            pool.submit(phone, games[24:36]),
            pool.submit(command),
            pool.submit(spreadsheet),
        ]
        for job in jobs:
            job.result()
        assert watcher.get("version").text != before
        shown = [game["result"] for game in watcher.get("results/sheet").json()["games"]]
    expected = ["1-0"] * 12 + ["0-1"] * 12 + ["draw"] * 12 + ["1-0"] * 4
    assert shown == [game.result.value for game in games_in(folder)] == expected
    assert sum(player.rating > 2000 for player in Folder(folder, print).load().players) == 10
