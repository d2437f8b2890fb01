"""Say on which lines of an entry list its teams are at fault."""

from swissopt.formats.problems import Problems
from swissopt.formats.sheets.entry_list import EntryList
from swissopt.models.messages import msg
from swissopt.models.settings import Settings
from swissopt.models.teams.rosters import teams_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import team_sections
from swissopt.systems.event.rosters import roster_faults


def check_rosters(entries: EntryList, settings: Settings) -> None:
    problems = Problems(entries.table.name)
    for player, fault in roster_faults(Tournament(settings, entries.players)):
        problems.add(entries.rows[entries.players.index(player)].line if player else 0, fault)
    problems.raise_any()


def check_new_rosters(entries: EntryList, settings: Settings) -> None:
    """Also refuse a list of one team, whose column is far more often the wrong one than meant."""
    check_rosters(entries, settings)
    problems = Problems(entries.table.name)
    for section in team_sections(Tournament(settings, entries.players)):
        if len(teams := teams_of(section)) == 1:
            alone = msg(
                "Every player is in team {team}, and a team event needs at least two. Add the other teams' "
                "players, or check which column names the teams.",
                team=teams[0].name,
            )
            problems.add(0, section.about(alone))
    problems.raise_any()
