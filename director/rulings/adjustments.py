"""Give a player or a team bonus or penalty points, or take them back."""

from dataclasses import replace
from fractions import Fraction

from swissopt.director.teams.entrants import find_entrant
from swissopt.formats.problems import UnusableError
from swissopt.formats.settings import values
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, action, msg, sentences, warning
from swissopt.models.rulings import Adjustment
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

_LONGEST_REASON = 200


def adjust(
    state: State, who: str, typed: str, reason: str, standings_only: bool, section_name: str | None = None
) -> Outcome[Adjustment]:
    """Add points from the section's latest round on, so that no round already paired rests on them."""
    entrant = find_entrant(state.tournament, who, section_name)
    section, points, reason = entrant.section, _points(typed), " ".join(reason.split())
    if Feature.BRACKET in system_of(section.settings).supports:
        raise InputError(msg("A bracket ranks by the stage reached, so there are no points to adjust."))
    if not 0 < len(reason) <= _LONGEST_REASON or not reason.isprintable():
        raise InputError(
            msg(
                "Say why with {argument}, in at most {most} characters. The standings show it.",
                argument=Argument("reason"),
                most=_LONGEST_REASON,
            )
        )
    added = Adjustment(entrant.stand_in, points, reason, len(section.rounds), standings_only)
    earlier = state.tournament.settings.adjustments
    repeated = warning(
        "{player} already had the same adjustment in this round, and now has both. "
        "Take one back with `{remedy}`.",
        player=entrant.described,
        remedy=entrant.remedy("adjust", player=entrant.typed, cancel=True),
    )
    return Outcome(_with(state, (*earlier, added)), added, (repeated,) if added in earlier else ())


def cancel_adjustment(
    state: State, who: str, typed: str | None, section_name: str | None = None
) -> Outcome[Adjustment]:
    """Take back the player's latest adjustment, or the latest of that many points."""
    entrant = find_entrant(state.tournament, who, section_name)
    points = None if typed is None else _points(typed)
    kept = list(state.tournament.settings.adjustments)
    fits = [n for n, each in enumerate(kept) if each.player in entrant.ids and points in (None, each.points)]
    if not fits:
        raise InputError(
            msg(
                "{player} has no such adjustment. List them with `{remedy}`.",
                player=entrant.described,
                remedy=action("adjustments"),
            )
        )
    removed = kept.pop(fits[-1])
    was_used = not removed.standings_only and removed.round < len(entrant.section.rounds)
    stands = warning("The rounds that were paired while the adjustment counted stand as they are.")
    return Outcome(_with(state, tuple(kept)), removed, (stands,) if was_used else ())


def _points(typed: str) -> Fraction:
    try:
        points = values.points(typed.strip().replace("−", "-").removeprefix("+"))
    except UnusableError as error:
        raise InputError(
            sentences(msg("{text!r} is no number of points.", text=typed), error.message)
        ) from None
    if not points:
        raise InputError(msg("0 points would change nothing. Give 0.5 for a bonus, or -0.5 for a penalty."))
    return points


def _with(state: State, adjustments: tuple[Adjustment, ...]) -> State:
    settings = replace(state.tournament.settings, adjustments=adjustments)
    return state.with_tournament(replace(state.tournament, settings=settings))
