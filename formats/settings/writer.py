"""Write `tournament.toml`, keeping the director's comments and whatever has not changed."""

import re
from dataclasses import MISSING, fields, is_dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from swissopt.formats.settings.toml_text import normalize
from swissopt.formats.settings.tournament_file import FORMAT, KEY_OF, canonical_key
from swissopt.models.errors import InputError
from swissopt.models.prizes import PrizeFund
from swissopt.models.settings import Settings

_TEMPLATE = f"""\
# The settings of this tournament. Every key is optional. Some examples:
#
#   name = "Winter Open"
#   rounds = 5
#   rules = "club"
#   first_color = "white"      # the top seed's color in round 1; drawn by lot if absent
#   tiebreaks = ["BH/C1", "BH", "SB"]
#   bye_rounds = [1, 2, 3]     # where a player may ask for a bye that scores
#   max_byes = 1               # and how often
#   look_ahead = true          # in a small field, keep the later rounds pairable
#   time_control = "G/25 d5"
#   forfeit_minutes = 15
#
# Tables go at the end of the file:
#
#   [points]                   # win, draw, loss, bye
#   bye = 0.5
#
#   [[keep_apart]]
#   players = ["3", "9"]       # or: column = "club"
#   strict = true              # false keeps them apart only where possible
#
#   [[prize]]
#   name = "Best under 1600"
#   amount = 50
#   max_rating = 1599

format = {FORMAT}
"""


def render_settings(text: str | None, old: Settings, new: Settings) -> bytes:
    """Return the file that held `old` (None if there was no file), changed to hold `new`."""
    if text is not None and not set(old.fixed) <= set(new.fixed):
        text, old = _without_cancelled(normalize(text), old, new)
    try:
        document = tomlkit.parse(_TEMPLATE if text is None else normalize(text))
        if text is None:
            document["rules"] = new.rules
        _update(document, old, new)
    except TOMLKitError as error:
        raise InputError(f"tournament.toml could not be updated: {error}. Make the change by hand.") from None
    # No byte order mark: TOML is UTF-8 by definition, and other readers refuse one.
    return tomlkit.dumps(document).encode(errors="replace")


def _without_cancelled(text: str, old: Settings, new: Settings) -> tuple[str, Settings]:
    """Cut the cancelled [[fixed]] tables out line by line, since tomlkit would take comments with them."""
    lines, seen, cutting = [], 0, False
    for line in text.split("\n"):
        if re.match(r"\s*\[", line):
            is_fixed = re.match(r"(?i)\s*\[\[?\s*fixed\s*\]", line) is not None
            cutting = is_fixed and seen < len(old.fixed) and old.fixed[seen] not in new.fixed
            seen += is_fixed
        if not cutting or line.lstrip().startswith("#"):
            lines.append(line)
    if seen != len(old.fixed):
        return text, old  # they are written as inline tables
    kept = tuple(board for board in old.fixed if board in new.fixed)
    return "\n".join(lines).rstrip("\n") + "\n", replace(old, fixed=kept)


def _update(table: Any, old: Any, new: Any) -> None:
    spellings = {canonical_key(key): key for key in table}
    for field in fields(new):
        before, value = getattr(old, field.name), getattr(new, field.name)
        name = KEY_OF.get(field.name, field.name)
        key = spellings.get(name, name)
        if value == before:
            continue
        if value is None or (value == () and field.default == ()):
            table.pop(key, None)
        elif name == "sections":
            table[key] = dict(value)
        elif is_dataclass(value) and key in table:
            _update(table[key], before, value)
        elif (
            isinstance(value, tuple) and before and value[: len(before)] == before and _is_tables(table, key)
        ):
            for record in value[len(before) :]:
                table[key].append(_plain(record))
        else:
            table[key] = _plain_field(new, field.name)


def _is_tables(table: Any, key: str) -> bool:
    return isinstance(table.get(key), tomlkit.items.AoT)


def _plain_field(record: Any, name: str) -> Any:
    value = getattr(record, name)
    if isinstance(record, PrizeFund) and name == "guaranteed":
        return f"{value * 100}%"
    return _plain(value)


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        given = ((field, getattr(value, field.name)) for field in fields(value))
        return {
            f.name: _plain_field(value, f.name)
            for f, item in given
            if f.default is MISSING or item != f.default
        }
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Fraction):
        decimal = Decimal(value.numerator) / value.denominator
        return tomlkit.value(f"{decimal:f}") if 10_000 % value.denominator == 0 else str(value)
    return str(value) if isinstance(value, str) else value
