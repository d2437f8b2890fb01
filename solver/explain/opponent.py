"""Why a player has this opponent or this float."""

from swissopt.models.messages import Message, msg, sentences
from swissopt.solver.bitsets import first, set_of
from swissopt.solver.explain.bye import bye_reasons
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.inquiry import Inquiry
from swissopt.solver.explain.natural import PATTERN_WORDS, Group, Natural
from swissopt.solver.explain.reasons import Cause, Kind, Reason, Verdict
from swissopt.solver.explain.words import MOST_NAMES, chained, listed, ordinal, points
from swissopt.solver.rules.criteria import Criterion


class Opponents:
    def __init__(self, causes: Causes, played: Inquiry | None = None) -> None:
        """`played` has the whole rules and their round, if `causes` is about the baseline before switches."""
        self.causes, self.inquiry, self.field = causes, causes.inquiry, causes.field
        self.name = causes.name
        self.partner = self.inquiry.best
        played = played or self.inquiry
        self._final, self._procedure = played.best, played.rules.procedure
        staying = self._procedure.passed_over(self.field)
        self.natural = Natural(self.field, self.partner, staying, self.inquiry.rules.pattern)

    def reasons(self, player: int) -> list[Reason]:
        opponent, group = self.partner[player], self.natural.group_of[player]
        if self.field.bye >> opponent & 1:
            return bye_reasons(self.causes, player, self._procedure)
        reasons = [self._place(player, group)]
        natural = self.natural.opponent.get(player)
        if opponent > player and not group.players >> opponent & 1 and player != group.odd_one:
            reasons += self._unexpected_float(player, group)
        elif natural is not None and natural != opponent:
            reasons.append(self.departure(player))
        if opponent != natural and opponent < first(group.players) and opponent == self._final[player]:
            state, rule = self.field.players[opponent], self._group_rule()
            text = msg("{name} was moved down from {score}.", name=state.name, score=points(state.score))
            facts = {"score": state.score}
            reasons.append(Reason(rule.name, rule.article, Kind.MOVED_DOWN, text, (state.id,), facts))
        return reasons

    def _group_rule(self) -> Criterion:
        rules = self.inquiry.rules
        return next((c for c in (*rules.levels, *rules.procedure.levels) if c.keeps_groups), rules.order)

    def _place(self, player: int, group: Group) -> Reason:
        """Where the player stands in their score group, and whom that would have them meet."""
        rules, natural = self.inquiry.rules, self.natural.opponent.get(player)
        rule = self._group_rule()
        name, article = rule.name, rule.article
        if natural is None and not rules.pattern:
            rule = (rules.order, *rules.levels)[-1]
            name, article = rule.name, rule.article
            text = msg("{standing}. Scores and colors come first.", standing=self._standing(player, group))
            text = sentences(text, rule.meaning)
        elif natural is None:
            text = msg("{standing}.", standing=self._standing(player, group))
        elif player == group.odd_one or not group.players >> natural & 1:
            text = self._between_groups(player, group, natural)
        else:
            split = next((c for c in rules.levels if c.name == "half-split"), None)
            by_halves = split or rules.pattern == "slide" or group.players.bit_count() == 2
            name, article = "half-split" if by_halves else rules.order.name, (split or rules.order).article
            text = self._within_group(player, group, natural)
        facts = {
            "score": self.field.players[player].score,
            "place": player - first(group.players) + 1,
            "group_size": group.players.bit_count(),
            "natural": None if natural is None else self.field.id_of(natural),
        }
        players = self.causes.ids(player, player if natural is None else natural)
        return Reason(name, article, Kind.PLACE_IN_GROUP, text, players, facts)

    def _standing(self, player: int, group: Group) -> Message:
        size = group.players.bit_count()
        values = {
            "name": self.name(player),
            "score": points(self.field.players[player].score),
            "place": ordinal(player - first(group.players) + 1),
            "size": size,
        }
        if size == 1:
            return msg("{name} is the only player on {score}", **values)
        if len(self.natural.groups) == 1 and self.field.position.round == 1:
            return msg("{name} is seeded {place} of {size}", **values)
        return msg("{name} is {place} of the {size} players on {score}", **values)

    def _outcome(self, player: int, natural: int) -> Message:
        if natural == self.partner[player] == self._final[player]:
            return msg("so {name} meets {opponent}", name=self.name(player), opponent=self.name(natural))
        return msg("which would give {opponent}", opponent=self.name(natural))

    def _between_groups(self, player: int, group: Group, natural: int) -> Message:
        standing, outcome = self._standing(player, group), self._outcome(player, natural)
        if player != group.odd_one:
            return msg(
                "{standing}. Players who move down into a group normally meet its top players, {outcome}.",
                standing=standing,
                outcome=outcome,
            )
        if player != group.residents[-1]:
            standing = msg("{standing}, and the one left over (unrated players stay)", standing=standing)
        elif group.players.bit_count() > 1:
            standing = msg("{standing}, and the one left over", standing=standing)
        return msg(
            "{standing}. That normally means moving down to the top of the next group, {outcome}.",
            standing=standing,
            outcome=outcome,
        )

    def _within_group(self, player: int, group: Group, natural: int) -> Message:
        size, outcome = group.players.bit_count(), self._outcome(player, natural)
        if size == 2:
            return msg(
                "{name} is one of two players on {score}, {outcome}.",
                name=self.name(player),
                score=points(self.field.players[player].score),
                outcome=outcome,
            )
        taken = [
            *[msg("those who meet a higher score")] * bool(group.arrivals),
            *[msg("the one left over")] * (group.odd_one is not None),
            *[msg("the bye")] * (len(group.residents) < size),
        ]
        values = {
            "standing": self._standing(player, group),
            "pattern": PATTERN_WORDS[self.inquiry.rules.pattern],
            "outcome": outcome,
            "place": ordinal(natural - first(group.players) + 1),
        }
        if not taken:
            return msg("{standing}. The {pattern}, {outcome} ({place}).", **values)
        return msg(
            "{standing}. Leaving out {taken}, the {pattern}, {outcome} ({place}).",
            taken=listed(taken),
            **values,
        )

    def departure(self, player: int) -> Reason:
        """Why a player did not get the natural opponent, following the cause to another board if need be."""
        natural, origin = self.natural.opponent, self._origin(player)
        if origin is None:
            cause = self._cause(player)
            return cause.told(
                msg("But {cause}.", cause=cause.clause), *self.causes.ids(player, natural[player])
            )
        cause = self._cause(origin)
        text = msg(
            "But {name} is paired earlier, and gets {opponent} in place of {natural}: {cause}.",
            name=self.name(origin),
            opponent=self.name(self.partner[origin]),
            natural=self.name(natural[origin]),
            cause=msg("otherwise {consequence}", consequence=cause.fault)
            if cause.is_consequence
            else cause.fault,
        )
        return cause.told(text, *self.causes.ids(origin, self.partner[origin], natural[origin]))

    def _cause(self, player: int) -> Cause:
        game = min(player, self.natural.opponent[player]), max(player, self.natural.opponent[player])
        return self.causes.of(self.inquiry.why_not(*game), game)

    def _origin(self, player: int) -> int | None:
        """Who has an earlier claim on one of a natural pair, having lost their own natural game."""
        pair = player, self.natural.opponent[player]
        answer = self.inquiry.why_not(*pair)
        if answer.verdict is not Verdict.LATER or answer.difference is None:
            return None
        origin = self.causes.chooser(answer.difference)
        if origin is None or origin in pair or self.partner[origin] not in pair:
            return None
        natural = self.natural.opponent.get(origin)
        if natural is None or natural == self.partner[origin]:
            return None
        return None if self.inquiry.why_not(origin, natural).verdict is Verdict.LATER else origin

    def _unexpected_float(self, player: int, group: Group) -> list[Reason]:
        """Why a player who is not the odd one out was moved down."""
        peers = (set_of(group.arrivals) | group.players) ^ 1 << player
        game = (min(player, first(peers)), max(player, first(peers))) if peers.bit_count() == 1 else None
        answer = self.inquiry.what_if(player, peers)
        cause, conflict = self.causes.of(answer, game), answer.conflict
        natural, me = self.natural.opponent.get(player), self.field.id_of(player)
        values = {"name": self.name(player), "cause": cause.clause}
        if conflict and conflict.shortage and conflict.shortage.needy == 1 << player:
            text = msg(
                "But {name} was moved down, having no possible opponent in the group: {facts}.",
                name=self.name(player),
                facts=chained(self.causes.facts(conflict.facts, MOST_NAMES)),
            )
            return [cause.told(text, me)]
        if game and natural in game:
            return [cause.told(msg("But {cause}. So {name} was moved down.", **values), me)]
        if conflict:
            text = msg(
                "Instead {name} was moved down. Staying in the group is not possible: {cause}.", **values
            )
        else:
            text = msg(
                "Instead {name} was moved down. Staying in the group is allowed, but {cause}.", **values
            )
        is_barred = natural is not None and not self.inquiry.legal[player] >> natural & 1
        return [*([self.departure(player)] if is_barred else []), cause.told(text, me)]
