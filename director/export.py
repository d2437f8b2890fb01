"""Report a tournament in FIDE's format."""

from pathlib import Path
from typing import Literal

from swissopt.formats.folder import Folder
from swissopt.formats.text import Warn
from swissopt.formats.trf import format_trf
from swissopt.models.errors import InputError
from swissopt.models.tournament import Tournament
from swissopt.scoring.standings import standings_of


def report_file(
    tournament: Tournament, edition: Literal["2026", "16"], keep_unicode: bool, warn: Warn
) -> str:
    """Return the text of a TRF whose rank column follows the standings."""
    table = standings_of(tournament).table
    ranks = dict(zip(table["id"].tolist(), table["rank"].tolist(), strict=True))
    return format_trf(tournament, edition, warn, ranks=ranks, keep_unicode=keep_unicode)


def require_free(path: Path, folder: Folder) -> None:
    """Refuse a name under which the report would replace, or be taken for, a file of the tournament."""
    inside = path.resolve().is_relative_to(folder.settings_path.parent.resolve())
    if inside and path.suffix.lower() in (".csv", ".toml", ".xlsx"):
        raise InputError(
            f"{path} is named like the tournament's own files. Choose a name such as report.trf."
        )
