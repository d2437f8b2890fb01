"""Explain a round of a knockout by its bracket."""

from functools import cached_property

from swissopt.models.messages import Message, msg, sentences
from swissopt.models.rounds import Game, PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.systems.explainer import BasicExplainer, idle_headline
from swissopt.systems.knockout.bracket import Bracket, bracket_of
from swissopt.systems.knockout.progress import progress_in


class KnockoutExplainer(BasicExplainer):
    def __init__(self, section: Section, round_: Round, by_the_rules: bool) -> None:
        super().__init__(section, round_, "bracket", by_the_rules=by_the_rules)

    @cached_property
    def _bracket(self) -> Bracket:
        return bracket_of(self.section.with_rounds((*self.section.rounds, self.round)))

    def about_game(self, game: Game) -> Message:
        rule = msg("The bracket decides who meets whom, from the seeds and from who has advanced.")
        if not self.by_the_rules:
            return rule
        ways = [self._way_here(player) for player in (game.white, game.black)]
        if self.round.number == 1:
            return sentences(
                rule, *ways, msg("In round 1 the top seeds meet the bottom seeds in reverse order.")
            )
        return sentences(rule, *ways, msg("Their lines of the bracket join in this round."))

    def _way_here(self, player: str) -> Message | None:
        """Say how a player came to this place in the bracket."""
        name, number = self.name(player), self.round.number
        if number == 1:
            seed = self._bracket.seeds.get(player)
            return None if seed is None else msg("{name} is seed {seed}.", name=name, seed=seed)
        for stage in reversed(self._bracket.stages):
            for match in stage.matches if stage.round and stage.round < number else ():
                if match.game and match.winner == player:
                    (loser,) = {match.game.white, match.game.black} - {player}
                    return msg(
                        "{name} knocked out {loser} in round {round}.",
                        name=name,
                        loser=self.name(loser),
                        round=stage.round,
                    )
        return msg("{name} has advanced without a game.", name=name)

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
