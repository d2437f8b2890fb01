"""The steps that the systems with upfloaters share: the bracket, who joins it, and who is in the way."""

from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.explain.bracket_causes import Paired
from swissopt.solver.explain.conflicts import Conflict, against_games
from swissopt.solver.explain.inquiry import Answer
from swissopt.solver.explain.opponent import Opponents
from swissopt.solver.explain.reasons import Cause, Kind, Reason
from swissopt.solver.explain.words import MOST_NAMES, listed, points
from swissopt.solver.graphs import Pair

_MOST_TRIED = 2  # Each player who might have been pulled up instead takes a solve and a paragraph.


class BracketOpponents(Opponents):
    """A subclass gives the articles of its rulebook that the steps cite."""

    fewest: str
    next_in_line: str
    passed_over: str
    in_turn: str

    def _so_meets(self, player: int) -> Reason:
        opponent = self.partner[player]
        text = msg("So {name} meets {opponent}.", name=self.name(player), opponent=self.name(opponent))
        return self._step(
            self.in_turn, Kind.MEETS, text, player, opponent, opponent=self.field.id_of(opponent)
        )

    def against(self, answer: Answer, cause: Cause, game: Pair | None) -> Message:
        return cause.fault

    def _step(self, article: str, kind: Kind, text: Message, /, *players: int, **facts: object) -> Reason:
        rules = self.inquiry.rules
        rule = next((level for level in rules.procedure.levels if level.article == article), rules.order)
        return Reason(rule.name, article, kind, text, self.causes.ids(*players), facts)

    def _names(self, players: list[int]) -> Message:
        return listed([self.name(player) for player in players])

    def _bracket(self, layout: Paired, player: int) -> Reason:
        size = layout.residents.bit_count()
        text = plural(
            "{name} plays in the bracket on {score}, where {count} player with that score is left to pair.",
            "{name} plays in the bracket on {score}, where {count} players with that score are left to pair.",
            size,
            name=self.name(player),
            score=points(self.field.players[first(layout.residents)].score),
        )
        if layout.upfloaters >> player & 1:
            own = points(self.field.players[player].score)
            text = sentences(msg("{name} has {score}.", name=self.name(player), score=own), text)
        return self._step(self.fewest, Kind.BRACKET, text, player, residents=size)

    def _upfloaters(self, layout: Paired, game: int) -> list[Reason]:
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
        steps = [self._step(self.fewest, Kind.PULLED_UP, text, *pulled, upfloaters=self.causes.ids(*pulled))]
        for upfloater in members(layout.upfloaters & game):
            steps += self._ahead_in_line(layout, upfloater)
        return steps

    def _ahead_in_line(self, layout: Paired, upfloater: int) -> list[Reason]:
        """Why those who rank above an upfloater were not pulled up."""
        ahead = members(layout.below & ~layout.upfloaters & (1 << upfloater) - 1)
        if not ahead:
            text = msg("{name} is next in line, by points and then by seeding.", name=self.name(upfloater))
            return [self._step(self.next_in_line, Kind.PULLED_UP, text, upfloater)]
        steps = []
        for other in ahead[:_MOST_TRIED]:
            cause = self.causes.of(self.inquiry.what_if(other, layout.residents))
            suppose = msg("Suppose that {name}, who ranks higher, were pulled up.", name=self.name(other))
            steps.append(
                self.causes.supposing(cause, sentences(suppose, cause.fault), other, layout.residents)
            )
        if rest := ahead[_MOST_TRIED:]:
            text = msg("The rules also passed over {names}.", names=self._names(rest))
            steps.append(self._step(self.passed_over, Kind.PULLED_UP, text, *rest))
        return steps

    def _in_the_way(self, layout: Paired, chooser: int) -> list[Reason]:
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
            steps.append(self._step(self.in_turn, Kind.TAKEN, text, chooser, *taken, player=who, games=games))
        if free & ~legal:
            steps.append(self._barred(chooser, free & ~legal))
        if free & legal:
            steps.append(self._unfit(chooser, free & legal))
        return steps

    def _barred(self, chooser: int, others: int) -> Reason:
        facts = against_games(self.field, self.inquiry.rules.constraints, chooser, members(others))
        text = sentences(*self.causes.facts(facts, MOST_NAMES))
        return self.causes.of_conflict(Conflict(facts, None), text).told(text)

    def _unfit(self, chooser: int, others: int, asked: Pair | None = None) -> Reason:
        """One solve finds the best of these games, and so answers for all of them."""
        cause = self.causes.of(self.inquiry.what_if(chooser, others), asked)
        suppose = plural(
            "Suppose that {name} met {names}.",
            "Suppose that {name} met one of {names}.",
            others.bit_count(),
            name=self.name(chooser),
            names=self.causes.names(others),
        )
        return self.causes.supposing(cause, sentences(suppose, cause.fault), chooser, others)
