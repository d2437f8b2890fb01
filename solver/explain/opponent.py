"""Why a player has this opponent, this float or the bye."""

from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.conflicts import against_game
from swissopt.solver.explain.inquiry import Verdict
from swissopt.solver.explain.natural import Group, Natural
from swissopt.solver.explain.words import MOST_NAMES, Reason, listed, ordinal, points

# Each of these takes a solve.
_LONGEST_CHAIN = 3
_BYES_ALOUD = 2  # players who could have had the bye, before the rest become detail
_BYES_IN_ALL = 12


class Opponents:
    def __init__(self, causes: Causes) -> None:
        self.causes, self.inquiry, self.field = causes, causes.inquiry, causes.field
        self.name = causes.name
        self.partner = self.inquiry.best
        self.natural = Natural(self.field, self.partner)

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
        if opponent != natural and opponent < first(group.players):
            score = points(self.field.players[opponent].score)
            text = (
                f"{self.name(opponent)}, on {score}, was moved down and needed an opponent from this group."
            )
            reasons.append(self._about_groups(text))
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
        met = natural == self.partner[player]
        if size == 1:
            standing = f"{name} is the only player on {score}"
        elif len(self.natural.groups) == 1 and self.field.position.round == 1:
            standing = f"{name} is seeded {ordinal(place)} of {size}"
        else:
            standing = f"{name} is {ordinal(place)} of the {size} players on {score}"
        if natural is None:
            return self._about_groups(f"{standing}.")
        outcome = f"so {name} meets {self.name(natural)}" if met else f"which would give {self.name(natural)}"
        if player == group.odd_one:
            why = "" if size == 1 else " The group has one player over, and the lowest is the one to move."
            return self._about_groups(
                f"{standing}.{why} A player who is moved down meets the top of the next group, {outcome}."
            )
        if natural in group.arrivals:
            return self._about_groups(
                f"{standing}. Somebody moved down from a higher score meets the group's top, {outcome}."
            )
        half = "top" if player in group.top else "bottom"
        other = ordinal(natural - first(group.players) + 1)
        split = next((c for c in self.inquiry.rules.levels if c.name == "half-split"), None)
        return Reason(
            "half-split",
            split.article if split else self.inquiry.rules.order.article,
            f"{standing}, in the {half} half. "
            f"The halves meet in order, {ordinal(place)} against {other}, {outcome}.",
        )

    def departure(self, player: int) -> Reason:
        """Why a player did not get the natural opponent, following the cause to another board if need be."""
        natural = self.natural.opponent[player]
        answer = self.inquiry.why_not(player, natural)
        if answer.verdict is Verdict.LATER and (origin := self._origin(player)) is not None:
            cause, taker = self._cause(origin), self.partner[natural]
            lost = self.name(self.natural.opponent[origin])
            link = ", who" if origin == taker else f", in a chain of moves from {self.name(origin)}, who"
            text = f"But {self.name(natural)} went to {self.name(taker)}{link} was not given {lost}"
            return cause._replace(text=f"{text}: {cause.text}.")
        cause = self._cause(player)
        return cause._replace(text=f"But {cause.text}.")

    def _cause(self, player: int) -> Reason:
        game = min(player, self.natural.opponent[player]), max(player, self.natural.opponent[player])
        return self.causes.of(self.inquiry.why_not(*game), game)

    def _origin(self, player: int) -> int | None:
        """Follow who got whose natural opponent, to the first player whose natural game was ruled out."""
        start = player
        for _ in range(_LONGEST_CHAIN):
            player = self.partner[self.natural.opponent[player]]
            natural = self.natural.opponent.get(player)
            if player == start or natural is None or natural == self.partner[player]:
                return None
            if self.inquiry.why_not(player, natural).verdict is not Verdict.LATER:
                return player
        return None

    def _unexpected_float(self, player: int, group: Group) -> list[Reason]:
        """Why a player who is not the odd one out was moved down."""
        peers = (set_of(group.arrivals) | group.players) ^ 1 << player
        game = (min(player, first(peers)), max(player, first(peers))) if peers.bit_count() == 1 else None
        answer = self.inquiry.what_if(player, peers)
        cause = self.causes.of(answer, game)
        name = self.name(player)
        text = f"But {name} was moved down, because staying in the group fails: {cause.text}."
        if cause.text.startswith("then "):
            text = f"But {name} was moved down. If {name} stayed in the group, {cause.text}."
        if answer.conflict and answer.conflict.shortage and answer.conflict.shortage.needy == 1 << player:
            facts = ", and ".join(self.causes.facts(answer.conflict.facts, MOST_NAMES))
            text = f"But {name} was moved down, having no possible opponent in the group: {facts}."
        return [cause._replace(text=text)]

    def _bye(self, player: int) -> list[Reason]:
        field, name, rules = self.field, self.name(player), self.inquiry.rules
        below = members(field.everyone >> player + 1 << player + 1)[::-1]
        where = "is ranked last" if not below else "is " + ordinal(len(below) + 1) + " from last"
        rule = next((c for c in rules.levels if c.name == "bye-choice"), rules.levels[0])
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
            text = f"It did not go to {self.name(other)}: {cause.text}."
            if cause.rule == "bye-choice":
                kind = "a late entry" if field.players[other].late else "unrated"
                text = f"{self.name(other)} is {kind}, and so is spared it."
            reasons.append(cause._replace(text=text, detail=count >= _BYES_ALOUD))
        if len(eligible) > _BYES_ALOUD:
            others = listed([self.name(other) for other in eligible[_BYES_ALOUD:]], 3)
            reasons.append(reasons[0]._replace(text=f"The rules also passed over {others}."))
        return reasons
