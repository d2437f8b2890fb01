"""Fixed tables: a player who has every game at the same board."""

from dataclasses import replace

from swissopt.director.entries.guards import round_in_play
from swissopt.director.entries.lookup import describe_player, find_player, with_player
from swissopt.director.entries.typed_entry import typed_table
from swissopt.formats.sheets.entry_list import heads_tables
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, action, msg, warning
from swissopt.models.players import Player
from swissopt.models.sections import section_of
from swissopt.models.tournament import Tournament


def set_table(state: State, who: str, table: str) -> Outcome[Player]:
    """Keep a player at a table from the next round that is paired, or release them if `table` names none."""
    player = find_player(state.tournament, who)
    player = replace(player, table=typed_table(player.name, table))
    if player.table:
        _require_column(state)
    tournament = with_player(state.tournament, player)
    messages = (*table_rivals(tournament, player), *_seated_elsewhere(tournament, player))
    return Outcome(state.with_tournament(tournament), player, messages)


def require_table_fits(state: State, entry: Player) -> None:
    """The column `table` holds either fixed tables or the director's own notes, and never both."""
    if entry.table:
        _require_column(state)
    if (heading := _own_heading(entry)) and not any(map(_own_heading, state.tournament.players)):
        raise InputError(
            msg(
                "{heading!r} heads the column of fixed tables. Give a fixed table with {table}, or give "
                "your own column another heading.",
                heading=heading,
                table=Argument("table"),
            )
        )


def table_rivals(tournament: Tournament, player: Player) -> list[Message]:
    """Return a warning for each other player who needs the same table in a round that is still to come."""
    return [
        warning(
            "{name} and {other} both need table {table}. Unless they meet, one of them will play elsewhere. "
            "Give one of them another table with `{remedy}`.",
            name=player.name,
            other=describe_player(other),
            table=player.table,
            remedy=action("set_table"),
        )
        for other in tournament.players
        if player.table and other.table == player.table and other.id != player.id
        if other.last_round is None or other.last_round >= section_of(tournament, other.id).coming
    ]


def _seated_elsewhere(tournament: Tournament, player: Player) -> list[Message]:
    round_ = round_in_play(section_of(tournament, player.id))
    if round_ is None or player.table is None:
        return []
    return [
        warning(
            "Round {round} is already paired, and {name} stays on board {board} in it.",
            round=round_.number,
            name=player.name,
            board=game.board,
        )
        for game in round_.open_games
        if player.id in (game.white, game.black) and game.board != player.table
    ]


def _require_column(state: State) -> None:
    if heading := next(filter(None, map(_own_heading, state.tournament.players)), None):
        raise InputError(
            msg(
                "The column {heading!r} of {file} holds something other than table numbers. "
                "Correct it, or give it another heading, and then fix the table.",
                heading=heading,
                file=state.places.entries,
            )
        )


def _own_heading(player: Player) -> str | None:
    return next((heading for heading, _ in player.other if heads_tables(heading)), None)
