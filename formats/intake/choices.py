"""The director's word on which column holds which field."""

import re
from collections.abc import Iterable, Mapping, Sequence

from swissopt.formats.intake.evidence import ListColumn
from swissopt.formats.intake.mapping import OWN
from swissopt.formats.intake.team_columns import TEAM_FIELDS
from swissopt.formats.problems import suggestion
from swissopt.formats.sheets.entry_fields import FIELDS, LAYOUT
from swissopt.formats.sheets.headings import heading_key
from swissopt.formats.text import clean
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, all_of, joined, msg, sentences
from swissopt.models.players import fold

# For a field or OWN, the texts that name its columns. One text may name several, with commas between them.
Choices = Mapping[str, Sequence[str]]

_LONGEST_REFERENCE = 40


def parse_choices(typed: Iterable[str]) -> dict[str, list[str]]:
    """Read choices that are written FIELD=HEADING."""
    choices: dict[str, list[str]] = {}
    for text in typed:
        field, equals, heading = text.partition("=")
        if not equals:
            example = Argument("map", "rating=Elo")
            raise InputError(
                msg(
                    "{text!r} is not a field and a heading. Write it like {example}.",
                    text=text,
                    example=example,
                )
            )
        choices.setdefault(field_named(field), []).append(heading)
    return choices


def field_named(text: str) -> str:
    known = {heading_key(field): field for field in (*FIELDS, *TEAM_FIELDS, OWN)}
    if field := known.get(heading_key(text)) or LAYOUT.field_of(text):
        return field
    raise InputError(
        sentences(msg("An entry has no field {text!r}.", text=text), suggestion(fold(text), known.values()))
    )


def reference(column: ListColumn, columns: Sequence[ListColumn]) -> str:
    """Return what to type for a column: its heading or, where that is awkward or unclear, its number."""
    heading = column.heading
    is_plain = 0 < len(heading) <= _LONGEST_REFERENCE and not re.search(r"""[,#"'%$!`]""", heading)
    is_unique = sum(fold(other.heading) == fold(heading) for other in columns) == 1
    return heading if is_plain and is_unique else f"#{column.number}"


def chosen_columns(
    choices: Choices, columns: Sequence[ListColumn], file: object
) -> dict[str, list[ListColumn]]:
    """Return the columns of each chosen field. A field that was given an empty text has none."""
    chosen: dict[str, list[ListColumn]] = {}
    taken: dict[int, str] = {}
    for typed, texts in choices.items():
        field = field_named(typed)
        for column in (column for text in texts for column in _named(clean(text), columns, file)):
            if column.number not in taken:
                chosen.setdefault(field, []).append(column)
            if taken.setdefault(column.number, field) != field:
                raise InputError(
                    msg(
                        "The column {column!r} cannot be both `{first}` and `{second}`. Choose one.",
                        column=reference(column, columns),
                        first=taken[column.number],
                        second=field,
                    )
                )
        if len(chosen.setdefault(field, [])) > 1 and field not in ("rating", OWN):
            raise InputError(_only_one(field))
    return chosen


def _only_one(field: str) -> Message:
    parts = msg(
        "For a name in two columns, give {parts}.",
        parts=Argument("map", ["last_name=HEADING", "first_name=HEADING"]),
    )
    return sentences(msg("Give one column for `{field}`.", field=field), parts if field == "name" else None)


def _named(text: str, columns: Sequence[ListColumn], file: object) -> list[ListColumn]:
    if not text:
        return []
    found = _fitting(text, columns)
    if len(found) == 1:
        return found
    if not found and "," in text:
        return [column for part in text.split(",") for column in _named(part.strip(), columns, file)]
    if found:
        raise InputError(
            msg(
                "{text!r} fits several columns of {file}: {columns}. Give one of those.",
                text=text,
                file=file,
                columns=all_of(repr(reference(column, columns)) for column in found),
            )
        )
    raise InputError(
        msg(
            "{file} has no column {text!r}. Its columns are: {columns}.",
            file=file,
            text=text,
            columns=joined(repr(reference(column, columns)) for column in columns),
        )
    )


def _fitting(text: str, columns: Sequence[ListColumn]) -> list[ListColumn]:
    """Return the columns with that heading, or else that number, or else those words in their heading."""
    return (
        [column for column in columns if fold(column.heading) == fold(text)]
        or [column for column in columns if text.removeprefix("#") == str(column.number)]
        or [column for column in columns if fold(text) in fold(column.heading)]
    )
