"""Where the event stands, and what deserves a look before the next step."""

from typing import NamedTuple

from swissopt.director.audit.corrections import Ledger
from swissopt.director.audit.records import reading
from swissopt.director.entries.byes import policy_breaches
from swissopt.director.preparation.announcement import changes_since_round_one
from swissopt.director.progress import Spell, field_of, next_step, no_shows
from swissopt.formats.folder.store import Folder
from swissopt.formats.folder.trail import Change
from swissopt.models.entries import players_to_pair
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.tournament import Tournament
from swissopt.systems.knockout.rounds import overtaken_rounds
from swissopt.systems.length import idle_settings, with_length
from swissopt.systems.planning import plan_round
from swissopt.systems.registry import KNOCKOUT, scheduled


class Status(NamedTuple):
    tournament: Tournament
    to_pair: list[str]  # in the coming round; nobody if the last one is paired
    hand_edits: list[Change]
    warnings: list[str]


def status_of(folder: Folder, spell: Spell) -> Status:
    with reading(folder) as tournament:
        ledger = Ledger(folder, tournament)
        warnings = [*(text for _, text in ledger.edit_reports(spell)), *ledger.warnings()]
        warnings += changes_since_round_one(folder, tournament)
    warnings += policy_breaches(tournament) + idle_settings(tournament.settings)
    warnings += [text for _, text in overtaken_rounds(tournament)]
    tournament = with_length(tournament)[0]
    planned = tournament.settings.rounds
    to_pair = players_to_pair(tournament) if planned is None or len(tournament.rounds) < planned else []
    if to_pair and scheduled(tournament.settings.rules):
        to_pair = _scheduled_field(tournament, to_pair)
    if to_pair and next_step(tournament).command in ("solve-round", "result"):
        warnings += no_shows(tournament, to_pair, spell, is_saved=False)
    return Status(tournament, to_pair, ledger.hand_edits, warnings)


def _scheduled_field(tournament: Tournament, present: list[str]) -> list[str]:
    """Those present whom the table or bracket seats. A bracket seats nobody until the results are in."""
    if scheduled(tournament.settings.rules) == KNOCKOUT and next_step(tournament).command != "solve-round":
        return []
    try:
        seated = set(field_of(plan_round(tournament).round))
    except (InputError, OutOfTurnError):
        return []
    return [player for player in present if player in seated]
