"""The reasons for each board and for the bye."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from swissopt.models.rounds import Outcome
from swissopt.reports.text import printable

if TYPE_CHECKING:
    from swissopt.solver.explain.words import Reason
    from swissopt.systems.swiss.explainer import Explainer

Seats = tuple["Explainer", tuple[str, ...]]  # White and Black, or the one who has the bye


class Account(NamedTuple):
    paragraphs: list[str]
    rules: str


def accounts(
    explainers: Sequence["Explainer"], progress: Callable[[Sequence[Seats]], Iterable[Seats]] = iter
) -> dict[str, Account]:
    """Explain each board under its White's id, and each bye under its holder's. Every cause takes a solve."""
    seats: list[Seats] = []
    for explainer in explainers:
        seats += [(explainer, (game.white, game.black)) for game in explainer.round.games]
        seats += [(explainer, (bye.player,)) for bye in explainer.round.byes if bye.kind is Outcome.BYE]
    return {players[0]: _account(explainer, players) for explainer, players in progress(seats)}


def _account(explainer: "Explainer", players: tuple[str, ...]) -> Account:
    """Give a paragraph to each player, and say once what holds for both."""
    told = [[reason for reason in explainer.why(player).reasons if not reason.detail] for player in players]
    texts = [[reason.text for reason in told[0]]]
    texts += [_less_color_decision(explainer, black, told[1]) for black in players[1:]]
    first = [reason.text for reason in explainer.caveats if reason.text in texts[0]]
    # A cause that both share stays with White's sentences, where it follows from the one before.
    said, paragraphs = set(first), [first]
    for own in texts:
        paragraphs.append([text for text in dict.fromkeys(own) if text not in said])
        said.update(own)
    cited = dict.fromkeys(f"{r.rule} ({r.article})" for reasons in told for r in reasons if r.article)
    return Account([printable(" ".join(each)) for each in paragraphs if each], ", ".join(cited))


def _less_color_decision(explainer: "Explainer", black: str, reasons: list["Reason"]) -> list[str]:
    """Cut Black's reason for the color down to the history, since White's has said what decided."""
    from swissopt.solver.explain.color import history

    field = explainer.inquiry.field
    past = history(explainer.causes, field.players[field.number[black]]) if black in field.number else ""
    texts = (
        past if reason.rule == "first-color" or (past and reason.text.startswith(past)) else reason.text
        for reason in reasons
    )
    return [text for text in texts if text]
