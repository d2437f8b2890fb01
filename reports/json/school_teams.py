"""The school teams' standings as JSON. Scripts depend on these keys, so keys are only ever added."""

from collections.abc import Iterable

from swissopt.scoring.school_teams import Member, Team, TeamStandings


def teams_json(standings: TeamStandings, teams: Iterable[Team]) -> dict[str, object]:
    return {
        "round": standings.individual.round,
        "column": standings.terms.column,
        "top": standings.terms.top,
        "teams": [_team(standings, team) for team in teams],
    }


def _team(standings: TeamStandings, team: Team) -> dict[str, object]:
    return {
        "rank": team.rank,
        "name": team.name,
        **_values(team),
        **({"decided_by": team.decided_by} if team.decided_by else {}),
        **({"section": team.section} if standings.by_section else {}),
        "eligible": team.is_eligible,
        "provisional": standings.is_provisional(team.section),
        "players": [
            {"id": each.player.id, "name": each.player.name, **_values(each), "counted": is_counted}
            for members, is_counted in ((team.counting, True), (team.others, False))
            for each in members
        ],
    }


def _values(row: Member | Team) -> dict[str, object]:
    return {"score": float(row.score), "tiebreaks": {code: float(v) for code, v in row.tiebreaks.items()}}
