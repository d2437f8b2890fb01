"""Turn a file into text, however it was saved."""

import math
import re
import unicodedata
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from types import EllipsisType

from charset_normalizer import from_bytes

from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.models.limits import MAX_FILE_BYTES
from swissopt.models.messages import Argument, Message, Warn, msg, sentences, warning

# The encoding that the user named, None if they named none, or `...` if the operation takes no such argument.
Encoding = str | EllipsisType | None

# UTF-16 needs its byte order mark. If it did not, short ASCII files would sometimes be taken for it.
_UNICODE = ["ascii", "utf_8", "utf_16", "utf_32"]
# Windows-1250 and -1254 are left out, because Western names would often be taken for them.
_CODE_PAGES = {
    "cp1251": msg("Windows-1251 (Cyrillic)"),
    "cp1252": msg("Windows-1252 (Western)"),
    "cp1253": msg("Windows-1253 (Greek)"),
}
_HIDDEN = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's color code
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_SAMPLE_BYTES, _TINY_SAMPLE_BYTES, _MOST_SAMPLES = 64, 16, 100
_BLOCK = 2**16  # bytes
_BEYOND_ASCII = re.compile(r"\w{0,15}[^\x00-\x7f]\w{0,15}")
_NAME_IT = msg("Or name its encoding, such as cp1253, with {argument}.", argument=Argument("encoding"))
_RESAVE = msg("Save it again as UTF-8 (in a spreadsheet: CSV UTF-8).")


def read_bytes(path: Path) -> bytes:
    """Return a file's content, unless it is past the size limit."""
    try:
        with path.open("rb") as file:
            # One read as large as the limit would set that much memory aside for every small file.
            data = b"".join(islice(iter(partial(file.read, _BLOCK), b""), MAX_FILE_BYTES // _BLOCK + 1))
    except FileNotFoundError:
        raise StorageError(
            msg("{file} does not exist. Check the name and the folder.", file=str(path))
        ) from None
    except OSError as error:
        raise StorageError(
            msg(
                "{file} could not be read: {reason}. "
                "Check that it is a file that you may read, and close any program that has it open.",
                file=str(path),
                reason=error.strerror or str(error),
            )
        ) from error
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(
            msg(
                "{file} is larger than the limit of {megabytes} MB.",
                file=str(path),
                megabytes=MAX_FILE_BYTES // 2**20,
            )
        )
    return data


def read_text(path: Path, warn: Warn, encoding: Encoding = ...) -> str:
    """Return a file's text, with its line ends as they are."""
    return decode(read_bytes(path), str(path), warn, encoding)


def decode(data: bytes, name: str, warn: Warn, encoding: Encoding = ...) -> str:
    """Decode Unicode, or else a Windows code page, with a warning that says which was assumed."""
    text: str | None
    if encoding and encoding is not ...:
        text, used = _as_named(data, name, encoding), ""
    else:
        text, used = _as_recognized(data)
    remedy = None if encoding is ... else _NAME_IT
    if text is None or "\0" in text:
        fault = msg("{file} is not a text file, or its encoding was not recognized.", file=name)
        raise InputError(sentences(fault, _RESAVE, remedy))
    if used in _CODE_PAGES and (word := _BEYOND_ASCII.search(text)):
        warn(sentences(_assumption(name, used, word[0]), remedy))
    return text.removeprefix("\ufeff").rstrip("\x1a")


def is_guessed(data: bytes) -> bool:
    """Whether `decode` would assume a code page, so that writing its text back could lose letters."""
    text, used = _as_recognized(data)
    return text is not None and "\0" not in text and used in _CODE_PAGES


def encode(text: str) -> bytes:
    """Return UTF-8, with the mark that a spreadsheet needs to show anything beyond ASCII."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")


@lru_cache(maxsize=2**15)  # every round repeats the same ids and names
def clean(text: str) -> str:
    """Return text on one line, without control characters or extra spaces."""
    visible = text if text.isprintable() else _HIDDEN.sub("", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _as_named(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        fault = msg("{file} is not valid {encoding} text.", file=name, encoding=encoding)
        raise InputError(sentences(fault, _RESAVE)) from None
    except (LookupError, ValueError):
        raise InputError(
            msg("{name!r} is not an encoding. Try utf-8, cp1252 or cp1253.", name=encoding)
        ) from None


def _as_recognized(data: bytes) -> tuple[str | None, str]:
    """Return the text and its encoding, or None if the bytes fit no encoding that is tried."""
    # A file of a line or two has too few letters to judge, and one odd character would outweigh them.
    sample = _SAMPLE_BYTES if len(data) >= _SAMPLE_BYTES else _TINY_SAMPLE_BYTES
    match = from_bytes(
        data,
        cp_isolation=[*_UNICODE, *_CODE_PAGES],
        # A sample needs over 32 letters for Greek to be told from Cyrillic. In a much longer one, a list
        # of Turkish or Chinese names more often looks too odd to be UTF-8.
        chunk_size=sample,
        steps=max(1, min(_MOST_SAMPLES, (len(data) - 1) // sample)),
        # A table is no prose, so oddness only ranks the encodings and never rules one out.
        threshold=math.inf,
        preemptive_behaviour=False,  # a cell that says "coding: cp1251" declares nothing
    ).best()
    return (None, "") if match is None else (str(match), match.encoding)


def _assumption(name: str, code_page: str, word: str) -> Message:
    return warning(
        "{file} was read as {code_page}, which gives {word!r}. "
        "If names look wrong, save it as UTF-8 (in a spreadsheet: CSV UTF-8).",
        file=name,
        code_page=_CODE_PAGES[code_page],
        word=word,
    )
