"""Put rounds and hand-fixed boards before the validator."""

from collections import Counter
from collections.abc import Collection

from swissopt.director.progress import field_of
from swissopt.models.errors import InputError, InvalidPairingError
from swissopt.models.players import fold
from swissopt.models.rounds import Bye, Game, Round
from swissopt.models.sections import sections_of
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.solver.rules.rule_sets import rules_of
from swissopt.solver.validator import validate_round
from swissopt.systems.registry import KNOCKOUT, ROUND_ROBINS, scheduled, system_name


def _validate(before: Tournament, round_: Round, field: Collection[str]) -> list[str]:
    system = system_name(before.settings.rules)
    if system == KNOCKOUT:
        from swissopt.systems.knockout.rounds import knockout_faults

        return knockout_faults(before, round_)
    if system in ROUND_ROBINS:
        from swissopt.systems.round_robin.rounds import round_robin_faults

        return round_robin_faults(before, round_)
    rules = rules_of(before.settings)
    absolute_colors = any(constraint.name == "absolute-color" for constraint in rules.constraints)
    return validate_round(before, round_, rules.checked_as, field, absolute_colors, rules.color_bound)


def require_valid(before: Tournament, round_: Round, field: Collection[str]) -> None:
    """Stop a round that the solver made from being saved, if it breaks a hard constraint."""
    if faults := _validate(before, round_, field):
        heading = f"Round {round_.number} failed its check and was not saved. This is a fault in swissopt:"
        raise InvalidPairingError("\n  ".join([heading, *faults]))


def round_faults(before: Tournament, round_: Round) -> list[str]:
    """Return the hard constraints that a recorded round breaks, other than on boards that were forced."""
    if scheduled(before.settings.rules):
        return _validate(before, round_, field_of(round_))
    forced = {(b.white, b.black) for b in before.settings.fixed if b.force and b.round == round_.number}
    faults = []
    for section in sections_of(before):
        games = [g for g in round_.games if g.white in section.ids and (g.white, g.black) not in forced]
        for game in [game for game in games if game.black not in section.ids]:
            games.remove(game)
            faults.append(
                f"{_names(before, game.white, game.black)} (board {game.board}) are in different sections."
            )
        byes = [bye for bye in round_.byes if bye.player in section.ids and (bye.player, None) not in forced]
        own = Round(round_.number, tuple(games), tuple(byes))
        faults += _validate(section.tournament, own, field_of(own))
    return faults


def board_faults(tournament: Tournament, board: FixedBoard) -> list[str]:
    """Return the hard constraints that a hand-fixed board would break if it were played next."""
    section = next(section for section in sections_of(tournament) if board.white in section.ids)
    number = len(tournament.rounds) + 1
    if board.black is None:
        return _validate(section.tournament, Round(number, byes=(Bye(board.white),)), [board.white])
    if board.black not in section.ids:
        return [f"{_names(tournament, board.white, board.black)} are in different sections."]
    alone = Round(number, (Game(1, board.white, board.black),))
    faults = _validate(section.tournament, alone, [board.white, board.black])
    return [fault.replace(" (board 1)", "").replace(" on board 1", "") for fault in faults]


def fixed_boards(tournament: Tournament, field: Collection[str]) -> list[FixedBoard]:
    """Return the boards fixed for the next round, or refuse all those that cannot be played."""
    number = len(tournament.rounds) + 1
    boards = [board for board in tournament.settings.fixed if board.round == number]
    if not boards:
        return []
    section = {player.id: fold(player.section) for player in tournament.players}
    present, sizes = set(field), Counter(section[player] for player in field)
    faults = []
    for player, times in Counter(p for b in boards for p in (b.white, b.black) if p is not None).items():
        if player not in present:
            faults.append(f"{_names(tournament, player)} does not take part in this round.")
        elif times > 1:
            faults.append(f"{_names(tournament, player)} is on {times} fixed boards.")
    byes = Counter(section[board.white] for board in boards if board.black is None)
    for board in boards:
        own = section[board.white]
        if board.black is None and (byes[own] > 1 or not sizes[own] % 2):
            why = "only one player can have it" if byes[own] > 1 else "the field is even"
            faults.append(f"The bye is fixed for {_names(tournament, board.white)}, but {why}.")
        elif board.black is not None and section[board.black] != own:
            faults += board_faults(tournament, board)
        elif not board.force:
            faults += [
                f"{fault} Add `force = true` to allow it." for fault in board_faults(tournament, board)
            ]
    if faults:
        heading = f"Round {number} cannot be paired around its [[fixed]] boards in tournament.toml:"
        remedy = "Change them there, or with `swissopt fix --cancel` and `swissopt bye --cancel`."
        raise InputError("\n  ".join([heading, *faults]) + f"\n{remedy}")
    return boards


def _names(tournament: Tournament, *ids: str) -> str:
    return " and ".join(tournament.by_id[player].name for player in ids)
