"""The words for the standings that the terminal, the pages and the exports share."""

from fractions import Fraction

from swissopt.models.messages import Message, joined, msg
from swissopt.models.rounds import Result
from swissopt.models.rulings import Adjustment
from swissopt.models.teams.settings import Score
from swissopt.reports.labels import marks_label
from swissopt.reports.text import decimals
from swissopt.scoring.standings import PLAYOFF, SectionStandings, Stage, Standings

_UNFINISHED = {Result.PENDING: msg("in play"), Result.POSTPONED: msg("game postponed")}
TEAM_SCORES = {Score.MATCH_POINTS: msg("Match points"), Score.GAME_POINTS: msg("Game points")}


def stage_title(part: SectionStandings) -> Message:
    if part.stage is Stage.NOT_STARTED:
        return msg("Standings before round 1")
    if part.stage is Stage.FINAL:
        return msg("Final standings after round {round}", round=part.round)
    if part.stage is Stage.INTERIM:
        return msg("Standings after round {round}", round=part.round)
    if part.section.rounds[-1].open_games:
        return msg("Provisional standings in round {round}", round=part.round)
    return msg("Provisional standings after round {round}", round=part.round)


def note_on(standings: Standings, player: str) -> Message | None:
    """Say all that the numbers in a player's row do not."""
    unfinished, place = standings.unfinished.get(player), standings.playoffs.get(player)
    notes = [
        marks_label(standings.marks.get(player, ())),
        None if unfinished is None else _UNFINISHED[unfinished],
        *map(adjustment_label, standings.adjustments.get(player, ())),
        msg("place {place} in a play-off", place=place) if place else None,
    ]
    return joined(notes, "; ") if any(notes) else None


def decider_of(standings: Standings, player: str) -> Message | str:
    code = standings.decided_by.get(player, "")
    return msg("play-off") if code == PLAYOFF else code


def adjustment_label(adjustment: Adjustment) -> Message:
    points = signed(adjustment.points)
    label = (
        msg("penalty {points}", points=points)
        if adjustment.points < 0
        else msg("bonus {points}", points=points)
    )
    return joined([label, adjustment.reason or None], ": ")


def signed(points: Fraction) -> str:
    return ("+" if points > 0 else "") + decimals([points])[0]
