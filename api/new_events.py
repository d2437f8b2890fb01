"""Make an event in a folder of events, from what was uploaded or from the sample.

Nothing that is passed in is taken for a path: the folder is named here, and rules are those of the registry.
"""

import os
import random
import re
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from swissopt.director.preparation.demo import play_round, sample_tournament
from swissopt.director.preparation.start import adopt_tournament, start_tournament
from swissopt.formats.folder.store import Folder
from swissopt.formats.intake.brought_list import BroughtList
from swissopt.formats.sheets.rosters import check_new_rosters
from swissopt.formats.store import Outcome, Places, State
from swissopt.formats.text import clean
from swissopt.formats.trf.reader import check_rules_fit, read_trf_text
from swissopt.models.messages import Warn
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import system_named

_LONGEST_NAME = 40  # Windows allows a whole path only 260 characters
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")
_SAMPLE_BOARDS = (None, None, 2)  # the results that are in, round by round; None is all


def unused_folder(root: Path, event_name: str) -> Path:
    """Return a path directly under `root` that is free, and that every system and address can hold."""
    stem = "-".join(re.findall(r"[^\W_]+", clean(event_name).lower()))[:_LONGEST_NAME].rstrip("-")
    if not stem or _WINDOWS_DEVICE.fullmatch(stem):
        stem = f"{stem}-event".lstrip("-")
    paths = (root / (stem if n == 1 else f"{stem}-{n}") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def event_from_list(
    root: Path, brought: BroughtList, settings: Settings, warn: Warn, *, quads: bool = False
) -> Outcome[Path]:
    settings = replace(settings, rules=system_named(settings.rules).name)
    check_new_rosters(brought.entries, settings)
    path = unused_folder(root, settings.name)
    state, _, messages = start_tournament(
        State(Tournament(settings, brought.players), places=Places(path)), quads
    )
    entries = brought.entries.emptied(str(Folder(path, warn).players_path))
    Folder.create(path, state.tournament, warn, entries=entries)
    return Outcome(state, path, messages)


def event_from_trf(
    root: Path, text: str, file_name: str, rules: str | None, language: str, warn: Warn
) -> Outcome[Path]:
    """Make an event that is paired on under `rules`, or else under the file's own."""
    tournament = read_trf_text(text, file_name, warn, any_system=rules is not None)
    system = system_named(rules or tournament.settings.rules)
    check_rules_fit(tournament.settings, system, file_name)
    settings = replace(tournament.settings, rules=system.name, language=language)
    path = unused_folder(root, settings.name or Path(file_name).stem)
    state, _, messages = adopt_tournament(State(replace(tournament, settings=settings), places=Places(path)))
    Folder.create(path, state.tournament, warn)
    return Outcome(state, path, messages)


def sample_event(root: Path, language: str, warn: Warn) -> Path:
    """Make the sample tournament, with its third round in play, and return its folder."""
    sample, dice = sample_tournament(), random.Random(1)
    sample = replace(sample, settings=replace(sample.settings, language=language))
    folder = Folder.create(unused_folder(root, sample.settings.name), sample, warn)
    for boards in _SAMPLE_BOARDS:
        folder.change(partial(play_round, dice=dice, boards=boards))
    return folder.path
