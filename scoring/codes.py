"""The tiebreak codes that swissopt knows: FIDE's as TRF spells them, and US Chess's by name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, joined, msg, sentences
from swissopt.models.teams.settings import Score

DEFAULT_ORDER = ("BH/C1", "BH", "SB")
TEAM_SWISS_ORDER = ("MPvGP", "EDE", "EMGSB/C1", "BH")
TEAM_ROUND_ROBIN_ORDER = ("MPvGP", "EDE", "EMGSB", "TBR")

_SCORES = {"MP": Score.MATCH_POINTS, "GP": Score.GAME_POINTS}
# The score of the opponents' totals, and that of the points earned against them.
EXTENDED_SONNEBORN_BERGER = {
    f"E{total[0]}{earned[0]}SB": (_SCORES[total], _SCORES[earned]) for total in _SCORES for earned in _SCORES
}

# Each tiebreak's name, and the first letters of the modifiers that it takes.
_FOR_PLAYERS = {
    "DE": (msg("Direct encounter"), "P"),
    "WIN": (msg("Wins"), ""),
    "WON": (msg("Games won"), ""),
    "BPG": (msg("Games with Black"), ""),
    "BWG": (msg("Wins with Black"), ""),
    "PS": (msg("Progressive scores"), "C"),
    "REP": (msg("Rounds elected to play"), ""),
    "STD": (msg("Standard points"), ""),
    "TPN": (msg("Pairing number"), "R"),
    "BH": (msg("Buchholz"), "CMPF"),
    "AOB": (msg("Average of opponents' Buchholz"), "F"),
    "FB": (msg("Fore Buchholz"), "CMP"),
    "SB": (msg("Sonneborn-Berger"), "CMP"),
    "KS": (msg("Koya"), "L"),
    "ARO": (msg("Average rating of opponents"), "CMU"),
    "TPR": (msg("Performance rating"), "U"),
    "PTP": (msg("Perfect performance"), "U"),
    "APRO": (msg("Average performance of opponents"), "U"),
    "APPO": (msg("Average perfect performance of opponents"), "U"),
    "RTNG": (msg("Rating"), "RU"),
    "PTS": (msg("Points"), ""),
    "LOTS": (msg("Drawing of lots"), ""),
    "modified-median": (msg("Modified Median"), ""),
    "solkoff": (msg("Solkoff"), ""),
    "cumulative": (msg("Cumulative"), ""),
    "median": (msg("Median"), ""),
    "head-to-head": (msg("Result between tied players"), ""),
    "most-blacks": (msg("Most Blacks"), ""),
    "kashdan": (msg("Kashdan"), ""),
    "sonneborn-berger": (msg("US Chess Sonneborn-Berger"), ""),
    "opposition-cumulative": (msg("Cumulative of opposition"), ""),
    "opposition-performance": (msg("Opposition's performance"), ""),
    "opposition-rating": (msg("Average rating of opposition"), ""),
}
_FOR_TEAMS = {
    "MPTS": (msg("Match points"), ""),
    "GPTS": (msg("Game points"), ""),
    "MPvGP": (msg("Secondary score"), ""),
    "EMMSB": (msg("Sonneborn-Berger, match points by match points"), "CP"),
    "EMGSB": (msg("Sonneborn-Berger, match points by game points"), "CP"),
    "EGMSB": (msg("Sonneborn-Berger, game points by match points"), "CP"),
    "EGGSB": (msg("Sonneborn-Berger, game points by game points"), "CP"),
    "EDE": (msg("Extended direct encounter"), "P"),
    "EDEBT": (msg("Extended direct encounter, board count and top boards"), "P"),
    "EDEBB": (msg("Extended direct encounter, board count and bottom board elimination"), "P"),
    "EDET": (msg("Extended direct encounter and top boards"), "P"),
    "EDEB": (msg("Extended direct encounter and bottom board elimination"), "P"),
    "SSSC": (msg("Scores and schedule strength"), "PFK"),
    "BC": (msg("Board count"), ""),
    "TBR": (msg("Top board results"), ""),
    "BBE": (msg("Bottom board elimination"), ""),
}
TEAM_CODES = tuple(_FOR_TEAMS)
_KINDS = _FOR_PLAYERS | _FOR_TEAMS
_BY_CAPITALS = {base.upper(): base for base in _KINDS if not base.islower()}
_IN_EITHER_SCORE = (
    "DE",
    "WIN",
    "WON",
    "BPG",
    "BWG",
    "PS",
    "REP",
    "STD",
    "BH",
    "AOB",
    "FB",
    "SB",
    "KS",
    "PTS",
)
_TEAM_PLACES = ("EDE", "EDEBT", "EDEBB", "EDET", "EDEB", "TBR", "BBE")  # whose value is a place in a tie


def _slug(name: str) -> str:
    return re.sub(r"[ _]", "-", name.lower()).replace("'", "")


# A director may type a tiebreak's English name in place of its code.
_BY_NAME = {_slug(name.text): base for base, (name, _) in _KINDS.items()}
_AMONG_THE_TIED = ("DE", "head-to-head", "BC", *_TEAM_PLACES)  # which may split a smaller tie another time
_SPELLED = {"C": "/C1, /C2", "M": "/M1, /M2", "L": "/L+1, /L-1", "U": "/U1400", "K": "/K4"}
_MODIFIER = re.compile(r"[/-]([CM][12](?![0-9])|L[+-]?[0-9]{1,2}|U[0-9]{1,4}|K[1-9][0-9]{0,2}|[PFR])")
_SCORE = re.compile(":([MG]P)")


@dataclass(frozen=True)
class Tiebreak:
    """A tiebreak with its modifiers (C.07, 14)."""

    base: str
    cut: int = 0  # how many of the least significant rounds are left out
    median: bool = False  # whether as many of the most significant are left out too
    limit: int = 0  # half points added to Koya's threshold
    forfeits: bool = False  # whether they count as played
    fore: bool = False
    reverse: bool = False
    unrated: int | None = None  # the rating that stands in for a missing one
    turn: int = 1  # 2 for its second place in one list
    score: Score | None = None  # which of a team's two it reads, by default the primary
    divisor: int = 0  # in place of the one that SSSC works out

    @cached_property
    def code(self) -> str:
        again = f"#{self.turn}" if self.turn > 1 else ""
        score = next((f":{code}" for code, score in _SCORES.items() if score is self.score), "")
        return "/".join([self.base + score, *(code for code, _ in self._modifiers())]) + again

    @property
    def name(self) -> Message:
        scores = {Score.MATCH_POINTS: msg("in match points"), Score.GAME_POINTS: msg("in game points")}
        score = scores[self.score] if self.score else None
        return joined([_KINDS[self.base][0], score, *(words for _, words in self._modifiers())], " ")

    @property
    def is_for_teams(self) -> bool:
        return self.base in _FOR_TEAMS or self.score is not None

    @property
    def needs_ratings(self) -> bool:
        """Whether an unrated player takes it off the list (10)."""
        return "U" in _KINDS[self.base][1] and self.unrated is None

    @property
    def lowest_first(self) -> bool:
        return (self.base in ("DE", "TPN", "LOTS", "BC", *_TEAM_PLACES)) != self.reverse

    def _modifiers(self) -> list[tuple[str, Message]]:
        every = (
            (self.cut and self.median, f"M{self.cut}", msg("Median-{cut}", cut=self.cut)),
            (self.cut and not self.median, f"C{self.cut}", msg("Cut-{cut}", cut=self.cut)),
            (self.limit, f"L{self.limit:+}", msg("Limit {limit:+}", limit=self.limit)),
            (self.forfeits, "P", msg("with forfeits as played")),
            (self.fore, "F", msg("with the last round drawn")),
            (self.divisor, f"K{self.divisor}", msg("with the divisor {divisor}", divisor=self.divisor)),
            (self.reverse, "R", msg("reversed")),
            (
                self.unrated is not None,
                f"U{self.unrated}",
                msg("with the unrated at {rating}", rating=self.unrated),
            ),
        )
        return [(code, words) for applies, code, words in every if applies]


def after_score(codes: Sequence[str]) -> tuple[str, ...]:
    """FIDE's lists begin with PTS, the score. It stays in a list only where something comes before it."""
    is_score = [code.strip().upper() in ("PTS", "POINTS") for code in codes]
    if is_score[:1] != [True]:
        return tuple(codes)
    return tuple(code for code, skipped in zip(codes, is_score, strict=True) if not skipped)


