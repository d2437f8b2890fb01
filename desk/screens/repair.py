"""Mend the latest round after a no-show or a latecomer, and show what moves before it is saved."""

from starlette.responses import Response

from swissopt.api import rounds
from swissopt.desk.screen import Screen
from swissopt.desk.screens.round_parts import Sheet, seal_of, section_asked, sheets_of
from swissopt.desk.visit import Visit
from swissopt.director.rounds.repair import Repair
from swissopt.formats.store import MemoryStore, Outcome
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, lines, msg, warning
from swissopt.models.outcome_labels import result_cell
from swissopt.models.players import Player
from swissopt.models.progress import field_of
from swissopt.models.rounds import PlayerOutcome
from swissopt.reports.terminal.repair import repair_changes, repair_heading
from swissopt.systems.event.matches import team_sections
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

screen = Screen("round/repair", operations={"repair": "round/repair"})


@screen.get()
def begin(visit: Visit) -> Response:
    return _form(visit, None)


@screen.post()
def preview(visit: Visit) -> Response:
    _, plan, messages = _planned(visit)
    return _form(visit, plan, *messages)


@screen.post("save")
def save(visit: Visit) -> Response:
    _, plan, messages = _planned(visit)
    if not plan.changes_anything or _seal(plan) != visit.text("seen"):
        changed = warning("This is not the repair that was shown, so nothing was saved. Look at it again.")
        return _form(visit, plan, changed, *messages)
    rounds.save_repair(visit.store, plan)
    saved = msg("Round {round} is repaired and saved.", round=len(plan.new.rounds))
    return visit.done(lines(saved, *repair_changes(plan)), to=visit.url("round", section=plan.section))


def _planned(visit: Visit) -> Outcome[Repair]:
    try:
        started = [int(board) for board in visit.texts("started")]
    except ValueError:
        raise InputError(msg("A board is given by its number.")) from None
    absent, arrive = visit.texts("absent"), visit.texts("arrive")
    return visit.compute(
        rounds.plan_repair, MemoryStore(visit.state), absent, arrive, started, section_asked(visit)
    )


def _seal(plan: Repair) -> str:
    """Results that come in on the boards that stay are no part of it."""
    return seal_of(len(plan.new.rounds), [str(change) for change in repair_changes(plan)])


def _form(visit: Visit, plan: Repair | None, *messages: Message) -> Response:
    latest = rounds.pairings(MemoryStore(visit.state), section=section_asked(visit)).value
    sheets = [sheet for sheet in sheets_of(visit.tournament, latest) if not sheet.teams]
    if visit.has_teams and not sheets:
        system_of(team_sections(visit.tournament)[0].settings).require(Feature.REPAIR)
    changes = repair_changes(plan) if plan and plan.changes_anything else []
    return visit.page(
        "repair.html",
        *messages,
        sheets=[(sheet, _outside(sheet)) for sheet in sheets],
        section=section_asked(visit),
        ticked={name: set(visit.texts(name)) for name in ("absent", "arrive", "started")},
        plan=plan,
        heading=plan and repair_heading(plan),
        changes=changes,
        seen=plan and _seal(plan),
        result_cell=result_cell,
    )


def _outside(sheet: Sheet) -> list[Player]:
    """Those who have neither a board nor the allocated bye, and those who have forfeited."""
    forfeited = {
        player
        for game in sheet.games
        for player, outcome in zip((game.white, game.black), game.result.outcomes, strict=True)
        if outcome is PlayerOutcome.FORFEIT_LOSS
    }
    present = set(field_of(sheet.section.rounds[-1])) - forfeited
    return [player for player in sheet.section.entrants if player.id not in present]
