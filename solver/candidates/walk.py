"""Go through candidates in order, a game at a time, for a limited number of steps."""

from collections.abc import Callable, Iterator

from swissopt.solver.graphs import Pair

Step = tuple[Pair, int, int]  # A game, the players whom it leaves, and the price so far.
Way = tuple[list[Pair], int, int]  # The same for several games.


class TooLongError(Exception):
    """The walk is given up, and CP-SAT decides."""


class Walker:
    def __init__(self, steps: int) -> None:
        self._steps = steps

    def step(self) -> None:
        self._steps -= 1
        if self._steps < 0:
            raise TooLongError

    def ways(
        self, choices: Callable[[int, int], Iterator[Step]], needy: int, players: int, spent: int
    ) -> Iterator[Way]:
        """Each way to give all of `needy` a game, in order. `choices` offers the next game of a start."""
        if not players & needy:
            yield [], players, spent
            return
        games: list[Pair] = []
        cheapest: dict[int, int] = {}
        # A stack stands in for recursion, which would be thousands of calls deep in a large field.
        stack = [choices(players, spent)]
        while stack:
            choice = next(stack[-1], None)
            if choice is None:
                stack.pop()
                continue
            self.step()
            game, players, spent = choice
            games[len(stack) - 1 :] = [game]
            if not players & needy:
                yield list(games), players, spent
            elif spent < cheapest.get(players, spent + 1):  # Otherwise an earlier start had the same endings.
                cheapest[players] = spent
                stack.append(choices(players, spent))
