"""The criteria of the FIDE Dutch system (C.04.3, 2026), which judge one bracket at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from swissopt.models.colors import Strength
from swissopt.models.messages import Message, msg
from swissopt.models.position import Float
from swissopt.solver.rules.club import BYE_SCORE as LOWEST_BYE
from swissopt.solver.rules.club import denied_strength
from swissopt.solver.rules.constraints import ONE_BYE, no_bye_after
from swissopt.solver.rules.criteria import Criterion, HighestFirst, Scope, Traits
from swissopt.solver.terms import Term, games_between


class Downfloaters(Criterion):
    def terms(self, scope: Scope) -> list[Term]:
        size = scope.inside.bit_count()
        surplus = 2 * scope.moved_down.bit_count() - size  # moved-down players never meet each other
        return [games_between(scope.inside, scope.outside, floor=max(size % 2, surplus), zone=scope.inside)]


class NextBracket(Criterion):
    def terms(self, scope: Scope) -> list[Term]:
        """C6 and C7 of the next bracket, whose downfloaters are those matched beyond it."""
        if not scope.next_group:
            return []
        both, beyond = scope.inside | scope.next_group, scope.outside & ~scope.next_group
        by_score = [games_between(group & scope.inside, beyond) for group in scope.field.score_groups]
        return [games_between(both, beyond, floor=both.bit_count() % 2, zone=both), *by_score]


class UnplayedRounds(Criterion):
    def terms(self, scope: Scope) -> list[Term]:
        # At or below the bye's score, a bracket's only downfloater can be nobody but the bye.
        if scope.holds_bye and scope.search.least(DOWNFLOATERS.terms(scope)[0]) == 1:
            return super().terms(scope)
        return []


def _clash_of_absolutes(a: Traits, b: Traits) -> bool:
    """Only such a pair can break a color limit, since any other grants an absolute preference."""
    return bool((a.topscorer or b.topscorer) and a.need and b.need and a.need.color is b.need.color)


def _color_difference_beyond_two(a: Traits, b: Traits) -> int:
    # The wider difference is granted (5.2.2), so it is the narrower one that grows.
    return int(_clash_of_absolutes(a, b) and min(a.need.difference, b.need.difference) >= 2)


def _third_color_running(a: Traits, b: Traits) -> int:
    if not _clash_of_absolutes(a, b):
        return 0
    # Between equal differences, 5.2.3 grants the color to a player with a run ahead of one without.
    denied = min(a.need, b.need, key=lambda need: (need.difference, need.ends_a_run))
    return int(denied.ends_a_run)


def _strong_preference_denied(a: Traits, b: Traits) -> int:
    return int(denied_strength(a, b) is Strength.STRONG)


def _resident_floats_again(feature: str) -> Callable[[Traits], int]:
    return lambda player: int(not player.moved_down and getattr(player, feature) is Float.DOWN)


def _mdp_floats_again(feature: str) -> Callable[[Traits], int]:
    return lambda player: player.moved_down if getattr(player, feature) is Float.DOWN else 0


def _upfloat_again(feature: str) -> Callable[[Traits, Traits], int]:
    """The height of the MDP whom a repeated upfloater meets. It orders pairs as score differences do."""

    def height(a: Traits, b: Traits) -> int:
        mdp, resident = (a, b) if a.moved_down else (b, a)
        return mdp.moved_down if not resident.moved_down and getattr(resident, feature) is Float.UP else 0

    return height


def _float_criteria(
    feature: str, suffix: str, articles: str, words: Sequence[tuple[Message, Message]]
) -> tuple[Criterion, ...]:
    """The four criteria that look at the floats of one earlier round, each with its sentence and fault."""
    down, up, down_scores, up_scores = (
        (article, sentence, ("moved_down", feature))
        for article, (sentence, _) in zip(articles.split(), words, strict=True)
    )
    faults, upfloat = [fault for _, fault in words], _upfloat_again(feature)
    return (
        Criterion(
            f"downfloat-{suffix}",
            *down,
            unpaired_cost=_resident_floats_again(feature),
            unpaired_fault=faults[0],
        ),
        Criterion(
            f"upfloat-{suffix}", *up, pair_cost=lambda a, b: int(upfloat(a, b) > 0), pair_fault=faults[1]
        ),
        HighestFirst(
            f"downfloat-{suffix}-distance",
            *down_scores,
            unpaired_cost=_mdp_floats_again(feature),
            unpaired_fault=faults[2],
        ),
        HighestFirst(f"upfloat-{suffix}-distance", *up_scores, pair_cost=upfloat, pair_fault=faults[3]),
    )


ONE_PAB = replace(
    ONE_BYE,
    sentence=msg(
        "The bye does not go to a player who has had it, or has scored a win's points without playing."
    ),
    bars=no_bye_after("had_bye", "had_win_points_unplayed"),
)
BYE_SCORE = replace(LOWEST_BYE, article="C5")
DOWNFLOATERS = Downfloaters(
    "downfloaters",
    "C6",
    msg("As few players as possible are moved down."),
    unpaired_fault=msg("Then more players would have to leave their score group, {a} among them.", a=...),
    keeps_groups=True,
)
DOWNFLOATER_SCORES = HighestFirst(
    "downfloater-scores",
    "C7",
    msg("Those who are moved down have the lowest scores possible."),
    reads=("moved_down",),
    unpaired_cost=lambda player: player.moved_down,  # with C6 fixed, the residents make up the rest
    unpaired_fault=msg("Then {a}, who has already moved down, would have to drop further.", a=...),
)
NEXT_BRACKET = NextBracket(
    "next-bracket",
    "C8",
    msg("Those who are moved down let the next score group make the most games."),
    unpaired_fault=msg(
        "Then the next score group would be harder to pair, and {a} would end up below it.", a=...
    ),
)
BYE_UNPLAYED = UnplayedRounds(
    "bye-unplayed-rounds",
    "C9",
    msg("The bye goes to a player who has missed the fewest games."),
    reads=("unplayed",),
    unpaired_cost=lambda player: player.unplayed,
    unpaired_fault=msg(
        "Then the bye would go to {a}, although {instead} has missed fewer games.", a=..., instead=...
    ),
)
TOPSCORER_DIFFERENCE = Criterion(
    "topscorer-color-difference",
    "C10",
    msg("Even on the leaders' boards, nobody has one color three times more than the other."),
    reads=("topscorer", "need"),
    pair_cost=_color_difference_beyond_two,
    pair_fault=msg("{a} or {b} would end three games ahead in one color.", a=..., b=...),
)
TOPSCORER_RUN = Criterion(
    "topscorer-color-run",
    "C11",
    msg("Even on the leaders' boards, nobody has one color three times running."),
    reads=("topscorer", "need"),
    pair_cost=_third_color_running,
    pair_fault=msg("{a} or {b} would have the same color three times running.", a=..., b=...),
)
COLOR_PREFERENCE = Criterion(
    "color-preference",
    "C12",
    msg("As many players as possible get the color that they are due."),
    reads=("preference",),
    pair_cost=lambda a, b: int(denied_strength(a, b) is not Strength.NONE),
    pair_fault=msg("{a} and {b} are both due {color}.", a=..., b=..., color=...),
)
STRONG_PREFERENCE = Criterion(
    "strong-color-preference",
    "C13",
    msg("A player who has had one color more often gets the other."),
    reads=("preference",),
    pair_cost=_strong_preference_denied,
    pair_fault=msg("{a} and {b} both need {color} to even out their colors.", a=..., b=..., color=...),
)
_LAST = _float_criteria(
    "last_float",
    "repeat",
    "C14 C15 C18 C19",
    [
        (
            msg("A player who was paired down in the last round is not moved down again."),
            msg(
                "Then {a} would move down, after meeting a lower score or scoring without a game in the "
                "last round. The rules avoid a repeat.",
                a=...,
            ),
        ),
        (
            msg("A player who was paired up in the last round is not paired up again."),
            msg("{b} would face a higher score again, as in the last round.", b=...),
        ),
        (
            msg(
                "A player who was paired down in the last round and must drop again drops as little as "
                "possible."
            ),
            msg(
                "Then {a} would drop further, after meeting a lower score or scoring without a game in "
                "the last round. The rules avoid a repeat.",
                a=...,
            ),
        ),
        (
            msg("A player who was paired up in the last round and must be again meets the nearest score."),
            msg("{b}, who met a higher score in the last round too, would face a wider gap.", b=...),
        ),
    ],
)
_BEFORE_LAST = _float_criteria(
    "float_before_last",
    "return",
    "C16 C17 C20 C21",
    [
        (
            msg("A player who was paired down two rounds ago is not moved down again."),
            msg(
                "Then {a} would move down, after meeting a lower score or scoring without a game two "
                "rounds ago. The rules avoid a repeat.",
                a=...,
            ),
        ),
        (
            msg("A player who was paired up two rounds ago is not paired up again."),
            msg("{b} would face a higher score again, as two rounds ago.", b=...),
        ),
        (
            msg(
                "A player who was paired down two rounds ago and must drop again drops as little as possible."
            ),
            msg(
                "Then {a} would drop further, after meeting a lower score or scoring without a game two "
                "rounds ago. The rules avoid a repeat.",
                a=...,
            ),
        ),
        (
            msg("A player who was paired up two rounds ago and must be again meets the nearest score."),
            msg("{b}, who met a higher score two rounds ago too, would face a wider gap.", b=...),
        ),
    ],
)
FLOATS = (*_LAST[:2], *_BEFORE_LAST[:2], *_LAST[2:], *_BEFORE_LAST[2:])
