"""Set who plays on each board of a match."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from swissopt.director.entries.guards import round_in_play
from swissopt.director.entries.lookup import describe_player
from swissopt.director.teams.coming import ComingLineUp, hand_in, is_coming, with_handed_in
from swissopt.director.teams.lookup import locate_team
from swissopt.director.teams.match_changes import (
    boards_in_use,
    dropped_results,
    is_between_rounds,
    require_no_loss,
    trail_note,
    with_boards,
)
from swissopt.director.teams.missed import missed_match, with_missed_match
from swissopt.director.teams.paired import TeamInMatch, find_match
from swissopt.director.teams.typed_line_up import cut_short, out_of_order, read_line_up
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, action, msg, warning
from swissopt.models.rounds import Result, Round
from swissopt.models.sections import Section, section_argument
from swissopt.models.teams.handed_in import EMPTY
from swissopt.models.teams.line_ups import LineUp, handed_in, match_rows
from swissopt.models.teams.rosters import Team
from swissopt.models.tournament import Tournament


def set_line_up(
    state: State,
    team: str,
    players: Sequence[str | None],
    number: int | None,
    section: str | None,
    force: bool,
    how: str,
) -> Outcome[TeamInMatch | ComingLineUp]:
    """Seat these players from board 1 on. A board whose players stay keeps its result."""
    tournament = state.tournament
    if is_coming(tournament, team, number, section):
        return Outcome(*hand_in(state, team, players, number, section))
    if number is None and not force:
        _require_round(*locate_team(tournament, team, section), players)
    if missed := missed_match(tournament, team, number, section):
        wanted = read_line_up(tournament, missed.section, missed.team, players)
        after = with_missed_match(state, missed, {missed.team.id: wanted}, how)
        notes = (*out_of_order(missed.team, wanted), *trail_note(state, after))
        return Outcome(after, find_match(after.tournament, team, number, section), notes)
    found = find_match(tournament, team, number, section)
    wanted = read_line_up(tournament, found.section, found.team, players)
    changed = [b for b, old, new in zip(found.match.boards, found.line_up, wanted, strict=True) if old != new]
    if not changed:
        return Outcome(state, found)
    boards = [board.number for board in changed]
    rows = _rows(tournament, found, wanted, boards)
    dropped = [b.game for b in changed if b.game and b.game.result is not Result.PENDING]
    if not force:
        require_no_loss(tournament, found, dropped)
    after = with_boards(state, found, boards, rows, how)
    if handed_in(found.section, found.team, found.round) is not None:
        # Were the round taken back, the line-up that this one overrules would otherwise return.
        after = with_handed_in(after, found.section, found.team, found.round, wanted)
    messages = (
        *cut_short(found.team, found.line_up, len(players)),
        *out_of_order(found.team, wanted),
        *_away(found, wanted),
        *dropped_results(tournament, dropped),
        *trail_note(state, after),
    )
    return Outcome(after, find_match(after.tournament, team, found.round, section), messages)


def _require_round(section: Section, team: Team, players: Sequence[str | None]) -> None:
    """Between two rounds, a line-up may be a captain's for the next or a correction of the last."""
    if is_between_rounds(section):
        typed = [player or EMPTY for player in players]
        coming, over = (
            action("lineup", team=team.name, players=typed, round=number, **section_argument(section))
            for number in (section.coming, section.coming - 1)
        )
        raise InputError(
            msg(
                "Round {round} is over, so say which round you mean. For the next, use `{coming}`. "
                "To correct round {round}, use `{over}`.",
                round=section.coming - 1,
                coming=coming,
                over=over,
            )
        )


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
    if found.round < len(found.section.rounds) or not round_in_play(found.section):
        # Whoever now plays a postponed game, an open one would hold up the next pairing.
        later = {b.game.seat for b in found.match.boards if b.game and b.game.result is Result.POSTPONED}
        games = [replace(game, result=Result.POSTPONED) if game.seat in later else game for game in games]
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
    used = boards_in_use(tournament, found.section, found.round)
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


def _away(found: TeamInMatch, wanted: LineUp) -> Iterator[Message]:
    for player in (player for player in found.team.roster if player.id in wanted):
        if player.id not in found.line_up and player not in found.team.available(found.round):
            yield warning(
                "{player} now plays in round {round}, though the entry list has them away in that round.",
                player=describe_player(player),
                round=found.round,
            )
