"""The only list of the pairing systems. Importing it loads neither pandas nor the solver library."""

from collections.abc import Collection
from difflib import get_close_matches
from importlib import import_module

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, joined, msg, sentences
from swissopt.models.settings import Settings
from swissopt.systems.protocol import System


def _system(place: str, *arguments: str) -> System:
    """Make the system whose class is at "module:Class" in this package, so that it needs no import line."""
    module, _, name = place.partition(":")
    system: System = getattr(import_module(f"swissopt.systems.{module}"), name)(*arguments)
    return system


SYSTEMS: list[System] = [
    _system("swiss.system:Club"),
    _system("swiss.system:FideDutch"),
    _system("dubov.system:FideDubov"),
    _system("burstein.system:FideBurstein"),
    _system("swiss.system:UsChess"),
    _system("swiss.system:NoColors"),
    _system("swiss.system:Matching", "dutch"),
    _system("swiss.system:Matching", "burstein"),
    _system("swiss.system:Matching", "monrad"),
    _system("swiss.system:Matching", "random"),
    _system("swiss.system:Matching", "random2"),
    _system("round_robin.system:RoundRobin"),
    _system("round_robin.system:DoubleRoundRobin"),
    _system("knockout.system:Knockout"),
    _system("teams.swiss.system:FideTeam"),
    _system("teams.system:TeamRoundRobin"),
    _system("teams.system:TeamDoubleRoundRobin"),
]

_BY_NAME = {system.name: system for system in SYSTEMS}
FOR_SMALL_FIELDS = _BY_NAME["round-robin"]  # recommended where a Swiss would run short of opponents
FOR_FEW_TEAMS = _BY_NAME["team-round-robin"]
FOR_QUAD_REMAINDERS = _BY_NAME["us-chess"]  # if the event itself names no Swiss
TRF_DEFAULT = _BY_NAME["fide-dutch"]  # what a TRF means if it names no system
BY_SHORT_NAME = {system.short_name: system for system in SYSTEMS if system.short_name}
# The short names of FIDE's other systems, which are refused by name.
NOT_IMPLEMENTED = {"burstein", "dubov", "dutch", "lim"} - BY_SHORT_NAME.keys()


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
