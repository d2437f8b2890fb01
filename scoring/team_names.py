"""Which school or club each player is in, and which of their names look like slips of the pen."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from swissopt.models.entries import column_texts
from swissopt.models.messages import Message, warning
from swissopt.models.players import Player, fold

# Numbers and lone letters tell real teams apart, as in PS 11 and PS 116, or Lincoln A and Lincoln B.
_LABEL = re.compile(r"\d+|\b(?:\w|[ivx]+)\b")
_SHORTEST = 5  # letters; shorter names, such as federations' codes, differ by one letter on purpose
_LONGEST = 100  # letters that are compared


def team_names(players: Iterable[Player], column: str) -> dict[str, str]:
    """Return each team's commonest spelling, by its name without case and accents."""
    spellings = Counter(" ".join(text.split()) for p in players for text in column_texts(p, column))
    names: dict[str, str] = {}
    for spelling, _ in spellings.most_common():
        names.setdefault(fold(spelling), spelling)
    return names


def lookalikes(names: Iterable[str]) -> list[Message]:
    """Warn of each name that is another but for punctuation, one letter or its ending."""
    return [
        warning(
            "{first!r} and {second!r} count as two teams. If they are one, spell them alike in players.csv.",
            first=first,
            second=second,
        )
        for first, second in _near_pairs(names)
    ]


def _near_pairs(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Index the names by what is left without one letter, since comparing every two would be slow."""
    whole: dict[tuple[str, str], str] = {}
    shortened: dict[tuple[str, str], str] = {}
    for name in sorted(names, key=lambda name: (len(_parts(name)[1]), fold(name))):
        labels, letters = _parts(name)
        cuts = range(len(letters)) if len(letters) >= _SHORTEST else ()
        slips = [(labels, letters[:cut] + letters[cut + 1 :]) for cut in cuts]
        starts = [(labels, letters[:cut]) for cut in cuts if cut >= _SHORTEST]
        found = [whole.get(key) for key in ((labels, letters), *slips, *starts)]
        if near := next(filter(None, (*found, *map(shortened.get, slips))), None):
            yield near, name
        whole.setdefault((labels, letters), name)
        shortened.update(dict.fromkeys(slips, name))


def _parts(name: str) -> tuple[str, str]:
    """Return a name's labels, and its letters and digits."""
    plain = re.sub(r"[.']", "", fold(name))
    return " ".join(_LABEL.findall(plain)), re.sub(r"\W", "", plain)[:_LONGEST]
