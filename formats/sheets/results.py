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
_BYES = {kind.value.replace("-", ""): kind for kind in BYE_KINDS}
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−:", "-"))
_HALF = re.compile(r"1[/⁄]2|0?[.,]5")
_DATE = re.compile(
    r"\d+[-/.]\d+[-/.]\d+.*|\d+[-/.]?[^\W\d]{3,}\.?([-/.]?\d+)?|[^\W\d]{3,}\.?[-/.]?\d+|\d\d[-/.]\d+|\d-\d\d"
)
_AS_TEXT = re.compile(r'^="(.*)"$')  # how some programs keep a spreadsheet from making a date
_FORFEIT = re.compile(r"^([01])-([01])(?:ff?|\(ff?\)|\(?forfeit\)?)$")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_ACCEPTED = msg("Write 1-0, 0-1 or draw, or for a forfeit 1F-0F, 0F-1F or 0F-0F.")
_FORMAT_AS_TEXT = msg("In a spreadsheet, format the column as text first.")


@lru_cache
def parse_result(text: str) -> Result:
    """Return the result of a game. Blank text means that it is not finished."""
    plain = "".join(text.split()).lower().translate(_DASHES).removeprefix("'")
    plain = _FORFEIT.sub(r"\1f-\2f", _AS_TEXT.sub(r"\1", plain))
    result = _SPELLINGS.get(plain, _SPELLINGS.get(_HALF.sub("½", plain)))
    if result is not None and not _NUMBER.fullmatch(plain):
        return result
    raise InputError(_why_no_result(text, plain))


def _why_no_result(text: str, plain: str) -> Message:
    shown, hint = text.strip()[:40], None
    if plain == "1-1":
        cause = msg("{text!r} is not a result: both players cannot win.", text=shown)
    elif parse_bye(text):
        cause = msg("{text!r} is for a player without an opponent, not for a game.", text=shown)
    elif _NUMBER.fullmatch(plain[:40]):
        cause = msg(
            "{text!r} is a number, not a result; a spreadsheet may have changed what was typed.", text=shown
        )
        hint = _FORMAT_AS_TEXT
    elif _DATE.fullmatch(plain[:40]):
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
