"""The words about school teams that the terminal and the report share."""

from swissopt.models.messages import Message, joined, msg, plural, sentences
from swissopt.reports.labels import tiebreak_order
from swissopt.reports.standings import stage_title
from swissopt.scoring.school_teams import Team, TeamStandings
from swissopt.scoring.standings import Stage


def method(standings: TeamStandings) -> Message:
    """Say how the teams are ranked."""
    scoring = plural(
        "A team's score is that of its best player.",
        "A team's score is the sum of its best {count} players' scores.",
        standings.terms.top,
    )
    summed = msg("Each is added up over the players who count.") if standings.tiebreaks else None
    return sentences(scoring, tiebreak_order(standings.tiebreaks), summed)


def stages(standings: TeamStandings, section: str) -> list[Message]:
    """Say how far the sections behind a list have got, and name them only if that differs."""
    titles = [(each.section, stage_title(each)) for each in standings.sections_behind(section)]
    if all(title == titles[0][1] for _, title in titles):
        return [titles[0][1]]
    return [each.about(title) for each, title in titles]


def team_note(standings: TeamStandings, team: Team) -> Message | None:
    is_final = all(each.stage is Stage.FINAL for each in standings.sections_behind(team.section))
    notes = []
    if not team.is_eligible:
        notes.append(msg("too few players for a prize"))
    if team.is_tied and is_final:
        notes.append(msg("level on everything"))
    return joined(notes, "; ") if notes else None


def no_teams(standings: TeamStandings) -> Message:
    return msg("Nobody who counts has a team in the column {column!r}.", column=standings.terms.column)
