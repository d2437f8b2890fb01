"""Pair the next round of a tournament."""

from collections.abc import Collection, Iterator

from swissopt.director.acceleration import with_group_a_as_begun
from swissopt.director.audit.corrections import Ledger
from swissopt.director.audit.no_shows import no_shows
from swissopt.director.audit.status import standing_warnings
from swissopt.director.preparation.defaults import open_length_note, seeding_notes, with_drawn_color
from swissopt.director.progress import chosen_sections, sections_to_pair
from swissopt.formats.folder.records import Made
from swissopt.formats.folder.trail import NAME
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import SwissoptError
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.progress import field_of, people_in
from swissopt.models.rounds import Color, Round
from swissopt.models.sections import Section, sections_of, with_round
from swissopt.models.tournament import Tournament
from swissopt.systems.event.length import is_fully_paired, last_round, with_length
from swissopt.systems.event.planning import (
    Plan,
    Planner,
    nothing_to_pair,
    plan_by_system,
    plan_sections,
    prepared,
)
from swissopt.systems.features import Feature
from swissopt.systems.protocol import Solver
from swissopt.systems.registry import pairing_system


def pair_next_round(
    state: State,
    dry_run: bool = False,
    allow: Collection[str] = (),
    solver: Solver = "fast",
    section: str | None = None,
    *,
    lot: Color | None = None,
    planner: Planner = plan_by_system,
) -> Outcome[list[Round]]:
    """Add the next round of one section, or of all whose turn it is, and return the new rows by round.

    A dry run is told as one, and makes no record, since it is not to be kept. `allow` names the hard
    constraints that may be broken if there is no other way. `lot` is a first color that was drawn
    beforehand, for an event that still needs one.
    """
    ledger = Ledger(state)
    warnings = standing_warnings(state, ledger)
    try:
        tournament, names, notes = _made_ready(state, section, dry_run, lot)
        plans = _plans(tournament, names, allow, solver, planner)
    except SwissoptError as error:
        error.warnings = tuple(warnings)  # a hand edit may well be why the round cannot be paired
        raise
    for plan in plans:
        warnings += plan.messages
        for paired in _paired_in(plan):
            warnings += no_shows(
                state, paired.tournament, field_of(paired.part_of(plan.round)), is_saved=not dry_run
            )
    state = state.with_tournament(_after(plans[-1]))
    if not dry_run:
        state, confirmed = _recorded(state, ledger, plans)
        notes += confirmed
    return Outcome(state, [plan.round for plan in plans], (*warnings, *notes))


def _made_ready(
    state: State, name: str | None, dry_run: bool, lot: Color | None
) -> tuple[Tournament, set[str], list[Message]]:
    """Choose the sections, settle whatever the director has left open, and say how it was settled."""
    for section in chosen_sections(state.tournament, name):
        pairing_system(section.settings)
    tournament, length = with_length(with_group_a_as_begun(state))
    sections, waiting = sections_to_pair(tournament, name)
    names = {section.name for section in sections}
    tournament, coming = prepared(tournament, names)
    notes = [*length, *waiting, *coming, *_assumptions(tournament, sections, state.has_settings, dry_run)]
    needs_lot = any(Feature.COLOR_LOT in pairing_system(s.settings).supports for s in sections)
    if tournament.settings.first_color is None and needs_lot:
        tournament, drawn = with_drawn_color(tournament, lot)
        provisional = msg("The lot is provisional: a dry run does not save it.")
        notes.append(sentences(drawn, provisional if dry_run and lot is None else None))
    return tournament, names, notes


def _plans(
    tournament: Tournament, names: set[str], allow: Collection[str], solver: Solver, planner: Planner
) -> list[Plan]:
    """Pair the sections that have come equally far together, each such group on top of the one before."""
    chosen, plans = [s for s in sections_of(tournament) if s.name in names], []
    for number in sorted({section.coming for section in chosen}):
        plan = plan_sections(tournament, [s for s in chosen if s.coming == number], allow, solver, planner)
        if plan.round.games:
            plans.append(plan)
            tournament = _after(plan)
    if not plans:
        raise nothing_to_pair(chosen)
    return plans


def _after(plan: Plan) -> Tournament:
    return with_round(plan.before, set(people_in(plan.round)), plan.round)


def _paired_in(plan: Plan) -> list[Section]:
    """The sections that have games in a plan, as they stood before it."""
    return [s for s in sections_of(plan.before, plan.round.number - 1) if s.part_of(plan.round).games]


def _recorded(state: State, ledger: Ledger, plans: list[Plan]) -> tuple[State, list[Message]]:
    players = {player for plan in plans for section in _paired_in(plan) for player in section.ids}
    state = state.with_documents(ledger.confirming(players))
    for plan in plans:
        number = plan.round.number
        going_on = [s for s in sections_of(state.tournament) if not is_fully_paired(s)]
        is_new = number > len(plan.before.rounds)
        if is_new and len(plans) == 1 and all(len(section.rounds) == number for section in going_on):
            state = state.with_documents(ledger.record(plan.before, plan.round, Made.SOLVER))
            continue
        for section in _paired_in(plan):
            own = section.part_of(plan.round)
            state = state.with_documents(ledger.record(section.tournament, own, Made.SOLVER, section.name))
    if not any(edit.white in players for edit in ledger.doubtful_edits):
        return state, []
    confirmed = msg(
        "Round {round} was paired on the edited files, which confirms the edits. They are now in {file}.",
        round=plans[-1].round.number,
        file=state.places.document(NAME),
    )
    return state, [confirmed]


def _assumptions(
    tournament: Tournament, sections: list[Section], has_settings: bool, dry_run: bool
) -> Iterator[Message]:
    if not has_settings:
        assumed = msg(
            "There was no tournament.toml, so swissopt assumed {rules} rules, with 1 point for a win or a "
            "bye and ½ for a draw.",
            rules=tournament.settings.rules,
        )
        yield sentences(assumed, None if dry_run else msg("It has written that file, for you to edit."))
    if any(last_round(section) is None for section in sections) and not (has_settings and tournament.rounds):
        yield open_length_note(tournament)
    if not tournament.rounds:
        yield from seeding_notes(tournament)
