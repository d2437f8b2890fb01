"""Pair rounds, mend them, and enter their results."""

from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from swissopt.director.progress import NextStep, next_step, published_rounds
from swissopt.director.rounds import advance as advancing
from swissopt.director.rounds import repair as repairing
from swissopt.director.rounds.advance import Advanced
from swissopt.director.rounds.pair import pair_next_round
from swissopt.director.rounds.repair import Repair
from swissopt.director.rounds.results import Recorded, record_result
from swissopt.director.rounds.unpair import Unpaired, unpair_round
from swissopt.formats.sheets.results import parse_result
from swissopt.formats.store import Outcome, State, Store
from swissopt.models.progress import paired_round, unfinished_rounds
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.tournament import Tournament
from swissopt.systems.protocol import Solver


class Slip(NamedTuple):
    """A result as it is handed in. Where it names the players, they must still be on that board."""

    board: int
    result: Result
    round: int | None = None
    players: tuple[str, str] | None = None


def pair(
    store: Store,
    dry_run: bool = False,
    allow: Collection[str] = (),
    solver: Solver = "fast",
    section: str | None = None,
) -> Outcome[list[Round]]:
    step = partial(pair_next_round, dry_run=dry_run, allow=allow, solver=solver, section=section)
    return step(store.read()) if dry_run else store.change(step)


def pairings(store: Store, number: int | None = None, section: str | None = None) -> Outcome[list[Round]]:
    state = store.read()
    return Outcome(state, published_rounds(state.tournament, number, section))


def unpair(store: Store, section: str | None = None) -> Outcome[Unpaired]:
    return store.change(lambda state: unpair_round(state, section))


def plan_repair(
    store: Store,
    absent: Collection[str] = (),
    arrive: Collection[str] = (),
    started: Collection[int] = (),
    section: str | None = None,
) -> Outcome[Repair]:
    return repairing.plan_repair(store.read(), absent, arrive, started, section)


def save_repair(store: Store, repair: Repair) -> Outcome[Path]:
    return store.change(lambda state: repairing.carry_out(state, repair))


def read_result(text: str) -> Result:
    return parse_result(text)


def record(store: Store, slips: Iterable[Slip]) -> Outcome[list[Recorded]]:
    """Enter all the results, or none if any of them is refused."""

    def step(state: State) -> Outcome[list[Recorded]]:
        recorded, messages = [], {}
        for slip in slips:
            state, entry, said = record_result(state, *slip)
            recorded.append(entry)
            messages.update(dict.fromkeys(said))
        return Outcome(state, recorded, tuple(messages))

    return store.change(step)


def round_to_finish(store: Store, number: int | None) -> Outcome[Round]:
    """Return that round, or else the earliest that lacks a result, or else the latest."""
    state = store.read()
    if number is None and (unfinished := unfinished_rounds(state.tournament)):
        return Outcome(state, unfinished[0])
    return Outcome(state, paired_round(state.tournament, number))


def advance(store: Store, player: str, number: int | None = None) -> Outcome[Advanced]:
    return store.change(lambda state: advancing.record_advance(state, player, number))


def draws_to_decide(store: Store, number: int | None) -> Outcome[list[tuple[int, Game]]]:
    state = store.read()
    return Outcome(state, advancing.draws_to_decide(state.tournament, number))


def side_named(tournament: Tournament, game: Game, text: str) -> str:
    return advancing.side_named(tournament, game, text)


def awaited_step(tournament: Tournament) -> NextStep:
    return next_step(tournament)
