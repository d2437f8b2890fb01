"""The bonus and penalty points as a table for a terminal."""

from swissopt.director.teams.entrants import entrants_for
from swissopt.models.messages import Voice, msg
from swissopt.models.tournament import Tournament
from swissopt.reports.standings import signed
from swissopt.reports.text import Column, aligned, said


def adjustments_table(tournament: Tournament, voice: Voice) -> str:
    found = tournament.settings.adjustments
    if not found:
        return said(msg("Nobody has bonus or penalty points."), voice)
    meant = entrants_for(tournament)
    ranked = [meant[each.player].ranked for each in found]
    counts = [
        msg("standings only") if each.standings_only else msg("standings and pairing") for each in found
    ]
    columns = [
        Column(msg("Round"), [str(each.round) for each in found], right=True),
        Column(msg("Id"), [each.id for each in ranked], right=True),
        Column(msg("Name"), [each.name for each in ranked]),
        Column(msg("Points"), [signed(each.points) for each in found], right=True),
        Column(msg("Counts for"), counts),
        Column(msg("Reason"), [each.reason for each in found]),
    ]
    return aligned(columns, voice)
