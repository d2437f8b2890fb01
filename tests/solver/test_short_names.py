"""A player is introduced by full name, and then called by a surname that means nobody else."""

import pytest

from swissopt.models.messages import msg, sentences
from swissopt.models.players import Player
from swissopt.solver.explain.naming import named, shortened
from swissopt.solver.explain.words import listed


def second_mention(*names):
    everybody = listed([named(Player(str(n), name)) for n, name in enumerate(names)])
    said = msg("{names}.", names=everybody)
    first, second = shortened([said, said])
    assert str(first) == str(said)
    return str(second)


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Van der Berg, Ida", "Van der Berg"),
        ("Ida Berg", "Berg"),
        ("Ελένη Μαύρου", "Μαύρου"),
        ("Ida", "Ida"),
        ("Table 12", "Table 12"),
        ("Ida B.", "Ida B."),
        ("Ida Berg Jr", "Ida Berg Jr"),
    ],
)
def test_only_a_plain_name_is_shortened(name, short):
    assert second_mention(name) == f"{short}."


@pytest.mark.parametrize("other", ["Berg, Tom", "Tom BERG", "Berg Olsen"])
def test_a_surname_in_another_players_name_is_not_used_alone(other):
    assert second_mention("Ida Berg", other).startswith("Ida Berg and ")


def test_a_player_is_introduced_where_first_named_and_other_text_is_left_alone():
    ida, tom = named(Player("1", "Ida Berg")), named(Player("2", "Tom Dahl"))
    step = sentences(msg("{a} and {b}.", a=ida, b=tom), msg("{b} of {club}.", b=tom, club="Ida Berg School"))
    told = shortened([msg("{a}.", a=ida), step])
    assert list(map(str, told)) == ["Ida Berg.", "Berg and Tom Dahl. Dahl of Ida Berg School."]
