"""The lines of a TRF, grouped by record code, and messages that point at them."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from fractions import Fraction
from typing import NamedTuple

from swissopt.formats.problems import located
from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_FILE_BYTES, MAX_ROUNDS
from swissopt.models.messages import Message, Warn, msg

_INDENTED = re.compile(r"\s+((?:001|1[4569]2|2[456]0|299|3[0-3]0|3[56]2|XX[A-Z]|BB[A-Z])\s)")
_MOST_DIGITS = 18
_DECIMAL = re.compile(r"[0-9]{1,3}(?:[.,][0-9]{0,3})?|[.,][0-9]{1,3}")
STARTING_RANK = msg("a starting rank")


class Record(NamedTuple):
    line: int
    code: str
    text: str  # the whole line, so that an index is the format's column less one

    @property
    def value(self) -> str:
        return self.text[3:].strip()


def printable(text: str) -> str:
    """Return text with single blanks in place of white space and control characters."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " for c in text)
    return " ".join(text.split())


def quoted(text: str) -> str:
    return f'"{printable(text[:60])}"'


class Source:
    """One file's records, with readers for the values that they share.

    Each reader takes `what`, the label of the field, which its error shows in parentheses.
    """

    def __init__(self, text: str, name: str, warn: Warn) -> None:
        if len(text) > MAX_FILE_BYTES:
            raise LimitError(
                msg(
                    "{file} is larger than {megabytes} MB, the most that is read.",
                    file=name,
                    megabytes=MAX_FILE_BYTES // 2**20,
                )
            )
        self.name = name
        self._warn = warn
        self.by_code: dict[str, list[Record]] = defaultdict(list)
        # Not splitlines(), which also breaks at characters that a wrongly decoded name may hold.
        lines = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").split("\n")
        for number, line in enumerate(lines, start=1):
            line = line.replace("\xa0", " ").rstrip(" \t\0\x1a")
            if not line:
                continue
            if line[0].isspace() and (indented := _INDENTED.match(line)):
                line = line[indented.start(1) :]
            code = line[:3].upper()
            self.by_code[code].append(Record(number, code, line))

    def records(self, *codes: str) -> list[Record]:
        """Return the records with these codes, in the order of the file."""
        return sorted(record for code in codes for record in self.by_code.get(code, ()))

    def at(self, record: Record, message: Message) -> Message:
        return located(self.name, record.line, message)

    def error(self, record: Record, message: Message) -> InputError:
        return InputError(self.at(record, message))

    def warn(self, record: Record, message: Message) -> None:
        self._warn(self.at(record, message).as_warning())

    def integer(self, record: Record, text: str, what: Message) -> int:
        digits = text.strip()
        if not (digits.isascii() and digits.isdigit() and len(digits) <= _MOST_DIGITS):
            raise self.error(
                record,
                msg(
                    "record {record} has {text} ({field}). Write a whole number there.",
                    record=record.code,
                    text=quoted(text),
                    field=what,
                ),
            )
        return int(digits)

    def round_number(self, record: Record, text: str, what: Message) -> int:
        number = self.integer(record, text, what)
        if number > MAX_ROUNDS:
            raise LimitError(
                self.at(
                    record,
                    msg(
                        "record {record} has {number} ({field}), but swissopt stops at {limit}.",
                        record=record.code,
                        number=number,
                        field=what,
                        limit=MAX_ROUNDS,
                    ),
                )
            )
        if number == 0:
            raise self.error(
                record,
                msg("record {record} has 0 ({field}). Write 1 or more.", record=record.code, field=what),
            )
        return number

    def points(self, record: Record, text: str, what: Message) -> Fraction:
        if not _DECIMAL.fullmatch(text.strip()):
            raise self.error(
                record,
                msg(
                    "record {record} has {text} ({field}). Write points such as 1.0 or 0.5.",
                    record=record.code,
                    text=quoted(text),
                    field=what,
                ),
            )
        return Fraction(text.strip().replace(",", "."))

    def signed_points(self, record: Record, text: str, what: Message) -> Fraction:
        size = self.points(record, re.sub(r"^\s*[-+]", "", text), what)
        return -size if text.lstrip().startswith("-") else size

    def players(self, record: Record, words: Iterable[str], known: Container[int]) -> list[int]:
        """Return the starting ranks that a record lists. Zeros are padding."""
        ranks = [self.integer(record, word, STARTING_RANK) for word in words]
        for rank in ranks:
            if rank and rank not in known:
                raise self.error(
                    record,
                    msg(
                        "record {record} names player {rank}, who has no 001 line. "
                        "Correct the number or add the player.",
                        record=record.code,
                        rank=rank,
                    ),
                )
        return [rank for rank in dict.fromkeys(ranks) if rank]
