"""Seat the players who have no opponent, breaking as few published boards as possible."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.messages import msg
from swissopt.models.position import Pairing, Position
from swissopt.solver.field import Field
from swissopt.solver.pairing import best_round, boards_of
from swissopt.solver.rules.constraints import legal_games
from swissopt.solver.rules.criteria import Precomputed
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.search.blossom import pair_up
from swissopt.solver.terms import tabulate

_NEAREST = 16  # boards offered at first; the model has a Boolean for each pair of their players

Board = tuple[str, str]


def reseat(position: Position, rules: RuleSet, boards: Sequence[Board]) -> Pairing:
    """Return the new boards and the bye. Every one of `boards` whose players are not in them stays.

    The fewest boards are broken, and the rules choose among the ways to do that. In a large field they
    choose among the boards nearest in score, if those allow the fewest.
    """
    if rules.last_resorts:
        strict = replace(rules, constraints=(*rules.constraints, *rules.last_resorts), last_resorts=())
        with suppress(NoLegalPairingError):
            return reseat(position, strict, boards)
    seated = {player for board in boards for player in board}
    loose = {player.id for player in position.players} - seated
    field = Field(position.among(loose))
    anyone = field.everyone | field.bye
    # Breaking a board frees two players, who can give a game to two of those left over at most.
    fewest = pair_up(legal_games(field, rules.constraints), {}, anyone, anyone)[0].bit_count() // 2
    score = {player.id: player.score for player in position.players}
    scores = {score[player] for player in loose}
    nearest = list(reversed(boards))  # of equally near boards, the lowest
    nearest.sort(key=lambda board: min((abs(score[p] - s) for p in board for s in scores), default=0))
    offered = max(_NEAREST, 2 * fewest) if fewest else 0
    while True:
        everything = offered >= len(nearest)
        try:
            pairing, broken = _best_with(position, rules, loose, nearest[:offered])
            if broken == fewest or everything:
                return pairing
        except NoLegalPairingError:
            if everything:
                raise
        offered *= 2


def _best_with(
    position: Position, rules: RuleSet, loose: set[str], boards: Sequence[Board]
) -> tuple[Pairing, int]:
    field = Field(position.among(loose.union(*boards)))
    graph = legal_games(field, rules.constraints)
    # A published board may stay even if it was forced, or a correction has made it illegal since.
    for white, black in boards:
        graph[field.number[white]] |= 1 << field.number[black]
        graph[field.number[black]] |= 1 << field.number[white]
    parts = [
        (0, field.set_of(loose) | field.bye),
        *((n, field.set_of(b)) for n, b in enumerate(boards, start=1)),
    ]
    moved = tabulate(parts, lambda a, b: 0 if a == b else bool(a) + bool(b))
    keep = Precomputed("keep-boards", "", msg("As few players as possible change their board."), term=moved)
    pairing = boards_of(field, rules, best_round(field, rules.led_by(keep), graph))
    published = {frozenset(board) for board in boards}
    new = tuple(board for board in pairing.boards if frozenset(board) not in published)
    return Pairing(new, pairing.bye), len(boards) - (len(pairing.boards) - len(new))
