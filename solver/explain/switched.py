"""Explanations under rules that pair a baseline first and then switch players for color."""

from dataclasses import replace
from functools import cached_property

from swissopt.models.messages import Message, msg
from swissopt.models.position import Position
from swissopt.solver.explain.audit import first_difference
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.inquiry import Answer, Inquiry
from swissopt.solver.explain.opponent import Opponents
from swissopt.solver.explain.reasons import Cause, Kind, Reason, Verdict
from swissopt.solver.explain.words import listed
from swissopt.solver.graphs import Partners, pairs_among
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.rules.us_chess.baseline import HALF_SPLIT, NATURAL_ORDER, ODD_PLAYERS
from swissopt.solver.rules.us_chess.colors import HARMS
from swissopt.solver.rules.us_chess.improving import BaselineThenSwitches
from swissopt.solver.rules.us_chess.switches import Switch, Switchboard
from swissopt.solver.search.counting import CountingSearch

# For each harm to colors, what a switch gains if it mends one case of it, and if it mends two.
_GAINS = (
    (msg("avoids a third color in a row"), msg("avoids two third colors in a row")),
    (msg("equalizes one player's colors"), msg("equalizes two colors")),
    (msg("lets one more player alternate"), msg("lets two more players alternate")),
)
_BASELINE_FAULTS = {
    ODD_PLAYERS.name: ODD_PLAYERS.fault_of_unpaired(),
    HALF_SPLIT.name: msg("more players would meet inside their own half"),
    NATURAL_ORDER.name: msg("the round would come later in the natural order"),
}


def inquiry_of(position: Position, rules: RuleSet) -> Inquiry:
    """Return the kind of inquiry that the rules need."""
    return (SwitchedInquiry if isinstance(rules.procedure, BaselineThenSwitches) else Inquiry)(
        position, rules
    )


def opponents_of(causes: Causes) -> Opponents:
    return (SwitchedOpponents if isinstance(causes.inquiry, SwitchedInquiry) else Opponents)(causes)


class SwitchedInquiry(Inquiry):
    def __init__(self, position: Position, rules: RuleSet) -> None:
        super().__init__(position, rules)
        assert isinstance(rules.procedure, BaselineThenSwitches)
        self._switches = rules.procedure
        self.baseline = Inquiry(position, rules.baseline())
        self.judge_of_switches = Switchboard(self.field, self.legal, self._switches.options)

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
            if difference.criterion is not rules.order and difference.other.value > difference.best.value:
                return Answer(Verdict.WORSE, other, difference)
        if difference and difference.criterion is not rules.order:
            return Answer(Verdict.WORSE, other, cause=self._too_far(other, asked and asked[0]))
        if cause := self._dearer_switch(other):
            return Answer(Verdict.WORSE, other, cause=cause)
        return self._before_switches(other, asked)

    def _dearer_switch(self, other: Partners) -> Cause | None:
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
                    fault = msg(
                        "it takes {dearer} for colors that are no better, and {made} comes first",
                        dearer=_kind(switch),
                        made=_kind(made),
                    )
                    return self.about_switch(switch, "color-switch", "29E5e", Kind.WORSE, fault)
        return None

    def _before_switches(self, other: Partners, asked: tuple[int, int] | None) -> Answer:
        """Judge a round whose colors are as good as the rules' own, by the baselines of the two."""
        plain = self.baseline.what_if(*asked) if asked else self.baseline.judge(other)
        if plain.difference is None:
            fault = msg("colors would be no better than after the switches that the rules choose first")
            return Answer(Verdict.LATER, other, cause=Cause("color-switch", "29E6", Kind.LATER, fault))
        criterion = plain.difference.criterion
        ours, theirs = set(plain.difference.best.games), set(plain.difference.other.games)
        # The usual wording quotes these games, which would mislead if a switch has since undone one.
        if all(self.best[a] == b for a, b in ours - theirs) and all(other[a] == b for a, b in theirs - ours):
            return plain._replace(round=other)
        worse = msg("the round would do worse on the rule {rule}", rule=criterion.name)
        fault = msg(
            "colors would be no better, and before any switch for color {fault}",
            fault=_BASELINE_FAULTS.get(criterion.name, worse),
        )
        kind = Kind.LATER if plain.verdict is Verdict.LATER else Kind.WORSE
        return Answer(plain.verdict, other, cause=Cause(criterion.name, criterion.article, kind, fault))

    def _too_far(self, other: Partners, asker: int | None) -> Cause:
        """Why a round with better colors is not the one played."""
        fault = msg("no single switch that the rules allow leads to its better colors")
        if "29E6b" in self._switches.options.variations:
            fault = msg("working from the top board down does not lead to its better colors")
        cause = Cause("switch-limit", "29E5", Kind.WORSE, fault)
        boards = pairs_among(self.best, self.field.everyone)
        broken = [(a, b) for a, b in boards if other[a] != b]
        if asker is not None:
            broken = [board for board in broken if asker in board or other[asker] in board]
        if len(broken) == 2 and all(map(self.judge_of_switches.may_move, broken)):
            player = broken[0][0] if asker is None else asker
            game = min(player, other[player]), max(player, other[player])
            for switch in self.judge_of_switches.between(broken[0], broken[1], improving=True):
                if game in switch.after and not switch.within_limit:
                    fault = msg(
                        "its better colors take {switch}, beyond the {limit}-point limit",
                        switch=_kind(switch),
                        limit=switch.limit,
                    )
                    cause = self.about_switch(switch, cause.rule, cause.article, cause.kind, fault)
        return cause

    def about_switch(self, switch: Switch, rule: str, article: str, kind: Kind, fault: Message) -> Cause:
        """Return a cause that rests on a switch: on the two who change places, and on its size."""
        players = tuple(self.field.players[player].id for player in switch.swapped)
        facts = {"value": switch.value, "limit": switch.limit, "interchange": switch.interchange}
        return Cause(rule, article, kind, fault, players, facts)

    def gains(self, switch: Switch) -> Message:
        judge = self.judge_of_switches
        gains = zip(judge.harms(switch.before), judge.harms(switch.after), _GAINS, strict=True)
        deeds = [words[before - after - 1] for before, after, words in gains if before > after]
        return listed(deeds)


