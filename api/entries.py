"""Changes to who plays: late entries, withdrawals, moves, byes, and boards and tables fixed by hand."""

from collections.abc import Mapping

from swissopt.director.entries import details, fixed_boards, moves, tables, withdrawals
from swissopt.director.entries.byes import ByeChange
from swissopt.director.entries.details import DETAILS
from swissopt.director.entries.fixed_boards import describe_fixed
from swissopt.director.entries.moves import section_names
from swissopt.director.entries.players import Entered, awaits_a_seat
from swissopt.director.entries.typed_entry import typed_entry
from swissopt.director.rosters import byes, joining
from swissopt.formats.store import Outcome, Store
from swissopt.models.byes import BYE_KINDS
from swissopt.models.players import Player
from swissopt.models.settings import FixedBoard
from swissopt.systems.event.matches import has_teams

__all__ = [
    "DETAILS",
    "add_player",
    "awaits_a_seat",
    "bye",
    "correct_player",
    "describe_fixed",
    "fix",
    "has_teams",
    "move",
    "return_player",
    "section_names",
    "set_table",
    "typed_entry",
    "withdraw",
]


def add_player(
    store: Store,
    entry: Player,
    *,
    section: str | None = None,
    first_round: int | None = None,
    missed: str | None = None,
    team: str | None = None,
    board: int | None = None,
) -> Outcome[Entered]:
    """Enter a player who was made by `typed_entry`. `missed` is one of `MISSED_KINDS`.

    In a team event they join `team`, or start it, at the place `board` in its order or else last.
    """
    kind = None if missed is None else BYE_KINDS[missed]
    return store.change(lambda state: joining.enter(state, entry, section, first_round, kind, team, board))


def correct_player(store: Store, player: str, typed: Mapping[str, str]) -> Outcome[Player]:
    """Change some of `DETAILS`, each given as a cell of the entry list would hold it."""
    return store.change(lambda state: details.correct_player(state, player, typed))


def move(store: Store, player: str, section: str) -> Outcome[Player]:
    return store.change(lambda state: moves.move_player(state, player, section))


def set_table(store: Store, player: str, table: str) -> Outcome[Player]:
    """Set or clear a fixed table, which is given as a cell of the entry list would hold it."""
    return store.change(lambda state: tables.set_table(state, player, table))


def withdraw(store: Store, player: str, *, after: int | None = None) -> Outcome[Player]:
    return store.change(lambda state: withdrawals.withdraw_player(state, player, after))


def return_player(store: Store, player: str) -> Outcome[Player]:
    return store.change(lambda state: withdrawals.return_player(state, player))


def bye(
    store: Store,
    player: str,
    *,
    round: int | None = None,
    kind: str = "half",
    cancel: bool = False,
    force: bool = False,
) -> Outcome[ByeChange]:
    """Give or cancel a bye. `kind` is a key of `BYE_KINDS`."""
    given = None if cancel else BYE_KINDS[kind]
    return store.change(lambda state: byes.change_bye(state, player, given, round, force))


def fix(
    store: Store,
    white: str,
    black: str,
    *,
    round: int | None = None,
    force: bool = False,
    cancel: bool = False,
    section: str | None = None,
) -> Outcome[FixedBoard]:
    """Fix a game or a match in a coming round, or leave its two sides to the solver again."""
    if cancel:
        return store.change(lambda state: fixed_boards.cancel_board(state, white, black, round, section))
    return store.change(lambda state: fixed_boards.fix_board(state, white, black, round, force, section))
