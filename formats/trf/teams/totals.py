"""The teams' totals, which record `310` states and which order the matches."""

from fractions import Fraction

from swissopt.models.rounds import PlayerOutcome
from swissopt.models.tournament import Tournament

Scores = dict[str, Fraction]  # by team id


def scores_by_round(teams: Tournament) -> list[Scores]:
    """Return the scores before round 1 and after each round, in the view that `team_section` gives."""
    value = {outcome: teams.settings.points.of(outcome) for outcome in PlayerOutcome}
    found = [dict.fromkeys(teams.by_id, Fraction(0))]
    for round_ in teams.rounds:
        scores = found[-1].copy()
        for game in round_.as_for_pairing().games:
            white, black = game.earned or (value[outcome] for outcome in game.result.outcomes)
            scores[game.white] += white
            scores[game.black] += black
        for bye in round_.byes:
            scores[bye.player] += value[bye.kind]
        found.append(scores)
    return found


def stated_totals(teams: Tournament) -> Scores:
    """Return the scores after the last round, with the bonuses and penalties so far."""
    scores = scores_by_round(teams)[-1]
    for each in teams.settings.adjustments:
        if each.round <= len(teams.rounds):
            scores[each.player] += each.points
    return scores
