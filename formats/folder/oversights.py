"""What a director has put into a folder in good faith, but that has no effect."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from swissopt.formats.sheets.entry_list import EntryList
from swissopt.models.entries import column_values
from swissopt.models.settings import Settings

_LIKE_A_ROUND = re.compile(r"(?:round|r)?[ _-]?([0-9]{1,2})\b.*", re.IGNORECASE)
_TABLE_SUFFIXES = ("", ".csv", ".numbers", ".ods", ".tsv", ".txt", ".xls", ".xlsx")


def stray_files(root: Path, rounds: int) -> Iterator[str]:
    """Name the files that seem meant as the settings or the next round, such as 02.csv.txt."""
    for file in _listed(root):
        name = file.name.lower()
        if name.startswith("tournament.") and name.endswith((".txt", ".tml")):
            yield f"{file} is not read. If it holds the settings, rename it to tournament.toml."
        elif not rounds and name in ("round", "rounds") and file.name != "rounds" and _listed(file):
            yield f"{file} is not read. If it holds the rounds, rename it to rounds."
    for file in _listed(root / "rounds"):
        match = _LIKE_A_ROUND.fullmatch(file.name)
        number = int(match[1]) if match and file.suffix.lower() in _TABLE_SUFFIXES else 0
        if number == rounds + 1 and file.is_file():
            yield f"{file} is not read. If it holds round {number}, save it as CSV under {number:02}.csv."


def idle_bans(settings: Settings, entries: EntryList) -> Iterator[str]:
    """Name each column by which players are to be kept apart, but in which nobody has anything."""
    for column in dict.fromkeys(rule.column for rule in settings.keep_apart if rule.column):
        if entries.players and not any(column_values(player, column) for player in entries.players):
            others = ", ".join(map(repr, entries.table.own_columns().values()))
            yield (
                f"[[keep_apart]] keeps nobody apart by {column!r}: in {entries.table.name} that column is "
                f"missing or empty. Fill it in{f', or name another column: {others}' if others else ''}."
            )


def _listed(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []
