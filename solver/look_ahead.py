"""Whether a round leaves the later ones pairable without a rematch, and the best round that does.

Later colors depend on results, so only rematches, second byes and strict bans are foreseen.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from ortools.sat.python import cp_model

from swissopt.models.position import Pairing, Position
from swissopt.solver.bitsets import members
from swissopt.solver.cp_sat import is_feasible
from swissopt.solver.field import Field
from swissopt.solver.graphs import Pair, Partners, pairs_among
from swissopt.solver.pairing import best_round, boards_of
from swissopt.solver.rules.constraints import KEEP_APART, NO_REMATCH, ONE_BYE, legal_games
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.search.blossom import join, pair_up
from swissopt.solver.search.counting import CountingSearch
from swissopt.solver.search.model import CountModel, LeanModel
from swissopt.solver.search.per_pair import PerPairSearch

Meeting = frozenset[str | None]  # two ids, or an id and None for the bye

_EFFORT = 10.0  # in CP-SAT's deterministic seconds, for a question whose answer is only a warning


def meetings_of(pairing: Pairing) -> set[Meeting]:
    meetings: set[Meeting] = {frozenset(board) for board in pairing.boards}
    return meetings | ({frozenset((pairing.bye, None))} if pairing.bye else set())


class Outlook:
    """The rounds after the one being paired, each given as today's position for its own field."""

    def __init__(self, later: Iterable[Position], rules: RuleSet) -> None:
        self._rules = rules
        self._fields = [Field(position) for position in later]
        foreseeable = [
            c for c in rules.constraints if c.name in (NO_REMATCH.name, ONE_BYE.name, KEEP_APART.name)
        ]
        self._graphs = [legal_games(field, foreseeable) for field in self._fields]

    def __len__(self) -> int:
        return len(self._fields)

    def rounds_after(self, played: Collection[Meeting]) -> int:
        """How many of the later rounds can all be paired once these meetings have taken place."""
        rounds = self._paired_greedily(set(played))
        while rounds < len(self):
            model = LeanModel()
            self.require(model, rounds + 1, {}, played)
            if not is_feasible(_solver(), model):
                break
            rounds += 1
        return rounds

    def best_round(
        self, position: Position, fixed: Collection[Meeting], beat: int
    ) -> tuple[Pairing, int] | None:
        """The best of the rounds that leave the most later ones, if that is more than `beat`."""
        field = Field(position)
        graph = legal_games(field, self._rules.constraints)
        found = None
        for rounds in range(beat + 1, len(self) + 1):
            model = LeanModel()
            games = _one_round(model, graph)
            self.require(model, rounds, {_meeting(field, pair): game for pair, game in games.items()}, fixed)
            solver = _solver()
            if not is_feasible(solver, model):
                break
            found = rounds, [pair for pair, game in games.items() if solver.value(game)]
        if found is None:
            return None
        rounds, pairs = found
        witness: Partners = {}
        join(witness, pairs)
        search = _FarsightedSearch(dict(graph), witness, [field.everyone | field.bye])
        search.aim = self, field, rounds, fixed
        partner = best_round(field, self._rules.baseline(), graph, lambda *_: search)
        if self._rules.procedure.afterward:
            switched = self._rules.procedure.improve(field, graph, partner, (), CountingSearch)
            played = {_meeting(field, pair) for pair in pairs_among(switched, field.everyone)}
            partner = switched if self.rounds_after({*fixed, *played}) >= rounds else partner
        return boards_of(field, self._rules, partner), rounds

    def require(
        self,
        model: cp_model.CpModel,
        rounds: int,
        today: dict[Meeting, cp_model.IntVar],
        played: Collection[Meeting],
    ) -> None:
        """Add the first later rounds to a model, with no meeting twice among them and today's games."""
        chances = defaultdict(list, {meeting: [game] for meeting, game in today.items()})
        for field, graph in zip(self._fields[:rounds], self._graphs, strict=False):
            for pair, game in _one_round(model, _without(field, graph, played)).items():
                chances[_meeting(field, pair)].append(game)
        for games in chances.values():
            model.add_at_most_one(games)

    def _paired_greedily(self, played: set[Meeting]) -> int:
        """Pair the later rounds one after another. Success proves what the model would; failure, nothing."""
        for done, (field, graph) in enumerate(zip(self._fields, self._graphs, strict=True)):
            anyone = field.everyone | field.bye
            partner: Partners = {}
            if pair_up(_without(field, graph, played), partner, anyone, anyone)[0]:
                return done
            played |= {_meeting(field, pair) for pair in pairs_among(partner, anyone)}
        return len(self)


class _FarsightedSearch(PerPairSearch):
    """The per-pair model, among the rounds that leave a number of later ones."""

    aim: tuple[Outlook, Field, int, Collection[Meeting]]

    def _constrain(self, model: CountModel, games: Sequence[Pair]) -> None:
        outlook, field, rounds, fixed = self.aim
        named = pairs_among(self.partner, (field.everyone | field.bye) & ~self.open)
        today = {
            _meeting(field, pair): model.model.get_int_var_from_proto_index(n) for n, pair in enumerate(games)
        }
        outlook.require(model.model, rounds, today, {*fixed, *(_meeting(field, pair) for pair in named)})


def _meeting(field: Field, pair: Pair) -> Meeting:
    return frozenset(map(field.id_of, pair))


def _without(field: Field, graph: dict[int, int], played: Collection[Meeting]) -> dict[int, int]:
    number = {field.id_of(player): player for player in graph}
    graph = dict(graph)
    for one, other in played:
        if one in number and other in number:
            graph[number[one]] &= ~(1 << number[other])
            graph[number[other]] &= ~(1 << number[one])
    return graph


def _one_round(model: cp_model.CpModel, graph: dict[int, int]) -> dict[Pair, cp_model.IntVar]:
    games = {(a, b): model.new_bool_var("") for a in graph for b in members(graph[a]) if a < b}
    for a in graph:
        model.add_exactly_one(games[min(a, b), max(a, b)] for b in members(graph[a]))
    return games


def _solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    solver.parameters.linearization_level = 2
    solver.parameters.max_deterministic_time = _EFFORT
    return solver
