"""Work out which of a folder's files a changed tournament needs written, and with what.

Everything is read back first, so that no command can save a folder that would not load.
"""

from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from swissopt.formats.folder.files import PLAYERS, ROUND, SETTINGS
from swissopt.formats.folder.loading import Snapshot
from swissopt.formats.folder.padded_ids import restore_zeros
from swissopt.formats.folder.transaction import changed_meanwhile
from swissopt.formats.roster import Roster
from swissopt.formats.settings.tournament_file import parse_settings
from swissopt.formats.sheets.entry_list import EntryList, parse_entry_list
from swissopt.formats.sheets.match_rows import check_matches
from swissopt.formats.sheets.round_file import RoundFile, layout_for, parse_round
from swissopt.formats.text import decode, is_guessed, read_bytes
from swissopt.models.messages import Message, Warn, warning
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import teams_by_player

Files = Mapping[Path, bytes | None]  # None deletes a file


def _quiet(_: Message) -> None:
    """Drop the warnings about a file that is being read for the second time."""


def changes(root: Path, old: Snapshot, new: Tournament) -> tuple[Files, Snapshot]:
    """Return the files to write or delete, and the folder as it will be after that."""
    check_matches(new)
    lists, own_columns = _entry_lists(root, old, new)
    roster = Roster(new.players)
    files = {
        **lists,
        **_settings(root, old, new, roster, own_columns),
        **dict(_rounds(root, old, new, roster)),
    }
    content = {file: data for file, data in {**old.content, **files}.items() if data is not None}
    changed = {file: data for file, data in files.items() if data != old.content.get(file)}
    return changed, Snapshot(new, content, own_columns, old.archive, old.padded, separator=old.separator)


def check_untouched(files: Files, old: Snapshot, warn: Warn) -> None:
    """Refuse to overwrite what somebody saved since the folder was loaded."""
    for file in files:
        if (read_bytes(file) if file.is_file() else None) != old.content.get(file):
            raise changed_meanwhile(file)
        if any(file.with_name(name).exists() for name in (f".~lock.{file.name}#", f"~${file.name}")):
            warn(
                warning(
                    "{file} seems to be open in a spreadsheet. Reload it there: saving the old copy "
                    "would undo this change.",
                    file=file,
                )
            )


def originals(root: Path, files: Files, old: Snapshot) -> dict[Path, Path]:
    """Return where to keep each file whose encoding was guessed, since a wrong guess would be written in."""
    return {
        file: _unused(root / "originals" / file.name)
        for file, data in files.items()
        if data is not None
        and file in old.content
        and not (old.encoding and PLAYERS.fullmatch(file.name))
        and is_guessed(old.content[file])
    }


def _unused(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not name.exists())


def _entry_lists(root: Path, old: Snapshot, new: Tournament) -> tuple[Files, list[str]]:
    """Return the entry lists that change, and the director's own headings after that."""
    files, own_columns = {}, old.own_columns
    if old.lacks_ids or new.players != old.tournament.players:
        for file in [file for file in old.content if PLAYERS.fullmatch(file.name)] or [root / "players.csv"]:
            if old.brought:
                entries = old.brought
            elif file in old.content:
                entries = parse_entry_list(old.content[file], str(file), _quiet, old.encoding)
                restore_zeros(entries, old.padded)
            else:
                entries = EntryList.blank(str(file))
            files[file] = data = entries.render(new.players)
            own_columns = list(parse_entry_list(data, str(file), _quiet).table.own_columns().values())
    return files, own_columns


def _settings(root: Path, old: Snapshot, new: Tournament, roster: Roster, own_columns: list[str]) -> Files:
    file = next((file for file in old.content if SETTINGS.fullmatch(file.name)), root / "tournament.toml")
    text = decode(old.content[file], str(file), _quiet) if file in old.content else None
    files = {}
    if text is None or new.settings != old.tournament.settings:
        from swissopt.formats.settings.writer import render_settings  # tomlkit is slow to load

        files[file] = render_settings(text, old.tournament.settings, new.settings)
        text = files[file].decode()
    parse_settings(text, str(file), roster, own_columns)
    return files


def _rounds(root: Path, old: Snapshot, new: Tournament, after: Roster) -> Iterator[tuple[Path, bytes | None]]:
    before = Roster(old.tournament.players)
    teams, layout = teams_by_player(new), layout_for(new.settings)
    renamed = _names_may_fail(before, after) or any(
        player in teams and teams[player].name != team.name
        for player, team in teams_by_player(old.tournament).items()
    )
    stored: dict[int, list[Path]] = {}
    for file in old.content:
        if match := ROUND.fullmatch(file.name):
            stored.setdefault(int(match[1]), []).append(file)
    for number, round_ in enumerate(new.rounds, start=1):
        copies = stored.pop(number, [])
        if copies and not renamed and round_ == old.tournament.rounds[number - 1]:
            continue
        for file in copies or [root / "rounds" / f"{number:02}.csv"]:
            if copies:
                sheet = parse_round(old.content[file], str(file), number, before, layout, _quiet)
            else:
                sheet = RoundFile.blank(str(file), bool(teams))
                sheet.table.separate_by(old.separator)
            data = sheet.render(round_, after, teams)
            parse_round(data, str(file), number, after, layout, _quiet)
            yield file, data
    yield from ((file, None) for copies in stored.values() for file in copies)


def _names_may_fail(before: Roster, after: Roster) -> bool:
    """Whether a player was renamed or removed or has a new namesake, so that a round may no longer read."""
    return any(
        p.id not in after.by_id or after.by_id[p.id].name != p.name for p in before.by_id.values()
    ) or any(len(after.alike(p.name)) > 1 for p in after.by_id.values() if p.id not in before.by_id)
