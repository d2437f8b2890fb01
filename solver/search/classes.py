"""Classes of players who are alike, the games possible between them, and real players for those games."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from swissopt.solver.bitsets import first, members
from swissopt.solver.graphs import Graph, Pair, Partners
from swissopt.solver.search.blossom import Shortage, pair_up
from swissopt.solver.terms import Term

Row = tuple[list[int], list[int]]  # A linear sum is the numbers of some links, and their coefficients.


class Classes:
    """A link joins two classes, or a class to itself, if any two of their members may meet.

    Every real round puts some number of games on each link. The reverse fails: a link ignores which
    members have already met, so there may be no real players for a given set of counts.
    """

    def __init__(self, classes: Sequence[int], graph: Graph) -> None:
        self.sets = classes
        self.members = [members(players) for players in classes]
        self.links: list[Pair] = []
        self.most: list[int] = []  # No round has more games than this on each link.
        self._costs: dict[Term, Row] = {}
        self._leaders = [people[0] for people in self.members]
        # Each class has the number and the far end of its links to itself and to later classes.
        self._links_from: list[list[Pair]] = [[] for _ in classes]
        self.class_of = {player: number for number, people in enumerate(self.members) for player in people}
        reach = [reduce(or_, map(graph.__getitem__, people)) for people in self.members]
        later = sum(classes)
        for i, players in enumerate(classes):
            for j in self._classes_of(reach[i] & later):
                willing, wanted = (reach[j] & players).bit_count(), (reach[i] & classes[j]).bit_count()
                self._links_from[i].append((len(self.links), j))
                self.links.append((i, j))
                self.most.append(willing // 2 if i == j else min(willing, wanted))
            later ^= players

    def _classes_of(self, players: int) -> list[int]:
        """The numbers of the classes that hold any of these players, in order."""
        if players.bit_count() < len(self.sets):
            return sorted({self.class_of[player] for player in members(players)})
        return [number for number, found in enumerate(self.sets) if found & players]

    def one_game_each(self) -> list[tuple[Row, int]]:
        """The equations that give every member of every class one game."""
        rows: list[Row] = [([], []) for _ in self.sets]
        for number, (i, j) in enumerate(self.links):
            for end in {i, j}:
                rows[end][0].append(number)
                rows[end][1].append(2 if i == j else 1)
        return [(row, len(people)) for row, people in zip(rows, self.members, strict=True)]

    def cost(self, term: Term) -> Row:
        """A term as a sum over the links. Each class must lie within one of its parts, or outside all."""
        if term not in self._costs:
            self._costs[term] = self._cost(term)
        return self._costs[term]

    def _cost(self, term: Term) -> Row:
        part_of = term.part_of
        part = {i: part_of[leader] for i, leader in enumerate(self._leaders) if leader in part_of}
        numbers, costs = [], []
        for i, own in part.items():
            row = term.table[own]
            for number, j in self._links_from[i]:
                if j in part and (cost := row[part[j]]):
                    numbers.append(number)
                    costs.append(cost)
        return numbers, costs

    def ceiling(self, row: Row) -> int:
        """A value that the sum cannot exceed."""
        dearest = [0] * len(self.sets)
        for number, cost in zip(*row, strict=True):
            # Charge each link to its smaller class, whose members have one game each.
            i, j = self.links[number]
            end = i if len(self.members[i]) <= len(self.members[j]) else j
            dearest[end] = max(dearest[end], cost)
        return sum(cost * len(people) for cost, people in zip(dearest, self.members, strict=True))

    def fill(
        self, counts: Sequence[int], graph: Graph, kept: Sequence[Pair], forced: Pair | None = None
    ) -> tuple[Partners, int, list[Shortage]]:
        """Look for real players to fill the counts, keeping as many of the `kept` pairs as fit.

        Return the partners found, those who got none at the first attempt, and why any still have none.
        The second attempt stays on the links in use but may shift games between them.
        """
        class_of = self.class_of
        wanted = {link: count for link, count in zip(self.links, counts, strict=True) if count}
        partner: Partners = {}
        for a, b in (forced, *kept) if forced else kept:
            i, j = class_of[a], class_of[b]
            link = (i, j) if i < j else (j, i)
            if wanted.get(link) and a not in partner and b not in partner and graph[a] >> b & 1:
                wanted[link] -= 1
                partner[a], partner[b] = b, a
        free = sum(1 << player for player in class_of if player not in partner)
        for i, j in sorted(wanted, key=lambda link: min(len(self.members[end]) for end in link)):
            count = wanted[i, j]
            for player in members(free & self.sets[i]) if count else ():
                if player not in partner and (options := graph[player] & free & self.sets[j]):
                    other = first(options)
                    partner[player], partner[other] = other, player
                    free ^= 1 << player | 1 << other
                    count -= 1
                    if not count:
                        break
        if not free:
            return partner, 0, []
        linked = [0] * len(self.sets)
        for i, j in wanted:
            linked[i] |= self.sets[j]
            linked[j] |= self.sets[i]
        in_use = {player: graph[player] & linked[number] for player, number in class_of.items()}
        scope = sum(self.sets) - sum(1 << player for player in forced or ())
        return partner, free, pair_up(in_use, partner, scope, free)[1]
