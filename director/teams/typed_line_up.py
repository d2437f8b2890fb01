"""Read a line-up as a director types it, and say what in it may be a slip."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from swissopt.director.entries.lookup import describe_player, find_player
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, all_of, joined, msg, plural, sentences, warning
from swissopt.models.sections import Section
from swissopt.models.teams.handed_in import EMPTY
from swissopt.models.teams.line_ups import LineUp
from swissopt.models.teams.rosters import Team
from swissopt.models.tournament import Tournament


def read_line_up(
    tournament: Tournament, section: Section, team: Team, texts: Sequence[str | None]
) -> list[str | None]:
    """Return an id or None for each board of a match."""
    boards = section.settings.teams.boards
    if len(texts) > boards:
        raise InputError(
            plural(
                "A match has {count} board, but the line-up has {given}. Leave out those who rest.",
                "A match has {count} boards, but the line-up has {given}. Leave out those who rest.",
                boards,
                given=len(texts),
            )
        )
    ids = [
        None if text is None or text.strip() == EMPTY else _member(tournament, team, text) for text in texts
    ]
    for board, player in enumerate(ids, start=1):
        if player and (first := ids.index(player) + 1) < board:
            raise InputError(
                msg(
                    "{player} is on board {first} and on board {second}. Name each player once.",
                    player=describe_player(tournament.by_id[player]),
                    first=first,
                    second=board,
                )
            )
    return ids + [None] * (boards - len(ids))


def _member(tournament: Tournament, team: Team, text: str) -> str:
    """Part of a name need only be clear within the team, but an id means its player in any team."""
    roster = team.roster
    try:
        own = replace(tournament, players=roster, rounds=())
        player = find_player(tournament if text.strip() in tournament.by_id else own, text)
    except InputError:
        player = find_player(tournament, text)
    if player not in roster:
        fault = msg("{player} does not play for {team}.", player=describe_player(player), team=team.name)
        listed = msg("Choose from its roster: {players}.", players=joined(map(describe_player, roster), "; "))
        raise InputError(sentences(fault, listed))
    return player.id


def cut_short(team: Team, before: LineUp, given: int) -> Iterator[Message]:
    """A director who names only the reserve may not mean to empty the other boards."""
    if emptied := [board for board, player in enumerate(before, start=1) if player and board > given]:
        yield plural(
            "{team} now forfeits its board {boards}, since the line-up ends before it. "
            "If that is not meant, name a player for every board.",
            "{team} now forfeits its boards {boards}, since the line-up ends before them. "
            "If that is not meant, name a player for every board.",
            len(emptied),
            team=team.name,
            boards=all_of(emptied),
        ).as_warning()


def out_of_order(team: Team, wanted: LineUp) -> Iterator[Message]:
    places = {player.id: place for place, player in enumerate(team.roster)}
    for above, below in pairwise(places[player] for player in wanted if player):
        if above > below:
            yield warning(
                "{team} is out of roster order: {above} plays above {below}. The line-up is saved, "
                "so check that the competition's rules allow it.",
                team=team.name,
                above=team.roster[above].name,
                below=team.roster[below].name,
            )
            break
