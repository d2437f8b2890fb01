"""The criteria of the baseline: the round before any switch for color (27A1-27A3, 28L, 28N, 29D)."""

from dataclasses import replace
from itertools import accumulate

from swissopt.models.messages import msg
from swissopt.solver.bitsets import first, members
from swissopt.solver.field import Field
from swissopt.solver.narrowing import GameOrder, Run
from swissopt.solver.rules import club
from swissopt.solver.rules.constraints import NO_REMATCH as ANY_REMATCH
from swissopt.solver.rules.constraints import ONE_BYE as ANY_BYE
from swissopt.solver.rules.constraints import no_bye_after
from swissopt.solver.rules.criteria import Criterion, Scope, Traits


def bye_tiers(field: Field) -> list[int]:
    """The players by their claim to be spared the bye, the weakest claim first (28L2-28L4)."""
    late = field.having("late") if field.position.round == 1 else 0
    spared, half = field.having("rating", None) | late, field.having("takes_half_bye")
    free = field.having("had_free_win")
    plain = [~half & ~spared, ~half & spared, half & ~spared, half & spared]
    return [tier & field.everyone & ~free for tier in plain] + [free]


class ByeOrder(Criterion):
    def apply(self, scope: Scope) -> None:
        field = scope.field
        if field.bye:
            *tiers, free = bye_tiers(field)
            order = [
                Run(group & tier, upward=True) for group in reversed(field.score_groups) for tier in tiers
            ]
            scope.search.name(first(field.bye), [*order, Run(free, upward=True)])


class OddPlayers(Criterion):
    def apply(self, scope: Scope) -> None:
        """Drop each group's lowest-rated rated players, who meet the highest that they may, highest first.

        The highest of them gives way to another player if that is the smaller switch (29D1b).
        """
        field, search = scope.field, scope.search
        lower, unrated = field.everyone, field.having("rating", None)
        order = _smallest_switch(field)
        for group in field.score_groups:
            lower ^= group
            waiting = group & search.open
            partner = search.settle()
            places = sum(lower >> partner[player] & 1 for player in members(waiting))
            rated = waiting & ~unrated
            dropped: list[int] = []
            while rated and len(dropped) < places - 1:
                lowest = rated.bit_length() - 1
                rated ^= 1 << lowest
                if search.prefer(lowest, lower):
                    dropped.append(lowest)
            if rated and places and search.name_game(rated, lower, order):
                places -= 1
            for player in members(waiting & unrated)[::-1]:
                if len(dropped) < places and search.prefer(player, lower):
                    dropped.append(player)
            for player in sorted(dropped):
                search.name(player, [Run(lower)])


def _smallest_switch(field: Field) -> GameOrder:
    """Order the games of an odd player by the rating points switched, on both sides together.

    A higher odd player and a lower opponent both widen the game's rating gap by just those points.
    """
    group_of: list[int] = []
    ratings: list[int] = []
    for number, group in enumerate(field.score_groups):
        group_of += [number] * group.bit_count()
        # Where seeds overrule the ratings, nobody counts as higher-rated than a player ranked above.
        ratings += accumulate((field.players[player].rating or 0 for player in members(group)), min)
    return lambda odd, opponent: (group_of[opponent], ratings[odd] - ratings[opponent], -odd, opponent)


def _team_mates(a: Traits, b: Traits) -> bool:
    return not a.apart_groups.isdisjoint(b.apart_groups)


NO_REMATCH = replace(ANY_REMATCH, article="27A1")
ONE_BYE = replace(
    ANY_BYE,
    article="28L3",
    sentence=msg("Nobody has the full-point bye twice."),
    bars=no_bye_after("had_bye"),
)
BYE_CHOICE = ByeOrder(
    "bye-choice",
    "28L",
    msg("The bye goes to the lowest-rated rated player of the lowest group who has had no free points."),
    unpaired_fault=club.BYE_CHOICE.unpaired_fault,
)
TEAM_MATES = replace(
    club.PREFER_APART,
    name="team-mates",
    article="28N1b",
    sentence=msg("Below plus two, team-mates leave their score group rather than meet."),
    reads=("apart_groups", "plus_two"),
    pair_cost=lambda a, b: int(_team_mates(a, b) and not (a.plus_two or b.plus_two)),
)
SCORE_GROUPS = replace(club.SCORE_GROUPS, article="27A2")
LEADING_TEAM_MATES = replace(
    club.PREFER_APART,
    name="leading-team-mates",
    article="28N1c",
    sentence=msg("At plus two or better, team-mates are kept apart only within their score group."),
)
ODD_PLAYERS = OddPlayers(
    "odd-player",
    "29D1",
    msg(
        "The lowest-rated rated player drops, and meets the highest-rated player below. "
        "Failing that, the smallest switch of either is made."
    ),
    unpaired_fault=msg(
        "{a} would move down to meet {b}. The rules stay as close as they can to the lowest-rated "
        "player of a group meeting the highest-rated below.",
        a=...,
        b=...,
    ),
)
HALF_SPLIT = replace(club.HALF_SPLIT, article="27A3")
NATURAL_ORDER = replace(club.NATURAL_ORDER, article="29C")
