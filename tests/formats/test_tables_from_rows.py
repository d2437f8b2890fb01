"""A program's rows go through the readers of files, whose errors then name the argument and the row."""

import pytest

from swissopt.formats.roster import Roster
from swissopt.formats.sheets import entry_fields, entry_list, round_file
from swissopt.formats.sheets.table import Row, table_of
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument
from swissopt.models.players import Player


def table(name, layout, headings, *rows):
    return table_of(
        Argument(name), headings, [Row(n, cells) for n, cells in enumerate(rows, start=1)], layout
    )


def players(*rows):
    return entry_list.entry_list_from(table("players", entry_fields.LAYOUT, *rows), pytest.fail).players


def test_headings_and_cells_read_as_in_a_file():
    assert players(["Name", "Elo"], ["Ann", "1.850"]) == (Player("1", "Ann", 1850),)


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match=r"`players` lacks a column.*'name'"):
        players(["rating"], ["1850"])


def test_a_player_in_two_games_names_both_rows():
    games = table("games", round_file.LAYOUT, ["white", "black", "result"], ["1", "2", ""], ["1", "", "bye"])
    with pytest.raises(InputError, match="`games`, row 2: Ann is also on row 1"):
        round_file.round_from(games, 1, Roster([Player("1", "Ann"), Player("2", "Bo")]), pytest.fail)
