"""`swissopt.pair` against bbpPairings' rounds. The files become rows here, without our TRF reader."""

import pytest
from support.shared import SHARED, needs_shared

import swissopt

FILES = sorted(SHARED.glob("corpus/dutch-2026/*.trf"))
SAMPLE = [path for path in FILES if path.stem.endswith("-002") and not path.stem.startswith("medium")]
BYES = {"U": "bye", "H": "half-bye", "F": "full-bye", "Z": "absent"}
ASKED = {"half-bye": "", "full-bye": ":1", "absent": ":0"}
RESULTS = {"10": "1-0", "01": "0-1", "==": "draw", "+-": "1F-0F", "-+": "0F-1F", "--": "0F-0F"}


def settings_of(lines):
    settings = {"rules": "fide-dutch", "keep_apart": [], "virtual_points": []}
    for code, *words in map(str.split, lines):
        if code == "142":
            settings["rounds"] = int(words[0])
        elif code == "152":
            settings["first_color"] = words[0]
        elif code == "162":
            keys = {"W": "win", "D": "draw", "L": "loss", "Z": "absent", "P": "bye"}
            settings["points"] = {keys[key]: float(v) for key, v in zip(words[::2], words[1::2], strict=True)}
            settings["points"]["forfeit_loss"] = settings["points"]["absent"]
        elif code == "250":
            first, last, top, bottom = map(int, words[1:])
            span = {"first_round": first, "last_round": last}
            settings["virtual_points"].append(
                {"points": float(words[0]), "players": range(top, bottom + 1), **span}
            )
        elif code == "260":
            settings["keep_apart"].append(
                {"first_round": words[0], "last_round": words[1], "players": words[2:]}
            )
    return settings


def rows_of(lines):
    entries = {int(line[4:8]): line for line in lines if line.startswith("001")}
    players = [
        {"id": n, "seed": n, "name": line[14:47], "rating": line[48:52]} for n, line in entries.items()
    ]
    games = []
    for player, line in entries.items():
        for number, start in enumerate(range(91, len(line), 10), start=1):
            opponent, color, result = line[start : start + 8].split() or ("0", "-", "Z")
            if not int(opponent):
                games.append({"round": number, "white": player, "result": BYES[result]})
            elif color == "w":
                result = RESULTS[result + entries[int(opponent)][start + 7]]
                games.append({"round": number, "white": player, "black": int(opponent), "result": result})
    return players, games


@needs_shared
@pytest.mark.parametrize(
    "path", [pytest.param(p, id=p.stem, marks=() if p in SAMPLE else pytest.mark.long) for p in FILES]
)
def test_every_round_is_reproduced_from_rows(path):
    lines = path.read_text().splitlines()
    (players, games), settings = rows_of(lines), settings_of(lines)
    for number in range(1, max(game["round"] for game in games) + 1):
        now = [game for game in games if game["round"] == number]
        asked = {game["white"]: f"{number}{ASKED[game['result']]}" for game in now if game["result"] in ASKED}
        paired = swissopt.pair(
            [{**player, "byes": asked.get(player["id"])} for player in players],
            [game for game in games if game["round"] < number],
            warn=lambda _: None,
            **settings,
        )
        field = paired[~paired["result"].isin(ASKED)].fillna({"black": "0"})
        assert set(zip(map(int, field["white"]), map(int, field["black"]), strict=True)) == {
            (game["white"], game.get("black", 0)) for game in now if game["white"] not in asked
        }, number
