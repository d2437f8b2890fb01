"""Enter results, and say who advances from a draw."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from swissopt.director.closing import closing_steps as closing_steps
from swissopt.director.progress import NextStep, chosen_sections, next_step
from swissopt.director.rounds import advance as advancing
from swissopt.director.rounds import handing_in
from swissopt.director.rounds.advance import Advanced
from swissopt.director.rounds.handing_in import Receipt as Receipt
from swissopt.director.rounds.handing_in import SignedSlip as SignedSlip
from swissopt.director.rounds.result_sheet import SheetRow as SheetRow
from swissopt.director.rounds.result_sheet import result_sheet as result_sheet
from swissopt.director.rounds.results import Recorded, record_results
from swissopt.director.rounds.slips import Answer, Games
from swissopt.director.rounds.slips import PairedGame as PairedGame
from swissopt.director.rounds.slips import Slip as Slip
from swissopt.formats.sheets.results import parse_result, parse_typed_result
from swissopt.formats.store import Outcome, Store
from swissopt.models.progress import paired_round
from swissopt.models.rounds import Game, Result
from swissopt.models.tournament import Tournament


class Awaited(NamedTuple):
    round: int  # the one that was asked about, or else the latest
    games: list[PairedGame]


def read_typed(text: str) -> Result:
    return parse_typed_result(text)


def read_cell(text: str) -> Result:
    return parse_result(text)


def record(store: Store, slips: Iterable[Slip], section: str | None = None) -> Outcome[list[Recorded]]:
    """Enter all the results, or none if any of them is refused."""
    return store.change(lambda state: record_results(state, slips, section))


def hand_in(store: Store, slips: Sequence[SignedSlip], helper: str | None = None) -> Outcome[list[Receipt]]:
    """Save the slips that still fit their boards, in one write, and return a receipt for each slip."""
    return store.change(lambda state: handing_in.hand_in(state, slips, helper))


def awaited(store: Store, number: int | None = None, section: str | None = None) -> Outcome[Awaited]:
    """Return the games to ask for: the open ones, and then the postponed."""
    state = store.read()
    part = state.tournament if section is None else chosen_sections(state.tournament, section)[0].tournament
    games = Games(state.tournament, section).awaited(number)
    return Outcome(state, Awaited(paired_round(part, number).number, games))


def read_line(store: Store, asked: PairedGame, number: int | None, section: str | None, line: str) -> Answer:
    """Understand an answer to the question about one game. A blank line gives a slip without a result."""
    return Games(store.read().tournament, section).read_line(line, asked, number)


def advance(store: Store, player: str, number: int | None = None) -> Outcome[Advanced]:
    return store.change(lambda state: advancing.record_advance(state, player, number))


def draws_to_decide(store: Store, number: int | None) -> Outcome[list[tuple[int, Game]]]:
    state = store.read()
    return Outcome(state, advancing.draws_to_decide(state.tournament, number))


def side_named(tournament: Tournament, game: Game, text: str) -> str:
    return advancing.side_named(tournament, game, text)


def awaited_step(tournament: Tournament, section: str | None = None) -> NextStep:
    return next_step(tournament, section)
