"""Seat the players who have no opponent, breaking as few published boards as possible."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.messages import msg
from swissopt.models.position import Pairing, Position
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph
from swissopt.solver.pairing import best_round, boards_of
from swissopt.solver.rules.constraints import legal_games
from swissopt.solver.rules.criteria import Precomputed
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.search.blossom import pair_up
from swissopt.solver.search.fewest import fewest_unwanted
from swissopt.solver.search.witness import first_round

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
        field = Field(position.among(loose.union(*nearest[:offered])))
        graph, published = _games(field, rules, nearest[:offered])
        best = fewest_unwanted(graph, published)
        # Each broken board makes one more new game than the loose players need among themselves.
        if offered >= len(nearest) or (best and best.unwanted == (len(loose) + 1) // 2 + fewest):
            break
        offered *= 2
    if best is None:
        first_round(field, graph)  # This raises the error that says who is left without an opponent.
    assert best is not None
    keep = Precomputed(
        "keep-boards", "", msg("As few players as possible change their board."), term=best.crossings
    )
    pairing = boards_of(field, rules, best_round(field, rules.led_by(keep), best.graph))
    kept = {frozenset(board) for board in boards}
    return Pairing(tuple(board for board in pairing.boards if frozenset(board) not in kept), pairing.bye)


def _games(field: Field, rules: RuleSet, boards: Sequence[Board]) -> tuple[Graph, Graph]:
    """Return the possible games, and those of them that are published."""
    graph = legal_games(field, rules.constraints)
    published = dict.fromkeys(graph, 0)
    for white, black in boards:
        published[field.number[white]] = 1 << field.number[black]
        published[field.number[black]] = 1 << field.number[white]
    # A published board may stay even if it was forced, or a correction has made it illegal since.
    return {player: games | published[player] for player, games in graph.items()}, published