def offered_tiebreaks(teams: bool = False) -> tuple[Tiebreak, ...]:
    """Return the tiebreaks to choose from: each kind but the score, and the usual ways to cut it."""
    return tuple(
        Tiebreak(base, cut=cut, median=median, score=score)
        for base, (_, takes) in (_FOR_TEAMS | _FOR_PLAYERS if teams else _FOR_PLAYERS).items()
        for score in ((None, *Score) if teams and base == "BH" else (None,))
        for letter, cut, median in (("", 0, False), ("C", 1, False), ("C", 2, False), ("M", 1, True))
        if letter in takes and base != "PTS"
    )


def is_known(code: str) -> bool:
    try:
        _parse(code)
    except InputError:
        return False
    return True


def parse_tiebreaks(codes: Sequence[str]) -> tuple[Tiebreak, ...]:
    """Read a list of codes, or one string of them with commas between."""
    if isinstance(codes, str):
        parts = (part for part in codes.split(",") if part.strip())
        codes = [code for part in parts for code in ([part] if is_known(part) else part.split())]
    found: list[Tiebreak] = []
    for tiebreak in map(_parse, after_score(codes)):
        while tiebreak.base in _AMONG_THE_TIED and tiebreak in found:
            tiebreak = replace(tiebreak, turn=tiebreak.turn + 1)
        found.append(tiebreak)
    return tuple(dict.fromkeys(found))


