"""Keep an export from replacing, or being taken for, a tournament's own files."""

import os
from pathlib import Path

from swissopt.formats.single_file import is_stream
from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.reports.exports.tables import is_tournament_folder

_OWN_SUFFIXES = (".csv", ".toml", ".xlsx", ".html")


def require_destination(path: Path, suffix: str) -> None:
    """No file of a tournament has this suffix, so insisting on it protects them all, even behind a link."""
    if is_stream(path):
        return
    place = Path(os.path.realpath(path))
    for folder in place.parents:
        is_reserved = folder.name.lower() == "rounds" or folder.suffix.lower() in _OWN_SUFFIXES
        if is_reserved and is_tournament_folder(folder.parent):
            raise InputError(
                msg("{path} is kept for the tournament's own files. Choose another place.", path=folder)
            )
    if place.suffix.lower() != suffix:
        raise InputError(
            msg(
                "{path} may be a file of another kind. Choose a name that ends in {suffix}.",
                path=place,
                suffix=suffix,
            )
        )
