"""What the words of a heading suggest, in English and Greek. The patterns are stems, without accents."""

import re
from functools import lru_cache
from typing import NamedTuple

from swissopt.models.players import fold

STRONG, WEAK = 2, 1  # A strong cue is acted on if the values agree. A weak one only raises a question.

_LONGEST = 300  # characters; a form's explanations after that say nothing new
_ID = r"\bid|id\b|\bno\b|\bnr\b|\bnum|\bcode|\bmember|\bκωδ|\bαρ(ιθμ|\b)|μητρω|\bα ?μ\b|ταυτοτ"
_FIDE = r"fide|φιντε"
_US = r"uscf|\bus ?chess"
_RATING = r"rating|rtn?g|\brat\b|\belo|elo\b|\bελο\b|αξιολογ|βαθμολογ|\bdwz\b"
_MONTHLY = r"^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) ?\d\d$"  # the rating in FIDE's lists
_NATIONAL = r"\bnat(ional)?\b|nat$|\blocal|εθνικ[οη]|\bεσο\b"
_CLUB = r"club|συλλογ|σωματει|σκακιστικ\w+ ομιλ"
_LAST = r"surname|\b(last|family) ?name|^last$|επωνυμ|επιθετ"
_FIRST = r"forename|\b(first|given|christian) ?name|^first$|μικρο"
_NAME = r"\b(full|player)?names?\b|\bονομα|\bονομ\b|\bονομ?/"
_PERSON = (
    r"\bplayer|participant|entrant|competitor|student|\bchild|\bwho\b|παικτ|αθλητ|σκακιστ|συμμετεχ|μαθητ"
)
# A column about another person, or about how to reach somebody, is no field of the player.
_ELSEWHERE = re.compile(
    r"parent|guardian|coach|trainer|emergency|captain|father|mother|opponent|arbiter|mail|phone|address|expir"
    r"|\bexp\b|γον[ει]|κηδεμ|προπονητ|συνοδ|πατρ(οσ|ωνυμ)|πατερ|μητρ(οσ|ωνυμ)|μητερ|αντιπαλ|τηλεφ|διευθυνσ"
)
_NOT_A_NAME = re.compile(
    rf"{_CLUB}|{_RATING}|school|team|section|tournament|event|contact|middle|user|nick|account|lichess"
    r"|chess com|city|town|hotel|birth|σχολ|ομαδ|ομιλ|τουρνουα|χρηστ|πολη|γενν"
)


class _Cue(NamedTuple):
    field: str
    strength: int
    stems: str
    beside: str = ""  # stems that must be there too
    unless: str = ""


_CUES = (
    _Cue(
        "rating", STRONG, f"{_RATING}|{_MONTHLY}", unless=r"perf|change|\bavg|average|\bdate|μεταβολ|αποδοσ"
    ),
    _Cue("rating", STRONG, f"^({_FIDE}|{_US}|{_NATIONAL})$"),
    _Cue(
        "rating",
        WEAK,
        rf"{_FIDE}|{_US}|{_NATIONAL}|standard|classical|rapid|blitz|strength|grade",
        unless=_ID,
    ),
    _Cue("fide_id", STRONG, _FIDE, beside=_ID),
    _Cue("fide_id", STRONG, f"^({_FIDE}|fin)$"),
    _Cue("fide_id", WEAK, rf"{_FIDE}|^id( number| no| \d)?$", unless=_RATING),
    _Cue("uscf_id", STRONG, _US, beside=_ID),
    _Cue("uscf_id", STRONG, f"^({_US})$"),
    _Cue("uscf_id", WEAK, rf"{_US}|^id( number| no| \d)?$|\bmember", unless=_RATING),
    _Cue("title", STRONG, r"title|\btitl?\b|τιτλ"),
    _Cue(
        "federation",
        STRONG,
        r"federation|\bfed\b|country|nationality|\bομοσ(π|\b)|\bχωρα|εθνικοτ",
        unless="birth|resid",
    ),
    _Cue("sex", STRONG, r"\bsex|gender|\bφυλο"),
    _Cue(
        "birth_date", STRONG, r"birth|\bborn|\b[dy] ?o ?b\b|\bb ?day|γενν", unless="place|city|country|τοποσ"
    ),
    _Cue("club", STRONG, _CLUB, unless=rf"{_RATING}|\bid\b|\bno\b|number|κωδικ"),
    _Cue("section", STRONG, r"section|division|\bομιλ|γκρουπ", unless="σκακιστικ"),
    _Cue("section", WEAK, r"\bgroup|categor|κατηγορ", unless=r"\bage\b|ηλικ"),
    # A count of byes, a column for one round, or another kind of bye would be misread as half-point byes.
    _Cue(
        "byes",
        STRONG,
        r"\bbyes?\b|\bρεπο\b|\bμπαι\b",
        unless=r"how many|number of|ποσα|zero|full|μηδεν|\b\d\b",
    ),
    _Cue("byes", WEAK, r"\bbyes?\b|\bρεπο\b|\bμπαι\b|absen|απουσ|εξαιρεσ"),
    _Cue("byes", WEAK, r"round|γυρ", beside=r"\bmiss|skip|sit out|\bcan ?(no)?t\b|unable|\bδεν\b"),
    _Cue("first_round", WEAK, r"round|γυρ", beside=r"start|join|ξεκιν|εναρξ"),
    _Cue("seed", WEAK, r"\bseed"),
    _Cue("table", WEAK, r"fixed (table|board)|σταθερ\w+ (τραπεζ|σκακιερ)"),
)


