"""The school teams' standings as a CSV or xlsx file. Its headings are the same in every language."""

from collections.abc import Iterator
from pathlib import Path

from swissopt.reports.exports.tables import Value, write_table
from swissopt.scoring.school_teams import TeamStandings


def export_team_standings(standings: TeamStandings, path: Path) -> None:
    write_table(path, "Teams", _rows(standings))


def _rows(standings: TeamStandings) -> Iterator[list[Value]]:
    codes = [tiebreak.code for tiebreak in standings.tiebreaks]
    section = ["section"] if standings.by_section else []
    yield ["rank", "name", "score", *codes, "size", "eligible", "counting", *section, "provisional"]
    for team in standings.teams:
        yield [
            team.rank,
            team.name,
            team.score,
            *team.tiebreaks.values(),
            team.size,
            "yes" if team.is_eligible else "no",
            "; ".join(member.player.name for member in team.counting),
            *(team.section for _ in section),
            "yes" if standings.is_provisional(team.section) else "no",
        ]
