import pytest

from swissopt.formats.text import decode, read_text
from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.models.limits import MAX_FILE_BYTES

GREEK = "name,rating\nΆννα Παπαδάκη,1500\nJohn Smith,1400\n"
WESTERN = "name,rating\nJosé Müller,1500\nPää Åström,1400\nÞórð Œuf,1\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", [GREEK, WESTERN, "Όνομα\nΆννα Παπαδάκη\n"])
def test_unicode_reads_without_a_warning(text, encoding):
    assert decode(text.encode(encoding), "f", pytest.fail) == text


@pytest.mark.parametrize(
    ("text", "page"), [(GREEK, "1253"), (WESTERN, "1252"), ("Zoë", "1252"), ("Ία", "1253")]
)
def test_a_code_page_is_recognized_and_named(text, page):
    warnings = []
    assert decode(text.encode("cp" + page), "f", warnings.append) == text
    assert len(warnings) == 1 and page in warnings[0]


def test_a_named_encoding_is_obeyed():
    assert decode("Иван".encode("cp1251"), "f", pytest.fail, "cp1251") == "Иван"


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"\x89PNG\0\0\0", None, "not a text file"),
        (GREEK.encode() + GREEK.encode("cp1253"), None, "mixes encodings: line 2"),
        (b"a", "klingon", "not an encoding"),
        (b"\xe9", "utf-8", "not valid utf-8"),
    ],
)
def test_undecodable_bytes_name_the_cause(data, encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, "f", print, encoding)


def test_missing_and_oversized_files(tmp_path):
    with pytest.raises(StorageError, match="does not exist"):
        read_text(tmp_path / "big", print)
    with (tmp_path / "big").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(LimitError):
        read_text(tmp_path / "big", print)
