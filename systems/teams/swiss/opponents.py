"""Why a team has this opponent: the bracket, its upfloaters, its halves, and whose turn came first."""

from swissopt.models.messages import msg, sentences
from swissopt.solver.bitsets import first, set_of
from swissopt.solver.explain.brackets import BracketOpponents
from swissopt.solver.explain.bye_first import bye_first_reasons
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.solver.explain.words import MOST_NAMES, ordinal
from swissopt.solver.graphs import Pair
from swissopt.systems.teams.swiss.causes import Layout, TeamCauses


class TeamOpponents(BracketOpponents):
    causes: TeamCauses
    fewest, next_in_line, passed_over, in_turn = "C4", "3.5", "3.5", "3.6"

    def __init__(self, causes: TeamCauses) -> None:
        super().__init__(causes)
        for layout in causes.layouts:
            for a, b in zip(*layout.halves, strict=True):
                self.natural.opponent.update({a: b, b: a})

    def reasons(self, player: int) -> list[Reason]:
        opponent = self.partner[player]
        if self.field.bye >> opponent & 1:
            return bye_first_reasons(self.causes, player)
        layout = self.causes.layout_with(player)
        steps = [self._bracket(layout, player), *self._upfloaters(layout, 1 << player | 1 << opponent)]
        if len(layout.s1) > 1:
            steps.append(self._in_halves(layout, player))
        if self.natural.opponent[player] != opponent:
            steps += self._detour(layout, player)
        return [*steps, self._so_meets(player)]

    def _in_halves(self, layout: Layout, team: int) -> Reason:
        natural = self.natural.opponent[team]
        text = msg(
            "By pairing number, whatever the scores, the bracket's top half meets its bottom half in order. "
            "{name} is {place} of {size}, which gives {natural}.",
            name=self.name(team),
            place=ordinal(layout.teams.index(team) + 1),
            size=len(layout.teams),
            natural=self.name(natural),
        )
        return self._step(self.in_turn, Kind.HALVES, text, team, natural, natural=self.field.id_of(natural))

    def _detour(self, layout: Layout, team: int) -> list[Reason]:
        """Lead from the natural match, which was not played, to the real one."""
        natural, opponent = self.natural.opponent[team], self.partner[team]
        chooser = team if team in layout.s1 else opponent
        is_in_the_way = chooser == team and natural in layout.g2[: layout.g2.index(opponent)]
        steps = [] if is_in_the_way else [self._not_natural(team, natural)]
        if layout.s1 != layout.halves[0]:
            steps.append(self._changed_halves(layout))
        place = layout.s1.index(chooser) + 1
        turn = msg(
            "The top half takes its opponents in order, and {name} is {place}. Each gets the smallest "
            "pairing number of the bottom half that is free and fits.",
            name=self.name(chooser),
            place=ordinal(place),
        )
        steps.append(self._step(self.in_turn, Kind.TURN, turn, chooser, place=place))
        return steps + self._in_the_way(layout, chooser)

    def _not_natural(self, team: int, natural: int) -> Reason:
        is_legal = self.inquiry.legal[team] >> natural & 1
        return (self._unfit if is_legal else self._barred)(team, 1 << natural)

    def _unfit(self, chooser: int, others: int, asked: Pair | None = None) -> Reason:
        """A match that is supposed by itself need not be named again as a consequence."""
        if others.bit_count() == 1:
            asked = min(chooser, first(others)), max(chooser, first(others))
        return super()._unfit(chooser, others, asked)

    def _changed_halves(self, layout: Layout) -> Reason:
        top, bottom = map(set_of, layout.halves)
        answer = self.inquiry.half_against_half(top, bottom)
        cause = self.causes.of(answer)
        if answer.conflict:
            # The shortage holds only among the halves, so its usual words would say too much.
            facts = self.causes.facts(answer.conflict.facts, MOST_NAMES)
            why = sentences(msg("The top half cannot meet only the bottom half."), *facts)
        else:
            why = sentences(msg("Suppose that the top half met only the bottom half."), cause.fault)
        moved = self.field.by_seeding(top ^ set_of(layout.s1))
        text = sentences(why, msg("So {names} change halves.", names=self._names(moved)))
        reason = cause.told(text, *self.causes.ids(*moved))
        return reason._replace(facts={**reason.facts, "halves": [self.causes.ids(*h) for h in layout.halves]})
