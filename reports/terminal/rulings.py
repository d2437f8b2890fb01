"""The bonus and penalty points as a table for a terminal."""

from swissopt.models.messages import Voice, msg
from swissopt.models.tournament import Tournament
from swissopt.reports.standings import signed
from swissopt.reports.text import Column, aligned, said


def adjustments_table(tournament: Tournament, voice: Voice) -> str:
    found = tournament.settings.adjustments
    if not found:
        return said(msg("Nobody has bonus or penalty points."), voice)
    counts = [
        msg("standings only") if each.standings_only else msg("standings and pairing") for each in found
    ]
    columns = [
        Column(msg("Round"), [str(each.round) for each in found], right=True),
        Column(msg("Id"), [each.player for each in found], right=True),
        Column(msg("Name"), [tournament.by_id[each.player].name for each in found]),
        Column(msg("Points"), [signed(each.points) for each in found], right=True),
        Column(msg("Counts for"), counts),
        Column(msg("Reason"), [each.reason for each in found]),
    ]
    return aligned(columns, voice)
