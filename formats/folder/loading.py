"""Read a folder's files as a tournament, reporting the faults of all of them together."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from swissopt.formats.folder.files import (
    PLAYERS,
    SETTINGS,
    documents,
    matching,
    require_alike,
    require_no_gaps,
    round_files,
)
from swissopt.formats.folder.oversights import idle_bans, rival_copies, stray_files
from swissopt.formats.folder.padded_ids import padded_ids, restore_zeros
from swissopt.formats.folder.parsed import Parsed
from swissopt.formats.problems import located
from swissopt.formats.roster import Roster
from swissopt.formats.settings.rules_file import with_rules_files
from swissopt.formats.settings.sections import misspelled_sections
from swissopt.formats.settings.tournament_file import parse_settings
from swissopt.formats.sheets.entry_list import EntryList, parse_entry_list
from swissopt.formats.sheets.match_rows import check_match_files
from swissopt.formats.sheets.rosters import check_rosters
from swissopt.formats.sheets.round_file import TEAM_LAYOUT, RoundFile, layout_for, parse_round
from swissopt.formats.text import decode, read_bytes
from swissopt.models.errors import InputError
from swissopt.models.messages import Warn, lines, msg
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.rosters import order_faults


class Snapshot(NamedTuple):
    """A folder as it was last loaded or saved."""

    tournament: Tournament
    content: Mapping[Path, bytes]
    own_columns: list[str]  # the director's own headings in the entry list
    archive: Mapping[str, bytes]  # as it was loaded
    padded: Mapping[str, str]  # the recorded ids that a spreadsheet would rob of their zeros
    lacks_ids: bool = False
    separator: str = ","  # for the CSV files that are yet to be made
    encoding: str | None = None  # of an entry list that a new folder rewrites in place
    brought: EntryList | None = None  # the list that a new folder is made from, as it was understood


def read_folder(root: Path, warn: Warn, parsed: Parsed) -> Snapshot:
    players, settings, rounds = matching(root, PLAYERS), matching(root, SETTINGS)[:1], round_files(root)
    for copy in rival_copies(root, len(rounds)):  # first, since a copy may explain a fault below
        warn(copy)
    require_no_gaps(rounds)
    files = [*players, *settings, *(file for copies in rounds.values() for file in copies)]
    content = {file: read_bytes(file) for file in files}
    archive = dict(documents(root))
    records = [data for name, data in archive.items() if name.startswith("rounds/")]
    padded = parsed.get("padded", records, lambda _: padded_ids(records), warn)
    lists = [
        parsed.get(file, (content[file], padded), partial(_entry_list, content[file], file, padded), warn)
        for file in players
    ]
    require_alike(players, [entries.players for entries in lists])
    entries, listed = lists[0], (players[0], content[players[0]], padded)
    own_columns = list(entries.table.own_columns().values())
    roster, rival = parsed.get(
        "roster", listed, lambda _: (Roster(entries.players), entries.rival_numbering()), warn
    )
    announced, sheets, faults = Settings(), [], []
    for file in settings:
        try:
            announced = parse_settings(decode(content[file], str(file), warn), str(file), roster, own_columns)
            announced = with_rules_files(announced, root, warn)
        except InputError as error:
            faults.append(error.message)
    # Settings that cannot be read may be those of teams, whose rows must not be blamed as well.
    layout = TEAM_LAYOUT if faults else layout_for(announced)
    for number, copies in rounds.items():
        try:
            read = [
                parsed.get(
                    file,
                    (content[file], listed, layout),
                    partial(parse_round, content[file], str(file), number, roster, layout),
                    warn,
                )
                for file in copies
            ]
            require_alike(copies, [sheet.round for sheet in read])
            if rival and read[0].uses_numbers:
                raise _unclear_numbers(copies[0], players[0], rival)
            sheets.append(read[0])
        except InputError as error:
            faults.append(error.message)
    if faults:
        raise InputError(lines(*faults))
    for oversight in (
        *stray_files(root, len(rounds)),
        *idle_bans(announced, entries),
        *misspelled_sections(announced, entries.players),
    ):
        warn(oversight)
    tournament = Tournament(announced, entries.players, tuple(sheet.round for sheet in sheets))
    check_rosters(entries, announced)
    if lost := order_faults(tournament):
        raise InputError(lines(*(located(str(settings[0]), 0, fault) for fault in lost)))
    check_match_files(tournament, sheets)
    lacks_ids = any(each.lacks_ids for each in lists)
    return Snapshot(
        tournament, content, own_columns, archive, padded, lacks_ids, separator_for(entries, sheets)
    )


def _entry_list(data: bytes, file: Path, padded: Mapping[str, str], warn: Warn) -> EntryList:
    entries = parse_entry_list(data, str(file), warn)
    restore_zeros(entries, padded)
    return entries


def separator_for(entries: EntryList, rounds: list[RoundFile]) -> str:
    """New files follow the entry list, unless the rounds so far have commas, which a script may expect."""
    latest = [sheet.table for sheet in rounds[-1:] if not sheet.table.workbook]
    return ";" if all(table.dialect.separator == ";" for table in (entries.table, *latest)) else ","


def _unclear_numbers(file: Path, entries: Path, heading: str) -> InputError:
    return InputError(
        msg(
            "{file} gives players by number, and {entries} has no ids. If the numbers "
            "are those under {heading!r}, head that column 'id'. "
            "If not, add and fill in one.",
            file=file,
            entries=entries,
            heading=heading,
        )
    )
