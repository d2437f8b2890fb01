"""The one way from a tournament to a round: derive the position, solve it, and validate the answer."""

from collections.abc import Collection

from swissopt.models.errors import InvalidPairingError
from swissopt.models.position import Pairing
from swissopt.models.rounds import Bye, Game, Round
from swissopt.models.tournament import Tournament
from swissopt.solver.rules import rule_set


def checked_pairing(tournament: Tournament, field: Collection[str]) -> Pairing:
    """Pair `field` for the next round by the tournament's rules."""
    # Imported late, so that a refusal does not wait for pandas and the solver.
    from swissopt.models.state import position_of
    from swissopt.solver.pairing import pair_position
    from swissopt.solver.validator import validate_round

    rules = rule_set(tournament.settings.rules)
    pairing = pair_position(position_of(tournament, field), rules) if field else Pairing(())
    round_ = round_of(tournament, pairing)
    if faults := validate_round(tournament, round_, rules.name, field):
        heading = f"Round {round_.number} failed its check and was not saved. This is a fault in swissopt:"
        raise InvalidPairingError("\n  ".join([heading, *faults]))
    return pairing


def round_of(tournament: Tournament, pairing: Pairing) -> Round:
    """Return a pairing as the tournament's next round, with the byes requested for it."""
    number = len(tournament.rounds) + 1
    games = tuple(Game(board, white, black) for board, (white, black) in enumerate(pairing.boards, start=1))
    allocated = () if pairing.bye is None else (Bye(pairing.bye),)
    requested = tuple(
        Bye(player.id, kind)
        for player in tournament.seeding
        if player.byes and player.is_entered(number) and (kind := player.requested_bye(number)) is not None
    )
    return Round(number, games, allocated + requested)
