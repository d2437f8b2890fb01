"""Virtual points for accelerated pairings."""

from swissopt.models.errors import InputError
from swissopt.models.settings import VirtualPoints
from swissopt.models.tournament import Tournament


def virtual_points(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    """Return the virtual points in force: those given one by one, or else Baku's (C.04.7)."""
    settings = tournament.settings
    if settings.virtual_points or settings.acceleration != "baku":
        return settings.virtual_points
    if settings.rounds is None:
        raise InputError("Baku acceleration depends on the number of rounds. Set `rounds` first.")
    points = settings.points
    if points.win != 2 * points.draw or points.loss != 0:
        raise InputError(
            "Baku acceleration needs a win worth two draws and a loss worth nothing (C.04.7, 1.1). "
            "Change the points, or give the virtual points one by one."
        )
    starters = [
        n for n, player in enumerate(tournament.seeding) if player.first_round == 1 and not player.house
    ]
    if not starters:
        return ()
    # Group A ends at the same person throughout, so late entries above that person join it (1.3).
    last = starters[min(2 * -(-len(starters) // 4), len(starters)) - 1]
    group_a = tuple(player.id for player in tournament.seeding[: last + 1])
    accelerated = -(-settings.rounds // 2)
    full = -(-accelerated // 2)
    steps = (
        VirtualPoints(group_a, points.win, 1, full),
        VirtualPoints(group_a, points.win / 2, full + 1, accelerated),
    )
    return tuple(step for step in steps if step.first_round <= step.last_round)
