import random

import pytest

from swissopt.formats.text import decode, encode, is_guessed, read_text
from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.models.limits import MAX_FILE_BYTES
from swissopt.models.messages import Level

GREEK = "name,rating\nΆννα Παπαδάκη,1500\nJohn Smith,1400\n"
GREEKS = "name,rating\nΆννα Παπαδάκη,1500\nΝίκος Οικονόμου,1400\nΕλένη Βασιλείου,1300\n"
RUSSIANS = "name,rating\nАнна Смирнова,1500\nБорис Кузнецов,1400\n"
WESTERN = "name,rating\nJosé Müller,1500\nPää Åström,1400\nÞórð Œuf,1\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", [GREEK, WESTERN, "Όνομα\nΆννα Παπαδάκη\n"])
def test_unicode_reads_without_a_warning(text, encoding):
    assert decode(text.encode(encoding), "f", pytest.fail) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "name\nAl\n",
        "name\nZoë\n",
        "name\nAnn\x1b[0m\x07\nBo",
        "# coding: cp1251\nname\nΆννα\n",
        "name,rating\n" + "Ann Lee,1500\n" * 3000 + "Άννα,1400\n" + "Bo Wu,1300\n" * 3000,
        "001    1      Παπάς, Νίκος" + " " * 60 + "1.0    1  0000 - U\n",
        "name,rating\n王伟,1500\n李芳,1400\n",
        "name,rating\nPaweł Wiśniewski,1500\nAyşe Yılmaz,1400\nNguyễn Văn Đức,1300\n",
    ],
    ids=lambda text: text[:20],
)
def test_short_sparse_and_mixed_utf8_reads_as_it_is(text):
    assert decode(text.encode(), "f", pytest.fail) == text


def test_any_ascii_and_anything_that_swissopt_writes_reads_back():
    rng = random.Random(1)
    for alphabet in ([chr(code) for code in range(1, 128) if code != 26], "aŞüğłŻ王Άж½ ,\n\x07\u200b"):
        for _ in range(200):
            text = "".join(rng.choices(alphabet, k=rng.randint(1, 200)))
            assert decode(encode(text), "f", pytest.fail) == text


@pytest.mark.parametrize(("text", "page"), [(GREEKS, "1253"), (WESTERN, "1252"), (RUSSIANS, "1251")])
def test_a_code_page_is_recognized_and_named(text, page):
    warnings = []
    assert decode(text.encode("cp" + page), "f", warnings.append) == text
    assert [warning.level for warning in warnings] == [Level.WARNING]
    assert f"read as Windows-{page}" in str(warnings[0])


def test_the_argument_is_suggested_only_where_the_operation_takes_it():
    warnings = []
    decode(GREEKS.encode("cp1253"), "f", warnings.append, None)
    decode(GREEKS.encode("cp1253"), "f", warnings.append)
    assert ["`encoding`" in str(warning) for warning in warnings] == [True, False]


def test_a_named_encoding_is_obeyed():
    assert decode("Иван".encode("cp1251"), "f", pytest.fail, "cp1251") == "Иван"


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"\x89PNG\0\0\0", None, "not a text file"),
        (b"name\n\x98\x81\x90\n", None, "encoding was not recognized"),
        (GREEK.encode("utf-16-le"), None, "name its encoding"),
        (b"a", "klingon", "not an encoding"),
        (b"\xe9", "utf-8", "not valid utf-8"),
    ],
)
def test_undecodable_bytes_name_the_cause(data, encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, "f", pytest.fail, encoding)


def test_missing_and_oversized_files(tmp_path):
    with pytest.raises(StorageError, match="does not exist"):
        read_text(tmp_path / "big", print)
    with (tmp_path / "big").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(LimitError):
        read_text(tmp_path / "big", print)


def test_only_a_code_page_counts_as_a_guess():
    files = [GREEKS.encode(name) for name in ("cp1253", "utf-8", "utf-16")] + [b"name\nAl\n", b"PK\3\4\0\xe9"]
    assert [is_guessed(data) for data in files] == [True, False, False, False, False]


def test_a_short_greek_list_in_capitals_is_not_taken_for_cyrillic():
    text = "name;rating\nΣΤΑΥΡΟΥ ΜΑΡΙΝΑ;1500\nΑΝΤΩΝΙΟΥ ΠΕΤΡΟΣ;1400\nΚΑΛΛΕΡΓΗΣ ΟΡΕΣΤΗΣ;0\nΡΗΓΑ ΔΑΝΑΗ;0\n"
    assert decode(text.encode("cp1253"), "f", lambda _: None) == text


def test_a_code_page_that_is_not_tried_gets_a_warning_whose_remedy_works():
    text, warnings = "name\nStanisław Źrebiec\nMałgorzata Gęś\n", []
    decode(text.encode("cp1250"), "f", warnings.append, None)
    assert "`encoding`" in str(warnings[0])
    assert decode(text.encode("cp1250"), "f", pytest.fail, "cp1250") == text
