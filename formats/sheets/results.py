"""The ways in which people write a result."""

import re
from functools import lru_cache

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.rounds import PlayerOutcome, Result

BYE_KINDS = (PlayerOutcome.BYE, PlayerOutcome.FULL_BYE, PlayerOutcome.HALF_BYE, PlayerOutcome.ABSENT)

_SPELLINGS = {result.value.lower(): result for result in Result} | {
    "*": Result.PENDING,
    "=": Result.DRAW,
    "=-=": Result.DRAW,
    "½": Result.DRAW,
    "½-½": Result.DRAW,
    "ισοπαλία": Result.DRAW,
    "ισοπαλια": Result.DRAW,
    "1.0-0.0": Result.WHITE_WINS,
    "1,0-0,0": Result.WHITE_WINS,
    "0.0-1.0": Result.BLACK_WINS,
    "0,0-1,0": Result.BLACK_WINS,
    "+/-": Result.WHITE_WINS_BY_FORFEIT,
    "+--": Result.WHITE_WINS_BY_FORFEIT,
    "-/+": Result.BLACK_WINS_BY_FORFEIT,
    "--+": Result.BLACK_WINS_BY_FORFEIT,
    "-/-": Result.DOUBLE_FORFEIT,
    "---": Result.DOUBLE_FORFEIT,
    "0-0": Result.DOUBLE_FORFEIT,
    "½-0": Result.WHITE_DRAWS_BLACK_LOSES,
    "0-½": Result.WHITE_LOSES_BLACK_DRAWS,
}
_UNACCENTED = str.maketrans("ήό", "ηο")  # capitals are written without accents
_POSTPONED = ("adjourned", "αναβολή", "αναβλήθηκε", "εξαναβολής", "διακοπή", "διακόπηκε")
_SPELLINGS |= {
    spelling: Result.POSTPONED for word in _POSTPONED for spelling in (word, word.translate(_UNACCENTED))
}
# One side's result. A file may not hold these, since a spreadsheet makes the number 1 of the formula =1-0.
_ONE_SIDED = {
    "1": Result.WHITE_WINS,
    "0": Result.BLACK_WINS,
    **dict.fromkeys(("0.5", "0,5", ".5", ",5"), Result.DRAW),
    **dict.fromkeys(("+", "1f"), Result.WHITE_WINS_BY_FORFEIT),
    **dict.fromkeys(("-", "0f"), Result.BLACK_WINS_BY_FORFEIT),
}
_BYES = {kind.value.replace("-", ""): kind for kind in BYE_KINDS}
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−:", "-"))
_HALF = re.compile(r"1[/⁄]2|0?[.,]5")
_DATE = re.compile(
    r"\d+[-/.]\d+[-/.]\d+.*|\d+[-/.]?[^\W\d]{3,}\.?([-/.]?\d+)?|[^\W\d]{3,}\.?[-/.]?\d+|\d\d[-/.]\d+|\d-\d\d"
)
_AS_TEXT = re.compile(r'^="(.*)"$')  # how some programs keep a spreadsheet from making a date
_FORFEIT = re.compile(r"^([01])-([01])(?:ff?|\(ff?\)|\(?forfeit\)?)$")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_MATCH_SCORE = re.compile(r"(?=.*(?:[.,]5|½))(?:\d(?:[.,][05]|½)?|½)-(?:\d(?:[.,][05]|½)?|½)")
_MOST_WORDS = 5  # of a result that is typed with spaces, such as 1 - 0 (ff)
_ACCEPTED = msg("Write 1-0, 0-1 or draw, or for a forfeit 1F-0F, 0F-1F or 0F-0F.")
_FORMAT_AS_TEXT = msg("In a spreadsheet, format the column as text first.")


def parse_result(text: str) -> Result:
    """Return the result of a game, as a file has it. Blank text means that it is not finished."""
    if (result := _spelled(text)) is None:
        raise InputError(_why_no_result(text, is_typed=False))
    return result


def parse_typed_result(text: str) -> Result:
    """Return a result that no spreadsheet has touched, and that may thus be White's alone, such as 1."""
    if (result := _typed(text)) is None:
        raise InputError(_why_no_result(text, is_typed=True))
    return result


def is_one_sided(text: str) -> bool:
    return _plain(text) in _ONE_SIDED


def split_typed_line(line: str) -> tuple[str, str]:
    """Return the board or name that a line begins with, if any, and then the result."""
    words = line.split()
    for cut in range(max(0, len(words) - _MOST_WORDS), len(words)):
        if _typed(text := " ".join(words[cut:])) is not None:
            return " ".join(words[:cut]), text
    return "", line


def _typed(text: str) -> Result | None:
    return _ONE_SIDED.get(_plain(text), _spelled(text))


def _plain(text: str) -> str:
    plain = "".join(text.split()).lower().translate(_DASHES).removeprefix("'")
    return _FORFEIT.sub(r"\1f-\2f", _AS_TEXT.sub(r"\1", plain))


@lru_cache
def _spelled(text: str) -> Result | None:
    plain = _plain(text)
    result = _SPELLINGS.get(plain, _SPELLINGS.get(_HALF.sub("½", plain)))
    return None if result is None or _NUMBER.fullmatch(plain) else result


def _why_no_result(text: str, is_typed: bool) -> Message:
    shown, plain, hint = text.strip()[:40], _plain(text), None
    if plain == "1-1":
        cause = msg("{text!r} is not a result: both players cannot win.", text=shown)
    elif parse_bye(text):
        cause = msg("{text!r} is for a player without an opponent, not for a game.", text=shown)
    elif _MATCH_SCORE.fullmatch(plain[:40]):
        cause = msg("{text!r} is a result that swissopt lacks: each board holds a single game.", text=shown)
    elif not is_typed and _NUMBER.fullmatch(plain[:40]):
        cause = msg(
            "{text!r} is a number, not a result; a spreadsheet may have changed what was typed.", text=shown
        )
        hint = _FORMAT_AS_TEXT
    elif not is_typed and _DATE.fullmatch(plain[:40]):
        cause = msg(
            "{text!r} is a date or time, not a result; a spreadsheet may have changed what was typed.",
            text=shown,
        )
        hint = _FORMAT_AS_TEXT
    else:
        cause = msg("{text!r} is not a result.", text=shown)
    return sentences(cause, _ACCEPTED, hint)


@lru_cache
def parse_bye(text: str) -> PlayerOutcome | None:
    """Return the kind of bye that the text names, if it names one."""
    return _BYES.get(re.sub(r"[-_\s]|point", "", text.lower().translate(_DASHES)))
