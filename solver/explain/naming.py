"""Players' names in an answer: in full where a player is introduced, and short from then on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from swissopt.models.messages import Joined, Message
from swissopt.models.players import Player, fold
from swissopt.models.position import PlayerState


class Named(str):
    """A full name that knows whose it is, so that it can be shortened without searching any text."""

    id: str


def named(player: Player | PlayerState) -> Named:
    name = Named(player.name)
    name.id = player.id
    return name


def shortened(answer: Sequence[Message]) -> list[Message]:
    """Return an answer's messages with a surname for each player whom an earlier sentence has named."""
    short = _short_names({name.id: name for message in answer for name in _names_in(message)})
    introduced: dict[str, str] = {}

    def told(message: Message) -> Message:
        if isinstance(whole := message.values.get("0"), Joined):
            parts = (told(p) if isinstance(p, Message) else _renamed(p, introduced) for p in whole.parts)
            return replace(message, values={"0": replace(whole, parts=tuple(parts))})
        # A translation may put a sentence's values in any order, so a name changes only between sentences.
        names = {name.id: short[name.id] for name in _names_in(message)}
        if not introduced.keys().isdisjoint(names):
            values = {key: _renamed(value, introduced) for key, value in message.values.items()}
            message = replace(message, values=values)
        introduced.update(names)
        return message

    return [told(message) for message in answer]


def _short_names(full: Mapping[str, str]) -> dict[str, str]:
    """A surname that is also part of another player's name would not say who is meant."""
    words = {player: set(_words(name)) for player, name in full.items()}

    def is_clear(player: str, surname: str) -> bool:
        own = set(_words(surname))
        return not any(own <= theirs for other, theirs in words.items() if other != player)

    surnames = {player: _surname(name) for player, name in full.items()}
    return {player: name if is_clear(player, name) else full[player] for player, name in surnames.items()}


def _words(name: str) -> list[str]:
    return fold(name).replace(",", " ").split()


def _surname(name: str) -> str:
    """Take "Family, Given" and "Given Family" apart, and leave whole any name that is less plain."""
    family, comma, _ = name.partition(",")
    if comma:
        return family.strip() or name
    words = name.split()
    is_plain = len(words) == 2 and len(words[1]) > 1 and words[1][0].isalpha() and words[1][-1].isalpha()
    return words[1] if is_plain else name


def _names_in(value: object) -> Iterator[Named]:
    if isinstance(value, Named):
        yield value
    elif isinstance(value, Message | Joined):
        for part in value.values.values() if isinstance(value, Message) else value.parts:
            yield from _names_in(part)


def _renamed(value: object, short: Mapping[str, str]) -> object:
    if isinstance(value, Named):
        return short.get(value.id, value)
    if isinstance(value, Message):
        return replace(value, values={key: _renamed(part, short) for key, part in value.values.items()})
    if isinstance(value, Joined):
        return replace(value, parts=tuple(_renamed(part, short) for part in value.parts))
    return value
