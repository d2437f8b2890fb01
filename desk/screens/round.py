"""The pairings of any round, and taking the latest one back."""

from starlette.responses import Response

from swissopt.api import rounds
from swissopt.desk.screen import Screen
from swissopt.desk.screens.round_parts import seal_of, section_asked, sheets_of
from swissopt.desk.visit import Visit
from swissopt.director.progress import next_step
from swissopt.formats.store import MemoryStore
from swissopt.models.errors import OutOfTurnError
from swissopt.models.messages import action, msg
from swissopt.models.outcome_labels import result_cell
from swissopt.models.rounds import Round
from swissopt.models.sections import sections_of

screen = Screen("round", label=msg("Pairings"), order=20, operations={"unpair": "round/unpair"})


@screen.get()
def pairings(visit: Visit) -> Response:
    tournament, number, section = visit.tournament, visit.number("round"), section_asked(visit)
    sections = sections_of(tournament)
    paired = max(
        (len(s.rounds) for s in sections if section in (None, s.name)), default=len(tournament.rounds)
    )
    shown = rounds.pairings(MemoryStore(visit.state), number, section).value if paired else []
    return visit.page(
        "round.html",
        sheets=sheets_of(tournament, shown),
        latest={s.name: len(s.rounds) for s in sections},
        paired=paired,
        numbers={round_.number for round_ in shown},
        section=section,
        number=number,
        step=next_step(tournament, section).action,
        result_cell=result_cell,
    )


@screen.get("unpair")
def ask_to_unpair(visit: Visit) -> Response:
    taken = _to_take_back(visit)
    sheets = sheets_of(visit.tournament, taken)
    return visit.page("unpair.html", sheets=sheets, section=section_asked(visit), seen=seal_of(taken))


@screen.post("unpair")
def unpair(visit: Visit) -> Response:
    if seal_of(_to_take_back(visit)) != visit.text("seen"):
        raise OutOfTurnError(
            msg(
                "The latest round is no longer the one on this page, so nothing was taken back. "
                "Start again with `{remedy}`.",
                remedy=action("unpair", section=section_asked(visit)),
            )
        )
    _, (number, copy), messages = rounds.unpair(visit.store, section_asked(visit))
    taken = msg("Round {round} was taken back. A copy is kept as {copy}.", round=number, copy=copy)
    return visit.done(taken, *messages)


def _to_take_back(visit: Visit) -> list[Round]:
    """Try it on a copy first, so that a refusal comes before the question and not after."""
    section = section_asked(visit)
    rounds.unpair(MemoryStore(visit.state), section)
    return rounds.pairings(MemoryStore(visit.state), section=section).value
