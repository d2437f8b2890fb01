"""The one way from a tournament to a round: derive the position, solve it, and validate the answer.

pandas and the solver are imported late, so that a refusal does not wait for them.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from swissopt.models.entries import players_to_pair
from swissopt.models.errors import InputError, NoLegalPairingError
from swissopt.models.position import Pairing
from swissopt.models.rounds import Bye, Game, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.solver.rules.rule_sets import rules_of
from swissopt.systems.breaches import board_faults, fixed_boards, require_valid, round_faults
from swissopt.systems.length import refuse_if_scheduled
from swissopt.systems.registry import KNOCKOUT, scheduled

__all__ = [
    "Planned",
    "board_faults",
    "checked_pairing",
    "plan_allowing",
    "plan_round",
    "round_faults",
    "round_of",
]


class Planned(NamedTuple):
    round: Round
    warnings: list[str]


def checked_pairing(tournament: Tournament, field: Collection[str]) -> Pairing:
    """Pair `field` for the next round by the tournament's rules and nothing else."""
    from swissopt.models.features import position_of
    from swissopt.solver.pairing import pair_position

    rules = rules_of(tournament.settings)
    pairing = pair_position(position_of(tournament, field), rules) if field else Pairing(())
    require_valid(tournament, round_of(tournament, [pairing]), field)
    return pairing


def plan_round(tournament: Tournament) -> Planned:
    """Pair the next round as a director's: section by section, around fixed boards, looking ahead."""
    if system := scheduled(tournament.settings.rules):
        return _plan_scheduled(tournament, system)
    number, field = len(tournament.rounds) + 1, players_to_pair(tournament)
    fixed = fixed_boards(tournament, field)
    pairings, warnings, too_few = [], [], []
    for section in sections_of(tournament):
        present = [player for player in field if player in section.ids]
        if len(present) > 1:
            pairing, notes = _pair_section(section, present, [b for b in fixed if b.white in section.ids])
            pairings.append(pairing)
            warnings += [in_section(section, note) for note in notes]
        elif present:
            too_few.append(tournament.by_id[present[0]].name)
            warnings.append(in_section(section, f"{too_few[-1]} has nobody to play, and is left out."))
    if not pairings:
        left = (
            f"only {' and '.join(too_few)} {'is' if len(too_few) == 1 else 'are'}" if field else "nobody is"
        )
        raise InputError(
            f"Round {number} needs at least two players{' in one section' * (len(too_few) > 1)}, and {left} "
            "left to pair. Use `swissopt add-player` or `swissopt return`, or check the columns "
            "`first_round`, `last_round` and `byes` of players.csv."
        )
    return Planned(round_of(tournament, pairings), warnings)


def _plan_scheduled(tournament: Tournament, system: str) -> Planned:
    if system != KNOCKOUT:
        from swissopt.systems.round_robin.rounds import plan_round_robin

        return plan_round_robin(tournament)
    from swissopt.systems.knockout.rounds import plan_knockout

    planned = plan_knockout(tournament)
    require_valid(tournament, planned.round, ())
    return planned


def plan_allowing(tournament: Tournament, allow: Collection[str]) -> tuple[Tournament, Planned, list[str]]:
    """Pair the next round, leaving any dead end by the cheapest way that breaks only the allowed rules.

    The games that break them become forced boards of the tournament returned, which is their record.
    """
    if not allow:
        return tournament, plan_round(tournament), []
    refuse_if_scheduled(tournament, "there is no rule to break", "Leave out --allow.")
    from swissopt.systems.swiss.dead_end import DeadEndError

    known = [constraint.name for constraint in rules_of(tournament.settings).constraints]
    if unknown := [name for name in allow if name not in known]:
        raise InputError(f"There is no rule {unknown[0]!r} to break. Choose from: {', '.join(known)}.")
    notes: list[str] = []
    while True:
        try:
            planned = plan_round(tournament)
        except DeadEndError as error:
            way = next((way for way in error.ways if all(c.name in allow for c in way.constraints)), None)
            if way is None:
                raise
            forced = tuple(FixedBoard(error.round, *board, force=True) for board in way.boards)
            settings = replace(tournament.settings, fixed=tournament.settings.fixed + forced)
            tournament = replace(tournament, settings=settings)
            notes.append(f"As allowed: {error.describe(way)}. Saving records that in tournament.toml.")
        else:
            return tournament, planned, notes or ["This round breaks no rule, so --allow was not used."]


def in_section(section: Section, text: str) -> str:
    return f"Section {section.name}: {text}" if section.name else text


def _pair_section(
    section: Section, field: Sequence[str], fixed: Sequence[FixedBoard]
) -> tuple[Pairing, list[str]]:
    from swissopt.models.features import position_of
    from swissopt.solver.pairing import merged, pair_position
    from swissopt.systems.swiss.look_ahead import look_ahead

    tournament = section.tournament
    rules = rules_of(tournament.settings)
    by_hand = Pairing(
        tuple((board.white, board.black) for board in fixed if board.black is not None),
        next((board.white for board in fixed if board.black is None), None),
    )
    rest = set(field).difference(*by_hand.boards, [by_hand.bye])
    whole = position_of(tournament, field)
    position = whole.among(rest) if fixed else whole
    try:
        pairing = pair_position(position, rules)
    except NoLegalPairingError:
        from swissopt.systems.swiss.dead_end import DeadEndError

        raise DeadEndError(section, position, rules, fixed) from None
    pairing, warnings = look_ahead(section, position, rules, pairing, by_hand)
    require_valid(tournament, round_of(tournament, [pairing]), rest)
    return merged(whole, pairing, by_hand) if fixed else pairing, warnings


def round_of(tournament: Tournament, pairings: Sequence[Pairing]) -> Round:
    """Return the sections' pairings as the tournament's next round, with the byes requested for it."""
    number = len(tournament.rounds) + 1
    boards = (board for pairing in pairings for board in pairing.boards)
    games = tuple(Game(board, white, black) for board, (white, black) in enumerate(boards, start=1))
    allocated = tuple(Bye(pairing.bye) for pairing in pairings if pairing.bye is not None)
    requested = tuple(
        Bye(player.id, kind)
        for player in tournament.seeding
        if player.byes and player.is_entered(number) and (kind := player.requested_bye(number)) is not None
    )
    return Round(number, games, allocated + requested)
