"""Why a player has this opponent: the bracket, its upfloaters, its two sides, and whose turn came first."""

from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.solver.bitsets import members, set_of
from swissopt.solver.explain.bye_first import bye_first_reasons
from swissopt.solver.explain.conflicts import Conflict, against_games
from swissopt.solver.explain.inquiry import Answer
from swissopt.solver.explain.opponent import Opponents
from swissopt.solver.explain.reasons import Cause, Kind, Reason
from swissopt.solver.explain.words import MOST_NAMES, color_name, listed, ordinal
from swissopt.solver.graphs import Pair
from swissopt.systems.dubov.causes import DubovCauses
from swissopt.systems.dubov.criteria import FEWEST_UPFLOATERS, sought
from swissopt.systems.dubov.order import DUBOV_ORDER
from swissopt.systems.dubov.sides import Layout

_MOST_TRIED = 2  # Each player who might have been pulled up instead takes a solve and a paragraph.


class DubovOpponents(Opponents):
    causes: DubovCauses

    def __init__(self, causes: DubovCauses) -> None:
        super().__init__(causes)
        # The natural game is the one before any transposition.
        for layout in causes.layouts:
            for a, b in zip(layout.s1, layout.g2, strict=True):
                self.natural.opponent.update({a: b, b: a})

    def reasons(self, player: int) -> list[Reason]:
        opponent = self.partner[player]
        if self.field.bye >> opponent & 1:
            return bye_first_reasons(self.causes, player)
        layout, game = self.causes.layout_with(player), 1 << player | 1 << opponent
        chooser = player if player in layout.s1 else opponent
        meets = msg("So {name} meets {opponent}.", name=self.name(player), opponent=self.name(opponent))
        steps = [self._bracket(layout, player), *self._upfloaters(layout, game)]
        if len(layout.s1) > 1:
            steps += [self._sides(layout, player), *self._shifts(layout, game)]
            steps += [self._turn(layout, chooser), *self._in_the_way(layout, chooser)]
        return [
            *steps,
            self._step("3.2.6", Kind.MEETS, meets, player, opponent, opponent=self.field.id_of(opponent)),
        ]

    def against(self, answer: Answer, cause: Cause, game: Pair | None) -> Message:
        return cause.fault

    def _step(self, article: str, kind: Kind, text: Message, /, *players: int, **facts: object) -> Reason:
        rule = FEWEST_UPFLOATERS if article == FEWEST_UPFLOATERS.article else DUBOV_ORDER
        return Reason(rule.name, article, kind, text, self.causes.ids(*players), facts)

    def _names(self, players: list[int]) -> Message:
        return listed([self.name(player) for player in players])

    def _bracket(self, layout: Layout, player: int) -> Reason:
        size = layout.residents.bit_count()
        text = plural(
            "{name} plays in the bracket on {score}, where {count} player with that score is left to pair.",
            "{name} plays in the bracket on {score}, where {count} players with that score are left to pair.",
            size,
            name=self.name(player),
            score=self.causes.score_of(layout),
        )
        return self._step("C5", Kind.BRACKET, text, player, residents=size)

    def _upfloaters(self, layout: Layout, game: int) -> list[Reason]:
        pulled = members(layout.upfloaters)
        if not pulled:
            return []
        if len(pulled) == 1:
            text = msg("That is an odd number, so {name} is pulled up from below.", name=self.name(pulled[0]))
        else:
            text = msg(
                "With fewer than {count} players from below, the round could not be completed. So {names} "
                "are pulled up.",
                count=len(pulled),
                names=self._names(pulled),
            )
        steps = [self._step("C5", Kind.PULLED_UP, text, *pulled, upfloaters=self.causes.ids(*pulled))]
        for upfloater in members(layout.upfloaters & game):
            steps += self._ahead_in_line(layout, upfloater)
        return steps

    def _ahead_in_line(self, layout: Layout, upfloater: int) -> list[Reason]:
        """Why those who rank above an upfloater were not pulled up."""
        ahead = members(layout.below & ~layout.upfloaters & (1 << upfloater) - 1)
        if not ahead:
            text = msg("{name} is next in line, by points and then by seeding.", name=self.name(upfloater))
            return [self._step("4.2", Kind.PULLED_UP, text, upfloater)]
        steps = []
        for other in ahead[:_MOST_TRIED]:
            cause = self.causes.of(self.inquiry.what_if(other, layout.residents))
            suppose = msg("Suppose that {name}, who ranks higher, were pulled up.", name=self.name(other))
            steps.append(
                self.causes.supposing(cause, sentences(suppose, cause.fault), other, layout.residents)
            )
        if rest := ahead[_MOST_TRIED:]:
            text = msg("The rules also passed over {names}.", names=self._names(rest))
            steps.append(self._step("3.2.2", Kind.PULLED_UP, text, *rest))
        return steps

    def _sides(self, layout: Layout, player: int) -> Reason:
        g1, g2, are_halves = layout.sides
        color = sought(self.field.players[player]).color
        assert color
        if are_halves:
            text = msg(
                "Nobody in the bracket has played yet, so its top half by seeding meets its bottom half."
            )
        else:
            text = msg(
                "The bracket's sides are {whites} due White and {blacks} due Black. {name} is due {color}.",
                whites=g1.bit_count(),
                blacks=g2.bit_count(),
                name=self.name(player),
                color=color_name(color),
            )
        return self._step("3.2.3", Kind.SIDES, text, player, sizes=[g1.bit_count(), g2.bit_count()])

    def _shifts(self, layout: Layout, game: int) -> list[Reason]:
        shifted = [player for pool in layout.pools for player in pool if layout.shifted >> player & 1]
        if not shifted:
            return []
        # The players of this game are named first, so that a long list does not hide them.
        shifted.sort(key=lambda player: not game >> player & 1)
        moves = plural(
            "So that every game can be between the sides, {names} changes sides.",
            "So that every game can be between the sides, {names} change sides.",
            len(shifted),
            names=self._names(shifted),
        )
        order = msg("For that, a side is tried from the middle of its list outward.")
        text = sentences(
            moves, order, *(self._not_shifted(layout, one) for one in members(layout.shifted & game))
        )
        step = self._step("4.3", Kind.CHANGED_SIDES, text, *shifted, shifted=self.causes.ids(*shifted))
        return [step._replace(detail=not layout.shifted & game)]

    def _not_shifted(self, layout: Layout, shifter: int) -> Message | None:
        pool = next(pool for pool in layout.pools if shifter in pool)
        passed = [player for player in pool[: pool.index(shifter)] if not layout.shifted >> player & 1]
        text = msg("A change by {names} would leave no pairing that is as good.", names=self._names(passed))
        return text if passed else None

    def _turn(self, layout: Layout, chooser: int) -> Reason:
        place, aro = layout.s1.index(chooser) + 1, self.field.column("aro")[chooser]
        values = {"name": self.name(chooser), "place": ordinal(place)}
        if layout.sides.are_halves:
            turn = msg("The top half takes its opponents in order, and {name} is {place}.", **values)
        else:
            turn = msg(
                "White's side takes its opponents in order of their past opponents' average rating (ARO), "
                "lowest first. {name} is {place}, with {aro}.",
                aro=aro,
                **values,
            )
        text = sentences(turn, msg("Each gets the highest seed of the other side who is free and fits."))
        return self._step("3.2.5", Kind.TURN, text, chooser, place=place, aro=aro)

    def _in_the_way(self, layout: Layout, chooser: int) -> list[Reason]:
        """Why the chooser got none of the higher seeds of the other side."""
        higher = layout.g2[: layout.g2.index(self.partner[chooser])]
        gone = set_of(self.partner[player] for player in layout.s1[: layout.s1.index(chooser)])
        taken = [player for player in higher if gone >> player & 1]
        free = set_of(higher) & ~gone
        legal, steps = self.inquiry.legal[chooser], []
        if taken:
            text = plural(
                "{names} goes to a player whose turn comes earlier.",
                "{names} go to players whose turn comes earlier.",
                len(taken),
                names=self._names(taken),
            )
            games = [self.causes.ids(player, self.partner[player]) for player in taken]
            who = self.field.id_of(chooser)
            steps.append(self._step("3.2.6", Kind.TAKEN, text, chooser, *taken, player=who, games=games))
        if free & ~legal:
            steps.append(self._barred(chooser, free & ~legal))
        if free & legal:
            steps.append(self._unfit(chooser, free & legal))
        return steps

    def _barred(self, chooser: int, others: int) -> Reason:
        facts = against_games(self.field, self.inquiry.rules.constraints, chooser, members(others))
        text = sentences(*self.causes.facts(facts, MOST_NAMES))
        return self.causes.of_conflict(Conflict(facts, None), text).told(text)

    def _unfit(self, chooser: int, others: int) -> Reason:
        """One solve finds the best of these games, and so answers for all of them."""
        cause = self.causes.of(self.inquiry.what_if(chooser, others))
        suppose = plural(
            "Suppose that {name} met {names}.",
            "Suppose that {name} met one of {names}.",
            others.bit_count(),
            name=self.name(chooser),
            names=self.causes.names(others),
        )
        return self.causes.supposing(cause, sentences(suppose, cause.fault), chooser, others)
