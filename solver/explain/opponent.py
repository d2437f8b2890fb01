"""Why a player has this opponent, this float or the bye."""

from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.conflicts import against_game
from swissopt.solver.explain.inquiry import Verdict
from swissopt.solver.explain.natural import Group, Natural
from swissopt.solver.explain.words import MOST_NAMES, Reason, listed, ordinal, points
from swissopt.solver.graphs import Partners

# Each of these takes a solve.
_BYES_ALOUD = 2  # players who could have had the bye, before the rest become detail
_BYES_IN_ALL = 12

PATTERN_WORDS = {
    "slide": "top half meets the bottom half in order",
    "fold": "top half meets the bottom half in reverse order",
    "adjacent": "players meet their neighbors in rank",
}


class Opponents:
    def __init__(self, causes: Causes, final: Partners | None = None) -> None:
        """`final` is the round that was played, if switches for color came after the one explained here."""
        self.causes, self.inquiry, self.field = causes, causes.inquiry, causes.field
        self.name = causes.name
        self.partner = self.inquiry.best
        self._final = final or self.partner
        staying = self.field.having("rating", None) if self.inquiry.rules.unrated_stay else 0
        self.natural = Natural(self.field, self.partner, staying, self.inquiry.rules.pattern)

    def reasons(self, player: int) -> list[Reason]:
        opponent, group = self.partner[player], self.natural.group_of[player]
        if self.field.bye >> opponent & 1:
            return self._bye(player)
        reasons = [self._place(player, group)]
        natural = self.natural.opponent.get(player)
        if opponent > player and not group.players >> opponent & 1 and player != group.odd_one:
            reasons += self._unexpected_float(player, group)
        elif natural is not None and natural != opponent:
            reasons.append(self.departure(player))
        if opponent != natural and opponent < first(group.players) and opponent == self._final[player]:
            score = points(self.field.players[opponent].score)
            reasons.append(self._about_groups(f"{self.name(opponent)} was moved down from {score}."))
        return reasons

    def _about_groups(self, text: str) -> Reason:
        rules = self.inquiry.rules
        rule = next((c for c in (*rules.levels, *rules.bracket_levels) if c.keeps_groups), rules.order)
        return Reason(rule.name, rule.article, text)

    def _place(self, player: int, group: Group) -> Reason:
        """Where the player stands in their score group, and whom that would have them meet."""
        name, size = self.name(player), group.players.bit_count()
        score, place = points(self.field.players[player].score), player - first(group.players) + 1
        natural = self.natural.opponent.get(player)
        met = natural == self.partner[player] == self._final[player]
        if size == 1:
            standing = f"{name} is the only player on {score}"
        elif len(self.natural.groups) == 1 and self.field.position.round == 1:
            standing = f"{name} is seeded {ordinal(place)} of {size}"
        else:
            standing = f"{name} is {ordinal(place)} of the {size} players on {score}"
        if natural is None and not self.inquiry.rules.pattern:
            rule = (self.inquiry.rules.order, *self.inquiry.rules.levels)[-1]
            return Reason(
                rule.name, rule.article, f"{standing}. Scores and colors come first. {rule.sentence}"
            )
        if natural is None:
            return self._about_groups(f"{standing}.")
        rival, in_group = self.name(natural), group.players >> natural & 1
        outcome = f"so {name} meets {rival}" if met else f"which would give {rival}"
        if player == group.odd_one:
            over = "" if size == 1 else ", and the one left over"
            over += " (unrated players stay)" * (player != group.residents[-1])
            return self._about_groups(
                f"{standing}{over}. That normally means moving down to the top of the next group, {outcome}."
            )
        if not in_group:
            return self._about_groups(
                f"{standing}. Players who move down into a group normally meet its top players, {outcome}."
            )
        rules = self.inquiry.rules
        split = next((c for c in rules.levels if c.name == "half-split"), None)
        article = split.article if split else self.inquiry.rules.order.article
        if size == 2:
            return Reason("half-split", article, f"{name} is one of two players on {score}, {outcome}.")
        taken = [
            *["those who meet a higher score"] * bool(group.arrivals),
            *["the one left over"] * (group.odd_one is not None),
            *["the bye"] * (len(group.residents) < size),
        ]
        opening = f"Leaving out {listed(taken)}, the" if taken else "The"
        other = ordinal(natural - first(group.players) + 1)
        text = f"{standing}. {opening} {PATTERN_WORDS[self.inquiry.rules.pattern]}, {outcome} ({other})."
        return Reason("half-split" if split or rules.pattern == "slide" else rules.order.name, article, text)

    def departure(self, player: int) -> Reason:
        """Why a player did not get the natural opponent, following the cause to another board if need be."""
        if (origin := self._origin(player)) is not None:
            cause, lost = self._cause(origin), self.name(self.natural.opponent[origin])
            text = (
                f"But {self.name(origin)} is paired earlier, and gets {self.name(self.partner[origin])} "
                f"in place of {lost}: {self._otherwise(cause.text)}."
            )
            return cause._replace(text=text)
        cause = self._cause(player)
        return cause._replace(text=f"But {cause.text}.")

    @staticmethod
    def _otherwise(cause: str) -> str:
        return f"otherwise {cause.removeprefix('then ')}" if cause.startswith("then ") else cause

    def _cause(self, player: int) -> Reason:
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
        cause = self.causes.of(answer, game)
        name = self.name(player)
        link = "is not possible:" if answer.conflict else "is allowed, but"
        text = f"Instead {name} was moved down. Staying in the group {link} {cause.text}."
        natural, barred = self.natural.opponent.get(player), []
        if game and natural in game:
            text = f"But {cause.text}. So {name} was moved down."
        elif natural is not None and not self.inquiry.legal[player] >> natural & 1:
            barred = [self.departure(player)]
        if answer.conflict and answer.conflict.shortage and answer.conflict.shortage.needy == 1 << player:
            facts = ", and ".join(self.causes.facts(answer.conflict.facts, MOST_NAMES))
            text = f"But {name} was moved down, having no possible opponent in the group: {facts}."
            barred = []  # the facts include it
        return [*barred, cause._replace(text=text)]

    def _spared(self, player: int) -> str:
        state = self.field.players[player]
        if self.inquiry.rules.unrated_stay and (state.had_free_win or state.takes_half_bye):
            return "has had a point without playing" if state.had_free_win else "has a half-point bye"
        return "is unrated" if state.rating is None else "is a late entry"

    def _bye(self, player: int) -> list[Reason]:
        field, name, rules = self.field, self.name(player), self.inquiry.rules
        below = members(field.everyone >> player + 1 << player + 1)[::-1]
        where = "is ranked last" if not below else "is " + ordinal(len(below) + 1) + " from last"
        rule = next((c for c in rules.levels if c.name == "bye-choice"), (*rules.levels, rules.order)[0])
        text = (
            "An odd number of players leaves one without a game, normally the last in the ranking. "
            f"{name}, on {points(field.players[player].score)}, {where}."
        )
        reasons = [Reason(rule.name, rule.article, text)]
        bye = first(field.bye)
        barred = [other for other in below if not self.inquiry.legal[bye] >> other & 1]
        if barred:
            facts = tuple(
                f for other in barred for f in against_game(field, rules.constraints, (other, bye)).facts
            )
            text = (
                f"Of those below, {', and '.join(self.causes.facts(facts, MOST_NAMES))}, and nobody gets two."
            )
            reasons.append(Reason(facts[0].constraint.name, facts[0].constraint.article, text))
        eligible = [other for other in below if other not in barred]
        for count, other in enumerate(eligible[:_BYES_IN_ALL]):
            cause = self.causes.of(self.inquiry.why_not(other, bye), (other, bye))
            text = f"{self.name(other)} could have had it, but {cause.text}."
            if self.inquiry.why_not(other, bye).conflict:
                text = f"It could not go to {self.name(other)}: {cause.text}."
            if cause.rule == "bye-choice":
                text = f"{self.name(other)} {self._spared(other)}, and so is spared it."
            reasons.append(cause._replace(text=text, detail=count >= _BYES_ALOUD))
        if len(eligible) > _BYES_ALOUD:
            others = listed([self.name(other) for other in eligible[_BYES_ALOUD:]], 3)
            reasons.append(reasons[0]._replace(text=f"The rules also passed over {others}."))
        return reasons
