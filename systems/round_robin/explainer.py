"""Explain a round of a round robin by its Berger table."""

from swissopt.models.messages import Message, all_of, msg, sentences
from swissopt.models.rounds import Game, Round
from swissopt.models.sections import Section
from swissopt.systems.explainer import BasicExplainer, idle_headline
from swissopt.systems.round_robin.numbering import BergerTable


class RoundRobinExplainer(BasicExplainer):
    def __init__(self, table: BergerTable, section: Section, round_: Round) -> None:
        games = {(game.white, game.black) for game in round_.games if game.white in section.ids}
        follows = games <= set(table.boards(round_.number))
        super().__init__(section, round_, "berger-table", "C.05, annex 1", follows)
        self._table = table

    def about_game(self, game: Game) -> Message:
        if (game.white, game.black) not in self._table.boards(self.round.number):
            return msg("This game is not as the Berger table has it: it was imported or edited by hand.")
        numbers = {
            "white": self._table.ids.index(game.white) + 1,
            "black": self._table.ids.index(game.black) + 1,
        }
        return sentences(
            msg(
                "{a} is number {white} in the table, and {b} is number {black}.",
                a=self.name(game.white),
                b=self.name(game.black),
                **numbers,
            ),
            msg(
                "The Berger table decides: in round {round}, number {white} has White against {black}.",
                round=self.round.number,
                **numbers,
            ),
        )

    def about_no_game(self, player: str) -> tuple[Message, Message]:
        table, number, name = self._table, self.round.number, self.name(player)
        if table.free(number) == player:
            headline = msg("Round {round}: {name} is free.", round=number, name=name)
            return headline, msg("The field is odd, and the Berger table decides who is free.")
        if player not in table.ids:
            reason = msg("{name} has no number in the Berger table.", name=name)
        elif number > table.rounds:
            reason = msg("The Berger table of this section ended with round {round}.", round=table.rounds)
        else:
            reason = msg("The Berger table decides who plays in each round.")
        return idle_headline(number, name, has_bye=False), reason

    def about_unplayed(self, player: str, other: str | None) -> Message:
        due = [
            msg("round {round}", round=number)
            for number in range(1, self._table.rounds + 1)
            if any({*board} == {player, other} for board in self._table.boards(number))
        ]
        return sentences(
            msg("The Berger table decides, and leaves no choice."),
            msg("It pairs them in {rounds}.", rounds=all_of(due)) if due else None,
        )

    def about_round(self) -> Message:
        if self.by_the_rules:
            return msg("The Berger table decides every game, and no score group or criterion plays a part.")
        return msg("The Berger table decides every game, but this round departs from it.")
