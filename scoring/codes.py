"""The tiebreak codes that swissopt knows, as TRF spells them."""

from collections.abc import Sequence
from dataclasses import dataclass

from swissopt.models.errors import InputError

DEFAULT_ORDER = ("BH/C1", "BH", "SB")

_NAMES = {"BH": "Buchholz", "SB": "Sonneborn-Berger"}


@dataclass(frozen=True, slots=True)
class Tiebreak:
    base: str
    cut: int = 0  # how many of the least significant rounds are left out (C.07, 14)

    @property
    def code(self) -> str:
        return f"{self.base}/C{self.cut}" if self.cut else self.base

    @property
    def name(self) -> str:
        return f"{_NAMES[self.base]} Cut-{self.cut}" if self.cut else _NAMES[self.base]


_KNOWN = {t.code: t for t in (Tiebreak(base, cut) for base in _NAMES for cut in (0, 1, 2))}


def _as_in_trf(code: str) -> str:
    """The Handbook writes BH-C1 for BH/C1."""
    return code.strip().upper().replace("-", "/")


def is_known(code: str) -> bool:
    return _as_in_trf(code) in _KNOWN


def parse_tiebreaks(codes: Sequence[str]) -> tuple[Tiebreak, ...]:
    """Read a list of codes, or one string of them with commas between. A repeat adds nothing."""
    if isinstance(codes, str):
        codes = codes.replace(",", " ").split()
    for code in codes:
        if not is_known(code):
            raise InputError(f"There is no tiebreak {code!r}. The tiebreaks are {', '.join(_KNOWN)}.")
    return tuple(dict.fromkeys(_KNOWN[_as_in_trf(code)] for code in codes))
