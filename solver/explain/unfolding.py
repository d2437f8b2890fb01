"""A supposed Dutch round, of which only the brackets that an explanation reads are solved.

Brackets are paired from the top, and a bracket's games are final once it is paired. So a supposition is
judged in the first bracket that it changes, and the brackets below can wait until somebody asks for them.
"""

from collections.abc import Iterator, Mapping
from copy import copy

from swissopt.solver.bitsets import first, members, set_of, split
from swissopt.solver.explain.audit import Difference, first_difference
from swissopt.solver.field import Field
from swissopt.solver.graphs import Graph, Partners
from swissopt.solver.pairing import before_brackets
from swissopt.solver.rules.criteria import Scope
from swissopt.solver.rules.dutch.brackets import BracketByBracket, pair_bracket, score_brackets
from swissopt.solver.rules.dutch.criteria import (
    BYE_SCORE,
    DOWNFLOATER_SCORES,
    DOWNFLOATERS,
    FLOATS,
    NEXT_BRACKET,
)
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.search.blossom import complete
from swissopt.solver.terms import games_between

_FEW_DOWNFLOATERS = 3  # A bracket with no more is quicker to pair again than to prove unchanged.


def unfolds(rules: RuleSet) -> bool:
    """Whether a bracket's costs are known as soon as it is paired.

    C8 is the only one that looks further. It foretells the next bracket's C6 and C7, if those come first.
    """
    return (
        isinstance(rules.procedure, BracketByBracket)
        and rules.levels == (BYE_SCORE,)
        and rules.procedure.levels[:3] == (DOWNFLOATERS, DOWNFLOATER_SCORES, NEXT_BRACKET)
    )


class Precedent:
    """The best of all the legal rounds, and what the suppositions about it share."""

    def __init__(self, field: Field, rules: RuleSet, legal: Graph, best: Partners) -> None:
        self.field, self.rules, self.best = field, rules, best
        self._legal = legal
        self._stands: dict[int, bool] = {}

    def stands_without_c8(self, bracket: Scope) -> bool:
        """Whether one of the round's brackets would have the same games if the next one had no say."""
        if bracket.inside not in self._stands:
            players = bracket.inside | bracket.outside
            blind = copy(bracket)
            blind.search = bracket.search.fork()
            blind.search.partner = dict(self.best)
            blind.search.graph = {player: games & players for player, games in self._legal.items()}
            blind.search.forbid(bracket.moved_down, bracket.moved_down)
            games = blind.games()
            levels = [level for level in self.rules.procedure.levels if level is not NEXT_BRACKET]
            pair_bracket(blind, [*levels, self.rules.order])
            self._stands[bracket.inside] = blind.games() == games
        return self._stands[bracket.inside]


