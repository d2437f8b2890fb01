"""Set who plays on each board of a match that is already paired."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

from swissopt.director.entries.lookup import describe_player, find_player
from swissopt.director.teams.lookup import section_argument
from swissopt.director.teams.match_changes import dropped_results, require_no_loss, trail_note, with_boards
from swissopt.director.teams.paired import TeamInMatch, find_match
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, action, all_of, joined, msg, plural, sentences, warning
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.sections import sections_of
from swissopt.models.teams.line_ups import LineUp, match_rows
from swissopt.models.tournament import Tournament

EMPTY = "-"  # what is typed for a board without a player


def set_line_up(
    state: State,
    team: str,
    players: Sequence[str | None],
    number: int | None,
    section: str | None,
    force: bool,
    how: str,
) -> Outcome[TeamInMatch]:
    """Seat these players from board 1 on. A board whose players stay keeps its result."""
    tournament = state.tournament
    found = find_match(tournament, team, number, section)
    wanted = _line_up(tournament, found, players)
    changed = [b for b, old, new in zip(found.match.boards, found.line_up, wanted, strict=True) if old != new]
    if not changed:
        return Outcome(state, found)
    boards = [board.number for board in changed]
    rows = _rows(tournament, found, wanted, boards)
    dropped = [b.game for b in changed if b.game and b.game.result is not Result.PENDING]
    if not force:
        require_no_loss(tournament, found, dropped)
    after = with_boards(state, found, boards, rows, how)
    messages = (
        *_cut_short(found, len(players)),
        *_doubts(found, wanted),
        *dropped_results(tournament, dropped),
        *trail_note(state, after),
    )
    return Outcome(after, find_match(after.tournament, team, found.round, section), messages)


def _line_up(tournament: Tournament, found: TeamInMatch, texts: Sequence[str | None]) -> list[str | None]:
    boards = len(found.match.boards)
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
        None if text is None or text.strip() == EMPTY else _member(tournament, found, text) for text in texts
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


def _member(tournament: Tournament, found: TeamInMatch, text: str) -> str:
    """Part of a name need only be clear within the team, but an id means its player in any team."""
    roster = found.team.roster
    try:
        own = replace(tournament, players=roster, rounds=())
        player = find_player(tournament if text.strip() in tournament.by_id else own, text)
    except InputError:
        player = find_player(tournament, text)
    if player not in roster:
        fault = msg(
            "{player} does not play for {team}.", player=describe_player(player), team=found.team.name
        )
        listed = msg("Choose from its roster: {players}.", players=joined(map(describe_player, roster), "; "))
        raise InputError(sentences(fault, listed))
    return player.id


def _rows(tournament: Tournament, found: TeamInMatch, wanted: LineUp, boards: Sequence[int]) -> Round:
    """Return the new rows of these boards."""
    other = [board.sides[1 - found.side].player for board in found.match.boards]
    white, black = (other, wanted) if found.side else (wanted, other)
    games, byes = match_rows(found.match.number, white, black, found.section.settings.teams)
    if not games:
        raise InputError(
            msg(
                "That line-up would leave the match without a game. If {team} does not play, use `{remedy}`.",
                team=found.team.name,
                remedy=action("forfeit", teams=[found.team.name], **_where(found)),
            )
        )
    numbers = _board_numbers(tournament, found)
    return Round(
        found.round,
        tuple(replace(g, board=numbers[g.seat.board]) for g in games if g.seat and g.seat.board in boards),
        tuple(bye for bye in byes if bye.seat and bye.seat.board in boards),
    )


def _where(found: TeamInMatch) -> dict[str, object]:
    earlier: dict[str, object] = {"round": found.round} if found.round < len(found.section.rounds) else {}
    return earlier | section_argument(found.section)


def _board_numbers(tournament: Tournament, found: TeamInMatch) -> dict[int, int]:
    """A board that was empty takes its number in the match's run, or else the first after all others."""
    numbers = {board.number: board.game.board for board in found.match.boards if board.game}
    in_use: list[Game] = [*tournament.rounds[found.round - 1].games]
    for section in sections_of(tournament):
        if section.rounds and section.name != found.section.name:
            in_use += section.rounds[-1].games
    used = {game.board for game in in_use}
    offset, spare = numbers[min(numbers)] - min(numbers), count(max(used) + 1)
    for board in found.match.boards:
        number = offset + board.number
        while board.number not in numbers:
            if number >= 1 and number not in used:
                numbers[board.number] = number
                used.add(number)
            else:
                number = next(spare)
    return numbers


def _cut_short(found: TeamInMatch, given: int) -> Iterator[Message]:
    """A director who names only the reserve may not mean to empty the other boards."""
    if emptied := [board for board, player in enumerate(found.line_up, start=1) if player and board > given]:
        yield plural(
            "{team} now forfeits its board {boards}, since the line-up ends before it. "
            "If that is not meant, name a player for every board.",
            "{team} now forfeits its boards {boards}, since the line-up ends before them. "
            "If that is not meant, name a player for every board.",
            len(emptied),
            team=found.team.name,
            boards=all_of(emptied),
        ).as_warning()


def _doubts(found: TeamInMatch, wanted: LineUp) -> Iterator[Message]:
    roster = found.team.roster
    places = {player.id: place for place, player in enumerate(roster)}
    seated = [places[player] for player in wanted if player]
    for above, below in pairwise(seated):
        if above > below:
            yield warning(
                "{team} is out of roster order: {above} plays above {below}. The line-up is saved, "
                "so check that the competition's rules allow it.",
                team=found.team.name,
                above=roster[above].name,
                below=roster[below].name,
            )
            break
    for player in (roster[place] for place in seated):
        if player.id not in found.line_up and player not in found.team.available(found.round):
            yield warning(
                "{player} now plays in round {round}, though the entry list has them away in that round.",
                player=describe_player(player),
                round=found.round,
            )
