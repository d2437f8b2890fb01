"""Find the entered player whom a row of another list stands for."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from swissopt.director.entries.lookup import describe_player, name_words
from swissopt.models.messages import Message, all_of, msg
from swissopt.models.players import Player

_MEMBERSHIPS = ("fide_id", "uscf_id")
_KEYS = ("id", *_MEMBERSHIPS, "name")  # the surest first
_RESPELLED = 0.8  # how alike two names must be for one to pass as a correction of the other


class Match(NamedTuple):
    """Whom a row may be: nobody if it is a new entry. A row with a doubt must not be used."""

    players: tuple[Player, ...] = ()
    key: str = ""
    doubt: Message | None = None


def match_rows(players: Sequence[Player], rows: Sequence[Player]) -> list[Match]:
    """Return a match for each row. A row to which its list gave no id must have an empty one."""
    index: dict[tuple[str, str], list[Player]] = {}
    for player in players:
        for key in _KEYS:
            if value := _value(player, key):
                index.setdefault((key, value), []).append(player)
    matches = [_match(row, {key: index.get((key, _value(row, key)), []) for key in _KEYS}) for row in rows]
    claims = Counter(match.players[0].id for match in matches if match.players and not match.doubt)
    return [
        match._replace(
            doubt=msg("Several rows stand for {player}. Keep one.", player=describe_player(match.players[0]))
        )
        if match.players and not match.doubt and claims[match.players[0].id] > 1
        else match
        for match in matches
    ]


def is_respelling(name: str, other: str) -> bool:
    ours, theirs = " ".join(name_words(name)), " ".join(name_words(other))
    return SequenceMatcher(None, ours, theirs).ratio() >= _RESPELLED


def _value(player: Player, key: str) -> str:
    if key == "name":
        return " ".join(name_words(player.name))
    return player.id if key == "id" else str(getattr(player, key)).lstrip("0")  # 0 stands for no id


def _match(row: Player, found: dict[str, list[Player]]) -> Match:
    # Another program's numbering meets our ids by chance, so an id needs something else to bear it out.
    others = [player for key in _KEYS[1:] for player in found[key]]
    found["id"] = [p for p in found["id"] if p in others or (not others and is_respelling(p.name, row.name))]
    key = next((key for key in _KEYS if found[key]), None)
    if key is None:
        return Match()
    fitting = tuple(dict.fromkeys([*found[key], *others]))
    agreed = [player for player in fitting if all(player in each for each in found.values() if each)]
    if len(agreed) != 1:
        doubt = msg(
            "The row fits {players}. Correct its name or its ids, or give it the right player's id.",
            players=all_of(map(describe_player, fitting)),
        )
        return Match(fitting, key, doubt)
    return Match((agreed[0],), key, _another_member(agreed[0], row) if key == "name" else None)


def _another_member(player: Player, row: Player) -> Message | None:
    for key in _MEMBERSHIPS:
        ours, theirs = _value(player, key), _value(row, key)
        if ours and theirs and ours != theirs:
            return msg(
                "{player} has {ours} under `{column}`, and the row has {theirs}. "
                "Correct the wrong one or, for another person, make the name differ.",
                player=describe_player(player),
                column=key,
                ours=getattr(player, key),
                theirs=getattr(row, key),
            )
    return None
