"""Write the records that tell another engine how to pair: points, prohibited pairs and acceleration."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby

from swissopt.formats.trf.directives import runs
from swissopt.formats.trf.scoring import ABNORMAL_CODES, XXS_CODES
from swissopt.models.acceleration import virtual_points
from swissopt.models.entries import column_values
from swissopt.models.errors import InputError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Message, Warn, joined, msg, warning
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.settings import Points
from swissopt.models.tournament import Tournament

_VIRTUAL_SCORE = msg("a virtual score")


def decimal(points: Fraction, what: Message) -> str:
    """Return points in the four columns that a TRF gives them."""
    tenths = points * 10
    if tenths.denominator != 1 or not 0 <= tenths < 1000:
        raise InputError(
            msg(
                "A TRF holds points from 0.0 to 99.9 with one decimal, not {points:g} ({field}). "
                "Scale the point system to fit before exporting.",
                points=float(points),
                field=what,
            )
        )
    return "{:2}.{}".format(*divmod(int(tenths), 10))


def signed_decimal(points: Fraction, what: Message) -> str:
    """As `decimal`, but down to -9.9, which a penalty can bring about."""
    return "-" + decimal(-points, what).strip() if -10 < points < 0 else decimal(points, what)


def point_records(points: Points, old: bool, warn: Warn) -> Iterator[str]:
    if all(points.of(outcome) == Points().of(outcome) for outcome in PlayerOutcome):
        return
    text = {
        outcome: decimal(points.of(outcome), msg('the value of "{outcome}"', outcome=outcome.value))
        for outcome in PlayerOutcome
    }
    symbols = {
        "W": PlayerOutcome.WIN,
        "D": PlayerOutcome.DRAW,
        "L": PlayerOutcome.LOSS,
        "P": PlayerOutcome.BYE,
    }
    if points.absent and not old:
        symbols["A"] = PlayerOutcome.ABSENT
    yield "162  " + "    ".join(symbol + text[outcome] for symbol, outcome in symbols.items())
    implied = Points(points.win, points.draw, forfeit_loss=points.absent, absent=points.absent)
    abnormal = {code: kind for code, kind in ABNORMAL_CODES.items() if points.of(kind) != implied.of(kind)}
    if old:
        yield "XXS " + " ".join(f"{code}={text[outcome].strip()}" for code, outcome in XXS_CODES.items())
        if points.absent or points.forfeit_loss:
            yield f"BBZ {text[PlayerOutcome.ABSENT]}"
            yield f"BBF {text[PlayerOutcome.FORFEIT_LOSS]}"
    else:
        yield from (f"299 {code}        {text[outcome]}" for code, outcome in abnormal.items())
    if abnormal or points.absent:
        kinds = joined([*abnormal.values(), *([PlayerOutcome.ABSENT] if points.absent else [])])
        warn(
            warning(
                "Programs differ on how a TRF states the points for {outcomes}. Some will refuse this file.",
                outcomes=kinds,
            )
        )


def ban_records(tournament: Tournament, number: Mapping[str, int], old: bool, warn: Warn) -> Iterator[str]:
    final = tournament.settings.rounds or MAX_ROUNDS
    if not all(rule.strict for rule in tournament.settings.keep_apart):
        warn(warning("A TRF cannot keep players apart only where possible, so those wishes are left out."))
    for rule in tournament.settings.keep_apart:
        first, last = rule.first_round, min(rule.last_round or final, final)
        if not rule.strict or first > last:
            continue
        sharing = defaultdict(list)
        for player in tournament.seeding if rule.column else ():
            for value in column_values(player, rule.column):
                sharing[value].append(player.id)
        for group in (rule.players, *sharing.values()):
            ranks = sorted({number[player_id] for player_id in group if player_id in number})
            if len(ranks) < 2:
                continue
            yield f"260 {first:3} {last:3} " + " ".join(f"{rank:4}" for rank in ranks)
            if old and (first, last) == (1, final):
                yield "XXP " + " ".join(map(str, ranks))


def acceleration_records(
    tournament: Tournament, number: Mapping[str, int], old: bool, warn: Warn, match_points: bool = False
) -> Iterator[str]:
    """Spell out the virtual points, because no two engines read a `_BAKU` code alike."""
    final = tournament.settings.rounds or MAX_ROUNDS
    by_rank: dict[int, list[Fraction]] = defaultdict(lambda: [Fraction(0)] * final)
    for step in virtual_points(tournament):
        for rank in {number[player_id] for player_id in step.players if player_id in number}:
            for column in range(step.first_round - 1, min(step.last_round, final)):
                by_rank[rank][column] += step.points
    sharing = defaultdict(list)
    for rank, by_round in sorted(by_rank.items()):
        stretches = list(runs(by_round))
        for stretch in stretches:
            sharing[stretch].append(rank)
        if old and stretches:
            cells = (decimal(points, _VIRTUAL_SCORE) for points in by_round[: stretches[-1][1]])
            yield f"XXA {rank:4} " + " ".join(cells)
    if old:
        if sharing:
            warn(
                warning(
                    "TRF-16 gives acceleration in XXA records, which gacrux ignores. TRF-2026 avoids that."
                )
            )
        return
    for (first, last, points), ranks in sorted(sharing.items()):
        for _, neighbors in groupby(enumerate(ranks), key=lambda item: item[1] - item[0]):
            span = [rank for _, rank in neighbors]
            columns = format(decimal(points, _VIRTUAL_SCORE), "<9" if match_points else ">9")
            yield f"250 {columns} {first:3} {last:3} {span[0]:4} {span[-1]:4}"
