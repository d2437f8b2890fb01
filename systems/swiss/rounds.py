"""From a Swiss section to its next round: derive the position, solve it, and validate the answer.

pandas and the solver are imported late, so that a refusal does not wait for them.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from swissopt.models.entries import requested_byes
from swissopt.models.errors import InputError, NoLegalPairingError
from swissopt.models.messages import Message, joined, msg
from swissopt.models.position import Pairing
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.validator import Rulebook, validate_round
from swissopt.systems.protocol import Planned, Solver, left_out, require_valid


def pair_field(tournament: Tournament, field: Collection[str], rules: RuleSet, rulebook: Rulebook) -> Pairing:
    """Pair `field` for the next round by the rules alone, with no sections, fixed boards or look-ahead."""
    from swissopt.models.features import position_of
    from swissopt.solver.pairing import pair_position

    pairing = pair_position(position_of(tournament, field), rules) if field else Pairing(())
    _require_legal(tournament, pairing, field, rulebook)
    return pairing


def round_of(tournament: Tournament, pairings: Sequence[Pairing]) -> Round:
    """Return the pairings as the tournament's next round, with the byes requested for it."""
    boards = (board for pairing in pairings for board in pairing.boards)
    games = tuple(Game(board, white, black) for board, (white, black) in enumerate(boards, start=1))
    allocated = tuple(Bye(pairing.bye) for pairing in pairings if pairing.bye is not None)
    return Round(len(tournament.rounds) + 1, games, allocated + requested_byes(tournament))


def plan_section(
    section: Section, rules: RuleSet, rulebook: Rulebook, allow: Collection[str], solver: Solver
) -> Planned:
    """Pair a section, leaving any dead end by the cheapest way that breaks only the allowed rules."""
    if not allow:
        return _planned(section, rules, rulebook, solver)
    from swissopt.systems.swiss.dead_end import DeadEndError

    known = [constraint.name for constraint in rules.constraints]
    if unknown := [name for name in allow if name not in known]:
        raise InputError(
            msg(
                "There is no rule {name!r} to break. Choose from: {known}.",
                name=unknown[0],
                known=joined(known),
            )
        )
    try:
        return _planned(section, rules, rulebook, solver)
    except DeadEndError as error:
        way = next((way for way in error.ways if all(c.name in allow for c in way.constraints)), None)
        if way is None:
            raise
        note = msg("As allowed: {way}. Saving records that in tournament.toml.", way=error.describe(way))
    forced = tuple(FixedBoard(section.coming, *board, force=True) for board in way.boards)
    settings = replace(section.settings, fixed=section.settings.fixed + forced)
    waived = section._replace(tournament=replace(section.tournament, settings=settings))
    planned = plan_section(waived, rules, rulebook, allow, solver)
    return Planned(planned.round, [note, *planned.messages], forced + planned.forced)


def _planned(section: Section, rules: RuleSet, rulebook: Rulebook, solver: Solver) -> Planned:
    field = section.present()
    if len(field) < 2:
        return Planned(section.next_round(()), [section.about(left_out(section, one)) for one in field])
    pairing, warnings = _pair(section, rules, rulebook, field, solver)
    round_ = section.next_round(pairing.boards, [] if pairing.bye is None else [pairing.bye])
    return Planned(round_, [section.about(text) for text in warnings])


def _pair(
    section: Section, rules: RuleSet, rulebook: Rulebook, field: Sequence[str], solver: Solver
) -> tuple[Pairing, list[Message]]:
    """Pair around the fixed boards, and look ahead."""
    from swissopt.models.features import position_of
    from swissopt.solver.pairing import merged, pair_position
    from swissopt.systems.swiss.look_ahead import look_ahead

    fixed = [b for b in section.settings.fixed if b.round == section.coming and b.white in section.ids]
    by_hand = Pairing(
        tuple((board.white, board.black) for board in fixed if board.black is not None),
        next((board.white for board in fixed if board.black is None), None),
    )
    rest = set(field).difference(*by_hand.boards, [by_hand.bye])
    whole = position_of(section.tournament, field)
    position = whole.among(rest) if fixed else whole
    try:
        pairing = pair_position(position, rules, solver, _expected(section))
    except NoLegalPairingError:
        from swissopt.systems.swiss.dead_end import DeadEndError

        raise DeadEndError(section, position, rules, fixed) from None
    pairing, warnings = look_ahead(section, position, rules, pairing, by_hand)
    _require_legal(section.tournament, pairing, rest, rulebook)
    return merged(whole, pairing, by_hand) if fixed else pairing, warnings


def _expected(section: Section) -> Pairing | None:
    if (round_ := section.expected) is None:
        return None
    allocated = (bye.player for bye in round_.byes if bye.kind is PlayerOutcome.BYE)
    return Pairing(tuple((game.white, game.black) for game in round_.games), next(allocated, None))


def _require_legal(
    tournament: Tournament, pairing: Pairing, field: Collection[str], rulebook: Rulebook
) -> None:
    round_ = round_of(tournament, [pairing])
    require_valid(round_, validate_round(tournament, round_, field, rulebook))
