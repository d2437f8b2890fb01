"""Group players by a column of the entry list, such as their grade."""

import re
from collections.abc import Sequence

from swissopt.models.entries import column_texts
from swissopt.models.players import Player, fold


def groups_by(players: Sequence[Player], column: str) -> dict[str, set[str]]:
    """Return the ids for each value, with 2 before 10, and last under "" those who have none.

    Letter case and accents do not tell values apart. A player with several tags is in several groups.
    """
    spellings: dict[str, str] = {}
    groups: dict[str, set[str]] = {}
    for player in players:
        for text in [text.strip() for text in column_texts(player, column)] or [""]:
            groups.setdefault(spellings.setdefault(fold(text), text), set()).add(player.id)
    return {value: groups[value] for value in sorted(groups, key=_natural)}


def _natural(value: str) -> tuple[bool, str]:
    return not value, re.sub("[0-9]+", lambda digits: digits[0].zfill(12), fold(value))
