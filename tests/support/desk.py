"""A tournament folder driven through the commands, and read back with nothing but the csv module."""

import csv
import io
import json
from pathlib import Path

NAMES = "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu".split()  # noqa: SIM905
RULES = ["club", "fide-dutch"]
SWISS_RULES = [*RULES, "us-chess"]  # which has no absolute color rule


def rows_of(path):
    return list(csv.DictReader(io.StringIO(Path(path).read_text(encoding="utf-8-sig"))))


class Desk:
    """The event in the current folder. Player n has id n, and ratings fall from 2000 in steps of 50."""

    def __init__(self, run, size, rules="club", rounds=5, settings="", played=(), **columns):
        """`played` has a text per round, such as "1,2,1-0 3,,bye". `columns` have a cell per player."""
        self.run = run
        names = [*NAMES, *(f"Player {n}" for n in range(len(NAMES) + 1, size + 1))]
        lines = [["id", "name", "rating", *columns]]
        lines += [[n + 1, names[n], 2000 - 50 * n, *(c[n] for c in columns.values())] for n in range(size)]
        Path("players.csv").write_text("".join(",".join(map(str, line)) + "\n" for line in lines), "utf-8")
        Path("tournament.toml").write_text(
            f'rules = "{rules}"\nrounds = {rounds}\nfirst_color = "white"\n{settings}\n', "utf-8"
        )
        Path("rounds").mkdir()
        for number, text in enumerate(played, start=1):
            Path(f"rounds/{number:02}.csv").write_text(
                "\n".join(["white,black,result", *text.split()]) + "\n"
            )

    def refused(self, *words, code=3):
        """Return the message of a command that must fail and change nothing."""
        before = files_in(Path())
        message = self.run(*words, code=code).stderr
        assert files_in(Path()) == before
        return message

    def pair(self, *options):
        """Return the boards as (white, black), and the allocated byes."""
        answer = json.loads(self.run("solve-round", "--json", *options).stdout)
        return [(board["white"], board["black"]) for board in answer["boards"]], answer["byes"]

    def play(self, result="1-0"):
        boards, byes = self.pair()
        self.run("result", typed=f"{result}\n" * len(boards))
        return boards, byes

    def standings(self, *options):
        return {p["id"]: p for p in json.loads(self.run("standings", "--json", *options).stdout)["players"]}

    def entry(self, player):
        return next(row for row in rows_of("players.csv") if row["id"] == player)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if _is_kept(path)}


def _is_kept(path):
    return path.is_file() and path.name != "lock" and path.suffix != ".pyc"


def meetings(boards):
    return {frozenset(board) for board in boards}


def seated(boards):
    return sorted((player for board in boards for player in board), key=int)
