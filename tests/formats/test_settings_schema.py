"""What follows from a declared key, and where a file's problems are said to be."""

from dataclasses import dataclass
from typing import Annotated

import pytest

from swissopt.formats.settings.document import TomlDocument
from swissopt.formats.settings.schema import Reader
from swissopt.formats.settings.toml_text import lines_of
from swissopt.models.errors import InputError
from swissopt.models.keys import Key, Whole
from swissopt.models.settings import Settings

TEXT = '''\
Title = """
rounds = 1
[fake]"""
levels = [  # "a" = [
  "x,]",
  {a.b = 1, c = [
     2]},
]
[[Keep-Apart]]
[[keep_apart]]
"first round" = 'a = #'
[keep_apart.inner]
sweep.key = 1
'''


@pytest.mark.parametrize(
    ("place", "line"),
    [
        (("title",), 1),
        (("rounds",), None),
        (("fake",), None),
        (("levels", 0), 5),
        (("levels", 1, "a", "b"), 6),
        (("levels", 1, "c", 0), 7),
        (("keep_apart", 0), 9),
        (("keep_apart", 1, "first_round"), 11),
        (("keep_apart", 1, "inner", "sweep", "key"), 13),
    ],
)
def test_a_key_is_found_on_its_line_and_never_in_text_or_comments(place, line):
    assert lines_of(TEXT).get(place) == line


@dataclass(frozen=True)
class Hall:
    name: str
    tables: Annotated[int, Key(Whole(1, 50), name="boards")] = 10


@dataclass(frozen=True)
class Site:
    hall: tuple[Hall, ...] = ()


def halls(text):
    document = TomlDocument(text, "site.toml")
    reader = Reader(document)
    values = reader.table(document.values, reader.readers_of(Site), ())
    document.raise_any()
    return values["hall"]


def test_a_declaration_is_all_that_a_new_table_needs():
    assert halls('[[Hall]]\nname = "A"\n[[Hall]]\nname = "B"\nBoards = "7"') == (Hall("A"), Hall("B", 7))
    with pytest.raises(InputError) as refusal:
        halls('[[hall]]\nboards = 51\n[[hall]]\nname = "B"\nbords = 1')
    assert str(refusal.value).split("\n") == [
        "site.toml, line 1: [[hall]] needs name.",
        "site.toml, line 2: 'boards' in [hall] cannot be used. Write a whole number from 1 to 50.",
        "site.toml, line 5: 'bords' in [hall] is not a setting. Did you mean 'boards'?",
    ]


def test_a_record_keeps_what_pairing_reads_and_no_notice():
    settings = Settings(rounds=5, max_byes=1, venue="Town hall", currency="€", forfeit_minutes=30)
    assert settings.as_recorded() == Settings(rounds=5, max_byes=1)
