"""Find the cause in an answer: why a game is illegal, worse, or merely later in the order."""

from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.explain.audit import Difference
from swissopt.solver.explain.conflicts import Conflict
from swissopt.solver.explain.facts import Facts
from swissopt.solver.explain.forced import games_in_place, what_forces
from swissopt.solver.explain.inquiry import Answer
from swissopt.solver.explain.reasons import Cause, Kind, Reason
from swissopt.solver.explain.words import color_name, points
from swissopt.solver.graphs import Pair
from swissopt.solver.rules.club import PREFER_APART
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

    def supposing(self, cause: Cause, text: Message, player: int, opponents: int) -> Reason:
        """Return a cause as a step, with the question whose solve gave it."""
        reason = cause.told(text, self.field.id_of(player))
        asked = {"player": self.field.id_of(player), "others": self.ids(*members(opponents))}
        return reason._replace(facts={**reason.facts, "supposed": asked})

    def _illegal(self, conflict: Conflict, asked: Pair | None) -> Cause:
        shortage, field = conflict.shortage, self.field
        strands_one = shortage and shortage.needy.bit_count() == 1 and shortage.needy != field.bye
        if asked and shortage and strands_one:
            player = first(shortage.needy)
            if left := self._taken_from(player, field.everyone | field.bye, asked):
                return self.of_conflict(conflict, self._only_left(player, left, field.everyone))
        return self.of_conflict(conflict, self.conflict(conflict, supposed=True))

    def _words(self, a: int, b: int) -> dict[str, object]:
        """What a criterion's fault may mention."""
        due, bye = self.inquiry.rules.due(self.field.players[a]).color, self.field.bye
        return {
            "a": self.name(a),
            "b": self.name(b),
            "color": color_name(due) if due else "",
            "instead": self.name(self.inquiry.best[first(bye)]) if bye else "",
        }

    def fault_of_game(self, criterion: Criterion, a: int, b: int) -> Message | None:
        """What a criterion has against a game, if it says."""
        if "apart_groups" in criterion.reads and criterion.pair_fault == PREFER_APART.pair_fault:
            return self.kept_apart(1 << a | 1 << b, strict=False)
        fault = criterion.fault_of_game(**self._words(a, b))
        if fault and isinstance(criterion.pair_fault, str):  # A user writes a clause.
            return msg("The rule {rule} is against this game: {fault}.", rule=criterion.name, fault=fault)
        return fault

    def _worse(self, difference: Difference, asked: Pair | None) -> Cause:
        criterion, field = difference.criterion, self.field
        a, b = game = self._example(difference, asked)
        words = self._words(a, b)
        facts = {"game": self.ids(a, b), "cost": difference.other.value, "least_cost": difference.best.value}

        def cause(fault: Message, *others: int) -> Cause:
            return Cause(criterion.name, criterion.article, Kind.WORSE, fault, self.ids(a, b, *others), facts)

        if difference.scope.inside >> b & 1 and (fault := self.fault_of_game(criterion, a, b)):
            supposed = difference.scope.search.partner
            follows = None if game == asked else what_forces(self, criterion, supposed, game)
            return cause(
                sentences(
                    follows,
                    fault,
                    games_in_place(self, difference, game),
                    self._end_of_top_half(difference, a),
                )
            )
        if game == asked and field.id_of(b) and _is_about_scores(criterion) and not difference.best.value:
            return cause(self._unequal_scores(a, b))
        if (unpaired := criterion.fault_of_unpaired(**words)) is None:
            fault = msg(
                "The round would then do worse on the rule {rule}, for example with {a} against {b}.",
                rule=criterion.name,
                **words,
            )
            return cause(fault)
        if game == asked and field.bye and (claim := _claim_to_the_bye(criterion, words["instead"])):
            return cause(claim, self.inquiry.best[first(field.bye)])
        if stranded := self._stranded(difference, asked):
            return cause(*stranded)
        if isinstance(criterion.unpaired_fault, str):  # A user writes a clause.
            return cause(msg("The rule {rule} is against it: {fault}.", rule=criterion.name, fault=unpaired))
        return cause(unpaired)

    def _end_of_top_half(self, difference: Difference, player: int) -> Message | None:
        """Say where the halves part, if a cause rests on them and that is not simply the group's middle."""
        if difference.criterion.reads != ("half",):
            return None
        number, group = next((n, g) for n, g in enumerate(self.field.score_groups) if g >> player & 1)
        top = difference.scope.feature("half")[number, True]
        if top.bit_count() <= group.bit_count() // 2:
            return None
        return msg(
            "The top half reaches down to {name}, since it also has to meet those who move down.",
            name=self.name(members(top)[-1]),
        )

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
            "{a} has {a_score} and {b} has {b_score}. The rules pair equal scores first, then the nearest.",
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
                drops = msg("So {name} would have to move down.", name=self.name(player))
                return sentences(self._only_left(player, left, peers, in_group=True), drops), player
        return None

    def _taken_from(self, player: int, peers: int, asked: Pair) -> int:
        """Return a third player's legal opponents among some peers, if the game takes them all."""
        options = self.inquiry.legal[player] & peers
        return 0 if player in asked or options & (self.field.bye | ~set_of(asked)) else options

    def _only_left(self, player: int, left: int, peers: int, in_group: bool = False) -> Message:
        past = self.past[self.field.players[player].id]
        met = {each.opponent for each in past if each.outcome.played}
        barred = members(peers & self.field.everyone & ~left & ~(1 << player))
        count, values = left.bit_count(), {"names": self.names(left), "name": self.name(player)}
        has_met_all = all(self.field.id_of(other) in met for other in barred)
        if in_group and has_met_all:
            return plural(
                "{names} is the only one left in the group whom {name} has not played.",
                "{names} are the only ones left in the group whom {name} has not played.",
                count,
                **values,
            )
        if in_group:
            return plural(
                "{names} is the only one left in the group whom {name} may play.",
                "{names} are the only ones left in the group whom {name} may play.",
                count,
                **values,
            )
        if has_met_all:
            return plural(
                "{names} is the only one left whom {name} has not played.",
                "{names} are the only ones left whom {name} has not played.",
                count,
                **values,
            )
        return plural(
            "{names} is the only one left whom {name} may play.",
            "{names} are the only ones left whom {name} may play.",
            count,
            **values,
        )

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
        order = difference.criterion
        ours, theirs = dict(difference.best.games), dict(difference.other.games)
        if (chooser := self.chooser(difference)) is not None:
            return self._earlier_turn(difference, chooser, bool(asked and chooser in asked))
        for player in members(difference.scope.moved_down):
            if player in ours and player not in theirs:
                fault = msg(
                    "Then {name}, who has moved down and is paired first, would have to drop further.",
                    name=self.name(player),
                )
                return Cause(order.name, order.article, Kind.LATER, fault, self.ids(player))
        leaving, entering = set_of(ours.keys() - theirs.keys()), set_of(theirs.keys() - ours.keys())
        values = {"entering": self.names(entering), "leaving": self.names(leaving)}
        if leaving.bit_count() == entering.bit_count() == 1 and leaving < entering:
            claim = msg("{leaving} is seeded higher than {entering}, and so has that place first.", **values)
        else:
            claim = msg(
                "The rules change the halves only for better scores or colors, and these would be no better."
            )
        fault = sentences(
            msg("Then the top half would have {entering} in place of {leaving}.", **values), claim
        )
        return Cause(order.name, order.article, Kind.LATER, fault, self.ids(*members(leaving | entering)))

    def _earlier_turn(self, difference: Difference, chooser: int, is_asked: bool) -> Cause:
        order, players = difference.criterion, self.field.players
        got, instead = dict(difference.best.games)[chooser], difference.scope.search.partner[chooser]
        roles = {"player": chooser, "got": got, "instead": instead}
        values = {role: self.name(player) for role, player in roles.items()}
        loses = msg("Then {player}, who is paired earlier, would get {instead} in place of {got}.", **values)
        if not (self.field.id_of(got) and self.field.id_of(instead)):
            claim = msg("{player} comes earlier in the ranking, and so keeps {got}.", **values)
        elif players[got].score > players[instead].score:
            claim = msg("{got} has more points than {instead}, and so goes to {player} first.", **values)
        elif got < instead:
            claim = msg("{got} is seeded higher than {instead}, and so goes to {player} first.", **values)
        else:
            claim = msg(
                "{player} is to meet a player further down the group, "
                "and {got} is seeded lower than {instead}.",
                **values,
            )
        facts = {role: self.field.id_of(player) for role, player in roles.items()}
        fault = claim if is_asked else sentences(loses, claim)
        return Cause(order.name, order.article, Kind.LATER, fault, self.ids(*roles.values()), facts)


def _claim_to_the_bye(criterion: Criterion, holder: object) -> Message | None:
    """What is left of a criterion's fault when the question has already named who would have the bye."""
    return {
        "bye-score": msg("{name} has fewer points and can take the bye.", name=holder),
        "bye-choice": msg("{name} is first in line for the bye.", name=holder),
        "bye-unplayed-rounds": msg("{name} has missed fewer games, and so has the bye first.", name=holder),
    }.get(criterion.name)


def _is_about_scores(criterion: Criterion) -> bool:
    return criterion.keeps_groups or criterion.name == NEXT_BRACKET.name
