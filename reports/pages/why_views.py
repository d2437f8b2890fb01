"""The reasons for each player's pairing, as their card tells them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from swissopt.models.messages import Message
from swissopt.models.rounds import PlayerOutcome
from swissopt.solver.explain.reasons import citations
from swissopt.systems.explainer import Explainer, telling
from swissopt.systems.teams.explainer import TeamExplainer

Seats = tuple[Explainer, tuple[str, ...]]  # White and Black, or the one who has the bye


class Account(NamedTuple):
    headline: Message
    steps: list[Message]  # what a director would say aloud
    chain: list[Message]  # every step, or none if the short telling leaves nothing out
    rules: str


def accounts(
    explainers: Sequence[Explainer], progress: Callable[[Sequence[Seats]], Iterable[Seats]] = iter
) -> dict[str, Account]:
    """Explain each player or team that has a game or the bye, by id. Every cause takes a solve."""
    seats: list[Seats] = []
    for explainer in explainers:
        seats += [(explainer, (game.white, game.black)) for game in explainer.round.games]
        seats += [(explainer, (bye.player,)) for bye in explainer.round.byes if bye.kind is PlayerOutcome.BYE]
    return {
        _key(explainer, player): account(explainer, player)
        for explainer, players in progress(seats)
        for player in players
    }


def _key(explainer: Explainer, entrant: str) -> str:
    """A team's id holds only within its section, and may also be a player's."""
    return f"{explainer.section.name}/{entrant}" if isinstance(explainer, TeamExplainer) else entrant


def account(explainer: Explainer, player: str) -> Account:
    why = explainer.why(player)
    short = telling(why, detail=False)
    full = telling(why, detail=True) if any(reason.detail for reason in why.reasons) else short
    steps, chain = ([reason.message for reason in each.steps] for each in (short, full))
    return Account(short.headline, steps, [] if chain == steps else chain, citations(full.steps))
