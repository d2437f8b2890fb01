"""Explain a round of a knockout by its bracket."""

from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Game, PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.systems.explainer import BasicExplainer, idle_headline
from swissopt.systems.knockout.progress import progress_in


class KnockoutExplainer(BasicExplainer):
    def __init__(self, section: Section, round_: Round, by_the_rules: bool) -> None:
        super().__init__(section, round_, "bracket", by_the_rules=by_the_rules)

    def about_game(self, game: Game) -> Message:
        return msg("The bracket decides who meets whom, from the seeds and from who has advanced.")

    def about_no_game(self, player: str) -> tuple[Message, Message]:
        number, name = self.round.number, self.name(player)
        if not any(bye.player == player and bye.kind is not PlayerOutcome.ABSENT for bye in self.round.byes):
            return idle_headline(number, name, has_bye=False), self._why_no_match(player)
        headline = msg("Round {round}: {name} has a bye.", round=number, name=name)
        if number == 1:
            return headline, msg("The bracket decides: its byes go to the top seeds.")
        return headline, msg("It is a walkover: the opponent has withdrawn, or no opponent came through.")

    def about_unplayed(self, player: str, other: str | None) -> Message:
        return msg("The bracket decides, and leaves no choice.")

    def about_round(self) -> Message:
        if self.by_the_rules:
            return msg("The bracket decides every game, and no score group or criterion plays a part.")
        return msg("The bracket decides every game, but this round departs from it.")

    def _why_no_match(self, player: str) -> Message:
        progress = progress_in(self.section.with_rounds((*self.section.rounds, self.round)))[player]
        if progress.withdrew:
            return msg("{name} has withdrawn.", name=self.name(player))
        return msg(
            "The bracket has no match for {name} in this round. {progress}.",
            name=self.name(player),
            progress=progress.words,
        )
