"""The order of names in a list, and the letter under which each is found."""

import random
import subprocess
import sys

import pytest
from pyuca import Collator

from swissopt.models.alphabet import alphabetical, initial


@pytest.mark.parametrize(
    "names",
    [
        ["Nilsen", "Olsen", "Østby", "Otto", "Wang"],
        ["de la Paz", "Delgado", "Éluard", "Evans", "Łoś", "Lutz"],
        ["Άλκης", "Αλφειός", "βασίλης", "Ήβη", "Θάλεια", "Ωρίων", "Ώτος"],
    ],
)
def test_case_and_accents_do_not_move_a_name(names):
    assert alphabetical(names[::-1], str) == names


def test_plain_names_sort_as_the_full_table_would():
    dice = random.Random(1)
    names = ["".join(chr(dice.randrange(33, 127)) for _ in range(dice.randrange(1, 4))) for _ in range(2000)]
    names += ["a b", "a-b", "a_b", "ab"]
    key = Collator().sort_key
    assert alphabetical(names, str) == sorted(names, key=lambda name: key(name.lower()))


def test_plain_names_do_not_load_the_table():
    code = "import sys, swissopt.models.alphabet as a; a.alphabetical('ba', str); a.initial('b'); "
    subprocess.run([sys.executable, "-c", code + "assert 'pyuca' not in sys.modules"], check=True)


def test_a_name_is_listed_under_its_letter_without_the_accent():
    names = ["Øst", " łoś", "Ärger", "Ήβη", "ώρα", "Йордан", "007", "<b>", "", "김"]
    assert [initial(name) for name in names] == [*"OLAΗΩЙ###", "ᄀ"]
