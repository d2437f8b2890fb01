"""The reasons for each board and for the bye."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from swissopt.models.messages import Message, sentences
from swissopt.models.rounds import PlayerOutcome
from swissopt.solver.explain.reasons import Reason, citations
from swissopt.systems.explainer import Explainer

Seats = tuple[Explainer, tuple[str, ...]]  # White and Black, or the one who has the bye


class Account(NamedTuple):
    paragraphs: list[Message]
    rules: str


def accounts(
    explainers: Sequence[Explainer], progress: Callable[[Sequence[Seats]], Iterable[Seats]] = iter
) -> dict[str, Account]:
    """Explain each board under its White's id, and each bye under its holder's. Every cause takes a solve."""
    seats: list[Seats] = []
    for explainer in explainers:
        seats += [(explainer, (game.white, game.black)) for game in explainer.round.games]
        seats += [(explainer, (bye.player,)) for bye in explainer.round.byes if bye.kind is PlayerOutcome.BYE]
    return {players[0]: _account(explainer, players) for explainer, players in progress(seats)}


def _account(explainer: Explainer, players: tuple[str, ...]) -> Account:
    """Give a paragraph to each player, and say once what holds for both."""
    told = [[reason for reason in explainer.why(player).reasons if not reason.detail] for player in players]
    own = [[reason.message for reason in told[0]]]
    own += [[message for reason in reasons for message in _after_opponent(reason)] for reasons in told[1:]]
    said = [reason.message for reason in explainer.caveats if reason.message in own[0]]
    paragraphs = [list(said)]
    # A cause that both share stays with White's sentences, where it follows from the one before.
    for messages in own:
        paragraphs.append([message for message in dict.fromkeys(messages) if message not in said])
        said += messages
    cited = citations(reason for reasons in told for reason in reasons)
    return Account([sentences(*each) for each in paragraphs if each], cited)


def _after_opponent(reason: Reason) -> tuple[Message, ...]:
    return (reason.message,) if reason.after_opponent is None else reason.after_opponent
