"""Ratings and byes as people write them into a form."""

import pytest

from swissopt.formats.problems import UnusableError
from swissopt.formats.sheets import cells


@pytest.mark.parametrize(
    "text",
    [
        *("Αβαθμολόγητη", "ΑΒΑΘΜΟΛΟΓΗΤΟΣ", "αβαθμολόγητος/η", "Αβαθμ.", "Χωρίς ΕΛΟ", "δεν έχω", "Όχι"),
        *("Not rated", "unrated.", "No rating yet", "I don’t have a rating", "N/A", "--", "0"),
    ],
)
def test_words_for_no_rating(text):
    assert cells.rating(text) is None


@pytest.mark.parametrize("text", ["about 1500", "unrated, 1400 online", "Αβαθμίδης", "rated", "δεν ξέρω"])
def test_a_rating_in_doubt_is_refused(text):
    with pytest.raises(UnusableError):
        cells.rating(text)


@pytest.mark.parametrize(
    ("text", "byes"),
    [
        ("Γύρος 3", "3"),
        ("ΓΥΡΟΙ 2 ΚΑΙ 4", "2 4"),
        ("1ος γύρος, 3ος γύρος", "1 3"),
        ("στον 2ο και στον 5ο γύρο", "2 5"),
        ("Round 2 and 4", "2 4"),
        ("Round 1;Round 3", "1 3"),
        ("R2 & R4", "2 4"),
        ("Rd. 2, 3rd round", "2 3"),
        ("Half-point bye in round 2", "2"),
        ("1z 4 7z", "1:0 4 7:0"),
        ("2:½ 3:1", "2 3:1"),
        ("2:00:00 AM", "2:0"),
        ("2:00:00 π.μ.", "2:0"),
        ("No byes", ""),
        ("Κανένας", ""),
    ],
)
def test_byes_in_words(text, byes):
    assert cells.byes_text(cells.byes(text)) == byes


@pytest.mark.parametrize(
    "text",
    ["Yes", "Round", "bye", "not round 2", "Round 2 or 3", "rounds 2-4", "όχι στον 3ο", "zero bye 2", "½"],
)
def test_words_that_change_the_meaning_of_a_bye_are_refused(text):
    with pytest.raises(UnusableError):
        cells.byes(text)
