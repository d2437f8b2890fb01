"""Find the column of the entry list that a director names, to rank groups or teams by it."""

from collections.abc import Sequence

from swissopt.formats.problems import suggestion
from swissopt.formats.sheets.entry_fields import LAYOUT
from swissopt.models.entries import column_texts
from swissopt.models.errors import InputError
from swissopt.models.messages import msg, sentences
from swissopt.models.players import Player, fold


def filled_column(players: Sequence[Player], typed: str) -> str:
    """Return the column that a heading means. Without a value in it, there would be nothing to rank by."""
    headings = dict.fromkeys([*(heading for p in players for heading, _ in p.other), *LAYOUT.fields.values()])
    filled = {fold(h): h for h in headings if any(column_texts(player, h) for player in players)}
    if column := filled.get(fold(typed)) or filled.get(LAYOUT.field_of(typed) or ""):
        return column
    problem = msg("Nobody has a value in a column {column!r} of the entry list.", column=typed)
    raise InputError(sentences(problem, suggestion(typed, filled.values())))
