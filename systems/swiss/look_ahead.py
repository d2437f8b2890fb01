"""Warn of a dead end in a later round, and steer around it where the director asks for that."""

from dataclasses import replace

from swissopt.models.entries import players_to_pair
from swissopt.models.errors import UnprovenError
from swissopt.models.features import position_of, separated
from swissopt.models.position import Pairing, Position
from swissopt.models.sections import Section
from swissopt.solver.look_ahead import Outlook, meetings_of
from swissopt.solver.rules.rule_sets import RuleSet

MOST_PLAYERS = 40  # the model has a Boolean for each pair in each remaining round


def look_ahead(
    section: Section, position: Position, rules: RuleSet, pairing: Pairing, by_hand: Pairing
) -> tuple[Pairing, list[str]]:
    """Return the round to play, which is `pairing` unless look-ahead finds a safer one, and any warnings."""
    if len(position.players) > MOST_PLAYERS:
        return pairing, []
    later = _later_positions(section)
    outlook, fixed = Outlook(later, rules), meetings_of(by_hand)
    try:
        rounds = outlook.rounds_after(meetings_of(pairing) | fixed)
        if rounds == len(later):
            return pairing, []
        stuck = f"no pairing without a rematch, a second bye or a ban for round {later[rounds].round}"
        if rules.prescribed:
            return pairing, [f"This round leaves {stuck}. The {rules.name} rules allow no other round."]
        safer = outlook.best_round(position, fixed, rounds)
    except UnprovenError:
        return pairing, ["The look-ahead could not tell in time whether every later round can be paired."]
    if safer is None:
        return pairing, [f"This round leaves {stuck}, and no other round does better."]
    if not section.tournament.settings.look_ahead:
        remedy = "Another round avoids that: set `look_ahead = true` in tournament.toml and pair it again"
        return pairing, [f"This round leaves {stuck}. {remedy} (`swissopt unpair`, if it is saved)."]
    chosen, rounds = safer
    notes = [f"The look-ahead changed this round, because the usual one leaves {stuck}."]
    if rounds < len(later):
        notes.append(f"Even so, round {later[rounds].round} will have no legal pairing.")
    return chosen, notes


def _later_positions(section: Section) -> list[Position]:
    """Today's state of each later round's field. With an open length, only the next round is foreseen."""
    tournament = section.tournament
    number = len(tournament.rounds) + 1
    everyone = position_of(tournament, section.ids)
    positions = []
    for later in range(number + 1, (tournament.settings.rounds or number + 1) + 1):
        field = set(players_to_pair(tournament, later)) & section.ids
        if len(field) > 1:
            bans = separated(tournament, later, field, strict=True)
            positions.append(replace(everyone.among(field), round=later, keep_apart=bans))
    return positions
