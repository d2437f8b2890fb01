"""Bonus and penalty points: the `299` records that have no result code."""

from collections.abc import Container, Iterator, Mapping

from swissopt.formats.trf.rules_out import signed_decimal
from swissopt.formats.trf.scoring import is_adjustment
from swissopt.formats.trf.source import Record, Source
from swissopt.models.messages import msg
from swissopt.models.rulings import Adjustment
from swissopt.models.tournament import Tournament

_STANDINGS_ONLY = 999  # in place of the round, as gacrux reads it


def read_adjustments(source: Source, known: Container[int]) -> Iterator[Adjustment]:
    for record in filter(is_adjustment, source.records("299")):
        text = record.text
        ranks = source.players(record, text[22:].split(), known)
        if not ranks or text[5:13].strip(" 0."):
            raise source.error(
                record,
                msg(
                    "record 299 gives a bonus or a penalty. Put its points in columns 14-17, "
                    "the round in 20-22 and the players from column 24 on."
                ),
            )
        points = source.signed_points(record, text[13:18], msg("the points in columns 14-17"))
        number, standings_only = adjusted_round(source, record)
        yield from (Adjustment(str(rank), points, "", number, standings_only) for rank in ranks)


def adjusted_round(source: Source, record: Record) -> tuple[int, bool]:
    """Return the round from which a `299` counts, and whether it is for the standings only."""
    written = record.text[18:22].strip().lstrip("0")
    if written in ("", str(_STANDINGS_ONLY)):
        return 0, bool(written)
    return source.round_number(record, written, msg("the round")), False


def round_field(adjustment: Adjustment) -> str:
    return f"{_STANDINGS_ONLY if adjustment.standings_only else adjustment.round:03}"


def adjustment_records(tournament: Tournament, number: Mapping[str, int]) -> Iterator[str]:
    for each in tournament.settings.adjustments:
        if each.player in number:
            points = signed_decimal(each.points, msg("a bonus or a penalty"))
            yield f"299          {points}  {round_field(each)} {number[each.player]:4}"
