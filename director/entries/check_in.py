"""Check-in: who has come for a section's next round, and what becomes of those who have not.

A tick counts for one round, so a club that meets weekly starts each evening with none.
"""

from collections.abc import Collection
from typing import NamedTuple

from swissopt.director.entries.byes import give_zero_point_byes
from swissopt.director.entries.guards import require_entered, require_no_bye, require_planned
from swissopt.director.entries.lookup import find_player
from swissopt.director.entries.withdrawals import withdraw_players
from swissopt.director.teams.entrants import Entrant
from swissopt.formats.folder.check_in import filing_for, ticks_in
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import OutOfTurnError
from swissopt.models.messages import msg
from swissopt.models.players import Player
from swissopt.models.sections import Section, sections_of
from swissopt.scoring.sections import find_section
from swissopt.systems.event.length import is_fully_paired


class Roll(NamedTuple):
    """The players whom a section expects in its next round, by pairing number."""

    section: Section
    here: list[Player]
    missing: list[Player]


def rolls(state: State, name: str | None = None) -> list[Roll]:
    """Return the roll of the section of that name, or of each, if it has a round left to pair."""
    ticks, tournament = ticks_in(state), state.tournament
    found = []
    for section in sections_of(tournament) if name is None else [find_section(tournament, name)]:
        if is_fully_paired(section):
            continue
        roll, number = Roll(section, [], []), section.coming
        for player in section.entrants:
            if player.is_entered(number) and player.requested_bye(number) is None:
                (roll.here if ticks.get(player.id) == number else roll.missing).append(player)
        found.append(roll)
    return found


def check_in(state: State, names: Collection[str], here: bool = True) -> Outcome[list[Player]]:
    """Tick these players for their next round, or take their ticks away. Doing it twice changes nothing."""
    players = [find_player(state.tournament, who) for who in names]
    sections = {player: section for section in sections_of(state.tournament) for player in section.ids}
    ticks = ticks_in(state)
    for player in players:
        if here:
            ticks[player.id] = _round_expecting(sections[player.id], player)
        else:
            ticks.pop(player.id, None)
    return Outcome(state if ticks == ticks_in(state) else state.with_documents(filing_for(ticks)), players)


def no_shows(state: State, name: str | None = None) -> list[Player]:
    """Return those who have not come. A section in which nobody is ticked has not begun its check-in."""
    begun = [roll for roll in rolls(state, name) if roll.here]
    if not begun:
        raise OutOfTurnError(msg("Nobody has checked in yet. Tick those who are here first."))
    return [player for roll in begun for player in roll.missing]


def close_check_in(
    state: State, name: str | None, withdraw: bool, shown: Collection[str] | None = None
) -> Outcome[list[Player]]:
    """Give each no-show a zero-point bye, or withdraw them. `shown` are the ids that the director saw."""
    missing = no_shows(state, name)
    if shown is not None and set(shown) != {player.id for player in missing}:
        raise OutOfTurnError(
            msg("The check-in has changed in the meantime, so nothing was saved. Look at the list again.")
        )
    state, _, messages = (withdraw_players if withdraw else give_zero_point_byes)(state, missing)
    return Outcome(state, missing, messages)


def _round_expecting(section: Section, player: Player) -> int:
    number = section.coming
    require_planned(section, number)
    require_entered(player, number)
    require_no_bye(Entrant(section, player), number)
    return number
