"""Find the player whom a director or a player means, and put a changed entry back."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, joined, msg, plural, sentences
from swissopt.models.players import Player, fold
from swissopt.models.tournament import Tournament

_MOST_LISTED = 8


def find_player(tournament: Tournament, text: str) -> Player:
    """Return the player with that id, or that name, or the only name that has those words or letters."""
    if text.strip() in tournament.by_id:
        return tournament.by_id[text.strip()]
    wanted = fold(text)
    names = [(player, fold(player.name)) for player in tournament.players]
    words = name_words(wanted)
    # A bare number is a mistyped id far more often than it is part of a name.
    if words and not wanted.isdigit():
        for found in (
            [player for player, name in names if wanted in (name, fold(player.id))],
            [player for player, name in names if words == name_words(name)],
            [player for player, name in names if all(word in name for word in words)],
        ):
            if len(found) == 1:
                return found[0]
            if found:
                raise InputError(
                    msg(
                        "{text!r} fits several players: {players}. Give the id or more of the name.",
                        text=text,
                        players=_listed(found),
                    )
                )
    whole = {part: player for player, name in names for part in (*name_words(name), name)}
    near = list(dict.fromkeys(whole[part] for part in get_close_matches(wanted, whole, cutoff=0.7)))
    hint = (
        msg("Did you mean {players}?", players=_listed(near))
        if near
        else msg("Look them up in the entry list.")
    )
    raise InputError(sentences(msg("No player has the id or name {text!r}.", text=text), hint))


def find_opponent(tournament: Tournament, text: str) -> str | None:
    """Return a player's id, or None for the word "bye"."""
    wants_bye = fold(text) == "bye" and text.strip() not in tournament.by_id
    return None if wants_bye else find_player(tournament, text).id


def with_player(tournament: Tournament, player: Player) -> Tournament:
    """Return the tournament with this in place of the entry that has the same id."""
    return with_players(tournament, [player])


def with_players(tournament: Tournament, players: Iterable[Player]) -> Tournament:
    changed = {player.id: player for player in players}
    return replace(tournament, players=tuple(changed.get(p.id, p) for p in tournament.players))


def describe_player(player: Player) -> Message:
    return msg("{name} (id {id})", name=player.name, id=player.id)


def name_words(name: str) -> list[str]:
    """Return the words of a name in one order and spelling, so that Lee, Ann equals ann lee."""
    return sorted(fold(name).replace(",", " ").split())


def _listed(players: list[Player]) -> Message:
    hidden = len(players) - _MOST_LISTED
    rest = plural("and {count} more", "and {count} more", hidden) if hidden > 0 else None
    return joined([*map(describe_player, players[:_MOST_LISTED]), rest], "; ")
