"""Mend what editors and word processors do to TOML. A valid file keeps its meaning."""

import re
import tomllib

# Strings and comments are matched only to be stepped over.
_PIECES = re.compile(
    r""""(?:\\.|[^"\\\n]){0,500}"|'[^'\n]{0,500}'|#.*"""
    r"""|["“”„]([^"“”„\n]*)["“”]|['‘’]([^'‘’"\n]*)['‘’]|«([^«»"\n]*)»|(\xa0)"""
)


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
