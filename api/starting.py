"""Make a tournament folder, from an entry list or from a TRF."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from swissopt.director.preparation.quads import Groups, split_into_quads
from swissopt.director.preparation.start import adopt_tournament, start_tournament
from swissopt.formats.folder.store import Folder
from swissopt.formats.intake.advice import unused_teams
from swissopt.formats.intake.brought_list import NO_CHOICES, BroughtList, Settle, read_brought_list
from swissopt.formats.intake.canonical import reads_as_it_is
from swissopt.formats.intake.choices import Choices
from swissopt.formats.intake.mapping import ColumnMapping
from swissopt.formats.settings.rules_file import is_rules_file, read_rules, with_rules_files
from swissopt.formats.settings.sections import misspelled_sections
from swissopt.formats.sheets.entry_list import EntryList
from swissopt.formats.sheets.rosters import check_new_rosters
from swissopt.formats.store import Outcome, Places, State, Store
from swissopt.formats.text import read_bytes, read_text
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Warn, msg
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.models.variant import Variant
from swissopt.systems.event.matches import team_tables
from swissopt.systems.event.rosters import team_settings
from swissopt.systems.registry import system_named, system_of

_RULES_COPY = "rules.toml"


def init(
    folder: Folder,
    entry_list: Path,
    options: Mapping[str, Any],
    warn: Warn,
    encoding: str | None = None,
    *,
    quads: bool = False,
    boards: int | None = None,
    choices: Choices = NO_CHOICES,
    settle: Settle | None = None,
) -> Outcome[ColumnMapping]:
    """Make a folder for the players of an entry list. `options` are the settings that were asked for.

    A folder that holds only settings, as one does that was announced before entries opened, keeps them.
    """
    files: dict[str, bytes] = {}
    given = options.get("rules")
    if given is not None:
        rules, files = _named(given, folder.path, warn)
        options = {**options, "rules": rules}
    teams = team_settings(_with_variants(replace(_announced_so_far(folder), **options), folder, given))
    brought = read_brought_list(entry_list, warn, choices, encoding=encoding, settle=settle, teams=teams)
    players = brought.players
    announced = folder.announced(players)
    settings = _with_variants(replace(announced or Settings(), **options), folder, given)
    if boards is not None:
        settings = _with_boards(settings, boards)
    check_new_rosters(brought.entries, settings)
    # The rules files that the folder already names must read. One that was just given is not there yet.
    with_rules_files(replace(settings, rules=Settings().rules) if files else settings, folder.path, warn)
    outcome = start_tournament(_state_in(folder, Tournament(settings, players)), quads)
    for oversight in misspelled_sections(outcome.state.tournament.settings, outcome.state.tournament.players):
        warn(oversight)
    entries, original = _to_write(brought, entry_list, folder)
    tournament = _without_variants(outcome.state.tournament)
    Folder.create(folder.path, tournament, warn, entry_list, encoding, files | original, announced, entries)
    kept = [msg("The settings that were in the folder are kept.")] if announced else []
    if teams and boards is None and not announced:
        kept.append(
            msg(
                "A match has {boards} boards. For another number, set `boards` under [teams] in {settings}.",
                boards=teams.boards,
                settings=folder.settings_path,
            )
        )
    if "rules" not in options and not announced and (unused := unused_teams(brought.mapping)):
        kept.append(unused)
    return Outcome(outcome.state, brought.mapping, (*kept, *outcome.messages))


def quads(store: Store, section: str | None = None) -> Outcome[Groups]:
    """Split a section that has not started, or a field without sections, into quads."""
    return store.change(lambda state: split_into_quads(state, section))


def import_trf(
    folder: Folder, file: Path, rules: str | None, warn: Warn, encoding: str | None = None
) -> Outcome[None]:
    """Make a folder from a TRF, to be paired on under `rules` or else under the file's own."""
    from swissopt.formats.trf import check_rules_fit, read_trf  # `init` need not wait for this

    named, files = (None, {}) if rules is None else _named(rules, folder.path, warn)
    tournament = read_trf(file, warn, encoding, any_system=rules is not None)
    settings = _with_variants(
        replace(tournament.settings, rules=named or tournament.settings.rules), folder, rules
    )
    state = _state_in(folder, replace(tournament, settings=settings))
    check_rules_fit(tournament.settings, system_of(state.tournament.settings), str(file))
    outcome = adopt_tournament(state)
    Folder.create(folder.path, _without_variants(outcome.state.tournament), warn, extra=files)
    return outcome


def _announced_so_far(folder: Folder) -> Settings:
    """Return the folder's settings, if they can be read before there are players for them to name."""
    try:
        return Folder(folder.path, lambda _: None).announced(()) or Settings()
    except InputError:
        return Settings()


def _with_variants(settings: Settings, folder: Folder, given: str | None) -> Settings:
    """Let the settings know the systems that their rules files build on, as they will once they are read.

    The file that was just `given` for the event has no copy in the folder yet. Points stay in the files.
    """

    def variant(rules: str | None, path: str | None = None) -> Variant | None:
        if not (rules and is_rules_file(rules)):
            return None
        return read_rules(Path(path) if path else folder.path / rules, lambda _: None).variant

    sections = tuple(replace(own, variant=variant(own.rules)) for own in settings.sections)
    return replace(settings, variant=variant(settings.rules, given), sections=sections)


def _without_variants(tournament: Tournament) -> Tournament:
    """Return the tournament as its folder holds it, where the settings only name their rules files."""
    sections = tuple(replace(own, variant=None) for own in tournament.settings.sections)
    return replace(tournament, settings=replace(tournament.settings, variant=None, sections=sections))


def _with_boards(settings: Settings, boards: int) -> Settings:
    if not team_tables(settings):
        raise InputError(
            msg(
                "{boards} is for team events. Add {rules}, or leave it out.",
                boards=Argument("boards"),
                rules=Argument("rules", "fide-team"),
            )
        )
    return replace(settings, teams=replace(settings.teams, boards=boards))


def _to_write(
    brought: BroughtList, source: Path, folder: Folder
) -> tuple[EntryList | None, dict[str, bytes]]:
    """Return what the players' file is written from, and a copy of the list if it is rewritten."""
    if not (folder.players_path.exists() and source.samefile(folder.players_path)):
        return brought.entries.emptied(str(folder.players_path)), {}
    if reads_as_it_is(brought.mapping) and not brought.is_tidied:
        return None, {}
    return brought.entries, {f"originals/brought-{source.name}": read_bytes(source)}


def _state_in(folder: Folder, tournament: Tournament) -> State:
    return State(tournament, places=Places(folder.path, folder.players_path, folder.settings_path))


def _named(rules: str, folder: Path, warn: Warn) -> tuple[str, dict[str, bytes]]:
    """Return the value of `rules` for a new folder, and the copy of a rules file that goes with it."""
    if not is_rules_file(rules):
        return system_named(rules).name, {}
    source = Path(rules)
    name, text = read_rules(source, warn).variant.name, read_text(source, lambda _: None)
    if (copy := folder / _RULES_COPY).exists() and read_text(copy, lambda _: None) != text:
        raise InputError(
            msg(
                "{copy} holds other rules than {source}. Move it away, or give it as {rules}.",
                copy=copy,
                source=source,
                rules=Argument("rules"),
            )
        )
    if not re.search(r"(?im)^\s*name\s*=", text):  # it is named after the file, and the copy is not
        text = f"name = {json.dumps(name, ensure_ascii=False)}\n{text}"
    return _RULES_COPY, {_RULES_COPY: text.encode()}
