"""The matches of a team event: who plays on their boards, and which are forfeited."""

from collections.abc import Sequence

from swissopt.director.progress import published_rounds
from swissopt.director.teams import coming, forfeits, line_ups
from swissopt.director.teams.coming import ComingLineUp as ComingLineUp
from swissopt.director.teams.lookup import sections_with_teams
from swissopt.director.teams.paired import TeamInMatch as TeamInMatch
from swissopt.director.teams.paired import find_match
from swissopt.formats.folder.trail import BY_FORFEIT, BY_LINE_UP
from swissopt.formats.store import Outcome, Store
from swissopt.models.sections import Section
from swissopt.models.teams.matches import TeamRound
from swissopt.systems.event.matches import matches_in


def matches(
    store: Store, number: int | None = None, section: str | None = None
) -> Outcome[list[tuple[Section, TeamRound]]]:
    """Return a round's matches by section, by default those of each section's latest round."""
    state = store.read()
    sections_with_teams(state.tournament, section)
    return Outcome(state, matches_in(state.tournament, published_rounds(state.tournament, number, section)))


def line_up(
    store: Store, team: str, number: int | None = None, section: str | None = None
) -> Outcome[TeamInMatch]:
    state = store.read()
    return Outcome(state, find_match(state.tournament, team, number, section))


def any_line_up(
    store: Store, team: str, number: int | None = None, section: str | None = None
) -> Outcome[TeamInMatch | ComingLineUp]:
    """Return a team's match, or for a round that is not paired yet the line-up that it would have."""
    state = store.read()
    if coming.is_coming(state.tournament, team, number, section):
        return Outcome(*coming.coming_line_up(state, team, number, section))
    return Outcome(state, find_match(state.tournament, team, number, section))


def cancel_line_up(
    store: Store, team: str, number: int | None = None, section: str | None = None
) -> Outcome[ComingLineUp]:
    """Take back the line-up that was handed in for a round, by default the next."""
    return store.change(lambda state: coming.cancel_line_up(state, team, number, section))


def set_line_up(
    store: Store,
    team: str,
    players: Sequence[str | None],
    number: int | None = None,
    section: str | None = None,
    force: bool = False,
    how: str = BY_LINE_UP,
) -> Outcome[TeamInMatch | ComingLineUp]:
    """Seat these players from board 1 on. None or "-" leaves a board empty, as does a short list.

    For a round that is not paired yet, the line-up is kept until it is.
    """
    return store.change(lambda state: line_ups.set_line_up(state, team, players, number, section, force, how))


def forfeit_match(
    store: Store,
    teams: Sequence[str],
    number: int | None = None,
    section: str | None = None,
    force: bool = False,
    how: str = BY_FORFEIT,
) -> Outcome[list[TeamInMatch]]:
    """Forfeit the match of each of these teams, or of none if one is refused."""
    return store.change(lambda state: forfeits.forfeit_match(state, teams, number, section, force, how))


def cancel_forfeit(
    store: Store,
    teams: Sequence[str],
    number: int | None = None,
    section: str | None = None,
    how: str = BY_FORFEIT,
) -> Outcome[list[TeamInMatch]]:
    """Take back the forfeit of each of these teams, or of none if one is refused."""
    return store.change(lambda state: forfeits.cancel_forfeit(state, teams, number, section, how))
