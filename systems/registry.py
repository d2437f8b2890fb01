"""The only list of the pairing systems. Importing it loads neither pandas nor the solver library."""

from collections.abc import Collection
from difflib import get_close_matches

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, joined, msg, sentences
from swissopt.models.settings import Settings
from swissopt.systems.knockout.system import Knockout
from swissopt.systems.protocol import System
from swissopt.systems.round_robin.system import DoubleRoundRobin, RoundRobin
from swissopt.systems.swiss.system import Club, FideDutch, Matching, NoColors, UsChess

SYSTEMS: list[System] = [
    Club(),
    FideDutch(),
    UsChess(),
    NoColors(),
    Matching("dutch"),
    Matching("burstein"),
    Matching("monrad"),
    Matching("random"),
    Matching("random2"),
    RoundRobin(),
    DoubleRoundRobin(),
    Knockout(),
]

FOR_SMALL_FIELDS: System = RoundRobin()  # recommended where a Swiss would run short of opponents
FOR_QUAD_REMAINDERS: System = UsChess()  # if the event itself names no Swiss
TRF_DEFAULT: System = FideDutch()  # what a TRF means if it names no system


def find_system(name: str) -> System | None:
    """Return the system of that name, in any letter case, if there is one."""
    key = name.strip().lower()
    return next((system for system in SYSTEMS if system.name == key), None)


def system_named(name: str) -> System:
    """Return the system of that name, or raise InputError with the nearest one."""
    if system := find_system(name):
        return system
    raise InputError(unknown_rules(name, [system.name for system in SYSTEMS]))


def unknown_rules(name: str, known: Collection[str]) -> Message:
    nearest = get_close_matches(name.strip().lower(), known, n=1)
    return sentences(
        msg("There are no rules called {name!r}.", name=name),
        msg("Did you mean {name}?", name=nearest[0]) if nearest else None,
        msg("Choose from: {names}.", names=joined(known)),
    )


def system_of(settings: Settings) -> System:
    """Return the system that the settings name, or that their rules file builds on.

    A misspelled name must not stop a director from entering results, so it behaves as the default here.
    Whatever pairs or judges a round asks `pairing_system`, which refuses it.
    """
    return find_system(base_name(settings)) or SYSTEMS[0]


def pairing_system(settings: Settings) -> System:
    """Return the same as `system_of`, but raise InputError for a name that no system has."""
    return system_named(base_name(settings))


def system_for_trf(code: str) -> System | None:
    """Return the system that a TRF's record 192 names, if swissopt has it."""
    return next((s for s in SYSTEMS if code and code in (s.trf_code, *s.trf_aliases)), None)


def rules_name(settings: Settings) -> str:
    """Return what a tournament's rules are called: by their rules file, if they have one."""
    return settings.variant.name if settings.variant else system_named(settings.rules).name


def title_of(settings: Settings) -> Message:
    """Return how a tournament is paired, in the words of a heading."""
    system = find_system(settings.rules)
    if system and not settings.variant:
        return system.title
    return msg(
        "Paired by the {rules} rules", rules=settings.variant.name if settings.variant else settings.rules
    )


def base_name(settings: Settings) -> str:
    """Return the name of the system as it was typed, in the settings or in their rules file."""
    return settings.variant.base if settings.variant else settings.rules