def _kind(switch: Switch, opens_sentence: bool = False) -> Message:
    """Name a switch as a director would: "a 50-point transposition"."""
    if switch.value is None:
        starts_with_vowel = switch.interchange
        name = (
            msg("interchange with an unrated player")
            if switch.interchange
            else msg("transposition with an unrated player")
        )
    else:
        starts_with_vowel = str(switch.value)[0] == "8" or switch.value in (11, 18)
        name = (
            msg("{value}-point interchange", value=switch.value)
            if switch.interchange
            else msg("{value}-point transposition", value=switch.value)
        )
    if opens_sentence:
        return msg("An {switch}", switch=name) if starts_with_vowel else msg("A {switch}", switch=name)
    return msg("an {switch}", switch=name) if starts_with_vowel else msg("a {switch}", switch=name)


def _limit(switch: Switch) -> Message:
    if switch.value is None:
        return msg("to which no limit applies")
    if switch.limit is None:
        return msg("with the limit lifted")
    return msg("inside the {limit}-point limit", limit=switch.limit)


class SwitchedOpponents(Opponents):
    def __init__(self, causes: Causes) -> None:
        super().__init__(causes)
        assert isinstance(causes.inquiry, SwitchedInquiry)
        self._switched = causes.inquiry
        self._plain = Opponents(Causes(causes.inquiry.baseline, causes.before), played=causes.inquiry)
        self.natural = self._plain.natural

    def reasons(self, player: int) -> list[Reason]:
        return self._plain.reasons(player) + self._switch_reasons(player)

    def departure(self, player: int) -> Reason:
        if self._plain.partner[player] != self.natural.opponent[player]:
            return self._plain.departure(player)
        return self._switch_reasons(player)[0]

    def _switch_reasons(self, player: int) -> list[Reason]:
        return [
            self._switch_reason(switch, player, sum(board) - player)
            for switch in self._switched.made
            for board in switch.after
            if player in board
        ]

    def _switch_reason(self, switch: Switch, player: int, opponent: int) -> Reason:
        a, b = map(self.name, switch.swapped)
        text = msg(
            "{switch}, {limit}, {gains}: {a} and {b} change places, so {name} gets {opponent}.",
            switch=_kind(switch, opens_sentence=True),
            limit=_limit(switch),
            gains=self._switched.gains(switch),
            a=a,
            b=b,
            name=self.name(player),
            opponent=self.name(opponent),
        )
        cause = self._switched.about_switch(switch, "color-switch", "29E5", Kind.SWITCH, text)
        return cause.told(text, *self.causes.ids(player, opponent))
