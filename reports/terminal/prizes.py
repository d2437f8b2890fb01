"""The prize list for a terminal."""

from collections.abc import Sequence

from swissopt.models.messages import Voice, msg
from swissopt.models.prizes import money
from swissopt.models.tournament import Tournament
from swissopt.reports.careers import score_text
from swissopt.reports.labels import titled
from swissopt.reports.text import Column, aligned, said
from swissopt.scoring.prizes.awards import Award, Awards
from swissopt.scoring.prizes.lists import listed
from swissopt.scoring.prizes.teams import TeamAward


def prizes_table(tournament: Tournament, awards: Awards, voice: Voice) -> str:
    title = msg("Provisional prizes") if awards.provisional else msg("Prizes")
    parts = [said(titled(tournament, title), voice)]
    currency = tournament.settings.currency
    if rows := awards.rows:
        names = Column(msg("Name"), [row.name for row in rows])
        ids = Column(msg("Id"), [row.id for row in rows], right=True)
        parts.append(aligned(_columns(rows, [names, ids], currency), voice))
    if teams := awards.teams:
        names = Column(msg("Team"), [team.name for team in teams])
        scores = Column(msg("Score"), [score_text(team.score) for team in teams], right=True)
        parts.append(aligned(_columns(teams, [names, scores], currency), voice))
    if not rows and not teams:
        parts.append(said(msg("Nobody has won a prize."), voice))
    if working := [f"- {said(line, voice)}" for line in (awards.why_provisional, *awards.working) if line]:
        parts.append("\n".join([said(msg("Working"), voice), *working]))
    return "\n\n".join(parts)


def _columns(rows: Sequence[Award | TeamAward], who: list[Column], currency: str) -> list[Column]:
    columns = [
        Column(msg("Section"), [row.section for row in rows]),
        *who,
        Column(msg("Cash"), [money(row.cash, currency) if row.cash else "" for row in rows], right=True),
        Column(msg("Trophy"), [row.trophy or "" for row in rows]),
        Column(msg("Cash from"), [listed(row.prizes) if row.prizes else "" for row in rows]),
    ]
    return [column for column in columns if any(column.cells)]
