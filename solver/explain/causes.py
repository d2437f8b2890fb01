"""Find the cause in an answer: why a game is illegal, worse, or merely later in the order."""

from swissopt.models.messages import Message, msg
from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.explain.audit import Difference
from swissopt.solver.explain.conflicts import Conflict
from swissopt.solver.explain.facts import Facts
from swissopt.solver.explain.inquiry import Answer
from swissopt.solver.explain.reasons import Cause, Kind
from swissopt.solver.explain.words import color_name, points
from swissopt.solver.graphs import Pair
from swissopt.solver.rules.criteria import Criterion
from swissopt.solver.rules.dutch.criteria import NEXT_BRACKET


class Causes(Facts):
    """In every method, `asked` is the game that the question forced, if it forced one."""

    def of(self, answer: Answer, asked: Pair | None = None) -> Cause:
        """Return the cause of an answer other than `paired`."""
        if answer.cause:
            return answer.cause
        if answer.conflict:
            return self._illegal(answer.conflict, asked)
        assert answer.difference
        if answer.difference.criterion is self.inquiry.rules.order:
            return self._later(answer.difference, asked)
        return self._worse(answer.difference, asked)

    def of_conflict(self, conflict: Conflict, fault: Message) -> Cause:
        """Cite the first of the rules that a conflict rests on, and keep its facts by the players' ids."""
        constraints, shortage = self.inquiry.rules.constraints, conflict.shortage
        rule = min(
            (fact.constraint for fact in conflict.facts), key=constraints.index, default=constraints[0]
        )
        bars = [(fact.constraint.name, self.ids(*members(fact.players))) for fact in conflict.facts]
        stranded = self.ids(*members(shortage.needy)) if shortage else ()
        players = tuple(dict.fromkeys((*stranded, *(player for _, ids in bars for player in ids))))
        kind = Kind.STRANDS_OTHERS if shortage else Kind.BARRED
        return Cause(rule.name, rule.article, kind, fault, players, {"bars": bars, "stranded": stranded})

    def _illegal(self, conflict: Conflict, asked: Pair | None) -> Cause:
        shortage, field = conflict.shortage, self.field
        strands_one = shortage and shortage.needy.bit_count() == 1 and shortage.needy != field.bye
        if asked and shortage and strands_one:
            player = first(shortage.needy)
            if left := self._taken_from(player, field.everyone | field.bye, asked):
                return self.of_conflict(conflict, self._only_left(player, left, field.everyone))
        cause = self.of_conflict(conflict, self.conflict(conflict, supposed=True))
        return cause._replace(is_consequence=shortage is not None)

    def _worse(self, difference: Difference, asked: Pair | None) -> Cause:
        criterion, field = difference.criterion, self.field
        a, b = game = self._example(difference, asked)
        due = self.inquiry.rules.due(field.players[a]).color
        words = {
            "a": self.name(a),
            "b": self.name(b),
            "color": color_name(due) if due else "",
            "instead": self.name(self.inquiry.best[first(field.bye)]) if field.bye else "",
        }
        facts = {"game": self.ids(a, b), "cost": difference.other.value, "least_cost": difference.best.value}

        def cause(fault: Message, *others: int, follows: bool = False) -> Cause:
            players = self.ids(a, b, *others)
            return Cause(criterion.name, criterion.article, Kind.WORSE, fault, players, facts, follows)

        if difference.scope.inside >> b & 1 and (fault := criterion.fault_of_game(**words)):
            fault = msg("{fault}, which the rules avoid where they can", fault=fault)
            if game == asked:
                return cause(fault)
            return cause(msg("{a} would meet {b}, and {fault}", fault=fault, **words), follows=True)
        if game == asked and field.id_of(b) and _is_about_scores(criterion) and not difference.best.value:
            return cause(self._unequal_scores(a, b))
        if (unpaired := criterion.fault_of_unpaired(**words)) is None:
            fault = msg(
                "the round would do worse on the rule {rule}, for example with {a} against {b}",
                rule=criterion.name,
                **words,
            )
            return cause(fault, follows=True)
        if game == asked and field.bye and (claim := _claim_to_the_bye(criterion, words["instead"])):
            return cause(claim, self.inquiry.best[first(field.bye)])
        if stranded := self._stranded(difference, asked):
            return cause(*stranded)
        return cause(unpaired, follows=True)

    @staticmethod
    def _example(difference: Difference, asked: Pair | None) -> Pair:
        """Choose the game that best shows a cost: the one asked about, unless its player drops either way."""
        paying = {player for game in difference.best.games for player in game}
        return min(
            (game for game in difference.other.games if game not in difference.best.games),
            key=lambda game: (
                bool(difference.criterion.unpaired_fault) and game[0] in paying,
                game != asked,
                game[0] in paying,
                game[1] in paying,
            ),
        )

    def _score(self, player: int) -> Message:
        return points(self.field.players[player].score)

    def _unequal_scores(self, a: int, b: int) -> Message:
        return msg(
            "{a} has {a_score} and {b} has {b_score}, "
            "and the rules pair equal scores first, then the nearest",
            a=self.name(a),
            b=self.name(b),
            a_score=self._score(a),
            b_score=self._score(b),
        )

    def _stranded(self, difference: Difference, asked: Pair | None) -> tuple[Message, int] | None:
        """Name a player whom the game asked about leaves with no opponent on their score, if there is one."""
        if not (asked and difference.criterion.keeps_groups):
            return None
        scope, partner = difference.scope, difference.scope.search.partner
        for player, _ in difference.other.games:
            peers = scope.inside
            if not scope.is_bracket:
                group = next(group for group in self.field.score_groups if group >> player & 1)
                peers = group | set_of(p for p in range(first(group)) if partner[p] >= first(group))
            if peers >> self.inquiry.best[player] & 1 and (left := self._taken_from(player, peers, asked)):
                fact = self._only_left(player, left, peers, in_group=True)
                return msg(
                    "{fact}, so {name} would have to move down", fact=fact, name=self.name(player)
                ), player
        return None

    def _taken_from(self, player: int, peers: int, asked: Pair) -> int:
        """Return a third player's legal opponents among some peers, if the game takes them all."""
        options = self.inquiry.legal[player] & peers
        return 0 if player in asked or options & (self.field.bye | ~set_of(asked)) else options

    def _only_left(self, player: int, left: int, peers: int, in_group: bool = False) -> Message:
        past = self.past[self.field.players[player].id]
        met = {each.opponent for each in past if each.outcome.played}
        barred = members(peers & self.field.everyone & ~left & ~(1 << player))
        if all(self.field.id_of(other) in met for other in barred):
            whom = msg("whom {name} has not played", name=self.name(player))
        else:
            whom = msg("whom {name} may play", name=self.name(player))
        values = {"names": self.names(left), "whom": whom}
        if left.bit_count() == 1:
            if in_group:
                return msg("{names} is the only one left in the group {whom}", **values)
            return msg("{names} is the only one left {whom}", **values)
        if in_group:
            return msg("{names} are the only ones left in the group {whom}", **values)
        return msg("{names} are the only ones left {whom}", **values)

    def chooser(self, difference: Difference) -> int | None:
        """The player whose order of opponents separates two equal rounds, unless something earlier does."""
        ours, theirs = dict(difference.best.games), dict(difference.other.games)
        moved_down = members(difference.scope.moved_down)
        if any((player in ours) != (player in theirs) for player in moved_down):
            return None
        same_arrivals = all(ours.get(player) == theirs.get(player) for player in moved_down)
        if difference.scope.is_bracket and same_arrivals and ours.keys() != theirs.keys():
            return None
        return min(player for player in ours if ours[player] != theirs.get(player))

    def _later(self, difference: Difference, asked: Pair | None) -> Cause:
        scope, order, equal = difference.scope, difference.criterion, msg("is no better")
        if scope.is_bracket:  # the brackets below were not compared, and may gain
            equal = msg("is no better for the group on {score}", score=self._score(members(scope.inside)[-1]))
        ours, theirs = dict(difference.best.games), dict(difference.other.games)
        if (chooser := self.chooser(difference)) is not None:
            return self._tried_first(difference, chooser, equal, bool(asked and chooser in asked))
        for player in members(scope.moved_down):
            if player in ours and player not in theirs:
                fault = msg(
                    "that {is_no_better}, and {name}, who was moved down, is paired first",
                    is_no_better=equal,
                    name=self.name(player),
                )
                return Cause(order.name, order.article, Kind.LATER, fault, self.ids(player))
        fault = msg(
            "that {is_no_better}, and needs a swap between its halves that the rules try only later",
            is_no_better=equal,
        )
        return Cause(order.name, order.article, Kind.LATER, fault)

    def _tried_first(self, difference: Difference, chooser: int, equal: Message, is_asked: bool) -> Cause:
        order = difference.criterion
        got, instead = dict(difference.best.games)[chooser], difference.scope.search.partner[chooser]
        roles = {"player": chooser, "got": got, "instead": instead}
        values = {"is_no_better": equal} | {role: self.name(player) for role, player in roles.items()}
        if is_asked:
            fault = msg(
                "that {is_no_better}, and the rules try {got} before {instead} for {player}", **values
            )
        else:
            fault = msg(
                "{player} would get {instead} in place of {got}, which {is_no_better}, "
                "and the rules try {got} first",
                **values,
            )
        facts = {role: self.field.id_of(player) for role, player in roles.items()}
        players = self.ids(*roles.values())
        return Cause(order.name, order.article, Kind.LATER, fault, players, facts, not is_asked)


def _claim_to_the_bye(criterion: Criterion, holder: object) -> Message | None:
    """What is left of a criterion's fault when the question has already named who would have the bye."""
    return {
        "bye-score": msg("{name} has fewer points and can take it", name=holder),
        "bye-choice": msg("{name} is first in line for it", name=holder),
        "bye-unplayed-rounds": msg("{name} has missed fewer games", name=holder),
    }.get(criterion.name)


def _is_about_scores(criterion: Criterion) -> bool:
    return criterion.keeps_groups or criterion.name == NEXT_BRACKET.name
