"""The columns of the entry list that the director has chosen to show. All the others stay private."""

from typing import NamedTuple

from swissopt.models.entries import column_texts
from swissopt.models.messages import msg
from swissopt.models.tournament import Tournament
from swissopt.reports.text import Text, printable

_HEADINGS = {"club": msg("Club"), "federation": msg("Federation")}


class ShownColumn(NamedTuple):
    key: str  # its heading in a file, which is the same in every language
    heading: Text
    cells: dict[str, str]  # by id


def shown_columns(tournament: Tournament) -> list[ShownColumn]:
    """Return the columns that `show_columns` names, in its order."""
    return [_column(tournament, name) for name in tournament.settings.show_columns or ()]


def _column(tournament: Tournament, name: str) -> ShownColumn:
    cells = {player.id: printable(", ".join(column_texts(player, name))) for player in tournament.players}
    return ShownColumn(name, _HEADINGS.get(name, printable(name)), cells)
