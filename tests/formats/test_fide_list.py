"""Reading FIDE's rating list."""

import random
import struct

import pytest
from support.fide_lists import COMBINED, LEGACY, SINGLE, as_txt, as_xml, person, written

from swissopt.formats.fide_list.reader import open_list
from swissopt.formats.fide_list.sieve import Sieve
from swissopt.models.errors import InputError, LimitError, SwissoptError
from swissopt.models.rating_lists import Listed, Speed, speed_of

ANN = person(
    71, "O'Lee, Ann", 2105, w_title="WFM", rapid_rating=1990, rapid_k=40, blitz_rating=0, birthday=2009
)


def read(path, **wanted):
    with open_list(path) as source:
        return list(source.players(Sieve(**wanted)))


@pytest.mark.parametrize("name", ["list.dat", "list.zip"])
@pytest.mark.parametrize("write", [as_txt, as_xml])
@pytest.mark.parametrize("layout", [COMBINED, LEGACY, SINGLE])
def test_every_layout_gives_the_same_player(tmp_path, name, write, layout):
    path = written(tmp_path / name, write([person(7, "Other"), ANN, person(710, "")], layout))
    ratings = {Speed.STANDARD: (2105, 20)} | ({} if layout is SINGLE else {Speed.RAPID: (1990, 40)})
    expected = [Listed("71", "O'Lee, Ann", "GRE", "F", "WFM", 2009, ratings)]
    assert read(path, ids=["71"]) == read(path, names=["ÁNN O’Lee"]) == read(path, words=["olee"]) == expected


@pytest.mark.parametrize("write", [as_txt, as_xml])
def test_no_player_is_lost_between_blocks(tmp_path, write):
    people = [person(n, f"Family{n}, Given", 1400 + n % 999) for n in range(1, 3501)]
    found = read(written(tmp_path / "list.zip", write(people)), words=["given"])
    assert [(p.name, p.ratings[Speed.STANDARD].rating) for p in found] == [
        (p["name"], p["rating"]) for p in people
    ]


@pytest.mark.parametrize("titles", ["IA,IO,FST,NA,SI,FI,DI"[:width] for width in (16, 19)])
def test_overflowing_titles_do_not_garble_the_numbers(tmp_path, titles):
    plain = read(written(tmp_path / "a.txt", as_txt([ANN])), ids=["71"])
    assert read(written(tmp_path / "b.txt", as_txt([ANN | {"o_title": titles}])), ids=["71"]) == plain


def test_blank_lines_do_not_put_a_name_on_another_player(tmp_path):
    data = as_txt([person(7, "Other"), ANN]).replace(b"\r\n", b"\r\n" + b" " * 20 + b"\r\n")
    assert [p.fide_id for p in read(written(tmp_path / "a.txt", data), names=["Ann OLee"])] == ["71"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a FIDE rating list"),
        (b"name,rating\nAnn,2000\n", "not a FIDE rating list"),
        (b"<html><body>Not found</body></html>", "not a FIDE rating list"),
        (b"PK\x03\x04 and no more", "zip is damaged"),
        (as_txt([ANN])[:-48], "line 2: The list ends in the middle"),
        (as_txt([ANN | {"rating": "21x5"}]), "line 2: The columns of O'Lee, Ann"),
        (as_txt([]) + b"x" * 400_000, "too long"),
        (as_txt([]) + b"\n" * 400_000, "too short"),
        (as_xml([ANN])[:-30], "ends in the middle"),
        (as_xml([ANN | {"rating": "high"}]), "'high' as `rating`"),
        (as_xml([ANN]).replace(b"Ann", b"&ann;"), "line 4: The XML is damaged: undefined entity"),
        (b'<!DOCTYPE playerslist [<!ENTITY a "Ann">]>' + as_xml([ANN]).replace(b"Ann", b"&a;"), "DOCTYPE"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_names_the_cause(tmp_path, data, cause):
    with pytest.raises(InputError, match=f"list.dat.*{cause}"):
        read(written(tmp_path / "list.dat", data), ids=["71"])


def test_a_zip_past_the_limit_is_refused_by_its_declared_size(tmp_path):
    path = written(tmp_path / "list.zip", as_txt([ANN]))
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 3_000_000_000)
    path.write_bytes(data)
    with pytest.raises(LimitError, match="at most 1,500 MB"):
        read(path, ids=["71"])


def test_a_zip_with_a_changed_byte_is_refused_or_read_right(tmp_path):
    path, dice = written(tmp_path / "list.zip", as_txt([ANN])), random.Random(1)
    whole, expected = path.read_bytes(), read(path, ids=["71"])
    for place in range(len(whole)):
        path.write_bytes(whole[:place] + bytes([dice.randrange(256)]) + whole[place + 1 :])
        try:
            found = read(path, ids=["71"])
        except SwissoptError:
            continue
        assert found == expected


@pytest.mark.parametrize(
    ("control", "speed"),
    [
        ("5+5", "blitz"),
        ("10+1", "rapid"),
        ("G/59", "rapid"),
        ("30+30", "standard"),
        ("", None),
        ("slow", None),
    ],
)
def test_the_time_control_implies_a_list(control, speed):
    assert speed_of(control) == speed
