"""Pair rounds, mend them, and take them back."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from swissopt.director.progress import published_rounds
from swissopt.director.rounds import preview as previewing
from swissopt.director.rounds import repair as repairing
from swissopt.director.rounds.pair import pair_next_round
from swissopt.director.rounds.preview import Preview
from swissopt.director.rounds.repair import Repair
from swissopt.director.rounds.unpair import Unpaired, unpair_round
from swissopt.formats.store import Outcome, Store
from swissopt.models.rounds import Color, Round
from swissopt.systems.protocol import Solver


def pair(
    store: Store,
    dry_run: bool = False,
    allow: Collection[str] = (),
    solver: Solver = "fast",
    section: str | None = None,
) -> Outcome[list[Round]]:
    step = partial(pair_next_round, dry_run=dry_run, allow=allow, solver=solver, section=section)
    return step(store.read()) if dry_run else store.change(step)


def preview(
    store: Store, allow: Collection[str] = (), section: str | None = None, lot: Color | None = None
) -> Outcome[Preview]:
    return previewing.preview_round(store.read(), allow, section, lot)


def save_preview(store: Store, preview: Preview) -> Outcome[list[Round]]:
    return store.change(lambda state: previewing.pair_as_previewed(state, preview))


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
