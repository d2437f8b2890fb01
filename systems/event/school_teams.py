"""School team standings, from each section's individual standings. Importing this loads pandas."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, action, msg, sentences, warning
from swissopt.models.school_teams import SchoolTeams
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.school_teams import Member, TeamStandings, rank_teams, team_tiebreaks
from swissopt.scoring.standings import Standings
from swissopt.scoring.team_names import lookalikes, team_names
from swissopt.systems.event.ranking import standings_of


def school_teams_of(
    tournament: Tournament, terms: SchoolTeams, section: str | None = None, *, round: int | None = None
) -> TeamStandings:
    """Rank the teams of each section, or of the one named, after a round, by default the latest."""
    codes = _announced_codes(terms)
    # The section's own tiebreaks say who counts, and the teams' tiebreaks say what those players add.
    order = standings_of(tournament, None, section, round=round)
    if order.has_teams:
        raise InputError(
            msg(
                "School teams add up the scores of an individual event, and here teams play matches. "
                "`{remedy}` ranks them.",
                remedy=action("standings"),
            )
        )
    values = standings_of(tournament, codes, section, round=round)
    is_merged = terms.across_sections and section is None
    groups = defaultdict(list)
    for member in _members(tournament, order, values):
        groups["" if is_merged else member.section].append(member)
    names = team_names(tournament.players, terms.column)
    teams = tuple(team for name, group in groups.items() for team in rank_teams(group, names, terms, name))
    notices = [*dict.fromkeys((*order.notices, *values.notices)), *lookalikes({team.name for team in teams})]
    if is_merged:
        notices += _unequal_sections(tournament)
    by_section = order.has_sections and not is_merged
    return TeamStandings(terms, order, values.tiebreaks, teams, by_section, tuple(notices))


def _announced_codes(terms: SchoolTeams) -> list[str]:
    try:
        return [tiebreak.code for tiebreak in team_tiebreaks(terms.tiebreaks)]
    except InputError as error:
        where = msg("Correct `tiebreaks` under [school_teams] in tournament.toml.").in_forms(
            msg("Correct the tiebreaks of the school teams in Settings.")
        )
        raise InputError(sentences(where, error.message)) from None


def _members(tournament: Tournament, order: Standings, values: Standings) -> Iterator[Member]:
    rows = {row["id"]: row for row in values.table.to_dict("records")}
    for row in order.table.to_dict("records"):
        terms = {each.code: rows[row["id"]][each.code] or Fraction(0) for each in values.tiebreaks}
        yield Member(tournament.by_id[row["id"]], row.get("section", ""), row["rank"], row["score"], terms)


def _unequal_sections(tournament: Tournament) -> Iterator[Message]:
    if len({(each.settings.rounds, each.settings.points) for each in sections_of(tournament)}) > 1:
        yield warning(
            "The teams add up scores from sections that differ in their rounds or points, "
            "so not every player can earn the same."
        )
