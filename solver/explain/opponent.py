"""Why a player has this opponent: their place in the score group, who was in the way, and who came next."""

from swissopt.models.messages import Message, msg, sentences
from swissopt.solver.bitsets import members, set_of
from swissopt.solver.explain.bye import bye_reasons
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.inquiry import Answer, Inquiry
from swissopt.solver.explain.lines import Halves, halves_of
from swissopt.solver.explain.natural import Group, Natural
from swissopt.solver.explain.obstacles import Obstacles, as_detail
from swissopt.solver.explain.places import Places
from swissopt.solver.explain.reasons import Cause, Kind, Reason, Verdict
from swissopt.solver.explain.words import MOST_NAMES, listed
from swissopt.solver.graphs import Pair

# The steps after which nobody is in the way.
_UNHINDERED = (Kind.HALVES, Kind.LEFT_OVER, Kind.MOVED_DOWN)
_MOST_TRIED = 3  # Each player who might have moved down instead takes a solve and a paragraph.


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
        self._obstacles, self._places = Obstacles(causes), Places(causes, self.natural)

    def reasons(self, player: int) -> list[Reason]:
        """Return the steps from the player to their opponent or the bye."""
        opponent, group = self.partner[player], self.natural.group_of[player]
        if self.field.bye >> opponent & 1:
            return bye_reasons(self.causes, player, self._procedure)
        if not self.inquiry.rules.pattern:
            steps = [self._places.by_lot(player)]
        elif group.players >> opponent & 1:
            steps = self._within(player, group)
        elif opponent > player:
            steps = [*self._leaving(player, group), *self._arriving(player)]
        else:
            leaving = as_detail(self._leaving(opponent, self.natural.group_of[opponent])[1:-1])
            steps = [self._places.standing(player), *leaving, self._places.moved_down(opponent)]
            steps += self._arriving(opponent)
        return [*steps, self._meets(player, steps)]

    def _meets(self, player: int, steps: list[Reason]) -> Reason:
        opponent = self.partner[player]
        values = {"name": self.name(player), "opponent": self.name(opponent)}
        is_within = self.natural.group_of[player].players >> opponent & 1
        if opponent != self._final[player]:
            text = msg("So before any switch for color, {name} would meet {opponent}.", **values)
        elif not self._obstacles.by_turn or steps[-1].kind in _UNHINDERED:
            text = msg("So {name} meets {opponent}.", **values)
        else:
            chooser, chosen = (player, opponent) if is_within or player < opponent else (opponent, player)
            text = msg(
                "So {name} meets {opponent}, the first in line who fits.",
                name=self.name(chooser),
                opponent=self._places.placed(chosen) if is_within else self.name(chosen),
            )
        facts = {"opponent": self.field.id_of(opponent)}
        return Reason(
            steps[0].rule, steps[0].article, Kind.MEETS, text, self.causes.ids(player, opponent), facts
        )

    def halves_around(self, player: int) -> Halves:
        """Return the halves that the steps count in the player's score group."""
        return self._halves(self.natural.group_of[player])

    def _halves(self, group: Group) -> Halves:
        return halves_of(group, self.partner, self.inquiry.rules.pattern)

    def _within(self, player: int, group: Group) -> list[Reason]:
        halves, usual = self._halves(group), self.natural.opponent.get(player)
        steps = [self._places.standing(player, halves.natural(player))]
        if player == group.odd_one:
            steps += self._staying(player, group)
        elif usual in group.arrivals:
            steps.append(self._places.moved_down(usual))
            steps += self._obstacles.in_the_way(
                usual, [player], group.arrivals[: group.arrivals.index(usual)]
            )
        elif usual is not None and not group.players >> self.partner[usual] & 1:
            steps += self._usual_game(player)
        steps += self._places.not_counted(group, halves)
        if halves.exchanged:
            steps.append(self._exchange(halves)._replace(detail=not halves.exchange_affects(player)))
        return [*steps, self._places.in_halves(player, halves), *self._obstacles.along(player, halves)]

    def _usual_game(self, player: int) -> list[Reason]:
        """Name a plain fact against the game that the group would have if only its last player left."""
        usual = self.natural.opponent.get(player)
        if usual is None or not self._obstacles.plain_cause(player, usual):
            return []
        return [self._places.usual_game(player, usual), *self._obstacles.in_the_way(player, [usual])]

    def _exchange(self, halves: Halves) -> Reason:
        answer = self.inquiry.half_against_half(*halves.by_seeding)
        cause = self.causes.of(answer)
        if answer.conflict:
            # The shortage holds only among the halves, so its usual words would say too much.
            facts = self.causes.facts(answer.conflict.facts, MOST_NAMES)
            cause = cause._replace(fault=sentences(*facts))
            suppose = msg("The top half cannot meet only the bottom half.")
        else:
            suppose = msg("Suppose that the top half met only the bottom half.")
        names = listed([self._places.placed(player) for player in halves.exchanged], None)
        reason = cause.told(sentences(suppose, cause.fault, msg("So {names} change halves.", names=names)))
        apart = [self.causes.ids(*members(half)) for half in halves.by_seeding]
        return reason._replace(facts={**reason.facts, "halves": apart})

    def _staying(self, player: int, group: Group) -> list[Reason]:
        """Why the last of an odd group, or one of those just above, was not the one to move down."""
        below = self.field.everyone >> group.players.bit_length() << group.players.bit_length()
        if not below:
            return []
        cause = self.causes.of(self.inquiry.what_if(player, below))
        if player == group.odd_one:
            suppose = msg(
                "Suppose that {name} moved down, as the one left over usually does.", name=self.name(player)
            )
        else:
            suppose = msg(
                "Suppose that {name}, the next one up, moved down.", name=self._places.placed(player)
            )
        return [self.causes.supposing(cause, sentences(suppose, cause.fault), player, below)]

    def _leaving(self, player: int, group: Group) -> list[Reason]:
        """Why this player is the one to move down."""
        steps = [self._places.standing(player)]
        peers = (set_of(group.arrivals) | set_of(group.residents)) ^ 1 << player
        if player == group.odd_one or not peers:
            return [*steps, self._places.left_over(player)]
        if not self.inquiry.legal[player] & peers:
            steps += self._obstacles.in_the_way(player, members(peers))
            return [*steps, self._places.drops(player)]
        answer = self.inquiry.what_if(player, peers)
        cause = self.causes.of(answer)
        text = sentences(self._suppose_staying(player, group, answer), cause.fault)
        steps += self._usual_game(player)
        stays = self.causes.supposing(cause, text, player, peers)
        if (usual := group.odd_one) is not None and self.partner[usual] < group.players.bit_length():
            lower = [
                one for one in range(usual, player, -1) if self.partner[one] < group.players.bit_length()
            ]
            steps.append(self._places.usual_odd_one(group))
            for one in lower[:_MOST_TRIED] or [usual]:
                steps += self._staying(one, group)
            if 0 < len(lower) <= _MOST_TRIED:
                # Everybody below is accounted for, so the player's own supposition is more than is needed.
                return [*steps, stays._replace(detail=True), self._places.next_up(player)]
        return [*steps, stays, self._places.drops(player)]

    def _suppose_staying(self, player: int, group: Group, answer: Answer) -> Message:
        # The difference shows who moves down, without a solve for whom they then meet.
        other = answer.difference.scope.search.partner if answer.difference else answer.round or {}
        last = group.players.bit_length() - 1
        instead = [
            p for p in group.residents if self.partner[p] <= last < other.get(p, 0) < len(self.field.players)
        ]
        if not instead:
            return msg("Suppose that {name} stayed in the group.", name=self.name(player))
        return msg(
            "Suppose that {name} stayed in the group, and {names} moved down.",
            name=self.name(player),
            names=self.causes.names(set_of(instead)),
        )

    def _arriving(self, player: int) -> list[Reason]:
        """Go down the ranking from the group that a player has left, as far as their opponent."""
        opponent, start = self.partner[player], self.natural.group_of[player].players.bit_length()
        passed = [other for other in range(start, opponent) if self.field.id_of(self.partner[other])]
        return self._obstacles.in_the_way(player, passed, range(player))

    def departure(self, player: int) -> Reason:
        """Why a game of the natural pairing was not played."""
        natural = self.natural.opponent[player]
        game = min(player, natural), max(player, natural)
        answer = self.inquiry.why_not(*game)
        cause = self.causes.of(answer, game)
        return cause.told(self.against(answer, cause, game), *self.causes.ids(player, natural))

    def against(self, answer: Answer, cause: Cause, game: Pair | None) -> Message:
        """Tell a cause in full: what the game would leave behind, the cause, and what lies behind that."""
        swap = self._obstacles.no_simple_swap(game, answer, cause) if game else None
        return sentences(swap, cause.fault, *self._behind(answer))

    def _behind(self, answer: Answer) -> list[Message]:
        """Where a game lost only to somebody's earlier turn, say why that player needed their opponent."""
        if answer.verdict is not Verdict.LATER or not answer.difference or not self._obstacles.by_turn:
            return []
        chooser = self.causes.chooser(answer.difference)
        if (
            chooser is None
            or not (group := self.natural.group_of[chooser]).players >> self.partner[chooser] & 1
        ):
            return []
        halves = self._halves(group)
        if halves.natural(chooser) == self.partner[chooser] or self._final != self.partner:
            return []
        return [step.message for step in self._obstacles.shift(chooser, halves) if not step.detail]
