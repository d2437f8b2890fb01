"""A small event whose files hold everything that a spreadsheet may change, and an imitation of Excel."""

import csv
import io
import re

from swissopt.formats.folder.store import Folder

PLAYERS = [
    ["id", "name", "rating", "fide_id", "byes", "tags", "birth_date"],
    ["1", "Παππάς, Νίκος", "2100", "42100001", "", "under 12; local", "2011-02-03"],
    ["2", "Müller, Jörg", "2000", "", "3:0", "", ""],
    ["3", 'Wu, Bo "Ace"', "1900", "", "3:1", "", ""],
    ["4", "Lee, Ann", "1800", "", "3", "", ""],
    *([str(number), f"Player {number}", str(1750 - number), "", "", "", ""] for number in range(5, 14)),
]
RESULTS = ["1-0", "0-1", "draw", "1F-0F", "0F-0F", "draw-0"]


def as_csv(rows, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def played_event(run, path, separator, players=PLAYERS):
    """Play round 1, pair round 2 and correct a result, so that the folder has a trail too."""
    path.mkdir()
    (path / "players.csv").write_text(as_csv(players, separator), "utf-8-sig", newline="")
    (path / "tournament.toml").write_text('rounds = 4\nfirst_color = "white"\n')
    run("solve-round", path)
    for board, result in enumerate(["0-1", *RESULTS[1:]], start=1):
        run("result", path, board, result)
    run("solve-round", path)
    run("result", path, 1, "1-0", "--round", 1)
    return path


def tables_of(path):
    return [path / "players.csv", path / "corrections.csv", *sorted(path.glob("rounds/*.csv"))]


def loaded(path):
    """Return a folder's tournament and the warnings about its files."""
    warnings = []
    return Folder(path, warnings.append).load(), list(map(str, warnings))


def save_in_excel(file, separator, january):
    """Open and save a CSV file as Excel does where lists have that separator and 1-0 shows as `january`."""
    rows = list(csv.reader(io.StringIO(file.read_text("utf-8-sig")), delimiter=separator))
    width = max(map(len, rows))
    rows = [[_as_shown(cell, january) for cell in row] + [""] * (width - len(row)) for row in rows]
    file.write_text(as_csv(rows, separator), "utf-8-sig", newline="")


def _as_shown(cell, january):
    if cell == "1-0":
        return january
    if re.fullmatch(r"\d+", cell):
        return str(int(cell)) if len(cell) < 12 else f"{int(cell):.5E}"
    if time := re.fullmatch(r"(\d):(\d)", cell):
        return f"0{time[1]}:0{time[2]}"
    if date := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", cell):
        return f"{date[3]}/{date[2]}/{date[1]}"
    return "03-Apr" if cell == "3-4" else cell
