"""Explanations under rules that pair a baseline first and then switch players for color."""

from dataclasses import replace
from functools import cached_property

from swissopt.models.messages import Message, msg, sentences
from swissopt.models.position import PlayerState, Position
from swissopt.models.tournament import Tournament
from swissopt.solver.explain.audit import Difference, first_difference
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.inquiry import Answer, Inquiry
from swissopt.solver.explain.lines import Halves
from swissopt.solver.explain.naming import named
from swissopt.solver.explain.opponent import Opponents
from swissopt.solver.explain.reasons import Cause, Kind, Reason, Verdict
from swissopt.solver.explain.words import color_name
from swissopt.solver.field import Field
from swissopt.solver.graphs import Pair, Partners, pairs_among
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.rules.us_chess.baseline import HALF_SPLIT, NATURAL_ORDER, ODD_PLAYERS
from swissopt.solver.rules.us_chess.colors import HARMS, Harm
from swissopt.solver.rules.us_chess.improving import BaselineThenSwitches
from swissopt.solver.rules.us_chess.switches import Switch, Switchboard
from swissopt.solver.search.counting import CountingSearch

_BASELINE_FAULTS = {
    ODD_PLAYERS.name: msg(
        "Before any switch for color, a game between two groups would be further from the "
        "lowest-rated above against the highest-rated below."
    ),
    HALF_SPLIT.name: msg("Before any switch for color, more players would meet inside their own half."),
    NATURAL_ORDER.name: msg(
        "Before any switch for color, the round would be further from top half against bottom half in order."
    ),
}


def inquiry_of(position: Position, rules: RuleSet) -> Inquiry:
    """Return the kind of inquiry that the rules need."""
    return (SwitchedInquiry if isinstance(rules.procedure, BaselineThenSwitches) else Inquiry)(
        position, rules
    )


def causes_of(inquiry: Inquiry, before: Tournament) -> Causes:
    return (SwitchedCauses if isinstance(inquiry, SwitchedInquiry) else Causes)(inquiry, before)


def opponents_of(causes: Causes) -> Opponents:
    return (SwitchedOpponents if isinstance(causes.inquiry, SwitchedInquiry) else Opponents)(causes)


def _the_limit(*switches: Switch) -> Message | None:
    """Say what the limit is, if the size of one of these switches is about to be set against it."""
    if all(switch.value is None or switch.limit is None for switch in switches):
        return None
    return msg("The rules limit the rating gap between players who change places.")


def _odd_ratings(field: Field, difference: Difference, game: Pair) -> Message | None:
    """Set a game that lost on the odd-player rule beside the one that the rule chose."""
    if difference.criterion.name != ODD_PLAYERS.name or len(difference.best.games) != 1:
        return None
    players = (*game, *difference.best.games[0])
    if not all(map(field.id_of, players)):
        return None
    a, b, c, d = (_rated(field.players[player]) for player in players)
    return msg("That puts {c} against {d} before {a} against {b}.", a=a, b=b, c=c, d=d)


def _rated(player: PlayerState) -> Message:
    if player.rating is None:
        return msg("{name} (unrated)", name=named(player))
    return msg("{name} ({rating})", name=named(player), rating=player.rating)


class SwitchedCauses(Causes):
    def _worse(self, difference: Difference, asked: Pair | None) -> Cause:
        cause = super()._worse(difference, asked)
        ratings = _odd_ratings(self.field, difference, self._example(difference, asked))
        return cause._replace(fault=sentences(cause.fault, ratings))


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
                    fault = self._dearer(switch, made)
                    return self.about_switch(switch, "color-switch", "29E5e", Kind.WORSE, fault)
        return None

    def _dearer(self, switch: Switch, made: Switch) -> Message:
        a, b, c, d = (named(self.field.players[player]) for player in (*switch.swapped, *made.swapped))
        swaps = msg(
            "It takes a switch of {a} and {b}, "
            "for colors that are no better than with the switch of {c} and {d}.",
            a=a,
            b=b,
            c=c,
            d=d,
        )
        price = self.judge_of_switches.price
        if switch.interchange and not price(made)[0]:
            order = msg(
                "A small switch inside one half of the group comes before a switch between the halves."
            )
        else:
            order = msg("The smaller switch comes first.")
        return sentences(swaps, _the_limit(switch, made), self.size(switch), self.size(made), order)

    def _before_switches(self, other: Partners, asked: tuple[int, int] | None) -> Answer:
        """Judge a round whose colors are as good as the rules' own, by the baselines of the two."""
        plain = self.baseline.what_if(*asked) if asked else self.baseline.judge(other)
        if plain.difference is None:
            fault = msg("Colors would be no better than after the switches that the rules choose first.")
            return Answer(Verdict.LATER, other, cause=Cause("color-switch", "29E6", Kind.LATER, fault))
        criterion = plain.difference.criterion
        ours, theirs = set(plain.difference.best.games), set(plain.difference.other.games)
        # The usual wording quotes these games, which would mislead if a switch has since undone one.
        if all(self.best[a] == b for a, b in ours - theirs) and all(other[a] == b for a, b in theirs - ours):
            return plain._replace(round=other)
        worse = msg(
            "Before any switch for color, the round would do worse on the rule {rule}.", rule=criterion.name
        )
        fault = sentences(
            msg("Colors would be no better."),
            _BASELINE_FAULTS.get(criterion.name, worse),
            _odd_ratings(self.field, plain.difference, min(theirs)) if len(theirs) == 1 else None,
        )
        kind = Kind.LATER if plain.verdict is Verdict.LATER else Kind.WORSE
        return Answer(plain.verdict, other, cause=Cause(criterion.name, criterion.article, kind, fault))

    def _too_far(self, other: Partners, asker: int | None) -> Cause:
        """Why a round with better colors is not the one played."""
        fault = msg("Colors would be better, but no single switch that the rules allow leads there.")
        if "29E6b" in self._switches.options.variations:
            fault = msg("Colors would be better, but working from the top board down does not lead there.")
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
                    a, b = (named(self.field.players[one]) for one in switch.swapped)
                    swap = msg(
                        "Colors would be better, but {a} and {b} would have to change places.", a=a, b=b
                    )
                    fault = sentences(swap, _the_limit(switch), self.size(switch))
                    cause = self.about_switch(switch, cause.rule, cause.article, cause.kind, fault)
        return cause

    def about_switch(self, switch: Switch, rule: str, article: str, kind: Kind, fault: Message) -> Cause:
        """Return a cause that rests on a switch: on the two who change places, and on its size."""
        players = tuple(self.field.players[player].id for player in switch.swapped)
        facts = {"value": switch.value, "limit": switch.limit, "interchange": switch.interchange}
        return Cause(rule, article, kind, fault, players, facts)

    def size(self, switch: Switch) -> Message:
        """Set the ratings of the two who change places against the limit."""
        one, other = (self.field.players[player] for player in switch.swapped)
        if switch.value is None:
            unrated = one if one.rating is None else other
            return msg("{name} is unrated, so no rating limit applies.", name=named(unrated))
        values = {
            "a": named(one),
            "b": named(other),
            "a_rating": one.rating,
            "b_rating": other.rating,
            "value": switch.value,
            "limit": switch.limit,
        }
        if switch.limit is None:
            return msg(
                "The ratings of {a} ({a_rating}) and {b} ({b_rating}) differ by {value}, "
                "and this event sets no limit.",
                **values,
            )
        if switch.within_limit:
            return msg(
                "The ratings of {a} ({a_rating}) and {b} ({b_rating}) differ by {value}, "
                "inside the {limit}-point limit.",
                **values,
            )
        return msg(
            "The ratings of {a} ({a_rating}) and {b} ({b_rating}) differ by {value}, "
            "beyond the {limit}-point limit.",
            **values,
        )


