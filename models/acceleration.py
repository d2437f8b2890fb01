"""Virtual points for accelerated pairings."""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from fractions import Fraction

from swissopt.models.entries import players_to_pair
from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.models.progress import field_of
from swissopt.models.sections import Section, sections_of
from swissopt.models.settings import Settings, VirtualPoints
from swissopt.models.teams.rosters import teams_of
from swissopt.models.tournament import Tournament


def virtual_points(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    """Return the virtual points in force: those given one by one, or else those of the named method."""
    settings = tournament.settings
    if settings.virtual_points or not settings.acceleration:
        return settings.virtual_points
    if settings.acceleration == "added-score":  # US Chess 28R1
        return (VirtualPoints(_group_a(tournament), settings.points.win, 1, 2),)
    if settings.rounds is None:
        raise InputError(msg("Baku acceleration depends on the number of rounds. Set `rounds` first."))
    points = settings.points
    if points.win != 2 * points.draw or points.loss != 0:
        raise InputError(
            msg(
                "Baku acceleration needs a win worth two draws and a loss worth nothing (C.04.7, 1.1). "
                "Change the points, or give the virtual points one by one."
            )
        )
    group_a = _group_a(tournament)
    accelerated = -(-settings.rounds // 2)
    full = -(-accelerated // 2)
    steps = (
        VirtualPoints(group_a, points.win, 1, full),
        VirtualPoints(group_a, points.win / 2, full + 1, accelerated),
    )
    return tuple(step for step in steps if group_a and step.first_round <= step.last_round)


def added_points(tournament: Tournament, number: int) -> dict[str, Fraction]:
    """Return the virtual points in that round, by id, for those who have any."""
    added: dict[str, Fraction] = {}
    for step in virtual_points(tournament):
        if step.points and step.first_round <= number <= step.last_round:
            added.update({player: added.get(player, 0) + step.points for player in step.players})
    return added


def with_group_a_kept(
    tournament: Tournament, entrants: Callable[[Section], Section] = lambda section: section
) -> Tournament:
    """Write down where each section's group A ends, so that no later entry can move that (C.04.7, 1.3).

    A section that has not begun is counted afresh, since its round 1 may have been taken back.
    `entrants` gives those whom a section pairs. If they are teams, a team's first player stands for it.
    """
    last: list[str] = []
    for section in sections_of(tournament):
        if names_a_method(section.settings):
            event = entrants(section).tournament
            found = _group_a(event)[-1:] if section.rounds else last_of_top_half(event, _starters(event))
            if event is not section.tournament:
                found = tuple(team.roster[0].id for team in teams_of(section) if team.id in found)
            last += found
    return with_last_of_group_a(tournament, last)


def with_last_of_group_a(tournament: Tournament, ids: Iterable[str]) -> Tournament:
    last = tuple(dict.fromkeys(ids))
    if last == tournament.settings.last_of_group_a:
        return tournament
    return replace(tournament, settings=replace(tournament.settings, last_of_group_a=last))


def names_a_method(settings: Settings) -> bool:
    """Whether the virtual points come from a method, which needs a group A."""
    return bool(settings.acceleration) and not settings.virtual_points


def last_of_top_half(tournament: Tournament, counted: Container[str]) -> tuple[str, ...]:
    """Return who ends the top half of these players, rounded up to an even number. Of none, nobody does."""
    ranked = [player.id for player in tournament.seeding if player.id in counted and not player.house]
    return tuple(ranked[: 2 * -(-len(ranked) // 4)][-1:])


def _starters(tournament: Tournament) -> set[str]:
    """Those who are paired in round 1. Whoever sits it out is a late entry (C.04.7, 1.2)."""
    return set(field_of(tournament.rounds[0]) if tournament.rounds else players_to_pair(tournament))


def _group_a(tournament: Tournament) -> tuple[str, ...]:
    """The group ends at the same person throughout, so late entries above that person join it (1.3)."""
    kept = [player for player in tournament.settings.last_of_group_a if player in tournament.by_id]
    last = kept or last_of_top_half(tournament, _starters(tournament))
    ids = [player.id for player in tournament.seeding]
    return tuple(ids[: max(map(ids.index, last), default=-1) + 1])
