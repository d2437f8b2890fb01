"""Make a tournament folder, from an entry list or from a TRF."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from swissopt.director.defaults import Noted, open_length_note, with_drawn_color
from swissopt.formats.entry_list import read_entry_list
from swissopt.formats.folder import Folder
from swissopt.models.errors import LimitError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import is_known
from swissopt.solver.rules import RULE_SETS, rule_set


def start_tournament(
    path: Path, entry_list: Path, settings: Settings, warn: Callable[[str], None], encoding: str | None = None
) -> Noted:
    """Make a folder for the players of an entry list."""
    settings = replace(settings, rules=rule_set(settings.rules).name)
    if settings.rounds is not None and settings.rounds > MAX_ROUNDS:
        raise LimitError(f"A tournament can have at most {MAX_ROUNDS} rounds, not {settings.rounds}.")
    tournament = Tournament(settings, read_entry_list(entry_list, warn, encoding))
    players = len(tournament.players)
    most = players - 1 + players % 2
    notes = []
    if settings.rounds is None:
        notes.append(open_length_note(tournament))
    elif settings.rounds > most and players > 1:
        warn(f"Without a rematch, {players} players cannot play beyond round {most} of {settings.rounds}.")
    if settings.first_color is None:
        tournament, lot = with_drawn_color(tournament)
        notes.append(lot)
    Folder.create(path, tournament, warn, entry_list, encoding)
    return Noted(tournament, notes)


def import_tournament(
    file: Path, path: Path, rules: str | None, warn: Callable[[str], None], encoding: str | None = None
) -> Noted:
    """Make a folder from a TRF, to be paired on under `rules` or else under the file's own."""
    from swissopt.formats.trf import read_trf

    if rules is not None:
        rules = rule_set(rules).name
    tournament = read_trf(file, warn, encoding, any_system=rules is not None)
    settings, notes = tournament.settings, []
    if rules is None and settings.rules not in RULE_SETS:
        rules = Settings().rules
        notes.append(f"swissopt does not have the file's rules, {settings.rules}, so it will use {rules}.")
    if unknown := [code for code in settings.tiebreaks or () if not is_known(code)]:
        notes.append(
            f"swissopt does not have these tiebreaks of the file and left them out: {', '.join(unknown)}. "
            "Tied players may rank differently from the official standings."
        )
        settings = replace(settings, tiebreaks=tuple(filter(is_known, settings.tiebreaks or ())) or None)
    tournament = replace(tournament, settings=replace(settings, rules=rules or settings.rules))
    if settings.rounds is None:
        notes.append(open_length_note(tournament))
    Folder.create(path, tournament, warn)
    return Noted(tournament, notes)
