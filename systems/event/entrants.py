"""Fit a table or a bracket to entrants who come and go."""

from collections.abc import Sequence

from swissopt.models.errors import OutOfTurnError
from swissopt.models.messages import Message
from swissopt.models.players import Player
from swissopt.models.sections import Section, section_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.length import with_length
from swissopt.systems.event.planning import with_order_kept
from swissopt.systems.registry import system_of


def require_entries_open(sections: Sequence[Section], name: str) -> None:
    """Refuse a new entrant of that name if none of these sections can take one any more."""
    refusals = [system_of(s.settings).entry_refusal(s, name) for s in sections]
    if refusals[0] and all(refusals):
        raise OutOfTurnError(refusals[0])


def admit(tournament: Tournament, player: Player) -> tuple[Tournament, list[Message]]:
    """Make room for a player who has just been added to `tournament`, or has returned to it."""
    section = section_of(tournament, player.id)
    notes = system_of(section.settings).seat(section, player)
    return with_length(tournament) if notes is None else (with_order_kept(tournament), notes)


def after_withdrawal(tournament: Tournament, player: Player) -> tuple[Tournament, list[Message]]:
    """Fit the length to a `tournament` in which this player's last round has just been set."""
    tournament, notes = with_length(tournament)
    section = section_of(tournament, player.id)
    return tournament, notes + system_of(section.settings).withdrawal_notes(section, player)
