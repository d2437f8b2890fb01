"""Warn of a dead end in a later round, and steer around it where the director asks for that."""

from dataclasses import replace

from swissopt.models.errors import UnprovenError
from swissopt.models.features import position_of, separated
from swissopt.models.messages import Message, action, msg, sentences, warning
from swissopt.models.position import Pairing, Position
from swissopt.models.sections import Section
from swissopt.solver.look_ahead import Outlook, meetings_of
from swissopt.solver.rules.rule_set import RuleSet

MOST_PLAYERS = 40  # the model has a Boolean for each pair in each remaining round


def look_ahead(
    section: Section, position: Position, rules: RuleSet, pairing: Pairing, by_hand: Pairing
) -> tuple[Pairing, list[Message]]:
    """Return the round to play, which is `pairing` unless look-ahead finds a safer one, and any warnings."""
    if len(position.players) > MOST_PLAYERS:
        return pairing, []
    if section.expected and not section.settings.look_ahead:
        return pairing, []  # A check reads only the round, which a warning cannot change.
    later = _later_positions(section)
    outlook = Outlook(position, later, rules, meetings_of(by_hand))
    try:
        rounds = outlook.rounds_after(pairing)
        if rounds == len(later):
            return pairing, []
        stuck = warning(
            "This round leaves no pairing without a rematch, a second bye or a ban for round {round}.",
            round=later[rounds].round,
        )
        if rules.prescribed:
            return pairing, [
                sentences(stuck, msg("The {rules} rules allow no other round.", rules=rules.name))
            ]
        if not outlook.can_leave(rounds + 1):
            return pairing, [sentences(stuck, msg("There is no other round that does better."))]
        safer = outlook.best_round() if section.settings.look_ahead else None
    except UnprovenError:
        unsure = warning("The look-ahead could not tell in time whether every later round can be paired.")
        return pairing, [unsure]
    if safer is None:
        remedy = msg(
            "Another round avoids that: set `look_ahead = true` in tournament.toml and pair it again "
            "(`{remedy}`, if it is saved).",
            remedy=action("unpair"),
        ).in_forms(
            msg(
                "Another round avoids that: in Settings, choose to keep the later rounds pairable, "
                "and pair it again (`{remedy}`, if it is saved).",
                remedy=action("unpair"),
            )
        )
        return pairing, [sentences(stuck, remedy)]
    chosen, reached = safer
    changed = warning(
        "The look-ahead changed this round, because the usual one leaves no pairing without a rematch, "
        "a second bye or a ban for round {round}.",
        round=later[rounds].round,
    )
    if reached == len(later):
        return chosen, [changed]
    still = warning("Even so, round {round} will have no legal pairing.", round=later[reached].round)
    return chosen, [changed, still]


def _later_positions(section: Section) -> list[Position]:
    """Today's state of each later round's field. With an open length, only the next round is foreseen."""
    tournament = section.tournament
    number = len(tournament.rounds) + 1
    everyone = position_of(tournament, section.ids)
    positions = []
    for later in range(number + 1, (tournament.settings.rounds or number + 1) + 1):
        field = set(section.present(later))
        if len(field) > 1:
            bans = separated(tournament, later, field, strict=True)
            positions.append(replace(everyone.among(field), round=later, keep_apart=bans))
    return positions
