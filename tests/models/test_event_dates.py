"""Days are read from free text only where the text leaves no doubt."""

from datetime import date

import pytest

from swissopt.models.dates import end_date, read_date, round_date, start_date
from swissopt.models.settings import Settings

MAY_14, MAY_15 = date(2027, 5, 14), date(2027, 5, 15)


@pytest.mark.parametrize(
    "text",
    [
        *("2027-05-14", "2027/5/14", "14.5.2027", "14/05/2027", "5/14/2027", "14. 05. 2027", "14-May-2027"),
        *("Friday, 14th of May 2027 at 10:00", "May 14, 2027 7pm", "2027-05-14T18:30"),
        *("Παρασκευή 14 Μαΐου 2027", "14 ΜΑΪΟΥ 2027"),
    ],
)
def test_a_day_is_read_in_its_usual_spellings(text):
    assert read_date(text) == MAY_14


@pytest.mark.parametrize(
    "text", ["", "14 March", "3/4/2027", "14/5/27", "2027", "31.2.2027", "3 Ιου 2027", "14-15 May 2027"]
)
def test_text_that_names_no_single_day_is_not_guessed_at(text):
    assert read_date(text) is None


@pytest.mark.parametrize(
    "text",
    ["14-15 May 2027", "May 14-15, 2027", "2027-05-14 to 2027-05-15", "14 έως 15 Μαΐου 2027", "14-15/5/2027"],
)
def test_a_period_gives_the_first_and_last_day_but_no_round(text):
    settings = Settings(date=text, rounds=3)
    assert (start_date(settings), end_date(settings), round_date(settings, 2)) == (MAY_14, MAY_15, None)


def test_one_day_is_not_taken_for_the_last_unless_the_settings_say_so():
    assert end_date(Settings(date="2027-05-14", rounds=3)) is None
    assert round_date(Settings(date="2027-05-14", end_date="14 May 2027"), 3) == MAY_14


def test_round_times_with_whole_dates_give_every_day():
    settings = Settings(rounds=3, round_times=("2027-05-14 10:00", "15:00", "15 May 2027, 09:30"))
    assert [round_date(settings, number) for number in (1, 2, 3)] == [MAY_14, None, MAY_15]
    assert (start_date(settings), end_date(settings)) == (MAY_14, MAY_15)
