"""The US Chess color rules in plain loops, and random tournaments played through under them.

A board is a frozenset of two ids, and the bye is a board with None.
"""

import random
from dataclasses import replace
from itertools import product

from support.events import FORFEITS, random_event
from support.plain_state import OTHER, group_a, plain_state, separated_pairs

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.rounds import PlayerOutcome, Result
from swissopt.models.settings import US_VARIATIONS, UsChess, VirtualPoints
from swissopt.systems.event.planning import plan_round

ALTERNATION, EQUALIZATION, THIRD = 1, 2, 3


def played_through(seed, players=(4, 30)):
    """Yield the tournament before each round, with that round, until the end or an impossible round."""
    dice = random.Random(f"us-chess {seed}")
    event = random_event(seed, players, played=(2, 6), rules="us-chess", virtual_points=False)
    options = UsChess(
        *dice.choice(((80, 200), (80, 200), (80, 200), (0, 0), (40, 100), (150, 400), (300, 100))),
        variations=tuple(code for code in US_VARIATIONS if dice.random() < 0.12),
    )
    acceleration = "added-score" if dice.random() < 0.2 else ""
    settings = replace(event.settings, us_chess=options, acceleration=acceleration)
    spread = dice.choice((1, 3, 6))  # in a narrow field most switches are within the limits
    entries = tuple(replace(p, rating=p.rating and 1000 + p.rating // spread) for p in event.players)
    count, forfeits = len(event.rounds) + 1, dice.choice((0, 0.05, 0.2))
    event = replace(event, settings=settings, players=entries, rounds=())
    results = (Result.WHITE_WINS, Result.BLACK_WINS) * 2 + (Result.DRAW,)
    for _ in range(count):
        try:
            round_ = plan_round(event).round
        except NoLegalPairingError:
            return
        yield event, round_
        games = tuple(
            replace(game, result=dice.choice(FORFEITS if dice.random() < forfeits else results))
            for game in round_.games
        )
        event = replace(event, rounds=(*event.rounds, replace(round_, games=games)))


def _with_added_score(event):
    if event.settings.acceleration != "added-score":
        return event
    top = tuple(p.id for p in group_a(event))
    added = VirtualPoints(top, event.settings.points.win, 1, 2)
    return replace(event, settings=replace(event.settings, virtual_points=(added,)))


class Director:
    """Judges boards and switches in the next round of a tournament."""

    def __init__(self, event):
        self.event, self.options = event, event.settings.us_chess
        self.players = {p.id: p for p in plain_state(_with_added_score(event))}
        self.rank = {player: n for n, player in enumerate([*self.players, None])}
        self.banned, self.team_mates = separated_pairs(event, True), separated_pairs(event, False)

    def ranked(self, board):
        return sorted(board, key=self.rank.get)

    def score(self, player):
        return None if player is None else self.players[player].score

    def due(self, player):
        state = self.players[player]
        if state.difference:
            return "W" if state.difference < 0 else "B"
        return OTHER[state.colors[-1]] if state.colors else None

    def suffers(self, player, color):
        state = self.players[player]
        if self.due(player) in (None, color):
            return 0
        if state.colors.endswith(color * 2):
            return THIRD
        return EQUALIZATION if state.difference else ALTERNATION

    def harm(self, board):
        if None in board:
            return 0
        a, b = board
        return min(max(self.suffers(a, color), self.suffers(b, OTHER[color])) for color in "WB")

    def harms(self, boards):
        found = [self.harm(board) for board in boards]
        return [found.count(kind) for kind in (THIRD, EQUALIZATION, ALTERNATION)]

    def is_legal(self, board):
        a, b = self.ranked(board)
        if b is None:
            return PlayerOutcome.BYE not in self.players[a].unplayed
        return b not in self.players[a].opponents and board not in self.banned

    def claim_to_be_spared(self, player):
        """Of players on one score, the bye goes to one with the least of this (28L2-28L4)."""
        state, entry = self.players[player], self.event.by_id[player]
        if {PlayerOutcome.FORFEIT_WIN, PlayerOutcome.FULL_BYE} & set(state.unplayed):
            return (2, False)
        half = PlayerOutcome.HALF_BYE in (*state.unplayed, *dict(entry.byes).values())
        return (int(half), state.rating is None or (state.late and not self.event.rounds))

    def is_allowed(self, before, after):
        def count(test):
            return [sum(test(*self.ranked(board)) for board in boards) for boards in (before, after)]

        byes = [self.ranked(board)[0] for board in (*before, *after) if None in board]
        if byes and "28L2a" not in self.options.variations:
            return False
        if byes and self.claim_to_be_spared(byes[1]) > self.claim_to_be_spared(byes[0]):
            return False
        teams = count(lambda a, b: {a, b} in self.team_mates)
        drops = count(
            lambda a, b: b is not None and self.players[a].rating is None and self.score(a) > self.score(b)
        )
        return all(map(self.is_legal, after)) and teams[1] <= teams[0] and drops[1] <= drops[0]

    def switches(self, one, other):
        """The pairs of boards that come of swapping two players on one score, each with its swaps' values."""
        found = {}
        for a, b in product(one, other):
            if self.score(a) == self.score(b):
                ratings = self.players[a].rating, self.players[b].rating
                value = None if None in ratings else abs(ratings[0] - ratings[1])
                found.setdefault(frozenset((one - {a} | {b}, other - {b} | {a})), []).append(value)
        return found

    def limit(self, before, after):
        def extra_blacks(boards):
            return sum(self.harm(b) >= EQUALIZATION and self.due(min(b)) == "W" for b in boards)

        old, new, options = self.harms(before), self.harms(after), self.options
        if "29E5h" in options.variations:
            return float("inf")
        equalizes = new[:2] < old[:2]
        if equalizes and "29E5b1" in options.variations:
            equalizes = new[0] < old[0] or extra_blacks(after) < extra_blacks(before)
        return options.equalization_limit if equalizes else options.alternation_limit

    def improvements(self, one, other):
        """The switches of two boards that improve colors within their limit, each with its value."""
        found = {}
        for after, values in self.switches(one, other).items():
            if self.harms(after) < self.harms((one, other)) and self.is_allowed((one, other), after):
                within = [v for v in values if v is not None and v <= self.limit((one, other), after)]
                if within or None in values:
                    found[after] = min(within, default=None)
        return found
