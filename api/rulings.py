"""Bonus and penalty points, and play-offs."""

from collections.abc import Iterable, Sequence

from swissopt.director.rulings import playoffs
from swissopt.director.rulings.adjustments import adjust as add_adjustment
from swissopt.director.rulings.adjustments import cancel_adjustment
from swissopt.director.teams.entrants import Entrant, entrants_for
from swissopt.formats.store import Outcome, Store
from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.models.rulings import Adjustment, Playoff
from swissopt.models.tournament import Tournament


def adjust(
    store: Store,
    player: str,
    points: str | None,
    *,
    reason: str = "",
    standings_only: bool = False,
    cancel: bool = False,
    section: str | None = None,
) -> Outcome[Adjustment]:
    """Add points, as they were typed, to a player or a team. To cancel, the points may be left out."""
    if cancel:
        return store.change(lambda state: cancel_adjustment(state, player, points, section))
    if points is None:
        raise InputError(msg("Give the points, such as 0.5 for a bonus or -0.5 for a penalty."))
    return store.change(lambda state: add_adjustment(state, player, points, reason, standings_only, section))


def entrants(tournament: Tournament, ids: Iterable[str]) -> list[Entrant]:
    """Return whom a ruling means by these ids. In a team section a player stands for their team."""
    meant = entrants_for(tournament)
    return [meant[each] for each in ids]


def adjustments(store: Store) -> Outcome[tuple[Adjustment, ...]]:
    state = store.read()
    return Outcome(state, state.tournament.settings.adjustments)


def playoff(
    store: Store, players: Sequence[str], *, cancel: bool = False, section: str | None = None
) -> Outcome[Playoff]:
    step = playoffs.cancel_playoff if cancel else playoffs.record_playoff
    return store.change(lambda state: step(state, players, section))
