"""Write `tournament.toml`, keeping the director's comments and whatever has not changed."""

import re
from dataclasses import is_dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from swissopt.formats.settings.document import FORMAT
from swissopt.formats.settings.toml_text import canonical_key, normalize
from swissopt.models.errors import InputError
from swissopt.models.keys import Kind, keys_of
from swissopt.models.messages import Argument, msg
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
        raise InputError(
            msg("tournament.toml could not be updated: {cause}. Make the change by hand.", cause=str(error))
        ) from None
    # No byte order mark: TOML is UTF-8 by definition, and other readers refuse one.
    return tomlkit.dumps(document).encode(errors="replace")


def with_rules_file(settings: Settings) -> tuple[Settings, dict[str, bytes]]:
    """Return settings that were held in memory as a folder holds them, and the rules file that they name."""
    if (variant := settings.variant) is None:
        return settings, {}
    if variant.objects:
        raise InputError(
            msg(
                "A folder cannot hold the Criterion objects in {argument}. Put each in a module, and name "
                'it as "module:NAME".',
                argument=Argument("rules"),
            )
        )
    table = _plain(replace(variant, levels=None))
    if variant.levels is not None:
        table["levels"] = tomlkit.array().multiline(True)
        table["levels"].extend(level[0][0] if len(level) == 1 else dict(level) for level in variant.levels)
    return replace(settings, rules="rules.toml"), {"rules.toml": tomlkit.dumps(table).encode()}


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
    for name, each in keys_of(new.__class__).items():
        before, value = getattr(old, each.field), getattr(new, each.field)
        key = spellings.get(name, name)
        if value == before:
            continue
        if value is None or (value == () and each.default == ()):
            table.pop(key, None)
        elif is_dataclass(value) and key in table:
            _update(table[key], before, value)
        elif (
            isinstance(value, tuple) and before and value[: len(before)] == before and _is_tables(table, key)
        ):
            for record in value[len(before) :]:
                table[key].append(_plain(record))
        else:
            table[key] = _plain(value, each.key.kind)


def _is_tables(table: Any, key: str) -> bool:
    return isinstance(table.get(key), tomlkit.items.AoT)


def _plain(value: Any, kind: object = None) -> Any:
    if kind is Kind.GUARANTEE:
        return f"{value * 100}%"
    if kind is Kind.DESCRIPTIONS:
        return dict(value)
    if is_dataclass(value):
        return {
            name: _plain(item, each.key.kind)
            for name, each in keys_of(value.__class__).items()
            if (item := getattr(value, each.field)) != each.default or each.key.fallback is not None
        }
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Fraction):
        decimal = Decimal(value.numerator) / value.denominator
        return tomlkit.value(f"{decimal:f}") if 10_000 % value.denominator == 0 else str(value)
    return str(value) if isinstance(value, str) else value
