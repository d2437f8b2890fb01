"""The point system, from `162`, `299`, `XXS` and the `BB?` records."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import filterfalse

from swissopt.formats.trf.source import Record, Source, quoted
from swissopt.models.messages import joined, msg
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.settings import Points

BB_RECORDS = {
    "BBW": PlayerOutcome.WIN,
    "BBD": PlayerOutcome.DRAW,
    "BBL": PlayerOutcome.LOSS,
    "BBZ": PlayerOutcome.ABSENT,
    "BBF": PlayerOutcome.FORFEIT_LOSS,
    "BBU": PlayerOutcome.BYE,
}
XXS_CODES = {
    "WW": PlayerOutcome.WIN,
    "BW": PlayerOutcome.WIN,
    "WD": PlayerOutcome.DRAW,
    "BD": PlayerOutcome.DRAW,
    "WL": PlayerOutcome.LOSS,
    "BL": PlayerOutcome.LOSS,
    "FW": PlayerOutcome.FORFEIT_WIN,
    "FL": PlayerOutcome.FORFEIT_LOSS,
    "FPB": PlayerOutcome.FULL_BYE,
    "HPB": PlayerOutcome.HALF_BYE,
    "ZPB": PlayerOutcome.ABSENT,
    "PAB": PlayerOutcome.BYE,
}
_XXS_GROUPS = {"W": ("WW", "BW", "FW", "FPB"), "D": ("WD", "BD", "HPB"), "L": ("WL", "BL")}
_SYMBOLS = {
    "W": (PlayerOutcome.WIN,),
    "D": (PlayerOutcome.DRAW,),
    "L": (PlayerOutcome.LOSS,),
    "A": (PlayerOutcome.ABSENT, PlayerOutcome.FORFEIT_LOSS),
    "Z": (PlayerOutcome.ABSENT, PlayerOutcome.FORFEIT_LOSS),  # bbpPairings' spelling of A
    "P": (PlayerOutcome.BYE,),
    "X": (PlayerOutcome.PENDING,),
}
ABNORMAL_CODES = {
    "F": PlayerOutcome.FULL_BYE,
    "H": PlayerOutcome.HALF_BYE,
    "Z": PlayerOutcome.ABSENT,
    "+": PlayerOutcome.FORFEIT_WIN,
    "-": PlayerOutcome.FORFEIT_LOSS,
}
_FOLLOWERS = (PlayerOutcome.BYE, PlayerOutcome.FORFEIT_WIN, PlayerOutcome.FULL_BYE, PlayerOutcome.HALF_BYE)

Value = tuple[Record, PlayerOutcome, Fraction]


def read_points(source: Source) -> Points:
    """Return the point system. Where several dialects state a value, they must agree."""
    stated: dict[PlayerOutcome, tuple[Record, Fraction]] = {}
    for record, outcome, value in (*_from_162(source), *_from_bb(source), *_from_xxs(source)):
        earlier, known = stated.setdefault(outcome, (record, value))
        if known != value:
            raise source.error(
                record,
                msg(
                    "record {record} and record {other} on line {line} give different points for "
                    '"{outcome}". Remove the wrong one.',
                    record=record.code,
                    other=earlier.code,
                    line=earlier.line,
                    outcome=outcome.value,
                ),
            )
    values = {outcome: value for outcome, (_, value) in stated.items()}
    values.pop(PlayerOutcome.PENDING, None)
    if source.records("XXS") and not source.records("162", *BB_RECORDS):
        # In XXS nothing follows the win or the draw: W=3 leaves the pairing-allocated bye at 1.
        values = {outcome: Points().of(outcome) for outcome in _FOLLOWERS} | values
    values.update(_from_299(source))
    points = Points(**{kind.name.lower(): value for kind, value in values.items() if kind not in _FOLLOWERS})
    own = {kind.name.lower(): value for kind, value in values.items() if value != points.of(kind)}
    return replace(points, **own)


def unknown_value(source: Source, points: Points) -> Fraction:
    """Return what a game with an unknown result counts for each player: `X` in 162, or else a draw."""
    return next((value for _, kind, value in _from_162(source) if kind is PlayerOutcome.PENDING), points.draw)


def _from_162(source: Source) -> Iterator[Value]:
    for record in source.records("162"):
        words = re.findall(r"[A-Z]|[^A-Z\s]+", record.value.upper())
        for symbol, text in zip(words[::2], [*words[1::2], ""], strict=False):
            if symbol not in _SYMBOLS:
                raise source.error(
                    record,
                    msg(
                        "record 162 has the unknown symbol {symbol}. Use W, D, L, A, P or X.",
                        symbol=quoted(symbol),
                    ),
                )
            value = source.points(record, text, msg("the value of {code}", code=symbol))
            yield from ((record, outcome, value) for outcome in _SYMBOLS[symbol])


def _from_bb(source: Source) -> Iterator[Value]:
    for record in source.records(*BB_RECORDS):
        yield record, BB_RECORDS[record.code], source.points(record, record.value, msg("its value"))


def _from_xxs(source: Source) -> Iterator[Value]:
    given: dict[str, Value] = {}
    for record in source.records("XXS"):
        for word in "=".join(part.strip() for part in record.value.upper().split("=")).split():
            key, _, text = word.partition("=")
            if key not in XXS_CODES and key not in _XXS_GROUPS:
                raise source.error(
                    record,
                    msg(
                        "record XXS has the unknown code {code}. Use {codes}.",
                        code=quoted(key),
                        codes=joined(["W", "D", *XXS_CODES]),
                    ),
                )
            value = source.points(record, text, msg("the value of {code}", code=key))
            given.update({code: (record, XXS_CODES[code], value) for code in _XXS_GROUPS.get(key, (key,))})
    for white, black in (("WW", "BW"), ("WD", "BD"), ("WL", "BL")):
        sides = [given[code] for code in (white, black) if code in given]
        default = Points().of(XXS_CODES[white])
        if sides and sides[0][2] != (sides[1][2] if len(sides) == 2 else default):
            raise source.error(
                sides[-1][0],
                msg(
                    "record XXS gives White and Black different points ({white} and {black}), which "
                    "swissopt does not support. Give both the same value.",
                    white=white,
                    black=black,
                ),
            )
    yield from given.values()


def is_adjustment(record: Record) -> bool:
    """Whether a 299 record is a bonus or a penalty, and not the value of a result."""
    return not record.text[4:5].strip()


def _from_299(source: Source) -> Iterator[tuple[PlayerOutcome, Fraction]]:
    for record in filterfalse(is_adjustment, source.records("299")):
        text = record.text
        outcome = ABNORMAL_CODES.get(text[4:5].upper())
        if outcome is None or text[5:13].strip(" 0.") or text[17:].strip(" 0"):
            raise source.error(
                record,
                msg(
                    "record 299 (abnormal points) is supported only where it sets the value of F, H, Z, + "
                    "or - for every player and round, or gives a bonus or a penalty. "
                    "Remove it, and take its points out of the points column."
                ),
            )
        yield outcome, source.points(record, text[13:17], msg("the points in columns 14-17"))