class SwitchedOpponents(Opponents):
    def __init__(self, causes: Causes) -> None:
        super().__init__(causes)
        assert isinstance(causes.inquiry, SwitchedInquiry)
        self._switched = causes.inquiry
        self._plain = Opponents(SwitchedCauses(causes.inquiry.baseline, causes.before), played=causes.inquiry)
        self.natural = self._plain.natural

    def reasons(self, player: int) -> list[Reason]:
        return self._plain.reasons(player) + self._switch_reasons(player)

    def halves_around(self, player: int) -> Halves:
        return self._plain.halves_around(player)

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
        judge, (a, b) = self._switched.judge_of_switches, map(self.name, switch.swapped)
        before = sorted(switch.before, key=lambda board: player not in board)
        text = sentences(
            *map(self._before_switch, before),
            msg("To improve the colors, {a} and {b} change places.", a=a, b=b),
            _the_limit(switch),
            self._switched.size(switch),
            self._what_remains(switch),
            self._after_switch(player, opponent, self._last_switch(player) is switch),
        )
        cause = self._switched.about_switch(switch, "color-switch", "29E5", Kind.SWITCH, text)
        facts = {
            **cause.facts,
            "swapped": cause.players,
            "clashes": [self.causes.ids(*board) for board in before if judge.harm(board)],
            "opponent": self.field.id_of(opponent),
        }
        return cause._replace(facts=facts).told(
            text, *self.causes.ids(player, opponent, *before[0], *before[1])
        )

    def _last_switch(self, player: int) -> Switch:
        return next(s for s in reversed(self._switched.made) if any(player in board for board in s.after))

    def _before_switch(self, board: Pair) -> Message:
        values = {"a": self.name(board[0]), "b": self.name(board[1])}
        if self.field.id_of(board[1]) is None:
            return msg("{a} would have the bye.", **values)
        due = self.inquiry.rules.due(self.field.players[board[0]]).color
        if due is None or not self._switched.judge_of_switches.harm(board):
            return msg("{a} would meet {b}.", **values)
        return msg("{a} and {b} would meet, but are both due {color}.", color=color_name(due), **values)

    def _what_remains(self, switch: Switch) -> Message | None:
        """Say what was gained, if a player would otherwise point to a board that still has a clash."""
        judge = self._switched.judge_of_switches
        if not any(map(judge.harm, switch.after)):
            return None
        before, after = ([judge.harm(board) for board in boards] for boards in (switch.before, switch.after))
        if after.count(Harm.THIRD_IN_A_ROW) < before.count(Harm.THIRD_IN_A_ROW):
            return msg("Not everybody gets the color due, but a third color in a row is avoided.")
        if after.count(Harm.EQUALIZATION) < before.count(Harm.EQUALIZATION):
            return msg("Not everybody gets the color due, but more players even out their Whites and Blacks.")
        return msg("Not everybody gets the color due, but more players do.")

    def _after_switch(self, player: int, opponent: int, is_final: bool) -> Message:
        values = {"name": self.name(player), "opponent": self.name(opponent)}
        if not is_final:
            return msg("Another switch follows for {name}.", **values)
        if self.field.id_of(opponent) is None:
            return msg("So {name} has the bye.", **values)
        return msg("So {name} meets {opponent}.", **values)
