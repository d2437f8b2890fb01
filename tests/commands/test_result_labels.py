"""Results and byes are shown by their names, which are translated, and not as files spell them."""

from pathlib import Path

import pytest
from support.desk import Desk


@pytest.mark.parametrize(("language", "label"), [("en", "half-point bye"), ("el", "ρεπό μισού βαθμού")])
def test_status_and_repair_name_a_bye(run, language, label):
    desk = Desk(run, 4, settings=f'language = "{language}"', byes=["1", "", "", ""])
    assert f"1): {label}" in run("status").stdout
    desk.pair()
    assert label in run("repair", "--arrive", 1, "--yes").output


def test_a_draw_is_said_in_greek_and_saved_in_english(run):
    Desk(run, 2, settings='language = "el"').pair()
    assert ": ισοπαλία" in run("result", 1, "draw").stdout
    assert "draw" in Path("rounds/01.csv").read_text(encoding="utf-8")
