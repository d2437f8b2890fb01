"""Explain a round that a table or a bracket decided, in the shapes that a Swiss explanation has."""

from dataclasses import replace

from swissopt.director.progress import paired_round, require_pairable
from swissopt.models.errors import InputError
from swissopt.models.rounds import Outcome
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.length import decider, with_length
from swissopt.systems.planning import plan_round, round_faults
from swissopt.systems.registry import KNOCKOUT, scheduled
from swissopt.systems.round_robin.table import draws_of

Json = dict[str, object]


class ScheduledRound:
    """A paired round, or the next one as it would be paired. Each answer is a text and its JSON."""

    def __init__(self, tournament: Tournament, number: int | None = None) -> None:
        self._tournament = tournament
        if number == len(tournament.rounds) + 1 or (number is None and not tournament.rounds):
            require_pairable(with_length(tournament)[0])
            self.round = plan_round(tournament).round
        else:
            self.round = paired_round(tournament, number)
        self._is_knockout = scheduled(tournament.settings.rules) == KNOCKOUT
        self._rule = "bracket" if self._is_knockout else "berger-table"
        self._article = "" if self._is_knockout else "C.05, annex 1"
        self._decider = decider(tournament.settings).replace("the", "The", 1)
        self._draws = {} if self._is_knockout else {i: d for d in draws_of(tournament) for i in d.section.ids}

    def why(self, player: str) -> tuple[str, Json]:
        name, number = self._name(player), self.round.number
        game = next((g for g in self.round.games if player in (g.white, g.black)), None)
        draw, opponent, color = self._draws.get(player), None, None
        if game is not None:
            opponent, color = (game.black, "white") if game.white == player else (game.white, "black")
            headline = f"{name} has {color.title()} against {self._name(opponent)}"
            if draw is None:
                text = "The bracket decides who meets whom, from the seeds and from who has advanced."
            elif (game.white, game.black) in draw.boards(number):
                white, black = (draw.ids.index(i) + 1 for i in (game.white, game.black))
                text = (
                    f"The Berger table decides: in round {number}, number {white} has White against {black}."
                )
            else:
                text = "This game is not as the Berger table has it: it was imported or edited by hand."
        elif draw is not None and draw.free(number) == player:
            headline, text = f"{name} is free", "The field is odd, and the Berger table decides who is free."
        elif draw is None and any(
            b.player == player and b.kind is not Outcome.ABSENT for b in self.round.byes
        ):
            headline, text = f"{name} has a bye", "The bracket decides: its byes go to the top seeds."
            if number > 1:
                text = "It is a walkover: the opponent has withdrawn, or no opponent came through."
        else:
            headline, text = f"{name} has no game", self._why_idle(player)
        answer: Json = {"round": number, "player": player, "opponent": opponent, "color": color}
        return f"Round {number}: {headline}.\n\n{text}", {**answer, "reasons": [self._reason(text)]}

    def why_not(self, player: str, other: str | None) -> tuple[str, Json]:
        if player == other:
            raise InputError(f"{self._name(player)} was named twice. Name another player after --why-not.")
        games = self.round.games
        byes = [bye.player for bye in self.round.byes if bye.kind is Outcome.BYE]
        what = (
            f"{self._name(player)} against {self._name(other)}"
            if other
            else f"A bye for {self._name(player)}"
        )
        paired = any({g.white, g.black} == {player, other} for g in games) if other else player in byes
        text = f"{what} is in this round."
        if not paired:
            text = f"{what} is not in this round. {self._decider} decides, and leaves no choice."
            if draw := self._draws.get(player):
                rounds = range(1, draw.rounds + 1)
                if due := [str(n) for n in rounds if any({*b} == {player, other} for b in draw.boards(n))]:
                    text += f" It pairs them in round {' and round '.join(due)}."
        found = {
            "opponent": other,
            "verdict": "paired" if paired else "illegal",
            "rule": None if paired else self._rule,
            "article": "" if paired else self._article,
            "text": text,
            "boards": [{"board": g.board, "white": g.white, "black": g.black} for g in games if paired],
            "byes": byes if paired else [],
            "moved": [],
            "facts": [],
        }
        return text, {**self.why(player)[1], "why_not": found}

    def overview(self) -> tuple[str, Json]:
        tournament, number = self._tournament, self.round.number
        before = Tournament(tournament.settings, tournament.players, tournament.rounds[: number - 1])
        lines, sections = [], []
        for section in sections_of(tournament):
            if draw := self._draws.get(min(section.ids, default="")):
                games = {(g.white, g.black) for g in self.round.games if g.white in section.ids}
                follows = games <= set(draw.boards(number))
            else:
                follows = not round_faults(before, self.round)
            text = f"{self._decider} decides every game" + (
                ", and no score group or criterion plays a part."
                if follows
                else ", but this round departs from it."
            )
            lines.append(f"Round {number}{f', section {section.name}' if section.name else ''}: {text}")
            head = {"section": section.name, "by_the_rules": follows, "reasons": [self._reason(text)]}
            sections.append({**head, "groups": [], "floats": [], "departures": [], "levels": []})
        return "\n".join(lines), {"round": number, "sections": sections}

    def _why_idle(self, player: str) -> str:
        name, number = self._name(player), self.round.number
        if self._is_knockout:
            from swissopt.scoring.knockout import progress_of

            rounds = (*self._tournament.rounds[: number - 1], self.round)
            progress = progress_of(replace(self._tournament, rounds=rounds))[player]
            if progress.withdrew:
                return f"{name} has withdrawn."
            return f"The bracket has no match for {name} in this round: {progress.words.lower()}."
        draw = self._draws[player]
        if player not in draw.ids:
            return f"{name} has no number in the Berger table."
        if number > draw.rounds:
            return f"The Berger table of this section ended with round {draw.rounds}."
        return f"{self._decider} decides who plays in each round."

    def _name(self, player: str) -> str:
        return self._tournament.by_id[player].name

    def _reason(self, text: str) -> Json:
        return {"rule": self._rule, "article": self._article, "text": text}
