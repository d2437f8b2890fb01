"""A damaged file ends in a result or a message, never a traceback, and a refusal changes nothing."""

import os
import random
import re
import shutil

import pytest
from click.testing import CliRunner

from swissopt.cli import main

CASES = 40
TOKENS = [
    *b"0 1 2 3 5 6 -1 99 100 10000 0.5 1e9 1/0 nan".split(),
    *b"\" ' , ; = # [ ] [] {} true w b U H Z + - bye 1-0 1F-0F".split(),
    *(b"", b" ", b"\t", b"\n", b"\0", b"\xff", b"9" * 5000, "²".encode(), "٣".encode(), "Ω".encode()),
]
PLAYERS = """\
id,name,rating,club,section,seed,first_round,last_round,house,byes,born
1,Alpha,2000,X,A,1,,,,,2001-03-25
2,Beta,1900,X,A,,,3,,3:0,25/03/2001
3,Gamma,1800,,A,,1,,,,
4,Delta,,Y,A,,,,no,,
5,Epsilon,1600,,A,,,,,,
6,Zeta,1500,,A,,2,,yes,,
"""
SETTINGS = """\
rounds = 3
rules = "club"
first_color = "white"
tiebreaks = ["BH/C1", "SB"]
[points]
win = 1
bye = 0.5
[[keep_apart]]
players = ["1", "2"]
strict = false
last_round = 2
[[virtual_points]]
players = ["1"]
points = 1
last_round = 2
"""
ROUND = "board,white,white_name,result,black\n1,1,Alpha,1-0,3\n2,4,Delta,draw,2\n,5,Epsilon,bye,\n"
COMMANDS = [
    *("standings", "status", "check", "export-trf", "solve-round", "repair --yes", "unpair", "result 1 0-1"),
    *("add-player Eta", "withdraw 2", "return 2", "bye 3", "fix 1 5"),
]


def mutated(data, chance):
    for _ in range(chance.choice([1, 1, 2, 4])):
        words = [match.span() for match in re.finditer(rb"[\w.]+", data)] or [(0, 0)]
        lines = [match.span() for match in re.finditer(rb".*\n", data)] or [(0, 0)]
        place = chance.randrange(len(data) + 1)
        start, end = chance.choice([*[chance.choice(words)] * 3, chance.choice(lines), (place, place + 1)])
        token = chance.choice(TOKENS)
        other = data[slice(*chance.choice(words))]
        new = chance.choice([token, token.rjust(end - start), other, data[start:end] * 2, b""])
        data = data[:start] + new + (data[end:] if chance.random() < 0.95 else b"")
    return data


def attempt(command, data):
    outcome = CliRunner().invoke(main, command)
    assert isinstance(outcome.exception, SystemExit | None), (command, data[:2000], outcome.exception)
    assert outcome.exit_code in (0, 1, 3, 4), (command, data[:2000], outcome.output)
    return outcome.exit_code


@pytest.mark.parametrize(
    "name", ["players.csv", "tournament.toml", "rounds/01.csv", "corrections.csv", "report.trf"]
)
def test_mutated_files(run, contents, tmp_path, monkeypatch, name):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    model, folder = tmp_path / "model", tmp_path / "copy"
    (model / "rounds").mkdir(parents=True)
    for file, text in {"players.csv": PLAYERS, "tournament.toml": SETTINGS, "rounds/01.csv": ROUND}.items():
        (model / file).write_text(text)
    for command in ("solve-round", "result 1 0-1 --round 1", "unpair"):
        run(command.split()[0], model, *command.split()[1:])
    run("export-trf", model, model / "report.trf")
    chance, codes = random.Random(name), set()
    for _ in range(CASES):
        data = mutated((model / name).read_bytes(), chance)
        shutil.rmtree(folder, ignore_errors=True)
        if name.endswith(".trf"):
            (tmp_path / name).write_bytes(data)
            codes.add(attempt(["import-trf", name, "copy"], data))
            if not (folder / "players.csv").exists():
                continue
        else:
            shutil.copytree(model, folder)
            (folder / name).write_bytes(data)
        for command, *words in map(str.split, chance.sample(COMMANDS, 3)):
            before = contents(folder)
            codes.add(code := attempt([command, "copy", *words], data))
            assert code == 0 or contents(folder) == before
    assert {0, 3} <= codes
