"""Look up one player in the rating list, for a new entry."""

from heapq import nsmallest
from itertools import count
from typing import NamedTuple

from swissopt.director.ratings.choice import Choice, cell_of, describe_listed, listed_values, with_cell
from swissopt.formats.fide_list.reader import RatingList
from swissopt.formats.fide_list.sieve import Sieve
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, itemized, msg, plural, sentences
from swissopt.models.players import Player
from swissopt.models.rating_lists import Listed, listed_id, listed_words

_MOST_LISTED = 20
_SHOWN = 80  # the characters of a search that a message repeats


class Found(NamedTuple):
    name: str  # under which to enter the player
    values: dict[str, str]  # cells of the entry list, by their columns

    def complete(self, entry: Player) -> Player:
        """Return the entry with the list's values wherever the director has typed none."""
        for column, text in self.values.items():
            if column == "fide_id" or not cell_of(entry, column):
                entry = with_cell(entry, column, text)
        return entry


def look_up(source: RatingList, choice: Choice, text: str, fide_id: str) -> tuple[Found, Listed]:
    """Find the player with this id or name. Beside a `fide_id`, the text is the name to enter them under."""
    is_id = text.strip().isdecimal()
    if is_id and listed_id(fide_id) not in ("", listed_id(text)):
        raise InputError(msg("Two different FIDE ids are given. Keep one."))
    number = text if is_id else fide_id
    listed = _by_id(source, number) if is_id or listed_id(number) else _by_name(source, choice, text)
    name = text if listed_id(fide_id) and not is_id else listed.name
    if not name.strip():
        raise InputError(
            msg(
                "{file} has no name for this player. Give their name, and {fide_id}.",
                file=source.file,
                fide_id=Argument("fide_id", listed.fide_id),
            )
        )
    return Found(name, listed_values(listed, choice)), listed


def _by_id(source: RatingList, text: str) -> Listed:
    number = listed_id(text)
    # The list is read to its end, since a zip shows only there whether it is damaged.
    found = {listed.fide_id: listed for listed in source.players(Sieve(ids=filter(None, [number])))}
    if number not in found:
        fault = msg("{file} has no FIDE id {number}.", file=source.file, number=text.strip()[:_SHOWN])
        hint = None if source.is_combined else msg("Only the combined list has players without a rating.")
        raise InputError(sentences(fault, msg("Check the number."), hint))
    return found[number]


def _by_name(source: RatingList, choice: Choice, text: str) -> Listed:
    words, counter = set(listed_words(text)), count()
    matches = (p for p in source.players(Sieve(words=words)) if words <= set(listed_words(p.name)))
    counted = (listed for listed, _ in zip(matches, counter, strict=False))
    closest = nsmallest(_MOST_LISTED, counted, key=lambda p: (len(listed_words(p.name)), p.name))
    if not closest:
        raise InputError(
            msg(
                "{file} has nobody named {text!r}. The list spells names in Latin letters. Try the family "
                "name alone or the FIDE id, or enter the player without {list}.",
                file=source.file,
                text=text[:_SHOWN],
                list=Argument("list"),
            )
        )
    if len(closest) == 1:
        return closest[0]
    total = next(counter)
    hidden = total - len(closest)
    rest = [plural("and {count} more", "and {count} more", hidden)] if hidden else []
    raise InputError(
        itemized(
            msg("{text!r} fits {count:,} players of the list:", text=text[:_SHOWN], count=total),
            [*(describe_listed(listed, choice) for listed in closest), *rest],
            msg("Give the FIDE id in place of the name."),
        )
    )
