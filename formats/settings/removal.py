"""Cut removed tables out of a settings file line by line, since tomlkit would take comments with them."""

import re
from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from swissopt.formats.settings.toml_text import Place, canonical_key, lines_of
from swissopt.models.keys import keys_of
from swissopt.models.players import fold
from swissopt.models.settings import Settings

# A ruling is never edited: another one in its place is new, and the old one's remarks do not fit it.
_RULINGS = ("fixed", "adjustment", "playoff", "lineup")
_EDITED = ("prize", "keep_apart", "virtual_points")


def without_removed(text: str, old: Settings, new: Settings) -> tuple[str, Settings]:
    """Return the file without the tables that `new` lacks, and the settings that it then holds."""
    for name in (*_RULINGS, *_EDITED):
        field = keys_of(Settings)[name].field
        before, after = getattr(old, field), getattr(new, field)
        gone = _cancelled(before, after) if name in _RULINGS else _removed(before, after)
        places = {(name, index) for index in gone} | ({(name,)} if gone and len(before) == 1 else set())
        if gone and (rest := _cut(text, places.__contains__)) != text:
            kept = tuple(record for index, record in enumerate(before) if index not in gone)
            text, old = rest, replace(old, **{field: kept})  # type: ignore[arg-type]
    if old.school_teams and not new.school_teams:
        text = _cut(text, lambda place: place == ("school_teams",))
    if left := {
        canonical_key(old_name) for key, old_name in _sections(old).items() if key not in _sections(new)
    }:
        text = _cut(text, lambda place: place[0] == "sections" and not left.isdisjoint(place[1:2]))
    return text, old


def _sections(settings: Settings) -> dict[str, str]:
    names = (*(name for name, _ in settings.section_limits), *(own.name for own in settings.sections))
    return {fold(name): name for name in names}


def _cancelled(before: tuple[Any, ...], after: tuple[Any, ...]) -> set[int]:
    return {index for index, record in enumerate(before) if record not in after}


def _removed(before: tuple[Any, ...], after: tuple[Any, ...]) -> set[int]:
    """The tables that have no counterpart. One that was only edited has another in its place."""
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return {index for _, start, end, first, last in steps for index in range(start + last - first, end)}


def _cut(text: str, is_removed: Callable[[Place], bool]) -> str:
    """Take out the headings of these tables and the keys below them. A table written inline stays."""
    starts = {line: place for place, line in lines_of(text).items()}  # the deepest place of each line
    kept, cutting = [], False
    for number, line in enumerate(text.split("\n"), start=1):
        if re.match(r"\s*\[", line) and number in starts:
            cutting = is_removed(starts[number])
        if not cutting or line.lstrip().startswith("#"):
            kept.append(line)
    return text if len(kept) > text.count("\n") else "\n".join(kept).rstrip("\n") + "\n"
