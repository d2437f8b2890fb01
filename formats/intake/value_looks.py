"""What the values of a column look like."""

import re
from collections.abc import Callable, Sequence

from swissopt.formats.problems import UnusableError
from swissopt.formats.sheets import cells
from swissopt.formats.sheets.entry_fields import HIGHEST_LIKELY_RATING, LOWEST_LIKELY_RATING
from swissopt.models.players import TITLES, fold

_PLACEHOLDER = re.compile(r"0*|[-–—?.]+|n/?a|none|new|pending|unr(ated|\.)?|δεν εχω|κανενα")
_OTHER_TITLES = ("AGM", "AIM", "AFM", "ACM", "NM", "LM", "G", "WG", "WM", "WF", "WC")
_SEXES = re.compile(r"[mfwαθγκ]|(fe)?male|(wo)?man|boy|girl|αν[δτ]ρασ|γυναικα|αγορι|κοριτσι|αρρεν|θηλυ")
_DATE = re.compile(
    r"(19|20)\d\d([-./]\d\d?[-./]\d\d?.*)?|\d\d?[-./]\d\d?[-./]\d{2,4}|.*[^\W\d].* \d{4}|\d{6}|\d{8}"
)


def is_placeholder(text: str) -> bool:
    """Whether a cell only says that there is nothing to say."""
    return bool(_PLACEHOLDER.fullmatch(fold(text)))


def share_like(field: str, texts: Sequence[str]) -> float:
    """Return the share of the texts that could be values of a field."""
    return sum(map(_LOOKS.get(field, _is_words), texts)) / len(texts)


def telltale_field(texts: Sequence[str]) -> str | None:
    """Return the field that the values suggest with no help from a heading."""
    if all(text.upper() in TITLES + _OTHER_TITLES for text in texts) and any(
        t.upper() in TITLES for t in texts
    ):
        return "title"
    if all(re.fullmatch("[A-Z]{3}", text) and _is_words(text) for text in texts):
        return "federation"
    if all(map(_is_sex, texts)) and {fold(text) for text in texts} - set("mαγ"):  # M may be a shirt's size
        return "sex"
    if all(map(_is_rating, texts)) and any(map(_rating, texts)):
        return "rating"
    are_names = all(_is_name(text) and not re.search(r"\d\d", text) for text in texts)  # and no timestamps
    if are_names and len(set(texts)) > len(texts) / 2:
        return "name"
    return None


def reads(reader: Callable[[str], object]) -> Callable[[str], bool]:
    def is_read(text: str) -> bool:
        try:
            reader(text)
        except UnusableError:
            return False
        return True

    return is_read


def _rating(text: str) -> int:
    return cells.rating(text) or 0


def _is_rating(text: str) -> bool:
    if not reads(cells.rating)(text):
        return False
    return not _rating(text) or LOWEST_LIKELY_RATING <= _rating(text) <= HIGHEST_LIKELY_RATING


def _is_words(text: str) -> bool:
    """Whether a text is more than a number or an answer to "Are you a member of a club?"."""
    return any(map(str.isalpha, text)) and (len(text) == 1 or not reads(cells.yes_or_no)(text))


def _is_name(text: str) -> bool:
    return _is_words(text) and "@" not in text and len(text.split()) <= 6


def _is_sex(text: str) -> bool:
    return bool(_SEXES.fullmatch(fold(text)))


_LOOKS: dict[str, Callable[[str], bool]] = {
    "name": _is_name,
    "last_name": _is_name,
    "first_name": _is_name,
    "rating": _is_rating,
    "title": lambda text: text.upper() in (*TITLES, *_OTHER_TITLES, "M", "F", "C"),
    "fide_id": lambda text: bool(re.fullmatch(r"\d{5,10}([.,]00?)?", text)),
    "uscf_id": lambda text: bool(re.fullmatch(r"[1-3]\d{7}([.,]00?)?", text)),
    "sex": _is_sex,
    "birth_date": lambda text: bool(_DATE.fullmatch(text)),
    "section": lambda text: _is_words(text) or text.isdecimal(),
    "byes": reads(cells.byes),
    "first_round": reads(cells.round_number),
    "seed": reads(cells.whole_number),
    "table": reads(cells.fixed_table),
}
