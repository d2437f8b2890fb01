"""Where games have no sides, no table or page speaks of colors."""

import re
from pathlib import Path

import pytest
from support.desk import Desk, rows_of
from support.voices import readable_text

ROUNDS = ["1,4,1-0 2,3,draw 5,,bye", "5,1,0F-1F 3,4,1-0 2,,absent"]
COLORS = re.compile(r"white|black|color|[○●]|\d[wb]", re.IGNORECASE)


@pytest.mark.parametrize(("rules", "has_colors"), [("club", True), ("no-colors", False)])
def test_only_games_with_sides_are_shown_with_colors(run, rules, has_colors):
    Desk(run, 5, rules, played=ROUNDS)
    table = run("solve-round").stdout.split("Report,")[0]
    run("report")
    page = Path("report.html").read_text("utf-8")
    for text in (table, readable_text(page)):
        assert bool(COLORS.search(text)) == has_colors
    assert bool(re.search(r'class="(color|who) [wb]"', page)) == has_colors


def test_the_crosstable_gives_the_opponent_and_the_result_alone(run):
    Desk(run, 5, "no-colors", played=ROUNDS)
    run("report", "--crosstable", "cross.csv")
    cells = [(row["round 1"], row["round 2"]) for row in rows_of("cross.csv")]
    assert cells[:2] == [("5 (1)", "3 (+) (unrated)"), ("4 (½)", "5 (1)")]
