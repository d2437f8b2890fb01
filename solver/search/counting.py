"""The fast search: CP-SAT counts games between classes, and real players then fill the counts.

No real round costs less than the best counts, so a real round that fills them is optimal. When none is
found, the classes at fault are split and the model is solved again. That ends, because once every class
is a single player the counts are a real round.

A solve is skipped only when its answer is already proven: by a real round that meets a bound, by a
shortage of opponents, or by a sum of the model's own equations.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from math import comb
from typing import TYPE_CHECKING

from swissopt.solver.bitsets import first, last, members, set_of, split
from swissopt.solver.graphs import Pair, pairs_among
from swissopt.solver.memory import Answer
from swissopt.solver.narrowing import Run, Search
from swissopt.solver.search.blossom import (
    Shortage,
    complete,
    connected_to,
    find_path,
    join,
)
from swissopt.solver.search.classes import Classes
from swissopt.solver.search.classmates import freedoms, refuse_class, trade
from swissopt.solver.search.nested import most_games, remainder
from swissopt.solver.terms import Term, game_costs

if TYPE_CHECKING:
    from swissopt.solver.search.model import CountModel

SMALL = 10  # So few players are quicker to model one by one than to split again and again.
_MANY = 40  # A model of more single players than this is worth screening before it is solved.
_FEW_OPTIMA = 3  # Listing the optimal rounds is given up after this many solves.
_SINGLED_AT_ONCE = 10  # A split takes at most this many players out of their classes.

Held = Sequence[tuple[Term, int]]


class CountingSearch(Search):
    takes_shortcuts = True
    # These three record work that stays valid until the next term is minimized.
    _screened = 0  # The links of these players have been screened.
    _listed = 0  # The optimal games of these players have been listed, or were too many to list.
    _at_fault: tuple[int, ...] = ()  # The classes are split by these sets, whose counts could not be filled.

    def prefer(self, player: int, wanted: int) -> bool:
        self.settle()
        if not self.graph[player] & wanted & self.open:
            return False
        if not trade(self, player, wanted) and refuse_class(self, player, wanted):
            # Whatever has run out for this class has usually run out for many others too.
            self._at_fault = freedoms(self, wanted)
            self._screen(connected_to(self.graph, self.open, player))
            return False
        return super().prefer(player, wanted)

    def _minimize(self, terms: Sequence[Term]) -> None:
        # A term that tells everybody apart would make the earlier terms' model a per-pair one too.
        for place, term in enumerate(terms):
            if _tells_many_apart(term):
                self._minimize_together(terms[:place])
                for scope in self._independent_sets([term]):
                    self._screen(scope)
                self._minimize_together(terms[place:])
                return
        self._minimize_together(terms)

    def _minimize_together(self, terms: Sequence[Term]) -> None:
        self._screened, self._listed, self._at_fault = 0, 0, ()
        while terms and (value := self.cost(terms[0], self.open)) <= self._floor(terms[0]):
            self._accept(terms[0], value, self.open)
            terms = terms[1:]
        before, after = self.proven, dict.fromkeys(self.proven)
        for scope in self._independent_sets(terms):
            self.proven = list(before)  # A term proven in one set is still to be minimized in the next.
            self._minimize_within(scope, terms)
            after.update(dict.fromkeys(self.proven))
        self.proven = list(after)
        self._unnest()

    def _floor(self, term: Term) -> int:
        """A value that the term cannot go below: a part of a held count is at least what the rest leaves."""
        if self.proven and (rest := remainder(self.proven[-1], term)):
            whole = self.cost(self.proven[-1], self.open)
            return max(term.floor, whole - most_games(self.graph, rest, self.open))
        return term.floor

    def _unnest(self) -> None:
        """Hold a count and a part of it as that part and the rest, which is the same in far fewer words.

        The rest is usually zero, and then its games are forbidden and it needs no equation at all.
        """
        if len(self.proven) > 1 and (rest := remainder(*self.proven[-2:])):
            if self.cost(rest, self.open):
                self.proven[-2] = rest
            else:
                del self.proven[-2]
                self._fix(rest, 0, self.open)

    def _minimize_within(self, scope: int, terms: Sequence[Term]) -> None:
        while terms and _tells_many_apart(terms[0]) and scope.bit_count() > _MANY:
            self._minimize_by_prices(scope, terms[0])
            terms = terms[1:]
        while terms and self._settled_by_paths(terms[0], scope):
            terms = terms[1:]
        if terms:
            self._separate(terms, scope)
            values = self._solve(scope, self._held(scope), terms)
            assert values is not None, "the witness is a solution"
            for term, value in zip(terms, values, strict=True):
                self._fix(term, value, scope)

    def _minimize_by_prices(self, scope: int, term: Term) -> None:
        from swissopt.solver.search.pricing import minimize_by_prices  # Many rounds never need its solver.

        implied = minimize_by_prices(self.graph, self.partner, scope, self._held(scope), term)
        for proven in (*implied, term):
            self._accept(proven, self.cost(proven, scope), scope)

    def _independent_sets(self, terms: Sequence[Term]) -> Iterator[int]:
        """Yield the sets with no possible game between them, whose optima therefore add up."""
        waiting = 0
        for term in terms:
            waiting |= term.players & self.open
        while waiting:
            scope = connected_to(self.graph, self.open, first(waiting))
            waiting &= ~scope
            if scope.bit_count() > 2:  # Two players alone have one game to play, whatever it costs.
                yield scope

    def _accept(self, term: Term, value: int, scope: int) -> None:
        """Fix a term whose least value is known without a solve."""
        if value or not term.incidental:
            self._separate([term], scope)
        self._fix(term, value, scope)

    def _separate(self, terms: Iterable[Term], scope: int) -> None:
        """Split the classes so that all members of one cost the same."""
        self.classes = _split_all(
            self.classes, {p & scope for term in terms for p in (*term.parts, *term.zones)}
        )

    def _settled_by_paths(self, term: Term, scope: int) -> bool:
        """Fix a term if a real round shows it to be zero, or if it is one and cannot be zero."""
        value = self.cost(term, scope)
        if value and term.floor and value == self.cost(term, self.open):
            if value > 1:  # The whole cost lies in this set, so here too it cannot be zero.
                return False
        elif value:
            held = self._held(scope)
            graph, witness = self.graph, self.partner
            self.graph, self.partner = dict(graph), dict(witness)
            self._fix(term, 0, scope)
            broken = set_of(p for p in members(term.players & scope) if not self.graph[p] >> witness[p] & 1)
            impossible = not complete(self.graph, self.partner, scope, broken)
            reached = not impossible and all(self.cost(other, scope) == least for other, least in held)
            if term.incidental and not impossible and not reached:
                reached = self._solve(scope, held, ()) is not None
                impossible = not reached
            if reached:
                value = 0
            else:
                self.graph, self.partner = graph, witness
                if value > 1 or not impossible:
                    return False
        self._accept(term, value, scope)
        return True

    def _classes_in(self, scope: int) -> Classes:
        sets = [players & scope for players in self.classes if players & scope]
        for club in self.clubs:
            if _crowds_a_class(club, sets):
                sets = _split_all(sets, [club])
        sets = _split_all(sets, self._at_fault)
        # Late in a long event there are far fewer possible games than pairs of classes. Single players
        # then make a model that is not much larger, and one whose counts always fit.
        players = members(scope)
        games = sum((self.graph[player] & scope).bit_count() for player in players) // 2
        if len(players) <= SMALL or 2 * games <= comb(len(sets), 2):
            sets = [1 << player for player in players]
        return Classes(sets, self.graph)

    def _solve(
        self, scope: int, held: Held, terms: Sequence[Term], game: Pair | None = None
    ) -> list[int] | None:
        """Make the witness the best round that keeps `held` and has `game`, and return its costs.

        If there is none, return None, having forbidden every game that the same proof rules out.
        """
        while True:
            classes = self._classes_in(scope)
            link = game and (classes.class_of[game[0]], classes.class_of[game[1]])
            solve = partial(_optimum, classes, held, terms, game)
            solution = self._recall(("optimum", link), classes, held, terms, solve)
            if solution is None:
                if game:
                    self.forbid(*(next(c for c in classes.sets if c >> player & 1) for player in game))
                return None
            counts, values = solution
            if terms and values == [self.cost(term, scope) for term in terms]:
                return values  # The witness meets the model's bound, so these counts need not be filled.
            found, stuck, shortages = classes.fill(counts, self.graph, pairs_among(self.partner, scope), game)
            bound = [*held, *zip(terms, values, strict=True)]
            if not stuck or (
                not shortages and all(t.total(pairs_among(found, t.players & scope)) == v for t, v in bound)
            ):
                self.partner.update(found)
                return values
            self._refine(classes, stuck, shortages, game)

    def _recall(
        self,
        question: Hashable,
        classes: Classes,
        held: Held,
        terms: Sequence[Term],
        solve: Callable[[], Answer],
    ) -> Answer:
        """Answer a question about a model, unless one with the same numbers has been asked it."""
        if self.memory is None:
            return solve()
        rows = [classes.cost(term) for term in (*(term for term, _ in held), *terms)]
        numbers = [map(len, classes.members), classes.links, classes.most, *chain(*rows)]
        model = tuple(map(tuple, numbers)), tuple(value for _, value in held)
        return self.memory.recall((question, model), 8 * len(classes.links) + sum(map(len, model[0])), solve)

    def _refine(self, classes: Classes, stuck: int, shortages: Sequence[Shortage], game: Pair | None) -> None:
        """Split only the classes at fault, so that the model sees why its counts could not be filled."""
        sets = list(classes.sets)
        crowded = sum(players for players in sets if players.bit_count() > 1)
        tiny = sum(players for players in sets if players & stuck and players.bit_count() <= SMALL // 2)
        # Those whom the counts left with no opponent at all can be hundreds, and they fail alike.
        stranded = sum(s.needy for s in shortages if not s.scarce and s.needy.bit_count() == 1)
        proofs = [part for s in shortages if s.needy & ~stranded for part in (s.needy, s.scarce)]
        proofs += [odd for shortage in shortages for odd in shortage.odd_sets if odd.bit_count() > 1]
        for parts in (
            [club for club in self.clubs if club & stuck],  # One club can explain many failures.
            [stranded, *proofs, *(1 << player for player in members(tiny | set_of(game or ())))],
            # Two single players on a link can always play, so some of the stuck are in larger classes.
            [1 << player for player in members(stuck & crowded)[:_SINGLED_AT_ONCE]],
        ):
            if len(_split_all(sets, parts)) > len(sets):
                self._at_fault += tuple(parts)
                return
        raise AssertionError("single players failed to fill their counts")

    def _choose(self, player: int, opponents: Sequence[Run]) -> None:
        for players, upward in opponents:
            while options := self.graph[player] & self.open & players:
                opponent = last(options) if upward else first(options)
                if opponent == self.partner[player] or self._bring_together(player, opponent):
                    return
        raise AssertionError("the list of opponents leaves out the witness's")

    def _bring_together(self, a: int, b: int) -> bool:
        """Pair two players in the witness. Otherwise narrow the graph, so that asking again gets further."""
        partner = self.partner
        root, goal = partner[a], partner[b]
        others = self.open ^ (1 << a | 1 << b | 1 << root | 1 << goal)
        path = find_path(self.graph, partner, others, root, 1 << goal)
        if isinstance(path, Shortage):
            self._forbid_alike(path, others, goal, 1 << a | 1 << b)
            return False
        path.append((a, b))
        replaced = [(player, partner[player]) for pair in path for player in pair]
        if all(2 * term.total(path) == term.total(replaced) for term in self.proven):
            join(partner, path)
            return True
        scope = connected_to(self.graph, self.open, a)
        if scope & ~self._screened:
            self._screen(scope)
            return False
        held = self._held(scope)  # This may itself forbid the game.
        if held and held[-1][0].seldom_ties and self._keep_optimal_games(scope, held):
            return False
        return bool(self.graph[a] >> b & 1) and self._solve(scope, held, (), (a, b)) is not None

    def _forbid_alike(self, shortage: Shortage, others: int, goal: int, pair: int) -> None:
        """Forbid all the games that fail for the same reason as `pair` did.

        A shortage names odd sets of players, each of which needs one opponent from outside. The pair and
        the shortage's scarce players are together just enough for those sets, so none of them may play
        anybody else.
        """
        second = find_path(self.graph, self.partner, others & ~shortage.needy & ~shortage.scarce, goal, 0)
        assert isinstance(second, Shortage)
        scarce = pair | shortage.scarce | second.scarce
        wanted = 0
        for player in members(scarce):
            wanted |= self.graph[player]
        self.forbid(scarce, wanted & ~shortage.needy & ~second.needy)

    def _screen(self, scope: int) -> None:
        """Forbid the games that a sum of the model's equations shows to be in no optimal round."""
        from swissopt.solver.search.screening import useless_links  # Many rounds never need this solver.

        held = self._held(scope)
        classes = self._classes_in(scope)
        self._screened |= scope
        useless = [0] * len(classes.sets)
        for i, j in self._recall("screening", classes, held, (), partial(useless_links, classes, held)):
            useless[i] |= classes.sets[j]
            useless[j] |= classes.sets[i]
        for players, others in zip(classes.sets, useless, strict=True):
            self._cut(players, others)

    def _keep_optimal_games(self, scope: int, held: Held) -> bool:
        """Forbid every game that is in no optimal round, if a few solves list those that are.

        Widely varied costs leave one optimal round or very few, but screening is too coarse to see that.
        """
        if not scope & ~self._listed:
            return False
        self._listed |= scope
        players, known = members(scope), set(pairs_among(self.partner, scope))
        singles = Classes([1 << player for player in players], self.graph)
        for _ in range(_FEW_OPTIMA):
            model = _model(singles, held[:-1])
            solution = model.minimize([held[-1][0], game_costs(dict.fromkeys(known, 1))])
            assert solution is not None, "the witness is a solution"
            chosen = zip(singles.links, solution[0], strict=True)
            games = {(players[i], players[j]) for (i, j), plays in chosen if plays}
            if games <= known:
                for player in players:
                    self.graph[player] &= set_of(sum(game) - player for game in known if player in game)
                return True
            known |= games
        return False


def _model(classes: Classes, held: Held) -> "CountModel":
    from swissopt.solver.search.model import CountModel  # Many rounds need none, and CP-SAT is slow to load.

    model = CountModel(classes)
    for term, value in held:
        model.hold(term, value)
    return model


def _optimum(
    classes: Classes, held: Held, terms: Sequence[Term], game: Pair | None
) -> tuple[list[int], list[int]] | None:
    model = _model(classes, held)
    if game:
        model.require_game(*game)
    return model.minimize(terms)


def _crowds_a_class(club: int, classes: Iterable[int]) -> bool:
    """Whether a club is most of a large class, whose counts could then hardly ever be filled."""
    return any(max(SMALL, players.bit_count() // 2) < (club & players).bit_count() for players in classes)


def _tells_many_apart(term: Term) -> bool:
    return term.is_per_player and len(term.parts) > _MANY


def _split_all(classes: list[int], parts: Iterable[int]) -> list[int]:
    singles = [players for players in classes if not players & players - 1]
    classes = [players for players in classes if players & players - 1]
    for part in filter(None, parts) if classes else ():
        classes = split(classes, part)
    return singles + classes
