"""Columns are judged by their headings and values, and what is written reads the same ever after."""

import pytest

from swissopt.formats.intake.brought_list import map_columns, read_brought_list
from swissopt.formats.intake.choices import parse_choices
from swissopt.formats.sheets.entry_list import parse_entry_list
from swissopt.models.errors import InputError
from swissopt.models.players import Player


def read(text, *choices):
    """Return the players and the warnings, having checked that players.csv gives the same players."""
    heard = []
    brought = read_brought_list(text.encode(), heard.append, parse_choices(choices), name="list")
    written = brought.entries.emptied("players.csv").render(brought.players)
    assert parse_entry_list(written, "players.csv", lambda _: None).players == brought.players
    return brought.players, " ".join(map(str, heard))


def third_column(heading, values):
    first, second = values.split("|")
    text = f'name,Notes,"{heading}"\nIda Roe,a b,"{first}"\nJon Poe,c d,"{second}"\n'
    mapping = map_columns(text.encode(), pytest.fail, name="list")
    return mapping.column(3).field, [doubt.field for doubt in mapping.doubts]


@pytest.mark.parametrize(
    ("heading", "values", "field"),
    [
        ("What is your current rating? (0 if none)", "1640|0", "rating"),
        ("Ποιο είναι το ΕΛΟ σας;", "1640|Αβαθμολόγητη", "rating"),
        ("ELOFIDE", "1640|2011", "rating"),
        ("MAR27", "1640|2011", "rating"),
        ("FIDE", "1640|2011", "rating"),
        ("FIDE", "4211111|25811111", "fide_id"),
        ("FIDE ID (blank if you have no rating)", "4211111|", "fide_id"),
        ("US Chess member number", "12345678|30111222", "uscf_id"),
        ("Which club do you play for?", "Rooks|Pawns", "club"),
        ("Name of your club", "Rooks|Pawns", "club"),
        ("Σε ποιον σύλλογο ανήκετε;", "ΣΟ Βόλου|ΟΦΗ", "club"),
        ("Έτος γέννησης", "1999|2011", "birth_date"),
        ("Which section are you entering?", "Open|U1600", "section"),
        ("Half-point bye requests (rounds 1-4)", "Round 2|1, 3", "byes"),
        ("Κωδ. FIDE", "25811111|25811112", "fide_id"),
        ("Σκακιστικός Όμιλος", "ΣΟ Βόλου|ΟΦΗ", "club"),
        ("", "FM|", "title"),
        ("Are you a club member?", "Yes|No", "own"),
        ("Parent's name", "Al Roe|Bo Poe", "own"),
        ("Όνομα πατέρα", "Νίκος|Άρης", "own"),
        ("Place of birth", "Volos|Leeds", "own"),
        ("School name", "North|South", "own"),
    ],
)
def test_a_clear_column_is_taken_without_a_doubt(heading, values, field):
    assert third_column(heading, values) == (field, [])


@pytest.mark.parametrize(
    ("heading", "values", "field"),
    [
        ("How many byes?", "1|2", "byes"),
        ("Bye in round 3", "1|0", "byes"),
        ("Zero-point byes", "2|4", "byes"),
        ("Do you want a bye?", "Yes|Yes", "byes"),
        ("Category", "A|B", "section"),
        ("Wertung", "1640|1210", "rating"),
        ("ID Number", "12345678|30111222", "uscf_id"),
    ],
)
def test_a_column_that_could_be_misread_is_kept_and_doubted(heading, values, field):
    assert third_column(heading, values) == ("own", [field])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Timestamp,What is your full name?,Parent name\n1,Ida Roe,Al Roe", "Ida Roe"),
        ("First and last name,Elo\nIda Roe,1500", "Ida Roe"),
        ("Name,Entrant's full name\n,Ida Roe", "Ida Roe"),
        ("Club championship,Rating list\nName\nIda Roe", "Ida Roe"),
        ("Name (First),Name (Last)\nIda,Roe", "Roe, Ida"),
        ("Child's first name,Child's surname\nIda,Roe", "Roe, Ida"),
        ("Όνομα παιδιού;Επώνυμο παιδιού;Όνομα γονέα\nΖωή;Ρήγα;Άρης", "Ρήγα, Ζωή"),
        ("Players\n\nName of the entrant,Current rating\nIda Roe,1500", "Ida Roe"),
        ("Name,Surname in Latin letters\nΖωή Ρήγα,Riga", "Ζωή Ρήγα"),
    ],
)
def test_the_name_is_found_in_one_column_or_two(text, name):
    assert [player.name for player in read(text)[0]] == [name]


