"""Find each entrant in the rating list: by FIDE id, or else by a name that leaves no doubt."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from swissopt.formats.fide_list.reader import RatingList
from swissopt.formats.fide_list.sieve import Sieve, spellings
from swissopt.models.players import Player
from swissopt.models.rating_lists import Listed, listed_id, listed_words


class Match(NamedTuple):
    listed: Listed | None
    candidates: tuple[Listed, ...] = ()  # namesakes, where none of them is surely the entrant


def match_all(source: RatingList, entrants: Sequence[Player], field: Sequence[Player]) -> dict[str, Match]:
    """Return a match for each of `entrants`, by their id. `field` is everybody in the tournament."""
    ids = {listed_id(player.fide_id) for player in entrants} - {""}
    names = [player.name for player in entrants if not listed_id(player.fide_id)]
    by_id = {listed.fide_id: listed for listed in source.players(Sieve(ids, names))}
    by_letters = defaultdict(list)
    for listed in by_id.values():
        by_letters["".join(listed_words(listed.name))].append(listed)
    taken = {listed_id(player.fide_id) for player in field}
    entered = Counter(_key(player.name) for player in field)

    def match(player: Player) -> Match:
        if number := listed_id(player.fide_id):
            return Match(by_id.get(number))
        named = [
            listed for letters in sorted(spellings(player.name)) for listed in by_letters.get(letters, ())
        ]
        free = tuple(listed for listed in named if listed.fide_id not in taken)
        is_sure = len(named) == len(free) == entered[_key(player.name)] == 1 and _agrees(player, free[0])
        return Match(free[0]) if is_sure else Match(None, free)

    return {player.id: match(player) for player in entrants}


def looks_mistaken(player: Player, listed: Listed) -> bool:
    """Whether the two names share no word. A name in another alphabet cannot be compared."""
    ours, theirs = listed_words(player.name), listed_words(listed.name)
    return bool(theirs) and "".join(ours).isascii() and not set(ours) & set(theirs)


def _key(name: str) -> tuple[str, ...]:
    return tuple(sorted(listed_words(name)))


def _agrees(player: Player, listed: Listed) -> bool:
    """A namesake from another federation or year is somebody else, unless the director says otherwise."""
    return (
        _key(player.name) == _key(listed.name)
        and player.federation.upper() in ("", listed.federation)
        and (not player.birth_date or str(listed.birth_year or "") in player.birth_date)
    )
