"""The tiebreaks of an event: those that it names, or else its system's."""

from collections.abc import Sequence

from swissopt.models.errors import InputError
from swissopt.models.messages import joined, msg, sentences
from swissopt.models.sections import Section
from swissopt.models.settings import Settings
from swissopt.scoring.codes import TEAM_CODES, Tiebreak, after_score, parse_tiebreaks
from swissopt.systems.registry import system_of


def announced_codes(settings: Settings) -> tuple[str, ...]:
    return system_of(settings).tiebreaks if settings.tiebreaks is None else after_score(settings.tiebreaks)


def tiebreaks_of(settings: Settings, codes: Sequence[str] | None = None) -> tuple[Tiebreak, ...]:
    """Read these codes, or else the announced ones. One that the system bars is an InputError."""
    basis = system_of(settings).basis
    try:
        tiebreaks = parse_tiebreaks(announced_codes(settings) if codes is None else codes)
    except InputError as error:
        if not basis.for_teams:
            raise
        more = msg(
            "Teams also have {codes}, and :MP or :GP after a code, as in BH:GP/C1.", codes=joined(TEAM_CODES)
        )
        raise InputError(sentences(error.message, more)) from None
    basis.require_usable(tiebreaks)
    return tiebreaks


def section_tiebreaks(section: Section, codes: Sequence[str] | None = None) -> tuple[Tiebreak, ...]:
    """Read these codes, or else the section's.

    A section with rules of its own takes those of the event's tiebreaks that its system allows.
    """
    own, system = section.settings.own_of(section.name), system_of(section.settings)
    if codes is None and own.rules and own.tiebreaks is None:
        inherited = parse_tiebreaks(announced_codes(section.settings))
        usable = tuple(tiebreak for tiebreak in inherited if not system.basis.bars(tiebreak))
        return parse_tiebreaks(system.tiebreaks) if inherited and not usable else usable
    try:
        return tiebreaks_of(section.settings, codes)
    except InputError as error:
        if own.rules or own.tiebreaks:
            raise InputError(section.about(error.message)) from None
        raise
