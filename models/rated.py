"""Whether the free text of the setting `rated` says that FIDE rates the event."""

import re

from swissopt.models.players import fold
from swissopt.models.settings import Settings

_FIDE = re.compile(r"\b(?:fide|φιντε)\b")
_DENIED = re.compile(r"\b(?:not?|non|without|οχι|δεν|χωρισ)\b[^,;.]*\b(?:fide|φιντε)\b")


def is_fide_rated(settings: Settings) -> bool:
    text = fold(settings.rated)
    return bool(_FIDE.search(text)) and not _DENIED.search(text)
