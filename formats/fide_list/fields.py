"""One player from the fields that both layouts hold, which go by the names of the XML elements."""

import re
from collections.abc import Mapping

from swissopt.formats.text import clean
from swissopt.models.messages import Message, msg
from swissopt.models.rating_lists import Listed, Rated, Speed, listed_id

BLOCK = 2**18  # the bytes that are read at a time
_PREFIXES = {Speed.STANDARD: "", Speed.RAPID: "rapid_", Speed.BLITZ: "blitz_"}
NUMBERS = (*(prefix + name for prefix in _PREFIXES.values() for name in ("rating", "k")), "birthday")

NOT_A_LIST = msg("This is not a FIDE rating list in TXT or XML.")
CUT_SHORT = msg("The list ends in the middle, as it does after an interrupted download.")


class DamageError(ValueError):
    """The list cannot be read. The caller adds the file's name and the remedy."""

    def __init__(self, message: Message, line: int = 0) -> None:
        super().__init__(message)
        self.message, self.line = message, line


def listed(fields: Mapping[str, str], line: int = 0) -> Listed:
    texts = {name: clean(text) for name, text in fields.items()}
    numbers = {name: _number(texts, name, line) for name in NUMBERS}
    return Listed(
        listed_id(texts.get("fideid", "")),
        texts.get("name", ""),
        texts.get("country", "").upper(),
        texts.get("sex", ""),
        (texts.get("title") or texts.get("w_title", "")).upper(),
        numbers["birthday"],
        {
            speed: Rated(rating, numbers[f"{prefix}k"])
            for speed, prefix in _PREFIXES.items()
            if (rating := numbers[f"{prefix}rating"])
        },
    )


def _number(texts: Mapping[str, str], name: str, line: int) -> int | None:
    text = texts.get(name, "")
    if not re.fullmatch(r"[0-9]{0,4}", text):
        problem = msg(
            "{name} has {text!r} as `{field}`, where a number of up to four digits belongs.",
            name=texts.get("name", "")[:80],
            text=text[:40],
            field=name,
        )
        raise DamageError(problem, line)
    return int(text or 0) or None
