"""What shaped a round before any rule did: absences, boards fixed by hand, and virtual points."""

from swissopt.models.acceleration import added_points
from swissopt.models.position import Pairing, Position
from swissopt.models.rounds import Bye, Game, Outcome, Round
from swissopt.models.sections import Section
from swissopt.models.settings import FixedBoard
from swissopt.solver.explain.conflicts import is_pairable
from swissopt.solver.explain.words import Reason, counted, listed, points
from swissopt.solver.field import Field
from swissopt.solver.rules.constraints import legal_games
from swissopt.solver.rules.rule_sets import rules_of
from swissopt.systems.breaches import board_faults


class Circumstances:
    def __init__(self, section: Section, round_: Round, position: Position, by_hand: Pairing) -> None:
        """`position` has everybody who was paired in the section, by hand or by the rules."""
        self.section, self.before, self.round = section, section.tournament, round_
        self._position, self.by_hand = position, by_hand
        self._added = added_points(self.before, round_.number)
        self._score = {state.id: state.score for state in position.players}

    def _name(self, player: str) -> str:
        return self.before.by_id[player].name

    def acceleration(self) -> list[Reason]:
        accelerated = sum(player.id in self._added for player in self._position.players)
        text = (
            f"Round {self.round.number} is accelerated. For {counted(accelerated, 'player')}, the scores "
            "given here include virtual points, which count for pairing only."
        )
        return [Reason("acceleration", "", text)] if accelerated else []

    def about_scores(self, player: str, opponent: str | None) -> list[Reason]:
        """Where the groups that an answer speaks of are not those on the wall."""
        score, reasons = self._score, []
        if added := self._added.get(player):
            text = f"{self._name(player)} really has {points(score[player] - added)}."
            reasons.append(Reason("acceleration", "", text))
        near = {score[one] for one in (player, opponent) if one}
        aside = (*(one for board in self.by_hand.boards for one in board), self.by_hand.bye)
        if names := [self._name(one) for one in aside if one and score[one] in near]:
            text = f"The groups and places here leave out {listed(names)}, whom the director placed by hand."
            reasons.append(Reason("fixed-board", "", text))
        return reasons

    def not_paired(self, player: str, game: Game | None) -> Reason:
        entry, number = self.before.by_id.get(player), self.round.number
        if entry is None or player not in self.section.ids:
            return Reason(
                "section", "", "Sections are paired apart, and these players are in different ones."
            )
        if game is not None:
            text = f"The director fixed {self._name(game.white)} against {self._name(game.black)} by hand."
            return Reason("fixed-board", "", text + self._waiver(game.white, game.black))
        if Bye(player) in self.round.byes:
            text = f"The bye for {entry.name} was given by hand."
            return Reason("fixed-board", "", text + self._waiver(player, None))
        kind = next((bye.kind for bye in self.round.byes if bye.player == player), None)
        if kind in (Outcome.HALF_BYE, Outcome.FULL_BYE):
            why = f"had a {'half' if kind is Outcome.HALF_BYE else 'full'}-point bye entered"
        elif entry.first_round > number:
            why = f"enters only in round {entry.first_round}"
        elif not entry.is_entered(number):
            why = f"had withdrawn after round {entry.last_round}"
        elif entry.house and kind is None:
            why = "is a house player who was not needed to make the field even"
        elif kind is None and not self._position.players:
            why = "had nobody to play"
        else:
            why = "was recorded as absent"
        return Reason("not-in-round", "", f"{entry.name} {why}, and so was not paired in round {number}.")

    def _waiver(self, white: str, black: str | None) -> str:
        """Say which rule a forced board breaks, and whether the round left any choice."""
        faults = board_faults(self.before, FixedBoard(self.round.number, white, black))
        if not faults:
            return ""
        field = Field(self._position)
        is_free = is_pairable(legal_games(field, rules_of(self.before.settings).constraints))
        cause = "A rule was waived" if is_free else "No legal round existed, so a rule was waived"
        return f" {cause}: {' '.join(faults)}"
