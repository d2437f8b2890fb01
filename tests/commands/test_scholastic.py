"""A scholastic of 120 players in one folder, run by commands from its entry list to its trophies."""

import json
import random
from pathlib import Path

import swissopt

SIZES = {"K-1": 26, "K-5": 45, "K-8": 37, "Seniors": 12}
SETTINGS = """
[sections.K-1]
rounds = 4
first_board = 1

[sections.K-5]
first_board = 21

[sections.K-8]
rules = "fide-dutch"
first_board = 51
"""


def result_of(white, black):
    return random.Random(f"{white} {black}").choice(["1-0", "0-1", "1-0", "0-1", "draw"])


def played_alone(players, **settings):
    event = swissopt.new_tournament(players, first_color="white", warn=lambda _: None, **settings)
    while not event.status()["over"]:
        games = event.pair().dropna(subset="board")
        event.record_many({g.board: result_of(g.white, g.black) for g in games.itertuples()})
    return event


def test_four_sections_run_apart_and_end_as_each_would_alone(run):
    dice = random.Random(120)
    sections = [name for name, size in SIZES.items() for _ in range(size)]
    ratings = dice.sample(range(300, 1800), len(sections))
    rows = [
        f"Pupil {n},{rating},{name}" for n, (name, rating) in enumerate(zip(sections, ratings, strict=True))
    ]
    Path("entries.csv").write_text("\n".join(["name,rating,section", *rows]))
    run(
        "init",
        "cup",
        "--players",
        "entries.csv",
        "--rules",
        "us-chess",
        "--rounds",
        5,
        "--first-color",
        "white",
    )
    with Path("cup/tournament.toml").open("a") as file:
        file.write(SETTINGS)
    run("quads", "cup", "--section", "Seniors")
    event = swissopt.open_tournament("cup", warn=lambda _: None)
    names = list(dict.fromkeys(event.players()["section"]))
    with Path("cup/tournament.toml").open("a") as file:
        file.writelines(f'\n[[prize]]\nname = "{n} first"\nsection = "{n}"\ntrophy = true\n' for n in names)

    widest = 0
    while waiting := [part for part in event.status()["sections"] if not part["over"]]:
        lowest = min(part["round"] for part in waiting)
        widest = max(widest, *(part["round"] - lowest for part in waiting))
        part = dice.choice([part for part in waiting if part["open_boards"] or part["round"] < lowest + 2])
        if boards := dice.sample(part["open_boards"], min(len(part["open_boards"]), 15)):
            run(
                "result",
                "cup",
                *(word for b in boards for word in (b["board"], result_of(b["white"], b["black"]))),
            )
        else:
            run("solve-round", "cup", "--section", part["name"])
    assert (len(names), widest) == (6, 2)

    assert json.loads(run("check", "cup", "--json").stdout)["reproduced"] == [1, 2, 3, 4, 5]
    trophies = json.loads(run("prizes", "cup", "--json").stdout)["trophies"]
    entries = event.players()
    for part in event.status()["sections"]:
        players = entries[entries["section"] == part["name"]].drop(columns="section")
        alone = played_alone(players, rules=part["rules"], rounds=part["rounds"])
        for number in range(1, part["rounds"] + 1):
            within, expected = event.pairings(number, section=part["name"]), alone.pairings(number)
            assert within[["white", "black", "result"]].equals(expected[["white", "black", "result"]])
        table = alone.standings()
        assert event.standings(section=part["name"])[table.columns].to_dict("records") == table.to_dict(
            "records"
        )
        assert trophies[table["id"][0]] == f"{part['name']} first"
