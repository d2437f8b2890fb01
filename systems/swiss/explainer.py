"""Explain a round from what was known when it was paired."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from swissopt.director.progress import field_of
from swissopt.models.errors import InputError, NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.models.position import Pairing
from swissopt.models.rounds import Color, Outcome, Round
from swissopt.models.sections import Section
from swissopt.solver.bitsets import first
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.color import color_reasons
from swissopt.solver.explain.inquiry import Answer, Inquiry, Verdict
from swissopt.solver.explain.opponent import Opponents
from swissopt.solver.explain.switched import SwitchedInquiry, SwitchedOpponents
from swissopt.solver.explain.words import MOST_NAMES, Reason, listed
from swissopt.solver.graphs import Partners
from swissopt.solver.pairing import boards_of, merged
from swissopt.solver.rules.rule_sets import rules_of
from swissopt.systems.breaches import round_faults
from swissopt.systems.swiss.circumstances import Circumstances


class Why(NamedTuple):
    player: str
    opponent: str | None
    color: Color | None
    reasons: list[Reason]


class WhyNot(NamedTuple):
    verdict: Verdict
    reason: Reason
    round: Pairing | None = None  # the best one that grants what was asked
    moved: tuple[tuple[str, str], ...] = ()  # its boards that the published round does not have
    facts: tuple[str, ...] = ()  # of an illegal one, in full


class Explainer:
    """One section of one round. Answers are cached, so asking about many players shares their solves."""

    def __init__(
        self, section: Section, round_: Round, origin: str = "", notes: Sequence[Reason] = ()
    ) -> None:
        """`origin` says how the round came about, should it differ from the rules' own."""
        self.section, self.before, self.notes = section, section.tournament, list(notes)
        self._origin = origin
        games = tuple(g for g in round_.games if g.white in section.ids and g.black in section.ids)
        self.round = replace(
            round_, games=games, byes=tuple(b for b in round_.byes if b.player in section.ids)
        )
        self._game_of = {player: game for game in games for player in (game.white, game.black)}
        fixed = {(b.white, b.black) for b in self.before.settings.fixed if b.round == round_.number}
        byes = [bye.player for bye in self.round.byes if bye.kind is Outcome.BYE]
        free = [bye for bye in byes if (bye, None) not in fixed and len(byes) == 1]
        self.by_hand = Pairing(
            tuple((g.white, g.black) for g in games if (g.white, g.black) in fixed),
            next((bye for bye in byes if bye not in free), None),
        )
        self.published = Pairing(
            tuple((g.white, g.black) for g in games if (g.white, g.black) not in fixed),
            next(iter(free), None),
        )
        self._byes = byes
        self._position = position_of(self.before, field_of(self.round))
        self._circumstances = Circumstances(section, self.round, self._position, self.by_hand)
        self.notes += self._circumstances.acceleration()
        rules = rules_of(self.before.settings)
        kind = SwitchedInquiry if rules.switches else Inquiry
        self.inquiry = kind(self._position.among(set(free).union(*self.published.boards)), rules)
        self.causes = Causes(self.inquiry, self.before)
        self.partner = self.inquiry.partners(self.published)

    def name(self, player: str | None) -> str:
        return "the bye" if player is None else self.before.by_id[player].name

    @cached_property
    def best(self) -> Partners | None:
        try:
            return self.inquiry.best
        except NoLegalPairingError:
            return None

    @cached_property
    def opponents(self) -> Opponents:
        return (SwitchedOpponents if self.inquiry.rules.switches else Opponents)(self.causes)

    @cached_property
    def caveats(self) -> list[Reason]:
        """What a reader must know before any other sentence about this round."""
        if self.best == self.partner:
            return self.notes
        rules, origin = self.inquiry.rules.name, f": it {self._origin}" if self._origin else ""
        if self.best is None:
            text = f"The {rules} rules allow no round at all in this position{origin}."
        else:
            text = f"Round {self.round.number} is not the round that the {rules} rules give{origin}."
        return [*self.notes, Reason("not-by-the-rules", "", text)]

    def why(self, player: str) -> Why:
        game, number = self._game_of.get(player), self.inquiry.field.number.get(player)
        color = opponent = None
        if game is not None:
            color, opponent = (Color.WHITE, game.black) if game.white == player else (Color.BLACK, game.white)
        if number is None:
            return Why(player, opponent, color, [self._circumstances.not_paired(player, game)])
        reasons = [*self.caveats, *self._circumstances.about_scores(player, opponent)]
        if self.best is not None and self.best[number] == self.partner[number]:
            if self.best != self.partner:
                reasons.append(
                    Reason("not-by-the-rules", "", "The rules would pair this player the same way.")
                )
            reasons += self.opponents.reasons(number)
        elif self.best is not None:
            due = self.inquiry.field.id_of(self.best[number])
            fate = "have the bye" if due is None else f"meet {self.name(due)}"
            what = "The bye" if opponent is None else f"Meeting {self.name(opponent)}"
            cause = self._cause(what, self.inquiry.why_not(*self._pair(number)), self._pair(number))
            reasons.append(
                cause._replace(text=f"By the rules, {self.name(player)} would {fate}. {cause.text}")
            )
        elif not self.inquiry.legal[number] >> self.partner[number] & 1:
            what = "The bye" if opponent is None else f"Meeting {self.name(opponent)}"
            reasons.append(self._cause(what, self.inquiry.why_not(*self._pair(number)), None))
        if color is not None:
            reasons += color_reasons(self.causes, number, self.partner[number], color)
        reasons += [found for one in (player, opponent) if one and (found := self._no_show(one))]
        return Why(player, opponent, color, reasons)

    def why_not(self, player: str, other: str | None) -> WhyNot:
        """Judge the best round in which the player meets another, or with None has the bye."""
        if player == other:
            raise InputError(f"{self.name(player)} was named twice. Name another player after --why-not.")
        field, game = self.inquiry.field, self._game_of.get(player)
        what = (
            f"The bye for {self.name(player)}"
            if other is None
            else f"{self.name(player)} against {self.name(other)}"
        )
        if (game and other in (game.white, game.black)) or (other is None and player in self._byes):
            return self._with_round(
                Verdict.PAIRED, Reason("", "", f"{what} is in this round."), self.published
            )
        bye_taken_by = self.by_hand.bye if other is None and not field.bye else None
        for one in filter(None, (player, other, bye_taken_by)):
            if one not in field.number:
                reason = self._circumstances.not_paired(one, self._game_of.get(one))
                return WhyNot(Verdict.ILLEGAL, reason._replace(text=f"{what} is not possible. {reason.text}"))
        if other is None and not field.bye:
            text = f"{what} is not possible: an even number of players were to be paired."
            return WhyNot(Verdict.ILLEGAL, Reason("one-bye", "", text))
        a, b = sorted((field.number[player], first(field.bye) if other is None else field.number[other]))
        if self.best is None and self.inquiry.legal[a] >> b & 1:
            return self._verdict(what, Answer(Verdict.ILLEGAL, conflict=self.inquiry.dead_end()), None)
        return self._verdict(what, self.inquiry.why_not(a, b), (a, b))

    def judge(self, proposal: Round) -> WhyNot:
        """Compare a round that was drawn up by hand, for the same players, with the rules' own."""
        games = tuple(game for game in proposal.games if game.white in self.section.ids)
        proposal = Round(
            self.round.number, games, tuple(b for b in proposal.byes if b.player in self.section.ids)
        )
        wanted, seated = set(field_of(self.round)), set(field_of(proposal))
        faults = [f"{self.name(p)} is left out." for p in sorted(wanted - seated)]
        faults += [
            f"{self.name(p)} is not in this round." for p in sorted(seated - wanted) if p in self.section.ids
        ]
        boards = [(game.white, game.black) for game in games]
        byes = [
            bye.player for bye in proposal.byes if bye.kind is Outcome.BYE and bye.player != self.by_hand.bye
        ]
        missing = [board for board in self.by_hand.boards if board not in boards]
        faults += [f"It lacks the fixed board {self.name(w)} - {self.name(b)}." for w, b in missing]
        if self.by_hand.bye and self.by_hand.bye in {player for board in boards for player in board}:
            faults.append(f"The bye is fixed for {self.name(self.by_hand.bye)}.")
        if seated - self.section.ids:
            faults.append("It pairs players of different sections.")
        if faults := faults or round_faults(self.before, proposal):
            text = f"The proposed round is not allowed. {' '.join(faults[:MOST_NAMES])}"
            return WhyNot(Verdict.ILLEGAL, self._broken_rule(boards, byes, text), facts=tuple(faults))
        proposed = Pairing(tuple(b for b in boards if b not in self.by_hand.boards), next(iter(byes), None))
        answer = self._verdict(
            "The proposed round", self.inquiry.judge(self.inquiry.partners(proposed)), None
        )
        assert answer.round is not None
        if swapped := [
            self.name(white) for white, black in proposed.boards if (black, white) in answer.round.boards
        ]:
            text = f"{answer.reason.text} In these games the rules would give Black to {listed(swapped)}."
            return answer._replace(reason=answer.reason._replace(text=text))
        return answer

    def _broken_rule(self, boards: Sequence[tuple[str, str]], byes: Sequence[str], text: str) -> Reason:
        """Cite the rule that bars a proposal's first illegal game, if that is what is wrong with it."""
        field = self.inquiry.field
        games = [(field.number[w], field.number[b]) for w, b in boards if {w, b} <= field.number.keys()]
        games += [(field.number[bye], first(field.bye)) for bye in byes if field.bye and bye in field.number]
        for a, b in games:
            if not self.inquiry.legal[a] >> b & 1:
                return self.causes.of(self.inquiry.why_not(a, b))._replace(text=text)
        return Reason("hard-constraints", "", text)

    def _verdict(self, what: str, answer: Answer, asked: tuple[int, int] | None) -> WhyNot:
        field, rules = self.inquiry.field, self.inquiry.rules
        if answer.verdict is Verdict.PAIRED:
            reason = Reason("", "", f"{what} is what the {rules.name} rules give.")
        else:
            reason = self._cause(what, answer, asked)
        if answer.conflict:
            return WhyNot(answer.verdict, reason, facts=tuple(self.causes.facts(answer.conflict.facts)))
        assert answer.round is not None
        return self._with_round(answer.verdict, reason, boards_of(field, rules, answer.round))

    def _cause(self, what: str, answer: Answer, asked: tuple[int, int] | None) -> Reason:
        cause = self.causes.of(answer, asked)
        link = "is not allowed:" if answer.conflict else "is allowed, but"
        return cause._replace(text=f"{what} {link} {cause.text}.")

    def _with_round(self, verdict: Verdict, reason: Reason, pairing: Pairing) -> WhyNot:
        published = {frozenset(board) for board in self.published.boards}
        moved = tuple(board for board in pairing.boards if frozenset(board) not in published)
        whole = merged(self._position, pairing, self.by_hand)
        return WhyNot(verdict, reason, whole, moved)

    def _pair(self, number: int) -> tuple[int, int]:
        return min(number, self.partner[number]), max(number, self.partner[number])

    def _no_show(self, player: str) -> Reason | None:
        steps, game = self.causes.steps[player], self._game_of.get(player)
        if steps and steps[-1][:2] == (self.round.number - 1, Outcome.FORFEIT_LOSS):
            missed = f"round {steps[-1].round}"
        elif game and game.result.outcomes[game.black == player] is Outcome.FORFEIT_LOSS:
            missed = "this game"
        else:
            return None
        return Reason(
            "withdrawal",
            "",
            f"{self.name(player)} forfeited {missed}, but no withdrawal had been recorded when this round "
            "was paired.",
        )
