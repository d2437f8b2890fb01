"""The tiebreaks of an event: those that it names, or else its system's."""

from collections.abc import Sequence

from swissopt.models.settings import Settings
from swissopt.scoring.codes import Tiebreak, after_score, parse_tiebreaks
from swissopt.systems.registry import system_of


def announced_codes(settings: Settings) -> tuple[str, ...]:
    return system_of(settings).tiebreaks if settings.tiebreaks is None else after_score(settings.tiebreaks)


def tiebreaks_of(settings: Settings, codes: Sequence[str] | None = None) -> tuple[Tiebreak, ...]:
    """Read these codes, or else the announced ones. One that the system bars is an InputError."""
    tiebreaks = parse_tiebreaks(announced_codes(settings) if codes is None else codes)
    system_of(settings).basis.require_usable(tiebreaks)
    return tiebreaks
