"""The standings as JSON. Scripts depend on these keys, so keys are only ever added."""

from collections.abc import Iterator

from swissopt.director.teams.entrants import entrants_for
from swissopt.models.messages import ENGLISH
from swissopt.models.rounds import Result
from swissopt.models.rulings import Adjustment
from swissopt.models.tournament import Tournament
from swissopt.reports.json.rating_changes import estimate_json
from swissopt.scoring.standings import TEAM_COLUMNS, SectionStandings, Stage, Standings
from swissopt.scoring.teams.boards import BoardResult


def standings_json(standings: Standings) -> dict[str, object]:
    """Where `round` alone does not say how far the event is, `provisional` and `sections` do."""
    parts = standings.sections
    is_behind = any(part.round < standings.round and part.stage is not Stage.FINAL for part in parts)
    are_apart = is_behind or bool(parts[0].section.settings.sections)
    says_stage = are_apart or any(Result.POSTPONED in part.unfinished.values() for part in parts)
    players = [player for part in parts if not part.teams for player in _players(standings, part, says_stage)]
    found: dict[str, object] = {"round": standings.round, "players": players}
    if standings.has_teams:
        found["teams"] = [
            team for part in parts if part.teams for team in _players(standings.of(part), part, says_stage)
        ]
        found["boards"] = board_rows(standings)
    if says_stage:
        found["provisional"] = any(part.stage is Stage.PROVISIONAL for part in parts)
    if says_stage and standings.has_sections:
        found["sections"] = [
            {
                "section": part.section.name,
                "round": part.round,
                "stage": part.stage.value,
                "tiebreaks": [tiebreak.code for tiebreak in part.tiebreaks],
            }
            for part in parts
        ]
    return found


def board_rows(standings: Standings) -> list[dict[str, object]]:
    """Return the players' own results in the team sections."""
    return [
        _board_row(each) | ({"section": section} if standings.has_sections else {})
        for section, results in standings.by_board().items()
        for each in results
    ]


def _board_row(result: BoardResult) -> dict[str, object]:
    return {
        "board": result.board,
        "rank": result.rank,
        "id": result.player.id,
        "name": result.player.name,
        "team": result.team.name,
        "score": float(result.score),
        "games": result.games,
        "percentage": float(round(result.percentage, 1)),
        "performance": result.performance,
    }


def adjustments_json(tournament: Tournament) -> dict[str, object]:
    meant, rows = entrants_for(tournament), []
    for each in tournament.settings.adjustments:
        ranked, team = meant[each.player].ranked, meant[each.player].team
        rows.append({"id": ranked.id, **({"team": team.name} if team else {}), **adjustment_json(each)})
    return {"adjustments": rows}


def adjustment_json(adjustment: Adjustment) -> dict[str, object]:
    return {
        "points": float(adjustment.points),
        "reason": adjustment.reason,
        "round": adjustment.round,
        "standings_only": adjustment.standings_only,
    }


def _players(standings: Standings, part: SectionStandings, says_stage: bool) -> Iterator[dict[str, object]]:
    """Scripts compare `progress` with known words, so it is English in every language."""
    codes = [tiebreak.code for tiebreak in part.tiebreaks]
    for row in part.table.to_dict("records"):
        player = row["id"]
        optional = {
            "decided_by": standings.decided_by.get(player),
            "section": part.section.name if standings.has_sections else None,
            "group": row.get("group"),
            "progress": ENGLISH.say(standings.progress[player].words) if part.has_progress else None,
            "adjustments": [adjustment_json(each) for each in standings.adjustments.get(player, ())] or None,
            "playoff": standings.playoffs.get(player),
            "rating_estimate": estimate_json(standings.estimates[player]) if standings.estimates else None,
        }
        marks = list(standings.marks.get(player, ()))
        if says_stage and player in part.unfinished:
            marks.append("postponed" if part.unfinished[player] is Result.POSTPONED else "in-play")
        yield {
            "rank": row["rank"],
            "id": player,
            "name": row["name"],
            "score": float(row["score"]),
            "tiebreaks": {code: float(row[code]) for code in codes},
            **{key: float(row[key]) for key in TEAM_COLUMNS.values() if part.teams},
            **{key: value for key, value in optional.items() if value is not None},
            **dict.fromkeys(marks, True),
        }
