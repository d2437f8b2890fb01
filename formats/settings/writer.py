"""Write `tournament.toml`, keeping the director's comments and whatever has not changed."""

from dataclasses import is_dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from swissopt.formats.settings.document import FORMAT
from swissopt.formats.settings.plain import Plain, plain_section, plain_table
from swissopt.formats.settings.removal import without_removed
from swissopt.formats.settings.toml_text import canonical_key, normalize
from swissopt.models.errors import InputError
from swissopt.models.keys import Kind, keys_of
from swissopt.models.messages import Argument, msg
from swissopt.models.players import fold
from swissopt.models.settings import SectionSettings, Settings
from swissopt.models.variant import Variant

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
#   [teams]                    # under team rules
#   boards = 4
#   primary = "match-points"   # or "game-points"
#
#   [sections.Juniors]         # a section's own settings; what is left out is the event's
#   rounds = 4
#
#   [[prize]]
#   name = "Best under 1600"
#   amount = 50
#   max_rating = 1599

format = {FORMAT}
"""


def render_settings(text: str | None, old: Settings, new: Settings) -> bytes:
    """Return the file that held `old` (None if there was no file), changed to hold `new`."""
    if text is not None:
        text, old = without_removed(normalize(text), old, new)
    try:
        document = tomlkit.parse(_TEMPLATE if text is None else text)
        if text is None:
            document["rules"] = new.rules
        _update(document, old, new)
        if old.section_limits != new.section_limits or _own_keys(old) != _own_keys(new):
            _update_sections(document, old, new)
    except TOMLKitError as error:
        raise InputError(
            msg("tournament.toml could not be updated: {cause}. Make the change by hand.", cause=str(error))
        ) from None
    # No byte order mark: TOML is UTF-8 by definition, and other readers refuse one.
    return tomlkit.dumps(document).encode(errors="replace")


def with_rules_file(settings: Settings) -> tuple[Settings, dict[str, bytes]]:
    """Return settings that were held in memory as a folder holds them, and the rules files that they name."""
    files = {}
    if settings.variant:
        files["rules.toml"] = _rules_text(settings.variant)
        settings = replace(settings, rules="rules.toml")
    for number, own in enumerate(settings.sections, start=1):
        if own.variant:
            name = f"section-rules-{number}.toml"
            files[name] = _rules_text(own.variant)
            settings = settings.with_own(replace(own, rules=name))
    return settings, files


def _rules_text(variant: Variant) -> bytes:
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
    return tomlkit.dumps(table).encode()


def _update(table: Any, old: Any, new: Any) -> None:
    spellings = {canonical_key(key): key for key in table}
    for name, each in keys_of(new.__class__).items():
        before, value = getattr(old, each.field), getattr(new, each.field)
        key = spellings.get(name, name)
        leaves_file = each.key.kind is Kind.RULES and old.variant and not new.variant
        if (value == before and not leaves_file) or each.key.kind is Kind.SECTIONS:
            continue
        if value is None and each.key.kind is Kind.GUARANTEE:
            table[key] = False  # a section that left it out would have the event's guarantee
        elif value is None or (
            value in ((), "") and value == each.default and each.key.kind is not Kind.RULES
        ):
            table.pop(key, None)
        elif is_dataclass(value) and key in table:
            _update(table[key], before, value)
        elif isinstance(value, tuple) and _is_tables(table, key) and len(before) <= len(value):
            _update_tables(table[key], before, value)
        else:
            table[key] = _plain(value, each.key.kind)


def _update_tables(tables: Any, old: tuple[Any, ...], new: tuple[Any, ...]) -> None:
    for table, before, record in zip(tables, old, new, strict=False):
        _update(table, before, record)
    for record in new[len(old) :]:
        tables.append(_plain(record))


def _own_keys(settings: Settings) -> dict[str, Plain]:
    return {fold(own.name): plain_section(own, settings) for own in settings.sections}


def _update_sections(document: Any, old: Settings, new: Settings) -> None:
    key = next((key for key in document if canonical_key(key) == "sections"), "sections")
    if key not in document:
        document[key] = tomlkit.table(is_super_table=True)
    elif any(each and each.key == key and each.is_dotted() for each, _ in document.body):
        document[key] = document.pop(key).unwrap()  # a heading among dotted keys would capture those below
    was, who = ({fold(name): text for name, text in each.section_limits} for each in (old, new))
    names = [*(name for name, _ in (*new.section_limits, *old.section_limits))]
    names += (own.name for own in (*new.sections, *old.sections))
    for folded, name in {fold(name): name for name in names}.items():
        if was.get(folded) != who.get(folded) or _own_keys(old).get(folded) != _own_keys(new).get(folded):
            _update_section(document[key], name, who.get(folded), old, new)


def _update_section(sections: Any, name: str, who: str | None, old: Settings, new: Settings) -> None:
    key = next((key for key in sections if fold(key) == fold(name)), name)
    before, own = old.own_of(name), new.own_of(name)
    if own not in new.sections and (who is None or not isinstance(sections.get(key), dict)):
        sections.pop(key, None)
        if who is not None:
            sections[key] = who
        return
    if not isinstance(sections.get(key), dict):
        line = sections.item(key) if key in sections else None
        inline = isinstance(sections, tomlkit.items.InlineTable)
        sections.pop(key, None)
        sections[key] = tomlkit.inline_table() if inline else tomlkit.table()
        if line is not None and line.trivia.comment:
            sections[key].comment(line.trivia.comment)
    table = sections[key]
    spellings = {canonical_key(key): key for key in table}
    if who is None:
        table.pop(spellings.get("who", "who"), None)
    elif table.get(spellings.get("who", "who")) != who:
        table[spellings.get("who", "who")] = who
    if before.based_on != own.based_on and "prize_fund" in spellings:
        table[spellings["prize_fund"]].pop("based_on", None)  # which is another way to write it
    for name, each in keys_of(SectionSettings).items():
        if is_dataclass(value := getattr(own, each.field)):
            was = plain_table(
                getattr(before, each.field) or getattr(old, each.field), getattr(old, each.field)
            )
            _update_own_table(
                table, spellings.get(name, name), was, plain_table(value, getattr(new, each.field))
            )
            before = replace(before, **{each.field: value})  # type: ignore[arg-type]
    _update(table, before, own)


def _update_own_table(section: Any, key: str, old: Plain, new: Plain) -> None:
    """Of a section's table, such as `points`, only the keys that differ from the event's are written."""
    for name in (name for name in {**old, **new} if old.get(name) != new.get(name)):
        table = section.setdefault(key, tomlkit.inline_table())
        spelling = next((each for each in table if canonical_key(each) == name), name)
        if name in new:
            table[spelling] = new[name]
        else:
            table.pop(spelling, None)


def _is_tables(table: Any, key: str) -> bool:
    return isinstance(table.get(key), tomlkit.items.AoT)


def _plain(value: Any, kind: object = None) -> Any:
    if kind is Kind.GUARANTEE:
        return f"{value * 100}%"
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
