"""The checks that keep a page from replacing a file that it should not."""

import re
from contextlib import suppress
from pathlib import Path

from swissopt.models.errors import InputError, StorageError
from swissopt.models.messages import msg

REPORT = "report.html"

_LONGEST_NAME = 50
_SIGNATURE = b'<meta name="generator" content="swissopt">'
_REASONS = re.compile(rb'<meta name="swissopt-reasons" content="(yes|no)">')


def section_report(section: str) -> str:
    """Name the file for one section's report, with only characters that every system allows."""
    words = "-".join(re.findall(r"\w+", section))[:_LONGEST_NAME]
    return f"report-{words or 'section'}.html"


def require_page_name(path: Path, example: str) -> None:
    """Refuse any other ending, which also keeps a page from replacing a file of the tournament."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            msg(
                "{path} must end in .html, so that a browser opens it. Choose a name such as {example}.",
                path=path,
                example=example,
            )
        )


def require_own(path: Path) -> None:
    """Refuse to replace, unasked, a page that somebody else made."""
    start = b""
    with suppress(OSError):  # writing will say what is wrong
        if path.is_file():
            start = _start_of(path)
    if start and _SIGNATURE not in start:
        raise StorageError(
            msg("{path} was not made by swissopt, so it was left alone. Move it or rename it.", path=path)
        )


def has_reasons(path: Path) -> bool | None:
    """Whether a report explains each board, as its head declares. One from an older version does not say."""
    declared = _REASONS.search(_start_of(path))
    return declared[1] == b"yes" if declared else None


def version_of(path: Path) -> tuple[int, int] | None:
    """Return something that changes whenever the file is written or replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1024)
