"""Players' names in an answer: in full where a player is introduced, and short from then on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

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
    short = _short_names({name.id: name for name in _names_in(answer)})
    introduced: dict[str, str] = {}

    def told(message: Message) -> Message:
        if isinstance(whole := message.values.get("0"), Joined):
            parts = [told(p) if isinstance(p, Message) else _renamed(p, introduced) for p in whole.parts]
            return message.with_values({"0": Joined(tuple(parts), whole.separator)})
        # A translation may put a sentence's values in any order, so a name changes only between sentences.
        names = {name.id: short[name.id] for name in _names_in(message.values.values())}
        if not introduced.keys().isdisjoint(names):
            message = _with_names(message, introduced)
        introduced.update(names)
        return message

    return [told(message) for message in answer]


def _short_names(full: Mapping[str, str]) -> dict[str, str]:
    """A surname that is also part of another player's name would not say who is meant."""
    bearers: dict[str, set[str]] = defaultdict(set)
    for player, name in full.items():
        for word in _words(name):
            bearers[word].add(player)

    def is_clear(player: str, surname: str) -> bool:
        sharing = [bearers[word] for word in _words(surname)] or [set(full)]
        return set.intersection(*sharing) <= {player}

    surnames = {player: _surname(name) for player, name in full.items()}
    return {player: name if is_clear(player, name) else full[player] for player, name in surnames.items()}


@lru_cache(maxsize=4096)  # A report names each player in many answers.
def _words(name: str) -> tuple[str, ...]:
    return tuple(fold(name).replace(",", " ").split())


def _surname(name: str) -> str:
    """Take "Family, Given" and "Given Family" apart, and leave whole any name that is less plain."""
    family, comma, _ = name.partition(",")
    if comma:
        return family.strip() or name
    words = name.split()
    is_plain = len(words) == 2 and len(words[1]) > 1 and words[1][0].isalpha() and words[1][-1].isalpha()
    return words[1] if is_plain else name


def _names_in(values: Iterable[object]) -> list[Named]:
    names, waiting = [], list(values)
    for value in waiting:
        if isinstance(value, Named):
            names.append(value)
        elif isinstance(value, Message):
            waiting += value.values.values()
        elif isinstance(value, Joined):
            waiting += value.parts
    return names


def _renamed(value: object, short: Mapping[str, str]) -> object:
    if isinstance(value, Named):
        return short.get(value.id, value)
    if isinstance(value, Message):
        return _with_names(value, short)
    if isinstance(value, Joined):
        return Joined(tuple([_renamed(part, short) for part in value.parts]), value.separator)
    return value


def _with_names(message: Message, short: Mapping[str, str]) -> Message:
    return message.with_values({key: _renamed(value, short) for key, value in message.values.items()})