class UnfoldingRound(Mapping[int, int]):
    """The best round of `graph`. Looking up a player pairs the brackets down to that player's game."""

    def __init__(self, precedent: Precedent, graph: Graph, asker: int) -> None:
        """`asker` is a set of the player asked about, or empty. No round raises NoLegalPairingError."""
        self._precedent, self._asker = precedent, asker
        self._field, self._rules, self._best = precedent.field, precedent.rules, precedent.best
        self._whole = before_brackets(self._field, self._rules, graph, self._best)
        self._search = self._whole.search
        # Among classmates who may meet anybody, the model would not see the asker's few opponents.
        self._search.classes = split(self._search.classes, asker)
        self._has_changed = False  # whether a bracket has got other games than it has in `best`
        self._steps = self._brackets()

    def __getitem__(self, player: int) -> int:
        self._decide(1 << player)
        return self._search.partner[player]

    def __iter__(self) -> Iterator[int]:
        return iter(self._best)

    def __len__(self) -> int:
        return len(self._best)

    def difference(self, wording_only: bool) -> Difference | None:
        """Return where the round first falls behind the best one.

        The difference's own round is right for the asker, for every game that it names and for
        all within its bracket. With `wording_only`, a downfloater's opponent may be wrong if no sentence
        depends on it.
        """
        self._decide(self._asker)
        while not self._has_changed and next(self._steps, None):
            pass
        found = self._audit()
        if found is None or (wording_only and _names_one_downfloater(found)):
            return found
        if not set_of(player for game in found.other.games for player in game) & self._search.open:
            return found
        self._decide(found.scope.inside | (found.scope.next_group if found.criterion == NEXT_BRACKET else 0))
        return self._audit()

    def _audit(self) -> Difference | None:
        return first_difference(self._field, self._rules, self._best, dict(self._search.partner))

    def _decide(self, players: int) -> None:
        while players & self._search.open and next(self._steps, None):
            pass

    def _brackets(self) -> Iterator[Scope]:
        """Pair the brackets, and pause after each one whose downfloaters cannot get the bye."""
        procedure, search, best = self._rules.procedure, self._search, self._best
        assert isinstance(procedure, BracketByBracket)
        pair = procedure.pairer(self._whole, self._rules.order)
        is_comparable = self._has_same_bye_score(search.partner)
        unchanged = self._unchanged_groups() if is_comparable else 0
        for bracket in score_brackets(self._field, search):
            inside = bracket.inside
            paired_in_best = set_of(player for player in members(inside) if inside >> best[player] & 1)
            if inside & ~unchanged and not (is_comparable and self._keeps(bracket, paired_in_best)):
                pair(bracket)
            else:
                search.open &= ~paired_in_best
            paired = paired_in_best | inside & ~search.open
            self._has_changed |= any(search.partner[player] != best[player] for player in members(paired))
            if is_comparable and not bracket.holds_bye:
                yield bracket
        search.open = 0

    def _keeps(self, bracket: Scope, paired: int) -> bool:
        """Try to show that a bracket keeps the games of `paired`, and if so give the witness those games.

        They are the best on C6 and C7, and suppose that they are the best on all that follows C8 too. Then
        they stand if they leave a complete round that costs as little on C8 as any other candidate does.
        """
        search, best, floaters = self._search, self._best, bracket.inside & ~paired
        if self._has_changed or search.proven or bracket.holds_bye:
            return False
        if floaters.bit_count() <= _FEW_DOWNFLOATERS:
            return False
        if any(not search.graph[player] >> best[player] & 1 for player in members(paired)):
            return False
        partner = search.partner | {player: best[player] for player in members(search.open)}
        lost = set_of(
            player for player in members(search.open) if not search.graph[player] >> best[player] & 1
        )
        if not self._pair_again(partner, search.open & ~paired, floaters, lost):
            return False
        if not self._precedent.stands_without_c8(bracket):
            return False
        rival = search.fork()
        rival.partner = partner
        for criterion in (DOWNFLOATERS, DOWNFLOATER_SCORES, NEXT_BRACKET):
            rival.minimize(criterion.terms(bracket))
        # As many move down as in the best round, so if none of `paired` does, they are the same players.
        if rival.least(games_between(paired, bracket.outside)):
            return False
        search.partner = rival.partner | {player: best[player] for player in members(paired)}
        return True

    def _has_same_bye_score(self, partner: Partners) -> bool:
        players, bye = self._field.players, self._field.bye
        return not bye or players[partner[first(bye)]].score == players[self._best[first(bye)]].score

    def _unchanged_groups(self) -> int:
        """Return the top score groups whose brackets keep their games, and give the witness those games.

        Suppose that a round of the graph has the games of the best round of all in the brackets above some
        bracket, and the same downfloaters from that one. Each bracket above then has its best candidate, at
        the same cost on C8 too, and so keeps it.
        """
        graph, best = self._search.graph, self._best
        lost = set_of(player for player, other in best.items() if not graph[player] >> other & 1)
        for group in reversed(self._field.score_groups[1:]):
            above = (1 << first(group)) - 1
            if any(above >> best[player] & 1 for player in members(lost & above)):
                continue
            arriving, leaving = self._downfloaters(above), self._downfloaters(above | group)
            staying = (arriving | group) & ~leaving
            partner = dict(best)
            if (
                self._pair_again(partner, staying, arriving, lost)
                and self._pair_again(partner, self._search.open & ~(above | group) | leaving, leaving, lost)
                and self._has_same_bye_score(partner)
            ):
                self._search.partner = partner
                return above
        return 0

    def _downfloaters(self, top: int) -> int:
        """Those of the top players whose opponent in the best round is none of them."""
        return set_of(player for player in members(top) if not top >> self._best[player] & 1)

    def _pair_again(self, partner: Partners, players: int, moved_down: int, lost: int) -> bool:
        """Try to find new games among the players for those who lost theirs, with the moved-down apart."""
        graph = self._search.graph
        apart = graph | {player: graph[player] & ~moved_down for player in members(moved_down)}
        return complete(apart, partner, players, lost & players)


def _names_one_downfloater(difference: Difference) -> bool:
    """Whether the cause is that one player, who does not in the best round, pays for moving down."""
    criterion, paying = difference.criterion, {player for player, _ in difference.best.games}
    return (
        criterion in (DOWNFLOATERS, DOWNFLOATER_SCORES, *FLOATS)
        and bool(criterion.unpaired_fault)
        and sum(player not in paying for player, _ in difference.other.games) == 1
    )
