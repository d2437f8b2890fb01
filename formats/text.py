"""Turn a file into text, however it was saved."""

import codecs
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.models.limits import MAX_FILE_BYTES
from swissopt.models.messages import Warn as Warn
from swissopt.models.messages import verbatim


# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORD = re.compile(rb"[A-Za-z\xa2\xb8-\xba\xbc\xbe-\xff]{2,}")
_HIDDEN = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's color code
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_RESAVE = "Save it again as UTF-8 (in a spreadsheet: CSV UTF-8)."


def read_bytes(path: Path) -> bytes:
    """Return a file's content, unless it is past the size limit."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise StorageError(f"{path} does not exist. Check the name and the folder.") from None
    except OSError as error:
        raise StorageError(
            f"{path} could not be read: {error.strerror or error}. "
            "Check that it is a file that you may read, and close any program that has it open."
        ) from error
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    return data


def read_text(path: Path, warn: Warn, encoding: str | None = None) -> str:
    """Return a file's text, with its line ends as they are."""
    return decode(read_bytes(path), str(path), warn, encoding)


def decode(data: bytes, name: str, warn: Warn, encoding: str | None = None) -> str:
    """Decode Unicode, or else a Windows code page, with a warning that says which was assumed."""
    encoding = encoding or _unicode_form(data)
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError:
        raise InputError(f"{encoding!r} is not an encoding. Try utf-8, cp1252 or cp1253.") from None
    except UnicodeError:
        if encoding:
            raise InputError(f"{name} is not valid {encoding} text. {_RESAVE}") from None
        text = _legacy(data, name, warn)
    if "\0" in text:
        raise InputError(f"{name} is not a text file. {_RESAVE}")
    return text.removeprefix("\ufeff").rstrip("\x1a")


def encode(text: str) -> bytes:
    """Return UTF-8, with the mark that a spreadsheet needs to show anything beyond ASCII."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")


@lru_cache(maxsize=2**15)  # every round repeats the same ids and names
def clean(text: str) -> str:
    """Return text on one line, without control characters or extra spaces."""
    visible = text if text.isprintable() else _HIDDEN.sub("", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _unicode_form(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Digits, separators and line ends have a zero byte in UTF-16, and no other text has any.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if len(data) % 2 == 0 and 100 * abs(even - odd) > len(data):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _legacy(data: bytes, name: str, warn: Warn) -> str:
    if b"\0" in data:
        raise InputError(f"{name} is not a text file. {_RESAVE}")
    for number, line in enumerate(data.splitlines(), start=1):
        if not line.isascii() and _is_utf8(line) and len(line) - len(line.decode()) > 2:
            raise InputError(
                f"{name} mixes encodings: line {number} is UTF-8 and others are not. "
                f"Retype the names that look wrong. {_RESAVE}"
            )
    # A Greek word is wholly high bytes; a Western one has an accent or two among ASCII letters.
    words = [word for word in _WORD.findall(data) if not word.isascii()]
    greek = 2 * sum(2 * sum(byte > 127 for byte in word) > len(word) + 1 for word in words) > len(words)
    encoding, label = ("cp1253", "Windows-1253 (Greek)") if greek else ("cp1252", "Windows-1252 (Western)")
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError(f"{name} is neither Unicode nor Windows-1252 or -1253. {_RESAVE}") from None
    sample = re.search(r"\w*[^\x00-\x7f]\w*", text)
    example = f", which gives {sample[0][:30]!r}" if sample else ""
    warn(verbatim(f"{name} is not UTF-8, so it was read as {label}{example}. If names look wrong, save it as UTF-8."))
    return text


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeError:
        return False
    return True
