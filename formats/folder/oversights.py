"""What a director has put into a folder in good faith, but that has no effect."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from swissopt.formats.sheets.entry_list import EntryList
from swissopt.models.entries import column_values
from swissopt.models.messages import Message, joined, msg, sentences, warning
from swissopt.models.settings import Settings

_LIKE_A_ROUND = re.compile(r"(?:round|r)?[ _-]?([0-9]{1,2})\b.*", re.IGNORECASE)
_TABLE_SUFFIXES = ("", ".csv", ".numbers", ".ods", ".tsv", ".txt", ".xls", ".xlsx")
# How Dropbox, Nextcloud, Google Drive, Syncthing, iCloud, OneDrive and file managers name a copy.
# Brackets and words after " - " count whatever they say, since they come in the user's language.
_COPY = re.compile(
    r"(?P<before>(?:copy of|kopie von|copie de|copia d[ei]|cópia de|αντίγραφο(?: του)?|копия) )?"
    r"(?P<stem>players|tournament|corrections|rules|rounds|[0-9]{1,2})"
    r"(?P<after> ?[(\[].*[)\]]| [-–—] .+| [0-9]+|[ _.-].*(?:conflict|copy|αντίγραφο|macbook).*|_conf\(.*"
    r"|-(?-i:[A-Z][A-Z0-9-]{3,})|-(?:pc|desktop|laptop)\b.*)?",
    re.IGNORECASE,
)


def rival_copies(root: Path, rounds: int) -> Iterator[Message]:
    """Name the copies that appear when a shared folder is changed on two computers at once."""
    for file in (*_listed(root), *_listed(root / "rounds")):
        match = _COPY.fullmatch(unicodedata.normalize("NFC", file.stem))
        if not match or not (match["before"] or match["after"]):
            continue
        original = file.with_name(match["stem"] + file.suffix)
        if match["stem"].isdecimal():
            # `stray_files` has better advice for a file that starts with the next round's number.
            if file.parent == root or (int(match["stem"]) == rounds + 1 and not match["before"]):
                continue
        elif not original.exists():
            continue
        if file.suffix.lower() in (".csv", ".xlsx", ".toml") or file.is_dir():
            yield warning(
                "{file} is not read. It seems to be a copy of {original}, and may hold changes from another "
                "computer. Compare the two, keep what is right under the name {original}, and move the copy "
                "out of the folder.",
                file=str(file),
                original=original.name,
            )


def stray_files(root: Path, rounds: int) -> Iterator[Message]:
    """Name the files that seem meant as the settings or the next round, such as 02.csv.txt."""
    for file in _listed(root):
        name = file.name.lower()
        if name.startswith("tournament.") and name.endswith((".txt", ".tml")):
            yield warning(
                "{file} is not read. If it holds the settings, rename it to tournament.toml.", file=str(file)
            )
        elif not rounds and name in ("round", "rounds") and file.name != "rounds" and _listed(file):
            yield warning("{file} is not read. If it holds the rounds, rename it to rounds.", file=str(file))
    for file in _listed(root / "rounds"):
        match = _LIKE_A_ROUND.fullmatch(file.name)
        number = int(match[1]) if match and file.suffix.lower() in _TABLE_SUFFIXES else 0
        if number == rounds + 1 and file.is_file():
            yield warning(
                "{file} is not read. If it holds round {round}, save it as CSV under {name}.",
                file=str(file),
                round=number,
                name=f"{number:02}.csv",
            )


def idle_bans(settings: Settings, entries: EntryList) -> Iterator[Message]:
    """Name each column by which players are to be kept apart, but in which nobody has anything."""
    for column in dict.fromkeys(rule.column for rule in settings.keep_apart if rule.column):
        if entries.players and not any(column_values(player, column) for player in entries.players):
            others = [repr(heading) for heading in entries.table.own_columns().values()]
            yield sentences(
                warning(
                    "[[keep_apart]] keeps nobody apart by {column!r}: in {file} that column is "
                    "missing or empty.",
                    column=column,
                    file=entries.table.name,
                ),
                msg("Fill it in, or name another column: {columns}.", columns=joined(others))
                if others
                else msg("Fill it in."),
            )


def _listed(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []
