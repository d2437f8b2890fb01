"""The criteria of the baseline: the round before any switch for color (27A1-27A3, 28L, 28N, 29D)."""

from dataclasses import replace

from swissopt.models.messages import msg
from swissopt.solver.bitsets import first, members
from swissopt.solver.field import Field
from swissopt.solver.narrowing import Run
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
        """Drop each group's lowest-rated rated players, who meet the highest that they may, highest first."""
        field, search = scope.field, scope.search
        lower, unrated = field.everyone, field.having("rating", None)
        for group in field.score_groups:
            lower ^= group
            waiting = group & search.open
            partner = search.settle()
            places = sum(lower >> partner[player] & 1 for player in members(waiting))
            dropped: list[int] = []
            for player in members(waiting & ~unrated)[::-1] + members(waiting & unrated)[::-1]:
                if len(dropped) < places and search.prefer(player, lower):
                    dropped.append(player)
            for player in sorted(dropped):
                search.name(player, [Run(lower)])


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
    msg("The lowest-rated rated player drops, and meets the highest-rated possible opponent below."),
    unpaired_fault=msg("the odd player would be higher-rated, or their opponent lower-rated, than need be"),
)
HALF_SPLIT = replace(club.HALF_SPLIT, article="27A3")
NATURAL_ORDER = replace(club.NATURAL_ORDER, article="29C")
