"""An entry as it is typed at the desk, checked while the player is still standing there.

Whatever passes here reads back unchanged from an entry list, so that every store holds the same player.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

from swissopt.formats.problems import UnusableError
from swissopt.formats.sheets import cells
from swissopt.formats.sheets.entry_fields import LAYOUT
from swissopt.formats.sheets.table import FORMULA_ERROR
from swissopt.formats.text import clean
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, msg, sentences
from swissopt.models.players import TITLES, Player, fold

T = TypeVar("T")

_LONGEST_TEXT = 32_767  # the characters that a spreadsheet's cell holds
_SHOWN = 40  # the characters of a refused text that its message repeats


def typed_entry(
    name: str,
    *,
    rating: str = "",
    title: str = "",
    federation: str = "",
    fide_id: str = "",
    sex: str = "",
    birth_date: str = "",
    club: str = "",
    tags: str = "",
    table: str = "",
    columns: Iterable[tuple[str, str]] = (),
    house: bool = False,
    late: bool = False,
) -> Player:
    """Return a player who has no id yet. `columns` are the director's own, as (heading, text)."""
    name, title = _name(name), _text(title)
    return Player(
        "",
        name,
        _cell(name, "rating", rating, cells.rating),
        title=title.upper() if title.upper() in TITLES else title,
        federation=_text(federation),
        fide_id=_cell(name, "fide_id", fide_id, cells.identifier),
        sex=_text(sex),
        birth_date=_text(birth_date),
        club=_text(club),
        tags=cells.tags(_text(tags)),
        table=typed_table(name, table),
        late=late,
        house=house,
        other=_own_columns(columns),
    )


def typed_table(name: str, typed: str) -> int | None:
    """Return the fixed table that was typed for the player of that name, if any."""
    return _cell(name, "table", typed, cells.fixed_table)


def typed_team(typed: str) -> str:
    name = _text(typed)
    if not any(character.isalnum() for character in name) or FORMULA_ERROR.fullmatch(name):
        raise InputError(msg("{text!r} is not a team's name. Give one with letters.", text=name[:_SHOWN]))
    return name


def _name(typed: str) -> str:
    name = _text(typed)
    # Round files take an id or a name, so a name that is a number would be mistaken for somebody's id.
    if not any(character.isalpha() for character in name) or FORMULA_ERROR.fullmatch(name):
        raise InputError(
            msg(
                "{text!r} is not a name. Give the player's name, and any rating with {rating}.",
                text=name[:_SHOWN],
                rating=Argument("rating"),
            )
        )
    return name


def _cell(name: str, field: str, typed: str, read: Callable[[str], T]) -> T:
    try:
        return read(_text(typed))
    except UnusableError as error:
        refusal = msg("{name} cannot have {field} {text!r}.", name=name, field=field, text=typed[:_SHOWN])
        raise InputError(sentences(refusal, error.message)) from None


def _text(typed: str) -> str:
    if len(typed) > _LONGEST_TEXT:
        raise InputError(
            msg(
                "The text that begins {text!r} is too long. A cell holds up to {most:,} characters.",
                text=typed[:_SHOWN],
                most=_LONGEST_TEXT,
            )
        )
    if any("\ud800" <= character <= "\udfff" for character in typed):
        raise InputError(
            msg(
                "{text!a} did not arrive as text. Set the terminal to UTF-8, or edit players.csv.", text=typed
            )
        )
    return clean(typed)


def _own_columns(columns: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Return the cells that are not empty. Of two under one heading, the later counts."""
    found = {}
    for typed, text in columns:
        if not (heading := _text(typed)):
            raise InputError(msg("A column of your own needs a heading and a text."))
        if field := LAYOUT.field_of(heading):
            raise InputError(
                msg(
                    "{heading!r} heads the known column `{field}`. Give your own column another heading.",
                    heading=heading,
                    field=field,
                )
            )
        found[fold(heading)] = heading, _text(text)
    return tuple(cell for cell in found.values() if cell[1])
