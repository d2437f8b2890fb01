"""The desk on loopback: saving a result, alone and under 300 phones; memory; screens at 2,000 players.

Name `saving`, `memory` or `screens` to run only that. Each client has its own rate, so each phone comes from
its own address in 127.0.0.0/8, which needs Linux.
"""

import asyncio
import json
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx
import psutil
from measure import PROGRAMS, Targets, run

import swissopt
from swissopt.desk.screen import all_screens

PHONES = 300
PHONE_POLL = 3.0  # seconds, as on the players' page
SAVES = 30
SAVE_PAUSE = 0.4  # seconds, a quick typist's


class Desk(NamedTuple):
    client: httpx.Client
    shared: str
    process: psutil.Process


def make_event(path: Path, size: int, rounds: int) -> Path:
    """Make a folder whose last paired round has no results yet."""
    dice = random.Random(size)
    players = [
        {"id": n, "name": f"Player {n}", "rating": dice.randint(1000, 2400)} for n in range(1, size + 1)
    ]
    event = swissopt.new_tournament(players, rounds=9, first_color="white")
    for _ in range(rounds - 1):
        event.pair()
        event.record_many({board: dice.choice(["1-0", "0-1", "draw"]) for board in range(1, size // 2 + 1)})
    event.pair()
    event.save(path)
    return path


@contextmanager
def desk_on(folder: Path) -> Iterator[Desk]:
    command = [str(PROGRAMS / "swissopt"), "desk", str(folder), "--no-browser", "--share-on", "127.0.0.1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            own, shared = (process.stdout.readline().split()[-1] for _ in range(2))
            with httpx.Client(base_url=own, timeout=120, trust_env=False) as client:
                yield Desk(client, shared, psutil.Process(process.pid))
        finally:
            process.terminate()


def saving_times(desk: Desk, count: int, pause: float) -> list[float]:
    """Save results on boards that the command leaves alone, and return the time to each receipt."""
    times = []
    for game in desk.client.get("results/sheet").json()["games"][-count:]:
        slip = {name: game[name] for name in ("round", "board", "white", "black")}
        slip |= {
            "id": uuid.uuid4().hex,
            "seen": game["result"],
            "result": "0-1" if game["result"] == "1-0" else "1-0",
        }
        start = time.perf_counter()
        answer = desk.client.post("results/enter", data={"slips": json.dumps([slip])})
        times.append(time.perf_counter() - start)
        if not answer.json()["receipts"][0]["saved"]:
            sys.exit(answer.text)
        time.sleep(pause)
    return times


def command_time(folder: Path, boards: range) -> float:
    return statistics.median(
        run([PROGRAMS / "swissopt", "result", folder, str(b), "1-0"]).seconds for b in boards
    )


async def phone(address: str, number: int, answers: Counter[str]) -> None:
    """Follow the round as the players' page does, over one connection. A real client would cost a core."""
    url = urlsplit(address)
    await asyncio.sleep(PHONE_POLL * number / PHONES)
    source = (f"127.0.{1 + number // 200}.{1 + number % 200}", 0)
    reader, writer = await asyncio.open_connection(url.hostname, url.port, local_addr=source)

    async def get(path: str) -> bytes:
        writer.write(
            f"GET {url.path}{path} HTTP/1.1\r\nHost: {url.netloc}\r\nAccept-Encoding: gzip\r\n\r\n".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        answers[f"{path or 'page'} {head.split()[1]}"] += 1
        return await reader.readexactly(int(head.partition("content-length:")[2].split()[0]))

    await get("")
    seen = None
    while True:
        if (version := await get("version")) != seen:
            await get("report")
            seen = version
        await asyncio.sleep(PHONE_POLL)


def crowd(address: str, pipe: Connection) -> None:
    """Be the phones until told to stop, and then send back how they were answered."""

    async def follow() -> None:
        answers: Counter[str] = Counter()
        phones = [asyncio.create_task(phone(address, number, answers)) for number in range(PHONES)]
        await asyncio.to_thread(pipe.poll, 120)
        answers["failed"] = sum(each.done() for each in phones)
        pipe.send(answers)

    asyncio.run(follow())


def measure_saving(desk: Desk, folder: Path, targets: Targets) -> None:
    saving_times(desk, 2, 0)
    command = command_time(folder, range(1, 6))
    alone = saving_times(desk, SAVES, SAVE_PAUSE / 4)
    here, there = multiprocessing.Pipe()
    phones = multiprocessing.Process(target=crowd, args=(desk.shared, there), daemon=True)
    phones.start()
    time.sleep(2 * PHONE_POLL)
    followed = saving_times(desk, SAVES, SAVE_PAUSE)
    here.send("stop")
    answers = here.recv()
    phones.join()
    command = (command + command_time(folder, range(6, 11))) / 2
    print(f"The command takes {command * 1000:.0f} ms. The phones' answers: {dict(answers)}")
    for label, times, target in (("alone", alone, 0.25), (f"under {PHONES} phones", followed, 0.5)):
        median = statistics.median(times)
        print(f"Saving {label}: median {median * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms")
        targets.at_most(f"Saving a result {label}, against the command", median / command, target)
    failures = sum(count for kind, count in answers.items() if not kind.endswith("200"))
    targets.at_most("Phones' requests that failed", failures, 0)


def measure_memory(desk: Desk, targets: Targets) -> None:
    """Of each hundred requests, one saves a result, three read whole screens, and the rest poll."""
    sizes = []
    for hundred in range(110):
        saving_times(desk, 1, 0)
        for path in ("results", "", *["version"] * 96):
            while (answer := desk.client.get(path)).status_code == 429:
                time.sleep(0.1)
            answer.raise_for_status()
        if hundred % 25 == 9:
            sizes.append(desk.process.memory_info().rss / 2**20)
    print("Megabytes at each 2,500 requests:", *(f"{size:.0f}" for size in sizes))
    targets.at_most("Memory after 10,000 requests, against before", sizes[-1] / sizes[0], 1.1)


def measure_screens(desk: Desk, targets: Targets) -> None:
    menu = [
        screen.path for screen in all_screens() if screen.label and screen.per_event and not screen.for_teams
    ]
    for path in [*menu, "results/sheet", "why/answer?player=1000"]:
        first, again = (desk.client.get(path, follow_redirects=True).raise_for_status() for _ in range(2))
        label = (
            f"/{path}: {len(again.content) // 1024} kB, at first {first.elapsed.total_seconds():.2f} s, then"
        )
        targets.at_most(label, again.elapsed.total_seconds(), 2)


def main() -> None:
    targets, parts = Targets(), sys.argv[1:] or ["saving", "memory", "screens"]
    with tempfile.TemporaryDirectory() as scratch:
        if {"saving", "memory"} & set(parts):
            folder = make_event(Path(scratch, "open"), 357, 5)
            with desk_on(folder) as desk:
                if "saving" in parts:
                    measure_saving(desk, folder, targets)
                if "memory" in parts:
                    measure_memory(desk, targets)
        if "screens" in parts:
            with desk_on(make_event(Path(scratch, "large"), 2000, 5)) as desk:
                measure_screens(desk, targets)
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
