"""Virtual points for accelerated pairings."""

from fractions import Fraction

from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.models.settings import VirtualPoints
from swissopt.models.tournament import Tournament


def virtual_points(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    """Return the virtual points in force: those given one by one, or else those of the named method."""
    settings = tournament.settings
    if settings.virtual_points or not settings.acceleration:
        return settings.virtual_points
    if settings.acceleration == "added-score":  # US Chess 28R1
        return (VirtualPoints(_top_half(tournament), settings.points.win, 1, 2),)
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
    group_a = _top_half(tournament)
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


def _top_half(tournament: Tournament) -> tuple[str, ...]:
    """Half of those who start, rounded up to an even number.

    It ends at the same person throughout, so late entries above that person join it (C.04.7, 1.3).
    """
    starters = [
        n for n, player in enumerate(tournament.seeding) if player.first_round == 1 and not player.house
    ]
    if not starters:
        return ()
    last = starters[min(2 * -(-len(starters) // 4), len(starters)) - 1]
    return tuple(player.id for player in tournament.seeding[: last + 1])
