"""Explain a Swiss round from what was known when it was paired."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.position import Pairing, Position
from swissopt.models.progress import field_of
from swissopt.models.rounds import Color, Game, PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.solver.bitsets import first
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.color import color_reasons
from swissopt.solver.explain.inquiry import Answer, Inquiry
from swissopt.solver.explain.models import models_of
from swissopt.solver.explain.naming import named
from swissopt.solver.explain.opponent import Opponents
from swissopt.solver.explain.overview import departures, floats, levels, score_groups
from swissopt.solver.explain.reasons import Kind, Reason, Verdict
from swissopt.solver.explain.summary import Progress
from swissopt.solver.explain.switched import causes_of, inquiry_of, opponents_of
from swissopt.solver.explain.words import MOST_NAMES, listed
from swissopt.solver.graphs import Pair, Partners
from swissopt.solver.pairing import boards_of, merged
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.validator import Rulebook
from swissopt.systems.explainer import (
    Background,
    Grouping,
    Models,
    Overview,
    Why,
    WhyNot,
    game_headline,
    idle_headline,
)
from swissopt.systems.swiss.circumstances import Circumstances
from swissopt.systems.swiss.overview import about_departures, heading, not_by_the_rules
from swissopt.systems.swiss.proposals import proposal_faults


class SwissExplainer:
    """One section of one round. Answers are cached, so asking about many players shares their solves."""

    def __init__(
        self, section: Section, round_: Round, background: Background, rules: RuleSet, rulebook: Rulebook
    ) -> None:
        self.section, self.round, self._rules = section, section.part_of(round_), rules
        self._rulebook = rulebook
        self._game_of = {player: game for game in self.round.games for player in (game.white, game.black)}
        self._byes = [bye.player for bye in self.round.byes if bye.kind is PlayerOutcome.BYE]
        self.published, self._by_hand = self._split_off_fixed()
        self._position = position_of(section.tournament, field_of(self.round))
        self._circumstances = Circumstances(
            section, self.round, rules, rulebook, self._position, self._by_hand
        )
        self._origin, self._notes = (
            background.origin,
            [*background.notes, *self._circumstances.acceleration()],
        )
        by_rule = set(filter(None, [self.published.bye])).union(*self.published.boards)
        self.inquiry = self._inquiry_into(self._position.among(by_rule))
        self.inquiry.wording_only = background.wording_only
        self.partner = self.inquiry.expected = self.inquiry.partners(self.published)

    def _inquiry_into(self, position: Position) -> Inquiry:
        return inquiry_of(position, self._rules)

    def _split_off_fixed(self) -> tuple[Pairing, Pairing]:
        """Return the part of the round that was left to the rules, and the part that the director fixed."""
        fixed = {(b.white, b.black) for b in self.section.settings.fixed if b.round == self.round.number}
        boards, byes = [(game.white, game.black) for game in self.round.games], self._byes
        free = byes[0] if len(byes) == 1 and (byes[0], None) not in fixed else None
        return (
            Pairing(tuple(board for board in boards if board not in fixed), free),
            Pairing(
                tuple(board for board in boards if board in fixed), next((b for b in byes if b != free), None)
            ),
        )

    def name(self, player: str) -> str:
        return named(self.section.tournament.by_id[player])

    @cached_property
    def _best(self) -> Partners | None:
        try:
            return self.inquiry.best
        except NoLegalPairingError:
            return None

    @cached_property
    def _causes(self) -> Causes:
        """A system with sentences of its own overrides this and `opponents`."""
        return causes_of(self.inquiry, self.section.tournament)

    @cached_property
    def opponents(self) -> Opponents:
        return opponents_of(self._causes)

    @cached_property
    def caveats(self) -> list[Reason]:
        if self._best == self.partner:
            return self._notes
        is_pairable = self._best is not None
        return [
            *self._notes,
            not_by_the_rules(self.round.number, self._rules.name, self._origin, is_pairable),
        ]

    @property
    def meanings(self) -> Mapping[str, Message]:
        rules = self._rules
        criteria = (*rules.levels, *rules.procedure.levels, rules.order)
        bans = {ban.name: ban.meaning for ban in (*rules.last_resorts, *rules.constraints)}
        return bans | {criterion.name: criterion.meaning for criterion in criteria}

    def why(self, player: str) -> Why:
        game, number = self._game_of.get(player), self.inquiry.field.number.get(player)
        color = opponent = None
        if game is None:
            headline = idle_headline(self.round.number, self.name(player), player in self._byes)
        else:
            color, opponent = (Color.WHITE, game.black) if game.white == player else (Color.BLACK, game.white)
            color = color if self._rules.has_colors else None
            headline = game_headline(self.round.number, self.name(player), color, self.name(opponent))
        if number is None:
            return Why(player, opponent, color, headline, [self._circumstances.not_paired(player, game)])
        reasons = [*self.caveats, *self._circumstances.about_scores(player, opponent)]
        reasons += self._opponent_reasons(number, player, opponent)
        if color is not None:
            reasons += self._color_reasons(number, color)
        reasons += [found for one in (player, opponent) if one and (found := self._no_show(one))]
        return Why(player, opponent, color, headline, reasons)

    def _color_reasons(self, number: int, color: Color) -> list[Reason]:
        return color_reasons(self._causes, number, self.partner[number], color)

    def _opponent_reasons(self, number: int, player: str, opponent: str | None) -> list[Reason]:
        best, partner = self._best, self.partner[number]
        if best is not None and best[number] == partner:
            text = msg("The rules would pair this player the same way.")
            agreed = [Reason("not-by-the-rules", "", Kind.BY_THE_RULES, text, (player,))]
            return ([] if best == self.partner else agreed) + self.opponents.reasons(number)
        if best is None and self.inquiry.legal[number] >> partner & 1:
            return []
        game = min(number, partner), max(number, partner)
        what = msg("The bye") if opponent is None else msg("Meeting {name}", name=self.name(opponent))
        reason = self._reason_against(what, self.inquiry.why_not(*game), game)
        if best is None:
            return [reason]
        if due := self.inquiry.field.id_of(best[number]):
            text = msg(
                "By the rules, {name} would meet {opponent}.", name=self.name(player), opponent=self.name(due)
            )
        else:
            text = msg("By the rules, {name} would have the bye.", name=self.name(player))
        return [reason._replace(message=sentences(text, reason.message))]

    def _no_show(self, player: str) -> Reason | None:
        past, game = self._causes.past[player], self._game_of.get(player)
        if past and past[-1][:2] == (self.round.number - 1, PlayerOutcome.FORFEIT_LOSS):
            missed = past[-1].round
            text = msg(
                "{name} forfeited round {round}, but no withdrawal had been recorded "
                "when this round was paired.",
                name=self.name(player),
                round=missed,
            )
        elif game and game.result.outcomes[game.black == player] is PlayerOutcome.FORFEIT_LOSS:
            missed = self.round.number
            text = msg(
                "{name} forfeited this game, but no withdrawal had been recorded when this round was paired.",
                name=self.name(player),
            )
        else:
            return None
        return Reason("withdrawal", "", Kind.NO_SHOW, text, (player,), {"round": missed})

    def why_not(self, player: str, other: str | None) -> WhyNot:
        field, game = self.inquiry.field, self._game_of.get(player)
        if other is None:
            what = msg("The bye for {name}", name=self.name(player))
        else:
            what = msg("{a} against {b}", a=self.name(player), b=self.name(other))
        if (game and other in (game.white, game.black)) or (other is None and player in self._byes):
            text, players = msg("{what} is in this round.", what=what), tuple(filter(None, (player, other)))
            return self._with_round(
                Verdict.PAIRED, Reason("", "", Kind.IN_ROUND, text, players), self.published
            )
        if reason := self._beyond_the_rules(what, player, other):
            return WhyNot(Verdict.ILLEGAL, reason)
        a, b = sorted((field.number[player], first(field.bye) if other is None else field.number[other]))
        if self._best is None and self.inquiry.legal[a] >> b & 1:
            return self._verdict(what, Answer(Verdict.ILLEGAL, conflict=self.inquiry.dead_end()), None)
        return self._verdict(what, self.inquiry.why_not(a, b), (a, b))

    def _beyond_the_rules(self, what: Message, player: str, other: str | None) -> Reason | None:
        """Say so if a game or a bye was not the rules' to give."""
        field = self.inquiry.field
        bye_taken_by = self._by_hand.bye if other is None and not field.bye else None
        for one in filter(None, (player, other, bye_taken_by)):
            if one not in field.number:
                reason = self._circumstances.not_paired(one, self._game_of.get(one))
                return reason._replace(
                    message=sentences(msg("{what} is not possible.", what=what), reason.message)
                )
        if other is None and not field.bye:
            text = msg("{what} is not possible: an even number of players were to be paired.", what=what)
            return Reason("one-bye", "", Kind.BYE, text, (player,))
        return None

    def judge(self, proposal: Round) -> WhyNot:
        games = tuple(game for game in proposal.games if game.white in self.section.ids)
        proposal = Round(self.round.number, games, self.section.part_of(proposal).byes)
        boards = [(game.white, game.black) for game in games]
        byes = [
            b.player for b in proposal.byes if b.kind is PlayerOutcome.BYE and b.player != self._by_hand.bye
        ]
        if faults := proposal_faults(self.section, self.round, self._by_hand, proposal, self._rulebook):
            text = sentences(msg("The proposed round is not allowed."), *faults[:MOST_NAMES])
            return WhyNot(Verdict.ILLEGAL, self._broken_rule(boards, byes, text), facts=tuple(faults))
        proposed = Pairing(tuple(b for b in boards if b not in self._by_hand.boards), next(iter(byes), None))
        judged = self.inquiry.judge(self.inquiry.partners(proposed))
        answer = self._verdict(msg("The proposed round"), judged, None)
        by_rule = {(game.white, game.black) for game in answer.games}
        swapped = [self.name(white) for white, black in proposed.boards if (black, white) in by_rule]
        if not (swapped and self._rules.has_colors):
            return answer
        text = msg("In these games the rules would give Black to {names}.", names=listed(swapped))
        return answer._replace(reason=answer.reason._replace(message=sentences(answer.reason.message, text)))

    def _broken_rule(self, boards: Sequence[tuple[str, str]], byes: Sequence[str], text: Message) -> Reason:
        """Cite the rule that bars a proposal's first illegal game, if that is what is wrong with it."""
        field = self.inquiry.field
        games = [(field.number[w], field.number[b]) for w, b in boards if {w, b} <= field.number.keys()]
        games += [(field.number[bye], first(field.bye)) for bye in byes if field.bye and bye in field.number]
        for a, b in games:
            if not self.inquiry.legal[a] >> b & 1:
                return self._causes.of(self.inquiry.why_not(a, b)).told(text)
        return Reason("hard-constraints", "", Kind.BARRED, text)

    def _verdict(self, what: Message, answer: Answer, asked: Pair | None) -> WhyNot:
        if answer.verdict is Verdict.PAIRED:
            text = msg("{what} is what the {rules} rules give.", what=what, rules=self._rules.name)
            reason = Reason("", "", Kind.BY_THE_RULES, text, self._causes.ids(*asked or ()))
        else:
            reason = self._reason_against(what, answer, asked)
        if answer.conflict:
            return WhyNot(answer.verdict, reason, facts=tuple(self._causes.facts(answer.conflict.facts)))
        assert answer.round is not None
        return self._with_round(
            answer.verdict, reason, boards_of(self.inquiry.field, self._rules, dict(answer.round))
        )

    def _reason_against(self, what: Message, answer: Answer, asked: Pair | None) -> Reason:
        cause = self._causes.of(answer, asked)
        if answer.conflict:
            text = sentences(msg("{what} is not allowed.", what=what), cause.fault)
        else:
            verdict = msg("{what} is allowed, but is not what the rules choose.", what=what)
            text = sentences(verdict, self.opponents.against(answer, cause, asked))
        return cause.told(text, *self._causes.ids(*asked or ()))

    def _with_round(self, verdict: Verdict, reason: Reason, pairing: Pairing) -> WhyNot:
        published = {frozenset(board) for board in self.published.boards}
        moved = tuple(board for board in pairing.boards if frozenset(board) not in published)
        whole = merged(self._position, pairing, self._by_hand)
        games = tuple(Game(board, *sides) for board, sides in enumerate(whole.boards, start=1))
        return WhyNot(verdict, reason, games, () if whole.bye is None else (whole.bye,), moved)

    def overview(self, most_causes: int | None = None, progress: Progress = iter) -> Overview:
        by_the_rules, has_fixed = self._best == self.partner, bool(self._by_hand.boards)
        found = departures(self.opponents, most_causes, progress) if self._best else []
        return Overview(
            self.section.name,
            heading(self.round.number, self.section.name, self._rules.name),
            by_the_rules,
            self.caveats,
            self.grouping(),
            about_departures(self._rules.pattern, bool(found), by_the_rules, has_fixed)
            if self._best
            else None,
            found,
            levels(self.inquiry, self.partner),
        )

    def grouping(self) -> Grouping:
        groups, pairs = score_groups(self.inquiry), floats(self.inquiry, self.partner)
        return Grouping(groups, pairs, self.published.bye, self._by_hand, self._notes)

    def halves(self, player: str) -> tuple[Sequence[str], Sequence[str]]:
        number = self.inquiry.field.number.get(player)
        if number is None or self._best is None or self._rules.pattern in ("", "adjacent"):
            return (), ()
        halves = self.opponents.halves_around(number)
        return self._causes.ids(*halves.top), self._causes.ids(*halves.bottom)

    def models(self) -> Models | None:
        if self._best is None:
            return None
        return Models(self._rules.name, levels(self.inquiry, self._best), models_of(self.inquiry))