def test_the_numbers_in_fides_own_list_are_fide_ids():
    (player,), _ = read(
        'ID Number,Name,Fed,Sex,Tit,SRtng,SK,B-day\n25811111,"Roe, Ida",GRE,F,WFM,2105,20,1999'
    )
    assert (player.id, player.fide_id, player.title, player.rating) == ("1", "25811111", "WFM", 2105)


def test_a_zero_is_no_fide_id():
    assert read("Name,FideID\nIda,0")[0] == (Player("1", "Ida"),)


def test_an_id_loses_its_empty_decimals():
    assert read("Name,Your FIDE ID\nIda,4211110.0")[0][0].fide_id == "4211110"


def test_a_form_with_no_cue_for_the_name_is_refused_with_the_likely_column():
    with pytest.raises(InputError, match=r"with `map=.name=What should we call you"):
        read("Timestamp,Email,What should we call you?\n2027/01/05 9:15 AM,a@b.gr,Ida Roe")


RATINGS = "Name,National rating,FIDE rating (standard)\nIda,1500,1700\nJon,1400,0\nKit,,\n"


def test_of_several_ratings_fides_is_used_with_a_warning():
    players, heard = read(RATINGS)
    assert [player.rating for player in players] == [1700, None, None]
    assert "rating=FIDE rating (standard),National rating" in heard


def test_a_rating_falls_back_in_the_chosen_order_and_its_sources_are_kept():
    players, heard = read(RATINGS, "rating=FIDE,National")
    assert [player.rating for player in players] == [1700, 1400, None]
    assert (len(players[0].other), heard) == (2, "")


def test_no_column_is_dropped_or_becomes_a_field_later():
    players, _ = read("Name,ID,,Phone,Phone,Club\nIda,0,vegan,1,2,Rooks\nJon,0,,,,", "own=Club")
    assert players[0] == Player(
        "1",
        "Ida",
        other=(
            ("ID (own)", "0"),
            ("Column 3", "vegan"),
            ("Phone", "1"),
            ("Phone (2)", "2"),
            ("Club (own)", "Rooks"),
        ),
    )


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        (["rating"], "not a field and a heading"),
        (["ratng=FIDE"], "Did you mean 'rating'"),
        (["rating=ECF"], "has no column 'ECF'"),
        (["rating=rating"], "fits several columns"),
        (["rating=FIDE", "seed=FIDE"], "cannot be both"),
        (["name=Name,National"], "last_name"),
    ],
)
def test_a_faulty_choice_is_refused(choices, words):
    with pytest.raises(InputError, match=words):
        read(RATINGS, *choices)


def test_a_name_entered_again_in_another_order_gets_a_warning():
    assert "same person" in read('name\nIda Roe\n"ROE, Ida"')[1]
    assert not read("name,fide_id\nWei Li,8600001\nLi Wei,8600002")[1]


def test_a_saved_list_keeps_its_own_columns_and_gives_us_chess_ids():
    entries = parse_entry_list(b"id,name,rating,USCF ID,Division\n1,Ida,,12345678,B\n", "list", pytest.fail)
    own = (("USCF ID", "12345678"), ("Division", "B"))
    assert entries.players == (Player("1", "Ida", other=own, uscf_id="12345678"),)
