"""The standings with each one's working, the results by board, the school teams, and play-offs."""

from starlette.responses import Response

from swissopt.api import ranking, rulings
from swissopt.desk.screen import Screen
from swissopt.desk.visit import Visit
from swissopt.models.messages import joined, msg, sentences
from swissopt.reports.columns import shown_columns
from swissopt.reports.labels import tiebreak_label, tiebreak_order
from swissopt.reports.pages.board_views import board_sheet
from swissopt.reports.pages.team_views import team_sheets
from swissopt.reports.pages.wall import wall_of
from swissopt.reports.standings import adjustment_label, stage_title
from swissopt.reports.terminal.standings import ranking_columns
from swissopt.reports.terminal.working import method_of, working_columns
from swissopt.reports.text import decimals
from swissopt.scoring.standings import SectionStandings

screen = Screen("standings", msg("Standings"), 50, {"standings": "standings", "playoff": "standings/player"})

_ROWS = 200  # of one section on a page


@screen.get()
def table(visit: Visit) -> Response:
    section, first = visit.text("section") or None, visit.number("from") or 0
    _, found, messages = ranking.standings(visit.store, section=section, round=visit.number("round"))
    shown, parts = shown_columns(found.tournament), []
    for part in found.standings.sections:
        rows = part.table.iloc[first : first + _ROWS]
        parts.append(
            {
                "section": part.section.name,
                "stage": stage_title(part),
                "links": [_working_url(visit, part, each) for each in rows["id"].tolist()],
                "has_teams": part.teams is not None,
                "boards": board_sheet(part),
                "columns": ranking_columns(found.standings, part, rows, shown),
                "order": tiebreak_order(part.tiebreaks),
                "more": first + _ROWS if len(part.table) > first + _ROWS else None,
            }
        )
    teams = (
        team_sheets(wall_of(found.tournament, None, section))
        if found.tournament.settings.school_teams
        else []
    )
    return visit.page(
        "standings.html", *messages, parts=parts, teams=teams, rounds=len(visit.tournament.rounds)
    )


def _working_url(visit: Visit, part: SectionStandings, entrant: str) -> str:
    """A team goes by its name and section, since its number may also be a player's id."""
    who, section = (part.teams.by_id[entrant].name, part.section.name) if part.teams else (entrant, "")
    return visit.url("standings/player", player=who, section=section or None, round=visit.number("round"))


@screen.get("player")
def working(visit: Visit) -> Response:
    """A remedy names all the players of a tie, and any of them leads to it."""
    found = ranking.standings(
        visit.store, section=visit.text("section") or None, round=visit.number("round")
    ).value
    tie = ranking.tiebreak_working(found, visit.text("player") or visit.text("players"))
    part = next(part for part in tie.standings.sections if tie.player.id in part.section.ids)
    standings, level = (
        tie.standings.of(part),
        map(part.section.tournament.by_id.__getitem__, part.table["id"]),
    )
    workings = [
        (
            joined([tiebreak_label(each.tiebreak), *decimals([each.value])], ": "),
            sentences(*method_of(each)),
            working_columns(each.lines) if each.lines else [],
        )
        for each in tie.workings
    ]
    return visit.page(
        "working.html",
        subject=tie.player,
        section=part.section,
        team=part.teams.by_id[tie.player.id] if part.teams else None,
        level=list(level),
        columns=ranking_columns(tie.standings, part, part.table, []),
        workings=workings,
        adjustments=list(map(adjustment_label, standings.adjustments.get(tie.player.id, ()))),
        has_playoff=tie.player.id in standings.playoffs,
    )


@screen.post("playoff")
def playoff(visit: Visit) -> Response:
    cancel = bool(visit.text("cancel"))
    players = [visit.text("cancel")] if cancel else list(filter(None, visit.texts("place")))
    state, found, messages = rulings.playoff(
        visit.store, players, cancel=cancel, section=visit.text("section") or None
    )
    names = joined((each.ranked.name for each in rulings.entrants(state.tournament, found.players)), "; ")
    if cancel:
        return visit.done(
            msg("The play-off is removed: {players}.", players=names), *messages, to="standings"
        )
    return visit.done(
        msg("The play-off is recorded, best first: {players}.", players=names), *messages, to="standings"
    )
