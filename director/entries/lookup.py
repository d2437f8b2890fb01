"""Find the player whom a director or a player means."""

from difflib import get_close_matches

from swissopt.models.errors import InputError
from swissopt.models.players import Player, fold
from swissopt.models.tournament import Tournament

_MOST_LISTED = 8


def find_player(tournament: Tournament, text: str) -> Player:
    """Return the player with that id, or that name, or the only name that has those words or letters."""
    if text.strip() in tournament.by_id:
        return tournament.by_id[text.strip()]
    wanted = fold(text)
    names = [(player, fold(player.name)) for player in tournament.players]
    words = _words(wanted)
    # A bare number is a mistyped id far more often than it is part of a name.
    if words and not wanted.isdigit():
        for found in (
            [player for player, name in names if wanted in (name, fold(player.id))],
            [player for player, name in names if sorted(words) == sorted(_words(name))],
            [player for player, name in names if all(word in name for word in words)],
        ):
            if len(found) == 1:
                return found[0]
            if found:
                raise InputError(
                    f"{text!r} fits several players: {_listed(found)}. Give the id or more of the name."
                )
    whole = {part: player for player, name in names for part in (*_words(name), name)}
    near = list(dict.fromkeys(whole[part] for part in get_close_matches(wanted, whole, cutoff=0.7)))
    hint = f"Did you mean {_listed(near)}?" if near else "The players are listed in players.csv."
    raise InputError(f"No player has the id or name {text!r}. {hint}")


def find_opponent(tournament: Tournament, text: str) -> str | None:
    """Return a player's id, or None for the word "bye"."""
    wants_bye = fold(text) == "bye" and text.strip() not in tournament.by_id
    return None if wants_bye else find_player(tournament, text).id


def _words(name: str) -> list[str]:
    return name.replace(",", " ").split()


def _listed(players: list[Player]) -> str:
    shown = "; ".join(f"{player.name} (id {player.id})" for player in players[:_MOST_LISTED])
    return shown + (f"; and {len(players) - _MOST_LISTED} more" if len(players) > _MOST_LISTED else "")
