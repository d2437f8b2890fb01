"""Pair each recorded round again from the history before it."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from swissopt.models.errors import InputError, NoLegalPairingError
from swissopt.models.position import Pairing
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.tournament import Tournament
from swissopt.systems.event.rule_sets import checked_pairing

Pair = tuple[str, str]
NO_OPPONENT = "0"


@dataclass(frozen=True)
class Check:
    number: int
    before: Tournament
    field: frozenset[str]
    recorded: list[Pair]
    expected: Pairing | None  # None if no legal pairing exists

    @property
    def agrees(self) -> bool:
        """Whether pairs, colors and the bye are the same. A TRF does not record the board order."""
        return self.expected is not None and set(pairs_of(self.expected)) == set(self.recorded)


def pairs_of(pairing: Pairing) -> list[Pair]:
    return [*pairing.boards, *([] if pairing.bye is None else [(pairing.bye, NO_OPPONENT)])]


def recorded_pairs(round_: Round) -> list[Pair]:
    byes = [(bye.player, NO_OPPONENT) for bye in round_.byes if bye.kind is PlayerOutcome.BYE]
    return [(game.white, game.black) for game in round_.games] + byes


def check_rounds(
    tournament: Tournament, only: int | None = None, colorless: Container[tuple[int, str]] = ()
) -> Iterator[Check]:
    """Check every round, or only one. A round's field is whoever had an opponent or the allocated bye.

    `colorless` holds (round, id) where the file gives no color. A game without any agrees either way round.
    """
    rounds = tournament.rounds
    if only is not None and not 1 <= only <= len(rounds):
        raise InputError(f"There is no round {only} to check: the file has {len(rounds)} paired.")
    # A report on a finished event need not give its length, so its last round counts as the final one.
    settings = replace(tournament.settings, rounds=tournament.settings.rounds or len(rounds))
    for round_ in rounds if only is None else rounds[only - 1 : only]:
        before = Tournament(settings, tournament.players, rounds[: round_.number - 1])
        recorded = recorded_pairs(round_)
        field = frozenset(player for pair in recorded for player in pair) - {NO_OPPONENT}
        try:
            expected = checked_pairing(before, field)
        except NoLegalPairingError:
            expected = None
        for white, black in expected.boards if expected else ():
            unstated = (round_.number, white) in colorless and (round_.number, black) in colorless
            if unstated and (black, white) in recorded:
                recorded[recorded.index((black, white))] = white, black
        yield Check(round_.number, before, field, recorded, expected)


def format_check(name: str, check: Check) -> str:
    """Return a round's part of the report, in the layout of bbpPairings."""
    lines = [f"{name}: Round #{check.number}"]
    if check.expected is None:
        lines += [f"No valid pairing exists for round {check.number}.", ""]
    elif not check.agrees:
        expected = pairs_of(check.expected)
        common = set(expected) & set(check.recorded)
        left, right = (
            [f"{white:>3} - {black:>3}" for white, black in pairs if (white, black) not in common]
            for pairs in (expected, check.recorded)
        )
        lines.append("  Checker pairings        Tournament pairings ")
        lines += [f"    {own:9}{'':16}{other}" for own, other in zip_longest(left, right, fillvalue="")]
        lines.append("")
    return "".join(f"{line}\n" for line in lines)
