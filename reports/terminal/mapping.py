"""The table of what each column of an entry list was taken for."""

from collections.abc import Sequence

from swissopt.formats.intake.mapping import OWN, Certainty, MappedColumn
from swissopt.models.messages import Message, Voice, msg, one_of, verbatim
from swissopt.reports.text import Column, aligned

_WIDEST = 32


def mapping_table(columns: Sequence[MappedColumn], voice: Voice) -> str:
    """The values of a director's own columns may be private, so they are shown only where there is doubt."""
    samples = [_samples(c) if c.field != OWN or c.certainty is Certainty.DOUBTFUL else "" for c in columns]
    return aligned(
        [*_headings(columns), Column(msg("Taken for"), [_verdict(c) for c in columns]), _examples(samples)],
        voice,
    )


def candidates_table(columns: Sequence[MappedColumn], voice: Voice) -> str:
    return aligned([*_headings(columns), _examples([_samples(column) for column in columns])], voice)


def _headings(columns: Sequence[MappedColumn]) -> list[Column]:
    return [
        Column(msg("Column"), [f"#{column.number}" for column in columns], right=True),
        Column(msg("Heading"), [_cut(column.heading) or msg("(none)") for column in columns]),
    ]


def _examples(samples: Sequence[str]) -> Column:
    return Column(msg("For example"), samples)


def _samples(column: MappedColumn) -> str:
    return _cut("; ".join(column.samples))


def _cut(text: str) -> str:
    return text if len(text) <= _WIDEST else f"{text[: _WIDEST - 3]}..."


def _verdict(column: MappedColumn) -> Message:
    if column.field != OWN:
        return verbatim(column.field)
    if column.certainty is Certainty.DOUBTFUL and column.alternatives:
        return msg("your own ({fields}?)", fields=one_of(column.alternatives))
    return msg("your own")