@lru_cache(maxsize=1024)
def cues(heading: str) -> dict[str, int]:
    """Return the fields that a heading suggests, each with the strength of the suggestion."""
    heading = heading[:_LONGEST]
    # What stands in brackets or after the question is an aside, as in "FIDE ID (blank if no rating)".
    main = _words(re.split(r"(?<=\w)\s*(?:[(\[?;\n]|\s-\s)", heading.replace("(s)", "s"))[0])
    whole = _words(heading)
    if _ELSEWHERE.search(main):
        return {}
    found = _matches(main, whole) or dict.fromkeys(_matches(whole, whole), WEAK)
    return found | _name_cue(main, whole)


def rating_preference(heading: str) -> int:
    """Rank several ratings: FIDE's standard one, then an unnamed one, then national and fast ones."""
    words = _words(heading)
    is_fast = re.search(r"rapid|blitz|quick|online|^[rb] ?rtn?g|ραπιντ|μπλιτσ", words)
    is_fide = re.search(rf"{_FIDE}|internat|διεθν|^[is] ?rtn?g|rtn?g ?i$", words)
    is_national = re.search(rf"{_US}|{_NATIONAL}|{_CLUB}|^n ?rtn?g|rtn?g ?n$", words)
    return bool(is_fide) - bool(is_national) - 3 * bool(is_fast)


def _words(text: str) -> str:
    """Return plain words with one space between them. "FideID" and "Rating2" are two words each."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)", " ", text)
    return " ".join(re.findall(r"[^\W_]+", fold(apart)))


def _matches(main: str, whole: str) -> dict[str, int]:
    found: dict[str, int] = {}
    for cue in _CUES:
        if cue.unless and re.search(cue.unless, main):
            continue
        if re.search(cue.stems, main) and re.search(cue.beside, whole):
            found.setdefault(cue.field, cue.strength)
    return found


def _name_cue(main: str, whole: str) -> dict[str, int]:
    if _NOT_A_NAME.search(main):
        return {}
    if re.search(r"ονοματεπ|full ?name", main):
        return {"name": STRONG}
    # A form may head the two parts "Name (First)" and "Name (Last)".
    part = re.fullmatch(r"(?:.* )?name (first|last)", whole)
    if part and not re.search(r"\b(first|last|surname)\b", whole[: part.start(1)]):
        return {f"{part[1]}_name": STRONG}
    has_last, has_first = re.search(_LAST, main), re.search(_FIRST, main)
    rest = re.sub(f"{_LAST}|{_FIRST}", "", main)
    if has_last and not has_first and not re.search(rf"{_NAME}|\bfirst\b", rest):
        return {"last_name": STRONG}
    if has_first and not has_last and not re.search(r"\blast\b", rest):
        return {"first_name": STRONG}
    if has_last or has_first or re.search(_NAME, main):
        return {"name": STRONG}
    if re.search(_PERSON, main) and not re.search(_ID, main):
        return {"name": STRONG if len(main.split()) == 1 else WEAK}
    return {}
