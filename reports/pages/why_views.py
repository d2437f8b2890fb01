"""The reasons for each player's pairing, as their card tells them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from swissopt.models.messages import Message
from swissopt.models.rounds import PlayerOutcome
from swissopt.reports.team_careers import team_key
from swissopt.solver.explain.reasons import citations
from swissopt.systems.explainer import Explainer, Why, telling
from swissopt.systems.teams.explainer import TeamExplainer

Seats = tuple[Explainer, tuple[str, ...]]  # White and Black, or the one who has the bye


class Account(NamedTuple):
    headline: Message
    steps: list[Message]  # what a director would say aloud
    chain: list[Message]  # every step, or none if the short telling leaves nothing out
    rules: Message | None


def accounts(
    explainers: Sequence[Explainer], progress: Callable[[Sequence[Seats]], Iterable[Seats]] = iter
) -> dict[str, Account]:
    """Explain each player or team that has a game or the bye, by its key. Every cause takes a solve."""
    seats: list[Seats] = []
    for explainer in explainers:
        seats += [(explainer, (game.white, game.black)) for game in explainer.round.games]
        seats += [(explainer, (bye.player,)) for bye in explainer.round.byes if bye.kind is PlayerOutcome.BYE]
    found: dict[str, Account] = {}
    for explainer, entrants in progress(seats):
        for entrant in entrants:
            if isinstance(explainer, TeamExplainer):
                found |= _of_team(explainer, entrant)
            else:
                found[entrant] = account(explainer.why(entrant))
    return found


def _of_team(explainer: TeamExplainer, team: str) -> dict[str, Account]:
    """A player's card links to the team's, and so tells only of the board and the color."""
    players = (player for player, own in explainer.team_of.items() if own.id == team)
    seated = {player: account(explainer.why_seated(player, briefly=True)) for player in players}
    return seated | {team_key(explainer.section, team): account(explainer.why(team))}


def account(why: Why) -> Account:
    short = telling(why, detail=False)
    full = telling(why, detail=True) if any(reason.detail for reason in why.reasons) else short
    steps, chain = ([reason.message for reason in each.steps] for each in (short, full))
    return Account(short.headline, steps, [] if chain == steps else chain, citations(full.steps))
