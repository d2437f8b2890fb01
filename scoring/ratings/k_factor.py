"""FIDE's development coefficient K (B.02, 8.3.3): from the entry list, or else assumed."""

import re
from enum import StrEnum
from typing import NamedTuple

from swissopt.models.entries import column_texts
from swissopt.models.players import Player

K_COLUMN = "k"
LOWEST_K, HIGHEST_K = 10, 40
MOST_PER_PERIOD = 700  # K times the number of games

_WHOLE = re.compile(r"([0-9]{1,2})(?:[.,]0*)?")
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")


class Source(StrEnum):
    LISTED = "listed"
    MASTER = "rated-2400"
    JUNIOR = "junior"
    USUAL = "usual"
    AGE_UNKNOWN = "age-unknown"


class KFactor(NamedTuple):
    value: int
    source: Source
    unreduced: int  # before the limit for very many games

    @property
    def is_assumed(self) -> bool:
        return self.source is not Source.LISTED


def k_factor(player: Player, year: int, games: int) -> KFactor:
    """Return a rated player's K for that many rated games in an event of that year."""
    listed = _listed(player)
    value, source = (listed, Source.LISTED) if listed else _assumed(player, year)
    return KFactor(min(value, MOST_PER_PERIOD // max(games, 1)), source, value)


def has_unusable_k(player: Player) -> bool:
    """Whether the player's cell holds something that is no K. FIDE's lists write 0 for none."""
    return not _listed(player) and any(text.strip() != "0" for text in column_texts(player, K_COLUMN))


def _listed(player: Player) -> int | None:
    for text in column_texts(player, K_COLUMN):
        if (match := _WHOLE.fullmatch(text.strip())) and LOWEST_K <= int(match[1]) <= HIGHEST_K:
            return int(match[1])
    return None


def _assumed(player: Player, year: int) -> tuple[int, Source]:
    """The rule asks for the highest rating ever and the games so far, which an entry does not tell."""
    rating, born = player.rating or 0, _YEAR.search(player.birth_date)
    if rating >= 2400:
        return 10, Source.MASTER
    if rating >= 2300:
        return 20, Source.USUAL
    if born is None or int(born[0]) > year:
        return 20, Source.AGE_UNKNOWN
    return (40, Source.JUNIOR) if year - int(born[0]) <= 18 else (20, Source.USUAL)
