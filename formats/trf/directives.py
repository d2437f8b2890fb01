"""The records that name players: byes, prohibited pairs and virtual points."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby

from swissopt.formats.trf.entries import Entry
from swissopt.formats.trf.source import STARTING_RANK, Record, Source, quoted
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import msg
from swissopt.models.settings import KeepApart, VirtualPoints

Entries = Mapping[int, Entry]


def enter_byes(source: Source, entries: Entries, next_round: int) -> None:
    """Copy the byes of `240` and `XXZ` into the players' lines."""
    for record in source.records("240"):
        code, round_number, listed = bye_record(source, record)
        for rank in source.players(record, listed, entries):
            entry = entries[rank]
            held = _enter(entry, round_number, code)
            if entry.opponents[round_number - 1] or {"=": "H", "-": "Z"}.get(held, held) != code:
                raise source.error(
                    record,
                    msg(
                        "record 240 gives {player} the bye {code} in round "
                        "{round}, but line {line} or another "
                        "240 record says otherwise. Correct one of them.",
                        player=entry.label,
                        code=code,
                        round=round_number,
                        line=entry.record.line,
                    ),
                )
    for record in source.records("XXZ"):
        for rank in source.players(record, record.value.split(), entries):
            _enter(entries[rank], next_round, "Z")


def bye_record(source: Source, record: Record) -> tuple[str, int, list[str]]:
    """Return the kind of bye in a `240`, its round, and the numbers that it lists."""
    code, number, *listed = [*record.value.upper().split(), "", ""]
    if code not in ("F", "H", "Z"):
        raise source.error(
            record, msg("record 240 has {text} for the kind of bye. Write F, H or Z.", text=quoted(code))
        )
    return code, source.round_number(record, number, msg("the round")), [word for word in listed if word]


def _enter(entry: Entry, number: int, code: str) -> str:
    """Fill a round's cell if it is empty, and return its result code."""
    entry.pad(number)
    if entry.results[number - 1] == " " and not entry.opponents[number - 1]:
        entry.results = entry.results[: number - 1] + code + entry.results[number:]
    return entry.results[number - 1]


def read_bans(source: Source, entries: Entries) -> tuple[KeepApart, ...]:
    bans = []
    for record in source.records("260", "XXP"):
        words = record.value.split()
        first, last = 1, None
        if record.code == "260":
            # With a round left blank, the first player would be taken for it.
            rounds = record.text[3:12].split()
            first, last = round_range(source, record, *[*rounds, "", ""][:2])
            words = words[2:]
        ids = tuple(map(str, source.players(record, words, entries)))
        if len(ids) > 1:
            bans.append(KeepApart(ids, first_round=first, last_round=last))
        else:
            source.warn(
                record,
                msg(
                    "record {record} names fewer than two players and keeps nobody apart.", record=record.code
                ),
            )
    return tuple(bans)


def round_range(source: Source, record: Record, first_text: str, last_text: str) -> tuple[int, int]:
    first = source.round_number(record, first_text, msg("the first round"))
    last = source.integer(record, last_text, msg("the last round"))
    if last < first:
        raise source.error(
            record,
            msg(
                "record {record} runs from round {first} to round {last}. Put the earlier one first.",
                record=record.code,
                first=first,
                last=last,
            ),
        )
    return first, min(last, MAX_ROUNDS)  # 999 is a way to say "to the end"


def read_virtual_points(source: Source, entries: Entries) -> tuple[VirtualPoints, ...]:
    """Return the acceleration of `250` and `XXA`. One may repeat the other, but neither itself."""
    given: dict[int, dict[int, tuple[Record, Fraction]]] = defaultdict(dict)
    for record, rank, number, points in _virtual_cells(source, entries):
        if number in given[rank]:
            earlier, known = given[rank][number]
            if earlier.code == record.code or known != points:
                raise source.error(
                    record,
                    msg(
                        "{player} already has virtual points for round {round} "
                        "on line {line}. Give them once.",
                        player=entries[rank].label,
                        round=number,
                        line=earlier.line,
                    ),
                )
        given[rank][number] = record, points
    groups: dict[tuple[int, int, Fraction], list[str]] = defaultdict(list)
    for rank, cells in sorted(given.items()):
        by_round = [cells[n][1] if n in cells else Fraction(0) for n in range(1, max(cells) + 1)]
        for run in runs(by_round):
            groups[run].append(str(rank))
    return tuple(
        VirtualPoints(tuple(ids), points, first, last)
        for (first, last, points), ids in sorted(groups.items())
    )


def runs(by_round: list[Fraction]) -> Iterator[tuple[int, int, Fraction]]:
    """Yield (first round, last round, points) for each stretch of equal points other than 0."""
    last = 0
    for points, stretch in groupby(by_round):
        first, last = last + 1, last + len(list(stretch))
        if points:
            yield first, last, points


def _virtual_cells(source: Source, entries: Entries) -> Iterator[tuple[Record, int, int, Fraction]]:
    for record in source.records("250"):
        words = record.value.split()
        if len(words) == 6 and not source.points(record, words[0], msg("the match points")):
            del words[0]
        if len(words) != 5 or not record.text[8:13].strip():
            raise source.error(
                record,
                msg(
                    "record 250 needs blank match points, then the virtual points (columns 10-13), the "
                    'first and last round, and the first and last player, as in "250       1.0   1   3    '
                    '1   20".'
                ),
            )
        points = source.points(record, words[0], msg("the virtual points"))
        first, last = round_range(source, record, words[1], words[2])
        low, high = (source.integer(record, word, STARTING_RANK) for word in words[3:])
        ranks = [rank for rank in range(low, min(high, 9999) + 1) if rank in entries]
        if not ranks:
            raise source.error(
                record,
                msg(
                    "record 250 covers no player from {first} to {last}. Correct the range.",
                    first=low,
                    last=high,
                ),
            )
        yield from ((record, rank, n, points) for rank in ranks for n in range(first, last + 1))
    for record in source.records("XXA"):
        text = record.text
        for rank in source.players(record, [text[3:8]], entries):
            for number, at in enumerate(range(8, len(text), 5), start=1):
                cell = text[at : at + 5]
                if cell.strip() and number <= MAX_ROUNDS:
                    place = {"round": number, "first": at + 2, "last": at + 5}
                    if cell[0] != " ":
                        raise source.error(
                            record,
                            msg(
                                "record XXA is out of line. Put round {round} in columns {first}-{last}.",
                                **place,
                            ),
                        )
                    what = msg("round {round} in columns {first}-{last}", **place)
                    yield record, rank, number, source.points(record, cell, what)
