import pytest

from swissopt.formats.sheets.results import parse_result
from swissopt.models.errors import InputError
from swissopt.models.rounds import Result

SPELLINGS = {
    Result.WHITE_WINS: ["1 - 0", "1–0", "1:0", "'1-0"],
    Result.DRAW: ["½-½", "1/2-1/2", "0.5-0.5", "0,5 - 0,5", "=", "DRAW"],
    Result.WHITE_WINS_BY_FORFEIT: ["+/-", "1f-0f", "+ - -"],
    Result.BLACK_WINS_BY_FORFEIT: ["-/+"],
    Result.DOUBLE_FORFEIT: ["-/-", "0-0"],
    Result.WHITE_DRAWS_BLACK_LOSES: ["1/2-0"],
}


@pytest.mark.parametrize("result", Result)
def test_every_spelling_reads(result):
    for text in [result.value, *SPELLINGS.get(result, [])]:
        assert parse_result(text) is result


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        ("a date", ["Jan-00", "1-Jan", "Ιαν-00", "01/01/2000", "2000-01-01 00:00:00", "01:00", "01:00:00"]),
        ("a number", ["1", "0", "-1", "36526", "0.5", "0,5"]),
        ("both players cannot win", ["1-1"]),
        ("without an opponent", ["bye"]),
        ("not a result. Write 1-0", ["2-0", "white"]),
    ],
)
def test_a_mangled_result_is_named_and_never_guessed(cause, texts):
    for text in texts:
        with pytest.raises(InputError, match=cause):
            parse_result(text)
