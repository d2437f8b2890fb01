"""Decide the games of a simulated round."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from statistics import NormalDist

from swissopt.models.rounds import Color, Game, Result, Round
from swissopt.research.playing.cell import Cell
from swissopt.research.playing.design import Forced
from swissopt.research.playing.population import Dice

MOST_REPLAYS = 20  # after which a lot decides, since a model may draw every game

_DIFFERENCE = NormalDist(0, sqrt(2))  # of two players' forms
_FORFEITS = {
    (True, False): Result.BLACK_WINS_BY_FORFEIT,
    (False, True): Result.WHITE_WINS_BY_FORFEIT,
    (True, True): Result.DOUBLE_FORFEIT,
}
# The result of a board on which White, and then Black, is made to have this outcome.
_FORCED = {
    "win": (Result.WHITE_WINS, Result.BLACK_WINS),
    "draw": (Result.DRAW, Result.DRAW),
    "loss": (Result.BLACK_WINS, Result.WHITE_WINS),
}


def sits_wrong(game: Game, player: str, color: Color) -> bool:
    """Whether the player is on this board with the other color."""
    return player == (game.black if color is Color.WHITE else game.white)


def _turned(game: Game, round_: Round) -> Game:
    """Return the board with its colors changed over. A forfeit has no colors."""
    if game.result:
        return game
    # The two seeds of a bracket's first game add up to one more than its places.
    seed = game.white_seed and 2 * (len(round_.games) + len(round_.byes)) + 1 - game.white_seed
    return replace(game, white=game.black, black=game.white, white_seed=seed)


@dataclass
class Hall:
    """Where one tournament's games are played.

    Luck belongs to players and not to boards, so a good day stays one against another variant's
    opponent. The difference of two forms still gives each game exactly the model's chances.
    """

    cell: Cell
    dice: Dice
    strength: Mapping[str, float]
    forced: Sequence[tuple[str, Forced]]  # each after its player's id; of two that disagree, the first holds
    away: frozenset[tuple[int, str]]  # rounds and ids of absences that the system turns into forfeits
    needs_winners: bool
    replays: Counter[tuple[int, int]] = field(default_factory=Counter)  # by round and board
    _forms: dict[str, dict[str, float]] = field(default_factory=dict)

    def played(self, round_: Round) -> Round:
        """Return the round with its results. A forfeit that the system has written stands."""
        number, rate = round_.number, self.cell.rates.forfeits
        shares = self.dice.uniform(f"forfeits {number}", len(self.strength)) if rate else []
        missing = {player for player, share in zip(self.strength, shares, strict=False) if share < rate}
        missing.update(player for when, player in self.away if when == number)
        games = []
        for game in self._with_forced_colors(round_):
            result = game.result or _FORFEITS.get((game.white in missing, game.black in missing))
            result = result or self._forced(number, game) or self._result(game.white, game.black, f"{number}")
            advances = self._winner(number, game) if self.needs_winners and result is Result.DRAW else None
            games.append(Game(game.board, game.white, game.black, result, True, advances, game.white_seed))
        return replace(round_, games=tuple(games))

    def _forced(self, number: int, game: Game) -> Result | None:
        for player, forced in self.forced:
            if forced.result and forced.round == number and player in (game.white, game.black):
                return _FORCED[forced.result][player == game.black]
        return None

    def _with_forced_colors(self, round_: Round) -> Sequence[Game]:
        games = round_.games
        for player, forced in reversed(self.forced):
            if forced.color and forced.round == round_.number:
                games = tuple(
                    _turned(game, round_) if sits_wrong(game, player, forced.color) else game
                    for game in games
                )
        return games

    def _result(self, white: str, black: str, occasion: str) -> Result:
        form = self._form(occasion)
        chances = self.cell.outcomes.chances(self.strength[white], self.strength[black])
        luck = _DIFFERENCE.cdf(form[black] - form[white])
        if luck < chances.white:
            return Result.WHITE_WINS
        return Result.DRAW if luck < chances.white + chances.draw else Result.BLACK_WINS

    def _form(self, occasion: str) -> dict[str, float]:
        if occasion not in self._forms:
            drawn = self.dice.normal(f"form {occasion}", len(self.strength))
            self._forms[occasion] = dict(zip(self.strength, drawn, strict=True))
        return self._forms[occasion]

    def _winner(self, number: int, game: Game) -> str:
        """Who goes on from a draw. No rule reads the seeds, which would hand the match to the stronger."""
        rule, white, black = self.cell.design.knockout_draws, game.white, game.black
        if rule == "black":
            return black
        for replay in range(1, MOST_REPLAYS + 1) if rule == "replay" else ():
            white, black = black, white
            self.replays[number, game.board] += 1
            if (result := self._result(white, black, f"{number} replay {replay}")) is not Result.DRAW:
                return white if result is Result.WHITE_WINS else black
        return max(white, black, key=self._form(f"{number} lot").__getitem__)
