"""Explanations under rules that pair a baseline first and then switch players for color."""

from dataclasses import replace
from functools import cached_property

from swissopt.models.position import Position
from swissopt.solver.explain.audit import first_difference
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.inquiry import Answer, Inquiry, Verdict
from swissopt.solver.explain.opponent import Opponents
from swissopt.solver.explain.words import Reason, listed
from swissopt.solver.graphs import Partners, pairs_among
from swissopt.solver.rules.rule_sets import RuleSet
from swissopt.solver.rules.us_chess.baseline import HALF_SPLIT, NATURAL_ORDER, ODD_PLAYERS
from swissopt.solver.rules.us_chess.colors import HARMS
from swissopt.solver.rules.us_chess.switches import Switch, Switchboard
from swissopt.solver.search.counting import CountingSearch

_GAINS = (
    ("avoids a third color in a row", "avoids two third colors in a row"),
    ("equalizes one player's colors", "equalizes two colors"),
    ("lets one more player alternate", "lets two more players alternate"),
)
_BASELINE_FAULTS = {
    ODD_PLAYERS.name: ODD_PLAYERS.unpaired_fault,
    HALF_SPLIT.name: "more players would meet inside their own half",
    NATURAL_ORDER.name: "the round would come later in the natural order",
}


class SwitchedInquiry(Inquiry):
    def __init__(self, position: Position, rules: RuleSet) -> None:
        super().__init__(position, rules)
        assert rules.switches is not None
        self._switches = rules.switches
        self.baseline = Inquiry(position, replace(rules, switches=None))
        self.judge_of_switches = Switchboard(self.field, self.legal, rules.switches.options)

    @cached_property
    def made(self) -> list[Switch]:
        return self._switches.switches(self.judge_of_switches, self.baseline.best, CountingSearch)

    def judge(self, other: Partners, asked: tuple[int, int] | None = None) -> Answer:
        """Compare on what no switch may change, then on colors, and then on the natural order."""
        if other == self.best or (asked and asked[1] >> self.best[asked[0]] & 1):
            return Answer(Verdict.PAIRED, self.best)
        rules = self.rules
        kept = rules.levels[: rules.levels.index(ODD_PLAYERS)]
        for levels in (kept, HARMS):
            difference = first_difference(self.field, replace(rules, levels=levels), self.best, other)
            assert difference is not None
            if difference.criterion is not rules.order and difference.other.cost > difference.best.cost:
                return Answer(Verdict.WORSE, other, difference)
        if difference and difference.criterion is not rules.order:
            return Answer(Verdict.WORSE, other, reason=self._too_far(other, asked and asked[0]))
        if reason := self._dearer_switch(other):
            return Answer(Verdict.WORSE, other, reason=reason)
        return self._before_switches(other, asked)

    def _dearer_switch(self, other: Partners) -> Reason | None:
        """Say so if a round is the rules' own, but with a dearer switch in place of one of theirs."""
        judge = self.judge_of_switches
        for made in self.made:
            if any(self.best[a] != b for a, b in made.after):
                continue
            undone = self.best | {one: sum(board) - one for board in made.before for one in board}
            broken = [(a, b) for a, b in pairs_among(undone, self.field.everyone) if other[a] != b]
            if len(broken) != 2 or not all(map(judge.may_move, broken)):
                continue
            for switch in judge.between(broken[0], broken[1], improving=True):
                if all(other[a] == b for a, b in switch.after) and judge.price(switch) > judge.price(made):
                    text = (
                        f"it takes {self._kind(switch)} for colors that are no better, "
                        f"and {self._kind(made)} comes first"
                    )
                    return Reason("color-switch", "29E5e", text)
        return None

    def _before_switches(self, other: Partners, asked: tuple[int, int] | None) -> Answer:
        """Judge a round whose colors are as good as the rules' own, by the baselines of the two."""
        plain = self.baseline.what_if(*asked) if asked else self.baseline.judge(other)
        if plain.difference is None:
            text = "colors would be no better than after the switches that the rules choose first"
            return Answer(Verdict.LATER, other, reason=Reason("color-switch", "29E6", text))
        criterion = plain.difference.criterion
        ours, theirs = set(plain.difference.best.games), set(plain.difference.other.games)
        # The usual wording quotes these games, which would mislead if a switch has since undone one.
        if all(self.best[a] == b for a, b in ours - theirs) and all(other[a] == b for a, b in theirs - ours):
            return plain._replace(round=other)
        fault = _BASELINE_FAULTS.get(criterion.name, f"the round would do worse on the rule {criterion.name}")
        text = f"colors would be no better, and before any switch for color {fault}"
        return Answer(plain.verdict, other, reason=Reason(criterion.name, criterion.article, text))

    def _too_far(self, other: Partners, asker: int | None) -> Reason:
        """Why a round with better colors is not the one played."""
        text = "no single switch that the rules allow leads to its better colors"
        if "29E6b" in self._switches.options.variations:
            text = "working from the top board down does not lead to its better colors"
        boards = pairs_among(self.best, self.field.everyone)
        broken = [(a, b) for a, b in boards if other[a] != b]
        if asker is not None:
            broken = [board for board in broken if asker in board or other[asker] in board]
        if len(broken) == 2 and all(map(self.judge_of_switches.may_move, broken)):
            player = broken[0][0] if asker is None else asker
            game = min(player, other[player]), max(player, other[player])
            for switch in self.judge_of_switches.between(broken[0], broken[1], improving=True):
                if game in switch.after and not switch.within_limit:
                    text = f"its better colors take {self._size(switch, 'beyond')}"
        return Reason("switch-limit", "29E5", text.rstrip(","))

    @staticmethod
    def _kind(switch: Switch) -> str:
        kind = "interchange" if switch.interchange else "transposition"
        if switch.value is None:
            return f"{'an' if switch.interchange else 'a'} {kind} with an unrated player"
        article = "an" if str(switch.value)[0] == "8" or switch.value in (11, 18) else "a"
        return f"{article} {switch.value}-point {kind}"

    def _size(self, switch: Switch, side: str = "inside") -> str:
        if switch.value is None:
            return f"{self._kind(switch)}, to which no limit applies,"
        limit = "with the limit lifted" if switch.limit is None else f"{side} the {switch.limit}-point limit"
        return f"{self._kind(switch)}, {limit},"

    def describe(self, switch: Switch) -> str:
        """A switch as a director would say it."""
        judge = self.judge_of_switches
        gains = zip(judge.harms(switch.before), judge.harms(switch.after), _GAINS, strict=True)
        deeds = [words[before - after - 1] for before, after, words in gains if before > after]
        return f"{self._size(switch)} {listed(deeds)}"


class SwitchedOpponents(Opponents):
    def __init__(self, causes: Causes) -> None:
        super().__init__(causes)
        assert isinstance(causes.inquiry, SwitchedInquiry)
        self._switched = causes.inquiry
        self._plain = Opponents(Causes(causes.inquiry.baseline, causes.before), final=self.partner)
        self.natural = self._plain.natural

    def reasons(self, player: int) -> list[Reason]:
        return self._plain.reasons(player) + self._switch_reasons(player)

    def departure(self, player: int) -> Reason:
        if self._plain.partner[player] != self.natural.opponent[player]:
            return self._plain.departure(player)
        return self._switch_reasons(player)[0]

    def _switch_reasons(self, player: int) -> list[Reason]:
        reasons = []
        for switch in self._switched.made:
            for board in switch.after:
                if player in board:
                    a, b = map(self.name, switch.swapped)
                    size = self._switched.describe(switch)
                    gets = f"{self.name(player)} gets {self.name(sum(board) - player)}"
                    text = f"{size[0].upper()}{size[1:]}: {a} and {b} change places, so {gets}."
                    reasons.append(Reason("color-switch", "29E5", text))
        return reasons
