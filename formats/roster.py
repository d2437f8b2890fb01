"""Find the player whom a file names."""

from collections.abc import Iterable
from functools import cached_property

from swissopt.formats.problems import UnusableError
from swissopt.models.messages import msg, one_of
from swissopt.models.players import Player, fold


class Roster:
    def __init__(self, players: Iterable[Player]) -> None:
        self.by_id = {player.id: player for player in players}

    @cached_property
    def _by_name(self) -> dict[str, list[Player]]:
        names: dict[str, list[Player]] = {}
        for player in self.by_id.values():
            names.setdefault(_name_key(player.name), []).append(player)
        return names

    @cached_property
    def _by_loose_id(self) -> dict[str, list[Player]]:
        ids: dict[str, list[Player]] = {}
        for player in self.by_id.values():
            ids.setdefault(_loose(player.id), []).append(player)
        return ids

    @cached_property
    def _by_words(self) -> dict[tuple[str, ...], list[Player]]:
        names: dict[tuple[str, ...], list[Player]] = {}
        for player in self.by_id.values():
            names.setdefault(_words(player.name), []).append(player)
        return names

    def named(self, name: str) -> list[Player]:
        return self._by_name.get(_name_key(name), [])

    def alike(self, name: str) -> list[Player]:
        """Those whose names have these words, in any order."""
        return self._by_words.get(_words(name), [])

    def find(self, text: str) -> Player:
        """Return the player with that id or that whole name, or raise UnusableError with the remedy."""
        if text in self.by_id:
            return self.by_id[text]
        found = self.named(text) or self._by_loose_id.get(_loose(text)) or self.alike(text)
        if not found:
            raise UnusableError(
                msg("{text!r} is not in the entry list. Write a player's id or whole name.", text=text[:60])
            )
        if len(found) > 1:
            raise UnusableError(
                msg(
                    "{text!r} fits {players} players. Write the id instead: {ids}.",
                    text=text,
                    players=len(found),
                    ids=one_of(player.id for player in found[:5]),
                )
            )
        return found[0]


def _name_key(name: str) -> str:
    """A spreadsheet may curl the apostrophe of O'Neil in one file and not in another."""
    return fold(name).replace("’", "'")


def _words(name: str) -> tuple[str, ...]:
    """Lee, Ann is Ann Lee to whoever writes a round by hand."""
    return tuple(sorted(_name_key(name).replace(",", " ").split()))


def _loose(player_id: str) -> str:
    """A spreadsheet drops leading zeros and may add empty decimals."""
    return fold(player_id).removesuffix(".0").removesuffix(",0").lstrip("0")
