"""What shaped a round before any rule did: absences, boards fixed by hand, and virtual points."""

from swissopt.models.acceleration import added_points
from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.models.players import Player
from swissopt.models.position import Pairing, Position
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.models.settings import FixedBoard
from swissopt.solver.explain.conflicts import is_pairable
from swissopt.solver.explain.naming import named
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.solver.explain.words import listed, points
from swissopt.solver.field import Field
from swissopt.solver.rules.constraints import legal_games
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.validator import Rulebook
from swissopt.systems.swiss.breaches import board_breaches


class Circumstances:
    def __init__(
        self,
        section: Section,
        round_: Round,
        rules: RuleSet,
        rulebook: Rulebook,
        position: Position,
        by_hand: Pairing,
    ) -> None:
        """`position` has everybody who was paired in the section, by hand or by the rules."""
        self.section, self.before, self.round = section, section.tournament, round_
        self._rules, self._position, self._by_hand = rules, position, by_hand
        self._rulebook = rulebook
        self._added = added_points(self.before, round_.number)
        self._score = {state.id: state.score for state in position.players}

    def _name(self, player: str) -> str:
        return named(self.before.by_id[player])

    def acceleration(self) -> list[Reason]:
        accelerated = tuple(player.id for player in self._position.players if player.id in self._added)
        text = plural(
            "Round {round} is accelerated. For {count} player, the scores given here include virtual "
            "points, which count for pairing only.",
            "Round {round} is accelerated. For {count} players, the scores given here include virtual "
            "points, which count for pairing only.",
            len(accelerated),
            round=self.round.number,
        )
        return [Reason("acceleration", "", Kind.VIRTUAL_POINTS, text, accelerated)] if accelerated else []

    def about_scores(self, player: str, opponent: str | None) -> list[Reason]:
        """Where the groups that an answer speaks of are not those on the wall."""
        score, reasons = self._score, []
        if added := self._added.get(player):
            real = score[player] - added
            text = msg("{name} really has {score}.", name=self._name(player), score=points(real))
            reasons.append(Reason("acceleration", "", Kind.VIRTUAL_POINTS, text, (player,), {"score": real}))
        near = {score[one] for one in (player, opponent) if one}
        by_hand = (*(one for board in self._by_hand.boards for one in board), self._by_hand.bye)
        if aside := tuple(one for one in by_hand if one and score[one] in near):
            text = msg(
                "The groups and places here leave out {names}, whom the director placed by hand.",
                names=listed([self._name(one) for one in aside]),
            )
            reasons.append(Reason("fixed-board", "", Kind.FIXED_BY_HAND, text, aside))
        return reasons

    def not_paired(self, player: str, game: Game | None) -> Reason:
        """Why the rules had no say about a player of this section."""
        entry = self.before.by_id[player]
        if game is not None:
            white, black = self._name(game.white), self._name(game.black)
            text = msg("The director fixed {white} against {black} by hand.", white=white, black=black)
            return self._fixed(text, game.white, game.black)
        if Bye(player) in self.round.byes:
            return self._fixed(msg("The bye for {name} was given by hand.", name=named(entry)), player, None)
        text = self._absence(entry)
        return Reason("not-in-round", "", Kind.NOT_IN_ROUND, text, (player,))

    def _absence(self, entry: Player) -> Message:
        number = self.round.number
        values = {"name": named(entry), "round": number}
        kind = next((bye.kind for bye in self.round.byes if bye.player == entry.id), None)
        if kind is PlayerOutcome.HALF_BYE:
            return msg(
                "{name} had a half-point bye entered, and so was not paired in round {round}.", **values
            )
        if kind is PlayerOutcome.FULL_BYE:
            return msg(
                "{name} had a full-point bye entered, and so was not paired in round {round}.", **values
            )
        if entry.first_round > number:
            return msg(
                "{name} enters only in round {first}, and so was not paired in round {round}.",
                first=entry.first_round,
                **values,
            )
        if not entry.is_entered(number):
            return msg(
                "{name} had withdrawn after round {last}, and so was not paired in round {round}.",
                last=entry.last_round,
                **values,
            )
        if entry.house and kind is None:
            return msg(
                "{name} is a house player who was not needed to make the field even, "
                "and so was not paired in round {round}.",
                **values,
            )
        if kind is None and not self._position.players:
            return msg("{name} had nobody to play, and so was not paired in round {round}.", **values)
        return msg("{name} was recorded as absent, and so was not paired in round {round}.", **values)

    def _fixed(self, text: Message, white: str, black: str | None) -> Reason:
        """Add which rule a forced board breaks, and whether the round left any choice."""
        breaches = board_breaches(self.section, FixedBoard(self.round.number, white, black), self._rulebook)
        if breaches and is_pairable(legal_games(Field(self._position), self._rules.constraints)):
            text = sentences(text, msg("A rule was waived:"), *breaches)
        elif breaches:
            text = sentences(text, msg("No legal round existed, so a rule was waived:"), *breaches)
        players = (white,) if black is None else (white, black)
        return Reason("fixed-board", "", Kind.FIXED_BY_HAND, text, players, {"forced": bool(breaches)})
