"""Where the event stands, and what deserves a look before the next step."""

from typing import NamedTuple

from swissopt.director.announcement import changes_since_round_one
from swissopt.director.byes import policy_breaches
from swissopt.director.corrections import Ledger
from swissopt.director.progress import Spell, next_step, no_shows
from swissopt.director.records import reading
from swissopt.formats.folder import Folder
from swissopt.formats.trail import Change
from swissopt.models.entries import players_to_pair
from swissopt.models.tournament import Tournament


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
    warnings += policy_breaches(tournament)
    planned = tournament.settings.rounds
    to_pair = players_to_pair(tournament) if planned is None or len(tournament.rounds) < planned else []
    if to_pair and next_step(tournament).command in ("solve-round", "result"):
        warnings += no_shows(tournament, to_pair, spell, is_saved=False)
    return Status(tournament, to_pair, ledger.hand_edits, warnings)
