"""The values that a cell can hold. Each reader raises UnusableError with what to write instead."""

import re
from functools import lru_cache

from swissopt.formats.problems import UnusableError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import msg
from swissopt.models.players import fold
from swissopt.models.rounds import PlayerOutcome

# The patterns are matched against folded text, which has no accents and no final sigma.
_NOTHING = r"[-–—]*|no|none|n/?a|οχι|κανενα[σν]?|καμια|δεν εχω"
_UNRATED = re.compile(
    rf"{_NOTHING}|unr|ur|n/?r|(?:un-?|not (?:yet )?|non[- ])rated(?: yet)?"
    r"|(?:no|without|i (?:have no|don't have(?: an?)?)) (?:fide )?(?:rating|elo)(?: yet)?"
    r"|αβαθμ(?:ολογητ(?:οσ|η|ο|οι|εσ)(?:/-?η)?)?"
    r"|(?:χωρισ|ανευ|δεν εχ(?:ω|ει))(?: (?:ελο|elo|βαθμολογιασ?|αξιολογησησ?))?"
)
_NO_BYES = re.compile(
    rf"{_NOTHING}|no byes?|(?:χωρισ|κανενα) (?:bye|ρεπο)|(?:σε )?κανεναν? γυρο|δεν (?:θελω|επιθυμω)"
)
_YES = {"yes", "y", "true", "1", "x", "✓", "ναι", "ν", "χ", "αληθεσ", "αληθησ"}
_NO = {"no", "n", "false", "0", "-", "οχι", "ο", "ψευδεσ", "ψευδησ"}
_BYE = re.compile(r"(\d{1,4})(?::(0?[.,]5|½|1/2|0?[01](?::00)?))?(?:[\s,;]+|$)")
# Words around the numbers that add nothing to them. A word such as "not" or "zero" does, and is refused.
_BYE_FILLER = re.compile(
    r"(?<![^\W\d])(?:rounds?|rnds?|rds?|r|byes?|half[- ]point|in|for|the|and"
    r"|γυρ(?:οσ|ο|οι|ουσ)?|ρεπο|και|(?:σ?το(?:ν|υσ)?))(?![^\W\d])\.?|[&#]"
)
_ORDINAL_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th|οσ|ου|ο|o)\b")
_BYE_SUFFIX = {PlayerOutcome.HALF_BYE: "", PlayerOutcome.ABSENT: ":0", PlayerOutcome.FULL_BYE: ":1"}


@lru_cache(maxsize=2**13)  # every round repeats the same boards
def whole_number(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,9})(?:[.,]0{0,2})?", text)
    if not match or not int(match[1]):
        raise UnusableError(msg("Write a whole number from 1 up."))
    return int(match[1])


def round_number(text: str) -> int:
    number = whole_number(text)
    if number > MAX_ROUNDS:
        raise UnusableError(msg("Write a round from 1 to {limit}.", limit=MAX_ROUNDS))
    return number


def fixed_table(text: str) -> int | None:
    if fold(text) in ("", "none", "–", "—") or fold(text) in _NO:
        return None
    try:
        return whole_number(text)
    except UnusableError:
        raise UnusableError(msg("Write a table's number, or `none` for no fixed table.")) from None


def rating(text: str) -> int | None:
    if _UNRATED.fullmatch(fold(text).removesuffix(".")):
        return None
    # A spreadsheet may add a thousands separator or empty decimals.
    match = re.fullmatch(r"([0-9]{1,4}|[1-9][.,' ][0-9]{3})(?:[.,]0{1,2})?", text)
    if not match:
        raise UnusableError(
            msg("Write a whole number of up to four digits, or nothing for an unrated player.")
        )
    return int(re.sub(r"\D", "", match[1])) or None


def identifier(text: str) -> str:
    if re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", text):
        raise UnusableError(msg("A spreadsheet has rounded it. Format the column as text and type it again."))
    return text


def yes_or_no(text: str) -> bool:
    word = fold(text)
    if word not in _YES and word not in _NO:
        raise UnusableError(msg("Write yes or no."))
    return word in _YES


def tags(text: str) -> tuple[str, ...]:
    parts = re.split("[,;]" if re.search("[,;]", text) else " ", text)
    return tuple(part.strip() for part in parts if part.strip())


def tags_text(values: tuple[str, ...]) -> str:
    if not any(" " in tag for tag in values):
        return " ".join(values)
    return "; ".join(values) + (";" if len(values) == 1 else "")


def byes(text: str) -> tuple[tuple[int, PlayerOutcome], ...]:
    """Read `2 4:0 5:1`, or a form's answer such as "Round 2 and 4".

    A spreadsheet shows `2:0` as the time 02:00, which still says the same.
    """
    if fold(text) in _NO or _NO_BYES.fullmatch(fold(text)):
        return ()
    text = _without_words(text)
    found: dict[int, PlayerOutcome] = {}
    place = 0
    while place < len(text):
        match = _BYE.match(text, place)
        if not match:
            raise UnusableError(
                msg("Write rounds, such as 2 4 for half-point byes, 2:0 for zero or 2:1 for full.")
            )
        worth = (match[2] or "½").removesuffix(":00")
        kind = (
            (PlayerOutcome.ABSENT, PlayerOutcome.FULL_BYE)[int(worth)]
            if worth.isdecimal()
            else PlayerOutcome.HALF_BYE
        )
        if found.setdefault(round_number(match[1]), kind) is not kind:
            raise UnusableError(msg("Round {round} has two kinds of bye. Keep one.", round=match[1]))
        place = match.end()
    return tuple(sorted(found.items()))


def _without_words(text: str) -> str:
    """Return the rounds alone. A text of nothing but words is returned whole, and so is refused."""
    bare = _ORDINAL_ENDING.sub("", fold(text).replace("1⁄2", "1/2"))  # folding spells out ½
    bare = _BYE_FILLER.sub(" ", bare).strip(" ,;").removesuffix(" am").removesuffix(" π.μ.")
    bare = re.sub(r"(?<=\d)z\b", ":0", bare)  # SwissSys writes a zero-point bye as 4z
    return re.sub(r" ?: ?", ":", bare) or text


def byes_text(values: tuple[tuple[int, PlayerOutcome], ...]) -> str:
    return " ".join(f"{number}{_BYE_SUFFIX[kind]}" for number, kind in values)