def _parse(code: str) -> Tiebreak:
    text = code.strip().upper()
    if (name := _slug(text)) in _KINDS:
        return Tiebreak(name)
    if name in _BY_NAME:
        return Tiebreak(_BY_NAME[name])
    base = _BY_CAPITALS.get(re.split("[:/-]", text)[0])
    if base is None:
        known = msg("The tiebreaks are {codes}.", codes=joined(_FOR_PLAYERS))
        raise InputError(sentences(_unknown(code), _nearest(name), known))
    rest, allowed = text[len(base) :], _KINDS[base][1]
    if score := base in _IN_EITHER_SCORE and _SCORE.search(rest):
        rest = _SCORE.sub("", rest, count=1)
    modifiers = _MODIFIER.findall(rest)
    given = {modifier[0]: modifier[1:] for modifier in modifiers}
    clash = len(given) < len(modifiers) or given.keys() >= {"C", "M"}
    if clash or _MODIFIER.sub("", rest) or not given.keys() <= set(allowed):
        raise InputError(sentences(_unknown(code), _modifiers_taken(base)))
    return Tiebreak(
        base,
        cut=int(given.get("C", given.get("M", 0))),
        median="M" in given,
        limit=int(given.get("L", 0)),
        forfeits="P" in given,
        fore="F" in given,
        reverse="R" in given,
        unrated=int(given["U"]) if "U" in given else None,
        score=_SCORES[score[1]] if score else None,
        divisor=int(given.get("K", 0)),
    )


def _unknown(code: str) -> Message:
    return msg("There is no tiebreak {code!r}.", code=code)


def _modifiers_taken(base: str) -> Message:
    if takes := [_SPELLED.get(letter, f"/{letter}") for letter in _KINDS[base][1]]:
        return msg("{code} takes {modifiers}, each kind at most once.", code=base, modifiers=joined(takes))
    return msg("{code} takes no modifiers.", code=base)


def _nearest(typed: str) -> Message | None:
    every = _BY_NAME | {base.lower(): base for base in _KINDS}
    spellings = {spelling: base for spelling, base in every.items() if base in _FOR_PLAYERS}
    for close in get_close_matches(typed.split("/")[0], spellings, n=1, cutoff=0.5):
        return msg("Did you mean {code} ({name})?", code=spellings[close], name=_KINDS[spellings[close]][0])
    return None
