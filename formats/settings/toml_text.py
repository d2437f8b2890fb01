"""TOML as text: mend what editors do to it, and find the line of each key, which tomllib forgets."""

import re
import tomllib

Place = tuple[str | int, ...]  # the keys and list indices that lead to a value

# Strings and comments are matched only to be stepped over.
_PIECES = re.compile(
    r""""(?:\\.|[^"\\\n]){0,500}"|'[^'\n]{0,500}'|#.*"""
    r"""|["“”„]([^"“”„\n]*)["“”]|['‘’]([^'‘’"\n]*)['‘’]|«([^«»"\n]*)»|(\xa0)"""
)
_STRING = r""""(?:\\.|[^"\\\n])*+"|'[^'\n]*+'"""
_KEY = rf"(?:[\w-]++|{_STRING})(?:[ \t]*\.[ \t]*(?:[\w-]++|{_STRING}))*+"
_TOKEN = (
    rf"(?m)^[ \t]*\[(?P<many>\[)?[ \t]*(?P<heading>{_KEY})[ \t]*\]\]?(?=[ \t]*(?:#|$))|(?P<key>{_KEY})[ \t]*="
    rf"|#.*|(?s:\"{{3}}(?:\\.|[^\\])*?\"{{3,5}}|'{{3}}.*?'{{3,5}})|{_STRING}|[\w.-]+|\S"
)


def canonical_key(key: str) -> str:
    key = re.sub(r"[-\s]+", "_", key.strip().lower()).replace("colour", "color")
    return "tiebreaks" if key == "tie_breaks" else key


def normalize(text: str) -> str:
    """Return TOML with plain line ends, quotes and spaces, and with True and FALSE in lower case."""
    text = re.sub(r"\r\n?", "\n", text)
    if not text.isascii() and not _is_valid(text):
        text = _PIECES.sub(_straightened, text)
    return re.sub(r"(?im)^([ \t]*\w+[ \t]*=[ \t]*)(true|false)\b", lambda m: m[1] + m[2].lower(), text)


def _is_valid(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _straightened(piece: re.Match[str]) -> str:
    if piece.lastindex is None:
        return piece[0]
    return " " if piece[4] else f'"{piece[piece.lastindex]}"'


def lines_of(text: str) -> dict[Place, int]:
    """Return the line on which each table, key and item of a list starts, in valid TOML."""
    found: dict[Place, int] = {}
    latest: dict[Place, int] = {}  # the index of each list's current item
    opened: list[tuple[str, Place]] = []  # the brackets and braces that are still open
    table: Place = ()
    place: Place = ()
    line, offset = 1, 0
    for token in re.finditer(_TOKEN, text):
        line, offset = line + text.count("\n", offset, token.start()), token.start()
        if token["heading"] and not opened:
            place = table = _under_heading(token, latest)
        elif token["key"]:
            place = (opened[-1][1] if opened else table) + _parts(token["key"])
        elif token[0] in ("[", "{"):
            opened.append((token[0], place))
        elif token[0] in ("]", "}"):
            opened.pop()
        if token[0] in ("[", ",") and opened[-1][0] == "[":
            place = _next_item(opened[-1][1], latest)
        elif not token[0].startswith("#"):
            for length in range(len(place)):
                found.setdefault(place[: length + 1], line)
    return found


def _parts(key: str) -> Place:
    return tuple(canonical_key(part.strip(" \t\"'")) for part in key.split("."))


def _next_item(place: Place, latest: dict[Place, int]) -> Place:
    latest[place] = latest.get(place, -1) + 1
    return (*place, latest[place])


def _under_heading(heading: re.Match[str], latest: dict[Place, int]) -> Place:
    """After [[variants]], the heading [variants.points] belongs to the latest of them."""
    place: Place = ()
    for part in _parts(heading["heading"]):
        place = (*place, latest[place], part) if place in latest else (*place, part)
    return _next_item(place, latest) if heading["many"] else place
