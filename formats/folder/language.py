"""A folder's language, read apart from its other settings so that their faults can be told in it."""

import re
from contextlib import suppress
from pathlib import Path

from swissopt.locales import find_language
from swissopt.models.limits import MAX_FILE_BYTES

_LINE = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*language[ \t]*=\W*([\w-]+)", re.IGNORECASE | re.MULTILINE)


def language_in(folder: Path) -> str | None:
    with suppress(OSError, ValueError), (folder / "tournament.toml").open("rb") as file:
        # Without its zero bytes, a line of ASCII reads the same in UTF-16.
        if line := _LINE.search(file.read(MAX_FILE_BYTES).replace(b"\0", b"")):
            return find_language(line[1].decode())
    return None
