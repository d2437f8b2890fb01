"""The school teams' standings and their working, for a terminal."""

from collections.abc import Sequence

from swissopt.models.messages import Message, Voice, joined, msg
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import NO_SECTION, titled
from swissopt.reports.school_teams import method, no_teams, stages, team_note
from swissopt.reports.text import Column, aligned, decimals, said
from swissopt.scoring.school_teams import Member, Team, TeamStandings


def teams_text(tournament: Tournament, standings: TeamStandings, worked: Sequence[Team], voice: Voice) -> str:
    """The standings, and the working of some teams below their section's list."""
    parts = [said(titled(tournament, msg("Teams")), voice)]
    for section, teams in standings.lists().items():
        named = msg("Section: {section}", section=section) if section else NO_SECTION
        headings = [*([named] if standings.by_section else []), *stages(standings, section)]
        parts += [
            "\n".join(said(line, voice) for line in headings),
            aligned(_ranking(standings, teams), voice),
        ]
        for team in worked:
            if team.section == section:
                parts.append(f"{said(_heading(team), voice)}\n{aligned(_working(team), voice)}")
    parts.append(said(method(standings) if standings.teams else no_teams(standings), voice))
    return "\n\n".join(parts)


def _ranking(standings: TeamStandings, teams: Sequence[Team]) -> list[Column]:
    remarks = [
        Column(msg("Decided by"), [team.decided_by or "" for team in teams]),
        Column(msg("Note"), [team_note(standings, team) or "" for team in teams]),
    ]
    return [
        Column(msg("Rank"), [str(team.rank) for team in teams], right=True),
        Column(msg("Team"), [team.name for team in teams]),
        Column(msg("Players"), [str(team.size) for team in teams], right=True),
        Column(msg("Score"), decimals(team.score for team in teams), right=True),
        *(
            Column(code, decimals(t.tiebreaks[code] for t in teams), right=True)
            for code in teams[0].tiebreaks
        ),
        *(column for column in remarks if any(column.cells)),
    ]


def _heading(team: Team) -> Message:
    decided = msg("Its place was decided by {code}.", code=team.decided_by) if team.decided_by else None
    return joined([msg("The working for {team}", team=team.name), decided], ". ")


def _working(team: Team) -> list[Column]:
    """The players who count, their total, and then the others."""
    rows: list[Member | Team] = [*team.counting, team, *team.others]
    people = [*team.counting, None, *team.others]
    sections = Column(msg("Section"), [each.section if each else "" for each in people])
    notes = [""] * (len(team.counting) + 1)
    return [
        Column(msg("Id"), [each.player.id if each else "" for each in people], right=True),
        Column(msg("Name"), [each.player.name if each else msg("Total") for each in people]),
        *([sections] if not team.section and any(sections.cells) else []),
        Column(msg("Rank"), [str(each.rank) if each else "" for each in people], right=True),
        Column(msg("Score"), decimals(row.score for row in rows), right=True),
        *(Column(code, decimals(row.tiebreaks[code] for row in rows), right=True) for code in team.tiebreaks),
        *([Column(msg("Note"), [*notes, *(msg("not counted") for _ in team.others)])] if team.others else []),
    ]
