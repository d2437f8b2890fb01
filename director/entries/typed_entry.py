"""An entry as it is typed at the desk, checked while the player is still standing there."""

from collections.abc import Sequence

from swissopt.formats.sheets import cells
from swissopt.formats.sheets.entry_list import LAYOUT
from swissopt.formats.text import clean
from swissopt.models.errors import InputError
from swissopt.models.players import TITLES, Player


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
    columns: Sequence[str] = (),
    house: bool = False,
    late: bool = False,
) -> Player:
    """Return a player who has no id yet. Each of `columns` is HEADING=TEXT."""
    name, title = _text(name), _text(title)
    # Round files take an id or a name, so a name that is a number would be mistaken for somebody's id.
    if not any(character.isalpha() for character in name):
        raise InputError(f"{name!r} is not a name. Give the player's name, and any rating with --rating.")
    try:
        number = cells.rating(_text(rating))
    except ValueError as error:
        raise InputError(f"{name} cannot have rating {rating[:40]!r}. {error}") from None
    return Player(
        "",
        name,
        number,
        title=title.upper() if title.upper() in TITLES else title,
        federation=_text(federation),
        fide_id=_text(fide_id),
        sex=_text(sex),
        birth_date=_text(birth_date),
        club=_text(club),
        tags=cells.tags(_text(tags)),
        late=late,
        house=house,
        other=tuple(map(_own_column, columns)),
    )


def _text(typed: str) -> str:
    if any("\ud800" <= character <= "\udfff" for character in typed):
        raise InputError(f"{typed!a} did not arrive as text. Set the terminal to UTF-8, or edit players.csv.")
    return clean(typed)


def _own_column(typed: str) -> tuple[str, str]:
    heading, equals, text = map(_text, typed.partition("="))
    if not heading or not equals:
        raise InputError(f"--column needs a heading and a text, such as phone=2101234567, not {typed!r}.")
    if field := LAYOUT.field_of(heading):
        raise InputError(f"{heading!r} heads the known column `{field}`. --column is for your own columns.")
    return heading, text
