"""The prize list for a terminal."""

from swissopt.models.messages import Voice, msg
from swissopt.models.prizes import money
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import titled
from swissopt.reports.text import Column, aligned, said
from swissopt.scoring.prize_lists import listed
from swissopt.scoring.prizes import Awards


def prizes_table(tournament: Tournament, awards: Awards, voice: Voice) -> str:
    title = msg("Provisional prizes") if awards.provisional else msg("Prizes")
    parts = [said(titled(tournament, title), voice)]
    if awards.rows:
        parts.append(aligned(_columns(awards, tournament.settings.currency), voice))
    else:
        parts.append(said(msg("Nobody has won a prize."), voice))
    if working := [f"- {said(line, voice)}" for line in (awards.why_provisional, *awards.working) if line]:
        parts.append("\n".join([said(msg("Working"), voice), *working]))
    return "\n\n".join(parts)


def _columns(awards: Awards, currency: str) -> list[Column]:
    rows = awards.rows
    columns = [
        Column(msg("Section"), [row.section for row in rows]),
        Column(msg("Name"), [row.name for row in rows]),
        Column(msg("Id"), [row.id for row in rows], right=True),
        Column(msg("Cash"), [money(row.cash, currency) if row.cash else "" for row in rows], right=True),
        Column(msg("Trophy"), [row.trophy for row in rows]),
        Column(msg("Cash from"), [listed(row.prizes) if row.prizes else "" for row in rows]),
    ]
    return [column for column in columns if any(column.cells)]
