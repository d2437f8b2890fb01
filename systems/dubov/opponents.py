"""Why a player has this opponent: the bracket, its upfloaters, its two sides, and whose turn came first."""

from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.solver.bitsets import members
from swissopt.solver.explain.brackets import BracketOpponents
from swissopt.solver.explain.bye_first import bye_first_reasons
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.solver.explain.words import color_name, ordinal
from swissopt.systems.dubov.causes import DubovCauses
from swissopt.systems.dubov.criteria import sought
from swissopt.systems.dubov.sides import Layout


class DubovOpponents(BracketOpponents):
    causes: DubovCauses
    fewest, next_in_line, passed_over, in_turn = "C5", "4.2", "3.2.2", "3.2.6"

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
        steps = [self._bracket(layout, player), *self._upfloaters(layout, game)]
        if len(layout.s1) > 1:
            steps += [self._sides(layout, player), *self._shifts(layout, game)]
            steps += [self._turn(layout, chooser), *self._in_the_way(layout, chooser)]
        return [*steps, self._so_meets(player)]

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
