"""Preview the next round and save it, or choose a way out when there is no legal one."""

from typing import NamedTuple

from starlette.responses import Response

from swissopt.api import rounds
from swissopt.desk.screen import Screen
from swissopt.desk.screens.round_parts import seal_of, section_asked, sheets_of
from swissopt.desk.visit import Visit
from swissopt.director.rounds.preview import Preview
from swissopt.formats.store import MemoryStore, Outcome, Store
from swissopt.models.messages import Message, all_of, msg, warning
from swissopt.models.outcome_labels import result_cell
from swissopt.models.rounds import Color
from swissopt.systems.swiss.dead_end import DeadEndError

screen = Screen("round/pair", operations={"pair": "round/pair"})


class DeadEnd(NamedTuple):
    """A DeadEndError's parts, which the error itself loses on its way from another process."""

    warnings: tuple[Message, ...]
    reasons: list[Message]
    ways: list[tuple[Message, list[str]]]  # each with the rules that it gives up


@screen.get()
def begin(visit: Visit) -> Response:
    """The page asks for the preview itself, so that a long solve shows progress and can be canceled."""
    return visit.page("pair.html", section=section_asked(visit), allow=visit.texts("allow"))


@screen.post()
def preview(visit: Visit) -> Response:
    return _shown(visit, _solved(visit))


@screen.post("save")
def save(visit: Visit) -> Response:
    solved = _solved(visit)
    if isinstance(solved, DeadEnd) or _seal(solved) != visit.text("seen"):
        changed = warning("The tournament changed after the preview, so nothing was saved. Look at it again.")
        return _shown(visit, solved, changed)
    _, paired, messages = rounds.save_preview(visit.store, solved.value)
    saved = msg("Round {round} is paired and saved.", round=all_of(round_.number for round_ in paired))
    return visit.done(saved, *messages, to=visit.url("round", section=section_asked(visit)))


def _solved(visit: Visit) -> Outcome[Preview] | DeadEnd:
    lot = next((color for color in Color if color == visit.text("lot")), None)
    return visit.compute(_solve, MemoryStore(visit.state), visit.texts("allow"), section_asked(visit), lot)


def _solve(
    store: Store, allow: list[str], section: str | None, lot: Color | None
) -> Outcome[Preview] | DeadEnd:
    try:
        return rounds.preview(store, allow, section, lot)
    except DeadEndError as error:
        ways = [(error.describe(way), [rule.name for rule in way.constraints]) for way in error.ways]
        return DeadEnd(error.warnings, error.reasons.each_line(), ways)


def _seal(solved: Outcome[Preview]) -> str:
    return seal_of(solved.value.rounds, solved.state.tournament.settings.first_color)


def _shown(visit: Visit, solved: Outcome[Preview] | DeadEnd, *messages: Message) -> Response:
    section, allow = section_asked(visit), visit.texts("allow")
    if isinstance(solved, DeadEnd):
        return visit.page(
            "dead_end.html", *messages, *solved.warnings, dead_end=solved, section=section, allow=allow
        )
    return visit.page(
        "preview.html",
        *messages,
        *solved.messages,
        sheets=sheets_of(solved.state.tournament, solved.value.rounds),
        preview=solved.value,
        seen=_seal(solved),
        result_cell=result_cell,
    )
