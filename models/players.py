"""The entry list, and the initial order that gives each player a pairing number."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from swissopt.models.rounds import PlayerOutcome

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
_TITLE_ORDER = {title: place for place, title in enumerate(TITLES)}


@dataclass(frozen=True, slots=True)
class Player:
    """One entry. The id never changes; the pairing number is derived."""

    id: str
    name: str
    rating: int | None = None
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    sex: str = ""
    birth_date: str = ""
    club: str = ""
    section: str = ""
    tags: tuple[str, ...] = ()
    seed: int | None = None  # a place in the initial order that overrides rating, title and name
    first_round: int = 1
    last_round: int | None = None
    late: bool = False
    house: bool = False
    byes: tuple[tuple[int, PlayerOutcome], ...] = ()  # requested, as (round, kind)
    other: tuple[tuple[str, str], ...] = ()  # the director's own columns, as (header, text); never published
    table: int | None = None  # a fixed table, at which this player has every game
    uscf_id: str = ""  # the US Chess member number

    def is_entered(self, round_number: int) -> bool:
        """Whether the player has arrived by that round and not yet withdrawn."""
        return self.first_round <= round_number and (
            self.last_round is None or round_number <= self.last_round
        )

    def requested_bye(self, round_number: int) -> PlayerOutcome | None:
        for number, kind in self.byes:
            if number == round_number:
                return kind
        return None


def fold(text: str) -> str:
    """Return text without case, accents or extra spaces, for comparing and sorting names."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
        text = text.replace("’", "'")  # which word processors and spreadsheets put in unasked
    return " ".join(text.casefold().split())


def _strength(player: Player) -> tuple[int, int, str]:
    return -(player.rating or 0), _TITLE_ORDER.get(player.title.upper(), len(TITLES)), fold(player.name)


def initial_order(players: Iterable[Player]) -> list[Player]:
    """Order by rating, title and name (C.04.2, 2.2); the place in this list is the pairing number.

    Seeded players keep the order of their seeds. Each other player goes in above the first seeded
    player who is weaker, as a late entry does (2.4).
    """
    entries = list(players)
    seeded = sorted((p for p in entries if p.seed is not None), key=lambda p: p.seed or 0)
    waiting = sorted((p for p in entries if p.seed is None), key=_strength)[::-1]
    order = []
    for player in seeded:
        while waiting and _strength(waiting[-1]) < _strength(player):
            order.append(waiting.pop())
        order.append(player)
    return order + waiting[::-1]
