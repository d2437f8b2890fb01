"""Who stood between a player and their opponent, and by which fact. Only what no fact shows is solved."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.solver.bitsets import members, set_of
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.conflicts import Conflict, against_games
from swissopt.solver.explain.inquiry import Answer
from swissopt.solver.explain.lines import Halves
from swissopt.solver.explain.reasons import Cause, Kind, Reason
from swissopt.solver.explain.words import MOST_NAMES, color_name
from swissopt.solver.graphs import Pair
from swissopt.solver.rules.criteria import Criterion, Traits

# The features that a player can read off the wall for two players, without knowing the rest of the round.
_PLAIN_FEATURES = {"apart_groups", "plus_two", "preference"}
# Under these orders players take turns. The others weigh all games at once, so nobody is "first".
_ORDERS_BY_TURN = ("natural-order", "folded-order", "candidate-order")
_MOST_SOLVED_SINGLY = 3  # Beyond that, one solve answers for all who are in the way.


def as_detail(reasons: Sequence[Reason]) -> list[Reason]:
    return [reason._replace(detail=True) for reason in reasons]


class Obstacles:
    def __init__(self, causes: Causes) -> None:
        self.causes, self.inquiry, self.field = causes, causes.inquiry, causes.field
        self.name, self.partner, self.rules = causes.name, self.inquiry.best, self.inquiry.rules
        self.by_turn = self.rules.order.name in _ORDERS_BY_TURN

    def step(self, kind: Kind, text: Message, /, *players: int, **facts: object) -> Reason:
        """Return a step that rests on the order in which opponents come up."""
        order = self.rules.order
        return Reason(order.name, order.article, kind, text, self.causes.ids(*players), facts)

    def in_the_way(self, player: int, others: Sequence[int], ahead: Sequence[int] = ()) -> list[Reason]:
        """Say why the player meets none of `others`, one step to a cause. `ahead` had an earlier turn."""
        by_cause: dict[Kind | Criterion, list[int]] = defaultdict(list)
        for other in others:
            is_taken = self.by_turn and self.partner[other] in ahead
            by_cause[self.plain_cause(player, other) or (Kind.TAKEN if is_taken else Kind.WORSE)].append(
                other
            )
        return [step for cause, some in by_cause.items() for step in self._told(player, some, cause)]

    def _told(self, player: int, others: list[int], cause: Kind | Criterion) -> list[Reason]:
        if isinstance(cause, Criterion):
            return [self._avoided(player, others, cause)]
        if cause is Kind.WORSE and len(others) <= _MOST_SOLVED_SINGLY:
            return [self._solved(player, [other]) for other in others]
        tell = {Kind.BARRED: self._barred, Kind.TAKEN: self._taken, Kind.WORSE: self._solved}
        return [tell[cause](player, others)]

    def plain_cause(self, player: int, other: int) -> Kind | Criterion | None:
        """What is wrong with a game in itself, and is not wrong with the game that the player has."""
        if not self.inquiry.legal[player] >> other & 1:
            return Kind.BARRED
        if self.field.id_of(self.partner[player]) is None:
            return None
        own, rival, real = (self._traits[one] for one in (player, other, self.partner[player]))
        for criterion in self._plain_criteria:
            if excess := criterion.cost(own, rival) - criterion.cost(own, real):
                return criterion if excess > 0 else None
        return None

    @cached_property
    def _plain_criteria(self) -> list[Criterion]:
        levels = (*self.rules.levels, *self.rules.procedure.levels)
        plain = (c for c in levels if c.reads and set(c.reads) <= _PLAIN_FEATURES)
        return [c for c in plain if c.pair_cost and not c.is_own]

    @cached_property
    def _traits(self) -> list[Traits]:
        traits = [Traits() for _ in self.field.players]
        for feature in _PLAIN_FEATURES:
            for value, having in self.field.by(feature).items():
                for player in members(having):
                    setattr(traits[player], feature, value)
        return traits

    def _barred(self, player: int, others: list[int]) -> Reason:
        facts = against_games(self.field, self.rules.constraints, player, others)
        text = sentences(*self.causes.facts(facts, MOST_NAMES))
        return self.causes.of_conflict(Conflict(facts, None), text).told(text)

    def _avoided(self, player: int, others: list[int], criterion: Criterion) -> Reason:
        due = [self.rules.due(self.field.players[one]).color for one in (player, self.partner[player])]
        facts: dict[str, object] = {"player": self.field.id_of(player), "others": self.causes.ids(*others)}
        if criterion.reads == ("preference",) and due[0] and due[0] != due[1]:
            facts["color"] = due[0]
            text = plural(
                "{name} and {names} are both due {color}, which the rules avoid where they can.",
                "{names} are passed over, since they are due {color}, as {name} is.",
                len(others),
                name=self.name(player),
                names=self.causes.names(set_of(others)),
                color=color_name(due[0]),
            )
        else:
            text = sentences(*(self.causes.fault_of_game(criterion, player, other) for other in others))
        players = self.causes.ids(player, *others)
        return Reason(criterion.name, criterion.article, Kind.AVOIDED, text, players, facts)

    def _taken(self, player: int, others: list[int]) -> Reason:
        takers = [self.partner[other] for other in others]
        values = {
            "name": self.name(player),
            "names": self.causes.names(set_of(others)),
            "taker": self.name(takers[0]),
        }
        if max(takers) > player:
            text = plural(
                "{names} goes to {taker}, whose turn comes before that of {name}.",
                "{names} go to players whose turn comes before that of {name}.",
                len(others),
                **values,
            )
        elif any(self.field.players[one].score != self.field.players[player].score for one in takers):
            text = plural(
                "{names} goes to {taker}, who has more points than {name} and is paired first.",
                "{names} go to players who rank above {name} and are paired first.",
                len(others),
                **values,
            )
        else:
            text = plural(
                "{names} goes to {taker}, who is seeded higher than {name}.",
                "{names} go to players who are seeded higher than {name}.",
                len(others),
                **values,
            )
        games = [self.causes.ids(*game) for game in zip(others, takers, strict=True)]
        return self.step(
            Kind.TAKEN, text, player, *others, *takers, player=self.field.id_of(player), games=games
        )

    def _solved(self, player: int, others: list[int]) -> Reason:
        """One solve finds the best of these games, and so answers for all of them."""
        if len(others) == 1:
            answer = self.inquiry.why_not(player, others[0])
        else:
            answer = self.inquiry.what_if(player, set_of(others))
        other = answer.round[player] if answer.round else others[0]
        game = min(player, other), max(player, other)
        cause = self.causes.of(answer, game if answer.round or len(others) == 1 else None)
        if answer.conflict and len(others) > 1:
            names = self.causes.names(set_of(others))
            suppose = msg("Suppose that {name} met one of {names}.", name=self.name(player), names=names)
            return self.causes.supposing(cause, sentences(suppose, cause.fault), player, set_of(others))
        rest = set_of(others) ^ 1 << other
        text = sentences(
            msg("Suppose that {name} met {other}.", name=self.name(player), other=self.name(other)),
            self.no_simple_swap(game, answer, cause),
            cause.fault,
            msg("It is no better with {names}.", names=self.causes.names(rest)) if rest else None,
        )
        return self.causes.supposing(cause, text, player, set_of(others))

    def no_simple_swap(self, game: Pair, answer: Answer, cause: Cause) -> Message | None:
        """Say why the two whom a game would leave behind do not just meet, if the cause lies further off."""
        a, b = sorted(self.partner[player] for player in game)
        if (
            not answer.difference
            or not answer.round
            or answer.round[a] == b
            or len(self.causes.ids(*game, a, b)) < 4
        ):
            return None
        if cause.facts.get("game") == self.causes.ids(*game) or not self.plain_cause(a, b):
            return None
        values = {"a": self.name(a), "b": self.name(b)}
        has, gets = (
            {"c": self.name(partner[a]), "d": self.name(partner[b])}
            for partner in (self.partner, answer.round)
        )
        return sentences(
            msg("That would take {c} from {a}, and {d} from {b}.", **values, **has),
            self.in_the_way(a, [b])[0].message,
            msg("So at best {a} would get {c}, and {b} would get {d}.", **values, **gets),
        )

    def along(self, player: int, halves: Halves) -> list[Reason]:
        """Go along the other half, from the natural opponent to the real one."""
        own, line = halves.sides(player)
        turn, opponent = own.index(player), self.partner[player]
        natural, ahead = line[turn], own[:turn]
        if opponent == natural:
            return []
        if not self.by_turn or opponent not in line:
            return self.in_the_way(player, [natural])
        found = line.index(opponent)
        left_over = [other for other in line[: min(turn, found)] if self.partner[other] not in ahead]
        steps = as_detail(self.in_the_way(player, left_over))
        if found < turn:
            if self.plain_cause(player, natural):
                steps += self.in_the_way(player, [natural])
            return [
                *steps,
                self._still_free(player, halves),
                *self.shift(halves.natural(opponent), halves, is_left=True),
                *self.in_the_way(opponent, own[found + 1 : turn], line[:found]),
            ]
        is_explained = False
        for step in self.in_the_way(player, line[turn:found], ahead):
            steps.append(step)
            if step.kind is Kind.TAKEN:
                taken = self.field.number[step.players[1]]
                behind = self.shift(self.partner[taken], halves)
                steps += as_detail(behind) if is_explained else behind
            is_explained = True
        return steps

    def _still_free(self, player: int, halves: Halves) -> Reason:
        opponent, natural = self.partner[player], halves.natural(player)
        values = {"opponent": self.name(opponent), "natural": self.name(natural)}
        if opponent < natural:
            text = msg(
                "{opponent} is seeded higher than {natural} and is still free, so comes first.", **values
            )
        else:
            text = msg("{opponent} comes up before {natural}, and is still free.", **values)
        facts = {"player": self.field.id_of(player), "free": self.field.id_of(opponent)}
        return self.step(Kind.STILL_FREE, text, player, opponent, natural, **facts)

    def shift(self, player: int, halves: Halves, is_left: bool = False) -> list[Reason]:
        """Follow a lost natural game back to the fact that began it. Only its ends are said aloud.

        `is_left` says that the story has come to this game by way of the opponent who was left free.
        """
        links: list[Reason] = []
        while (earlier := self._displaced_by(player, halves)) is not None:
            links.append(self._link(player, halves, is_left and not links))
            player = earlier
        natural = halves.natural(player)
        values = {"name": self.name(player), "natural": self.name(natural)}
        if len(links) > 1:
            text = msg("Such shifts go back to {name}, who would normally meet {natural}.", **values)
        elif links[0].facts["other"] == self.field.id_of(natural) if links else is_left:
            text = msg(
                "{name} would normally meet {natural}.", name=self.name(natural), natural=self.name(player)
            )
        else:
            text = msg("{name} would normally meet {natural}.", **values)
        facts = {"player": self.field.id_of(player), "natural": self.field.id_of(natural)}
        start = self.step(Kind.SHIFTED, text, player, natural, **facts)
        return [*links[:1], *as_detail(links[1:]), start, *self.in_the_way(player, [natural])]

    def _displaced_by(self, player: int, halves: Halves) -> int | None:
        """The player with an earlier turn who took this one's natural opponent, or left an earlier one."""
        natural, opponent = halves.natural(player), self.partner[player]
        if self.plain_cause(player, natural):
            return None
        suspects = self.partner[natural], halves.natural(opponent)
        return next((one for one in suspects if halves.is_ahead(one, player)), None)

    def _link(self, player: int, halves: Halves, is_left: bool) -> Reason:
        natural, opponent = halves.natural(player), self.partner[player]
        values = {"name": self.name(player), "natural": self.name(natural)}
        if halves.is_ahead(other := self.partner[natural], player):
            text = msg(
                "{name} would normally meet {natural}, who goes to {other} first.",
                other=self.name(other),
                **values,
            )
        elif is_left:
            other = opponent
            text = msg(
                "{natural} would normally meet {name}, who gets {other}, left free further up.",
                other=self.name(other),
                **values,
            )
        else:
            other = opponent
            text = msg(
                "{name} would normally meet {natural}, but gets {other}, left free further up.",
                other=self.name(other),
                **values,
            )
        facts = {"player": self.field.id_of(player), "natural": self.field.id_of(natural)}
        return self.step(Kind.SHIFTED, text, player, natural, other, **facts, other=self.field.id_of(other))
