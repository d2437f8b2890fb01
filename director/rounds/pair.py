"""Pair the next round of a tournament."""

from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import replace

from swissopt.director.audit.corrections import Ledger
from swissopt.director.audit.records import reading
from swissopt.director.entries.byes import policy_breaches
from swissopt.director.preparation.announcement import changes_since_round_one
from swissopt.director.preparation.defaults import Noted, open_length_note, seeding_notes, with_drawn_color
from swissopt.director.progress import Spell, field_of, no_shows, plain_spell, require_pairable
from swissopt.formats.folder.records import Made
from swissopt.formats.folder.store import Folder
from swissopt.formats.folder.trail import NAME
from swissopt.formats.text import Warn
from swissopt.models.rounds import Round
from swissopt.models.tournament import Tournament
from swissopt.systems.knockout.rounds import with_seeds_kept
from swissopt.systems.length import idle_settings, with_length
from swissopt.systems.planning import plan_allowing, plan_round
from swissopt.systems.registry import KNOCKOUT, ROUND_ROBINS, system_name
from swissopt.systems.round_robin.rounds import free_notes, with_draw_kept


def pair_next_round(
    folder: Folder,
    dry_run: bool = False,
    warn: Warn | None = None,
    spell: Spell | None = None,
    allow: Collection[str] = (),
) -> Noted:
    """Return the tournament with one more round, which is saved unless this is a dry run.

    Warnings go to `warn` as they arise, or else come back among the notes. `allow` names the hard
    constraints that may be broken if there is no other way.
    """
    notes: list[str] = []
    warn, spell = warn or notes.append, spell or plain_spell(folder.path)
    with nullcontext() if dry_run else folder.lock(), reading(folder) as tournament:
        ledger = Ledger(folder, tournament)
        edits = ledger.edit_reports(spell)
        for text in (*(text for _, text in edits), *ledger.warnings(), *policy_breaches(tournament)):
            warn(text)
        for text in changes_since_round_one(folder, tournament):
            warn(text)
        system = system_name(tournament.settings.rules)
        for text in idle_settings(tournament.settings):
            warn(text)
        tournament, length = with_length(tournament)
        notes += length
        require_pairable(tournament)
        if system in ROUND_ROBINS:
            tournament = with_draw_kept(tournament)
            notes += free_notes(tournament)
        elif system == KNOCKOUT:
            tournament = with_seeds_kept(tournament)
        is_bare = not folder.settings_path.exists()
        if is_bare:
            notes.append(
                f"There was no {folder.settings_path.name}, so swissopt assumed {tournament.settings.rules} "
                "rules, with 1 point for a win or a bye and ½ for a draw."
                + ("" if dry_run else " It has written that file, for you to edit.")
            )
        if tournament.settings.rounds is None and (is_bare or not tournament.rounds):
            notes.append(open_length_note(tournament))
        if not tournament.rounds:
            notes += seeding_notes(tournament)
        if tournament.settings.first_color is None and system not in ROUND_ROBINS:
            tournament, lot = with_drawn_color(tournament)
            notes.append(f"{lot} The lot is provisional: a dry run does not save it." if dry_run else lot)
        before, planned, waived = plan_allowing(tournament, allow)
        notes += waived
        tournament = replace(before, rounds=(*before.rounds, planned.round))
        if not dry_run:
            folder.save(tournament, ledger.files_for(before, planned.round, Made.SOLVER))
            if edits:
                notes.append(
                    f"Round {planned.round.number} was paired on the edited files, which confirms the edits. "
                    f"They are now in {folder.path / NAME}."
                )
        for text in (*planned.warnings, *no_shows(before, field_of(planned.round), spell, not dry_run)):
            warn(text)
    return Noted(tournament, notes)


def next_round(tournament: Tournament) -> Round:
    """Solve and validate the next round, without touching any file."""
    return plan_round(tournament).round
