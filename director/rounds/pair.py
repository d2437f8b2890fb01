"""Pair the next round of a tournament."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from swissopt.director.audit.corrections import Ledger
from swissopt.director.audit.status import standing_warnings
from swissopt.director.preparation.defaults import open_length_note, seeding_notes, with_drawn_color
from swissopt.director.progress import no_shows, require_pairable
from swissopt.formats.folder.records import Made
from swissopt.formats.folder.trail import NAME
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import SwissoptError
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.progress import field_of
from swissopt.models.rounds import Round
from swissopt.models.tournament import Tournament
from swissopt.systems.event.length import with_length
from swissopt.systems.event.planning import plan_round, prepared
from swissopt.systems.features import Feature
from swissopt.systems.protocol import Solver
from swissopt.systems.registry import pairing_system


def pair_next_round(
    state: State, dry_run: bool = False, allow: Collection[str] = (), solver: Solver = "fast"
) -> Outcome[Round]:
    """Add the next round. A dry run is told as one, and makes no record, since it is not to be kept.

    `allow` names the hard constraints that may be broken if there is no other way.
    """
    ledger = Ledger(state)
    warnings = standing_warnings(state, ledger)
    try:
        tournament, notes = _made_ready(state, dry_run)
        before, round_, said = plan_round(tournament, allow, solver)
    except SwissoptError as error:
        error.warnings = tuple(warnings)  # a hand edit may well be why the round cannot be paired
        raise
    messages = [*warnings, *said, *no_shows(before, field_of(round_), is_saved=not dry_run), *notes]
    state = state.with_tournament(replace(before, rounds=(*before.rounds, round_)))
    if not dry_run:
        state = state.with_documents(ledger.filing_for(before, round_, Made.SOLVER))
        if ledger.hand_edits:
            messages.append(
                msg(
                    "Round {round} was paired on the edited files, which confirms the edits. "
                    "They are now in {file}.",
                    round=round_.number,
                    file=state.places.document(NAME),
                )
            )
    return Outcome(state, round_, tuple(messages))


def _made_ready(state: State, dry_run: bool) -> tuple[Tournament, list[Message]]:
    """Settle whatever the director has left open, and say how it was settled."""
    system = pairing_system(state.tournament.settings)
    tournament, length = with_length(state.tournament)
    require_pairable(tournament)
    tournament, coming = prepared(tournament)
    notes = [*length, *coming, *_assumptions(tournament, state.has_settings, dry_run)]
    if tournament.settings.first_color is None and Feature.COLOR_LOT in system.supports:
        tournament, lot = with_drawn_color(tournament)
        notes.append(
            sentences(lot, msg("The lot is provisional: a dry run does not save it.") if dry_run else None)
        )
    return tournament, notes


def _assumptions(tournament: Tournament, has_settings: bool, dry_run: bool) -> Iterator[Message]:
    if not has_settings:
        assumed = msg(
            "There was no tournament.toml, so swissopt assumed {rules} rules, with 1 point for a win or a "
            "bye and ½ for a draw.",
            rules=tournament.settings.rules,
        )
        yield sentences(assumed, None if dry_run else msg("It has written that file, for you to edit."))
    if tournament.settings.rounds is None and not (has_settings and tournament.rounds):
        yield open_length_note(tournament)
    if not tournament.rounds:
        yield from seeding_notes(tournament)
