"""Make a tournament folder, from an entry list or from a TRF."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from swissopt.director.preparation.defaults import Noted, open_length_note, seeding_notes, with_drawn_color
from swissopt.director.preparation.timetable import SMALLEST_SWISS
from swissopt.formats.folder.store import Folder
from swissopt.formats.settings.rules_file import is_rules_file, read_rules
from swissopt.formats.sheets.entry_list import read_entry_list
from swissopt.formats.text import read_text
from swissopt.models.errors import InputError, LimitError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.rounds import Outcome
from swissopt.models.sections import sections_of
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import is_known, parse_tiebreaks
from swissopt.systems.length import idle_settings, with_length
from swissopt.systems.registry import ROUND_ROBINS, SCHEDULED, system_name
from swissopt.systems.round_robin.berger import berger_length


def start_tournament(
    path: Path,
    entry_list: Path,
    options: Mapping[str, Any],
    warn: Callable[[str], None],
    encoding: str | None = None,
) -> Noted:
    """Make a folder for the players of an entry list. `options` are the settings that were asked for.

    A folder that holds only settings, as one does that was announced before entries opened, keeps them.
    """
    files: dict[str, bytes] = {}
    if "rules" in options:
        rules, files = _named(options["rules"], path, warn)
        options = {**options, "rules": rules}
    entries = read_entry_list(entry_list, warn, encoding)
    announced = Folder(path, warn).announced(entries)
    settings = replace(announced or Settings(), **options)
    if not is_rules_file(settings.rules):
        settings = replace(settings, rules=system_name(settings.rules))
    elif not files:
        read_rules(path / settings.rules, warn)
    if settings.rounds is not None and settings.rounds > MAX_ROUNDS:
        raise LimitError(f"A tournament can have at most {MAX_ROUNDS} rounds, not {settings.rounds}.")
    tournament = Tournament(settings, entries)
    players = len(tournament.players)
    most = berger_length(players)
    notes: list[str] = []
    if settings.rules in SCHEDULED:
        tournament, notes = with_length(tournament)
    elif settings.rounds is None:
        notes.append(open_length_note(tournament))
    elif settings.rounds > most and players > 1:
        warn(f"Without a rematch, {players} players cannot play beyond round {most} of {settings.rounds}.")
    if announced:
        notes.append("The settings that were in the folder are kept.")
    notes += seeding_notes(tournament)
    largest = max(len(section.ids) for section in sections_of(tournament))
    if settings.rules in ROUND_ROBINS:
        notes.append("`swissopt schedule` prints every round.")
    elif settings.rules not in SCHEDULED and 2 < largest < SMALLEST_SWISS:
        notes.append(
            f"Under ten players a round robin is usually better than a Swiss. "
            f'It takes {berger_length(largest)} rounds: set `rules = "round-robin"` in tournament.toml.'
        )
    if settings.first_color is None and settings.rules not in ROUND_ROBINS:
        tournament, lot = with_drawn_color(tournament)
        notes.append(lot)
    Folder.create(path, tournament, warn, entry_list, encoding, files, announced)
    return Noted(tournament, notes)


def import_tournament(
    file: Path, path: Path, rules: str | None, warn: Callable[[str], None], encoding: str | None = None
) -> Noted:
    """Make a folder from a TRF, to be paired on under `rules` or else under the file's own."""
    from swissopt.formats.trf import read_trf

    rules, files = (None, {}) if rules is None else _named(rules, path, warn)
    tournament = read_trf(file, warn, encoding, any_system=rules is not None)
    settings, notes = tournament.settings, []
    settings = replace(settings, rules=rules or settings.rules)
    if unknown := [code for code in settings.tiebreaks or () if not is_known(code)]:
        notes.append(
            f"swissopt does not have these tiebreaks of the file and left them out: {', '.join(unknown)}. "
            "Tied players may rank differently from the official standings."
        )
        settings = replace(settings, tiebreaks=tuple(filter(is_known, settings.tiebreaks or ())) or None)
    if barred := [code for code in settings.tiebreaks or () if _is_barred(code, settings.rules)]:
        notes.append(
            f"These tiebreaks do not apply in a round robin, and were left out: {', '.join(barred)}."
        )
        kept = tuple(code for code in settings.tiebreaks or () if code not in barred)
        settings = replace(settings, tiebreaks=kept or None)
    tournament, length = with_length(replace(tournament, settings=settings))
    notes += length + idle_settings(settings)
    byes = (bye for round_ in tournament.rounds for bye in round_.byes if bye.kind is Outcome.BYE)
    if settings.rules in ROUND_ROBINS and settings.points.of(Outcome.BYE) and any(byes):
        notes.append(
            "The file gives points for a free round, and they were kept. For it to score nothing, "
            "set `bye = 0` under [points] in tournament.toml."
        )
    if tournament.settings.rounds is None:
        notes.append(open_length_note(tournament))
    Folder.create(path, tournament, warn, extra=files)
    return Noted(tournament, notes)


def _named(rules: str, folder: Path, warn: Callable[[str], None]) -> tuple[str, dict[str, bytes]]:
    """Return the value of `rules` for a new folder, and the copy of a rules file that goes with it."""
    if not is_rules_file(rules):
        return system_name(rules), {}
    source = Path(rules)
    name, text = read_rules(source, warn).variant.name, read_text(source, lambda _: None)
    if (copy := folder / "rules.toml").exists() and read_text(copy, lambda _: None) != text:
        raise InputError(f"{copy} holds other rules than {source}. Move it away, or give it as --rules.")
    if not re.search(r"(?im)^\s*name\s*=", text):  # it is named after the file, and the copy is not
        text = f"name = {json.dumps(name, ensure_ascii=False)}\n{text}"
    return "rules.toml", {"rules.toml": text.encode()}


def _is_barred(code: str, rules: str) -> bool:
    try:
        parse_tiebreaks([code], rules)
    except InputError:
        return True
    return False
