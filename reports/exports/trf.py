"""Report a tournament in FIDE's format."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from swissopt.formats.trf import format_trf
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Warn, msg, warning
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.reports.exports.tables import is_tournament_folder
from swissopt.scoring.sections import find_section
from swissopt.systems.event.ranking import standings_of
from swissopt.systems.event.tiebreaks import section_tiebreaks


def reported_section(tournament: Tournament, name: str | None, warn: Warn) -> Section:
    """Return the section that goes into one TRF, under the title that the file gives it."""
    sections = sections_of(tournament)
    if name is None and len(sections) > 1:
        choices = ", ".join(f'"{section.name}"' for section in sections)
        raise InputError(
            msg(
                "A TRF holds one section. Choose it with {argument} and one of: {choices}.",
                argument=Argument("section"),
                choices=choices,
            )
        )
    section = sections[0] if name is None else find_section(tournament, name)
    part = section.tournament
    if len(sections) == 1:
        return section
    if len(part.players) > len(section.ids):
        warn(
            warning(
                "This section has games against another, so the file holds both. "
                "Report those games only once."
            )
        )
    title = ", ".join(filter(None, (part.settings.name, section.name)))
    return section._replace(tournament=replace(part, settings=replace(part.settings, name=title)))


def report_file(section: Section, edition: Literal["2026", "16"], keep_unicode: bool, warn: Warn) -> str:
    """Return the text of a TRF whose rank column follows the standings, and which names their tiebreaks."""
    tournament = section.tournament
    table = standings_of(tournament).table
    ranks = dict(zip(table["id"].tolist(), table["rank"].tolist(), strict=True))
    codes = tuple(replace(tiebreak, turn=1).code for tiebreak in section_tiebreaks(section))
    tournament = replace(tournament, settings=replace(tournament.settings, tiebreaks=codes))
    return format_trf(tournament, edition, warn, ranks=ranks, keep_unicode=keep_unicode)


def require_free(path: Path, folder: Path | None) -> None:
    """Refuse a name under which the report would replace, or be taken for, a file of a tournament."""
    place = path.resolve()
    inside = is_tournament_folder(place.parent) or (folder and place.is_relative_to(folder.resolve()))
    if inside and path.suffix.lower() in (".csv", ".toml", ".xlsx"):
        raise InputError(
            msg(
                "{path} is named like the tournament's own files. Choose a name such as report.trf.",
                path=path,
            )
        )
