"""Only the columns that the director chooses leave the entry list."""

import openpyxl
import pytest
from support.walls import SCRIPT

import swissopt

OWN = {"Grade": "=7+1", "Coach": SCRIPT, "club": "Rooks", "federation": "GRE"}
PRIVATE = {"Email": "parent@example.org", "Phone": "6900000000", "birth_date": "2013/03/04"}


def published(folder, **settings):
    """Return the text of every page and export of a Swiss, a round robin and a knockout, by file name."""
    players = [
        {"name": f"Player {n}", "rating": 1500 + n, "section": "ABC"[n % 3], **OWN, **PRIVATE}
        for n in range(12)
    ]
    sections = {"B": {"rules": "round-robin"}, "C": {"rules": "knockout"}}
    prizes = [{"name": "First", "amount": 10}]
    event = swissopt.new_tournament(players, rounds=3, sections=sections, prize=prizes, **settings)
    event.pair()
    event.record_many(dict.fromkeys(range(1, 7), "1-0"))
    event.report(folder / "report.html")
    event.schedule(folder / "schedule.html")
    for ending in ("csv", "xlsx"):
        event.export_standings(folder / f"standings.{ending}")
        event.export_crosstable(folder / f"crosstable.{ending}")
    return {path.name: text_of(path) for path in folder.iterdir()}


def text_of(path):
    if path.suffix != ".xlsx":
        return path.read_text("utf-8-sig")
    cells = [cell for row in openpyxl.load_workbook(path).active for cell in row]
    assert "f" not in {cell.data_type for cell in cells}
    return " ".join(str(cell.value) for cell in cells)


def having(files, text):
    return sorted(name for name in files if text in files[name])


def test_by_default_only_the_cards_show_club_and_federation(tmp_path):
    files = published(tmp_path)
    assert having(files, "Player 7") == sorted(files)
    assert files["report.html"].count("Rooks, GRE") == 12
    assert having(files, "Rooks") == ["report.html"]
    for text in (*PRIVATE.values(), "=7+1", "document.title"):
        assert having(files, text) == []


def test_chosen_columns_are_shown_as_text_and_no_others(tmp_path):
    files = published(tmp_path, show_columns=["grade", "Coach", "Club"])
    for text in ("=7+1", "document.title", "Rooks"):
        assert having(files, text) == sorted(set(files) - {"schedule.html"})
    for text in (*PRIVATE.values(), "GRE"):
        assert having(files, text) == []
    assert files["report.html"].count("<script") == 1  # the page's own
    assert ",'=7+1," in files["standings.csv"]
    assert ",'=7+1," in files["crosstable.csv"]


def test_an_empty_choice_hides_the_club_too(tmp_path):
    assert having(published(tmp_path, show_columns=[]), "Rooks") == []


def test_an_unknown_column_is_refused_with_a_suggestion(tmp_path):
    with pytest.raises(swissopt.InputError, match=r"(?i)did you mean .?grade"):
        published(tmp_path, show_columns=["Grde"])
