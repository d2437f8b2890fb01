"""Pair a round of a TRF: read, derive, solve and validate."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from swissopt.commands.trf_engine.checker import pairs_of
from swissopt.formats.text import read_text
from swissopt.formats.trf import parse_trf
from swissopt.models.entries import players_to_pair
from swissopt.models.errors import InputError, LimitError, OutOfTurnError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Warn, verbatim
from swissopt.models.position import Pairing
from swissopt.models.tournament import Tournament
from swissopt.systems.event.rule_sets import checked_pairing
from swissopt.systems.features import Feature
from swissopt.systems.registry import TRF_DEFAULT, system_named, system_of

DUTCH = TRF_DEFAULT.name


def pair_file(path: Path, rules: str = DUTCH) -> Pairing:
    """Return the next round of a TRF, as `swissopt-engine -p` does. Ids are starting ranks."""
    tournament = read_tournament(path, rules, lambda message: None)
    return checked_pairing(tournament, coming_field(tournament, path))


def swiss_rules(name: str) -> str:
    """Return the rules' proper name, provided that the engine pairs by them."""
    system = system_named(name)
    if Feature.CRITERIA not in system.supports:
        raise InputError(
            f"The engine pairs Swiss events only. "
            f"For a {system.name}, use `swissopt init` or `swissopt import-trf`."
        )
    return system.name


def read_tournament(
    path: Path,
    rules: str | None,
    warn: Warn,
    baku: bool = False,
    overrules: bool = True,
    text: str | None = None,
) -> Tournament:
    """Read a TRF, to be paired by `rules` or else by the system that it names.

    Unless `rules` overrules it, a system that swissopt lacks is refused. `text` is the file, if it was read.
    """
    if rules is not None and any(mark in rules for mark in "./\\"):
        from swissopt.formats.settings.rules_file import (
            read_rules,  # kept off the usual path, for its import time
        )

        file = read_rules(Path(rules), warn)
        tournament = read_tournament(path, file.variant.base, warn, baku, overrules, text)
        return replace(tournament, settings=file.applied_to(tournament.settings, warn))
    name = None if rules is None else swiss_rules(rules)
    text = read_text(path, warn) if text is None else text
    tournament = parse_trf(text, str(path), warn, any_system=overrules and name is not None)
    settings = tournament.settings
    if name is None:
        name = settings.rules
        if Feature.CRITERIA not in system_named(name).supports:
            raise InputError(
                f"{path} is a {name} event, which the engine does not pair. "
                "To pair it as a Swiss, add --dutch or --rules NAME."
            )
    elif settings.rules not in (name, DUTCH):
        warn(verbatim(f"{path} is a {settings.rules} event, but is paired by the {name} rules as asked."))
    if baku and settings.virtual_points:
        warn(verbatim(f"{path} gives its own virtual points, which are used in place of -b."))
    settings = replace(settings, rules=name, acceleration="baku" if baku else settings.acceleration)
    return replace(tournament, settings=settings)


def coming_field(tournament: Tournament, path: Path) -> Collection[str]:
    """Return who plays the next round, or say why the file does not determine that round."""
    settings, number = tournament.settings, len(tournament.rounds) + 1
    if tournament.rounds and (games := tournament.rounds[-1].open_games):
        pairs = ", ".join(f"{game.white}-{game.black}" for game in games)
        raise OutOfTurnError(
            f"{path}: round {number - 1} has no result for {pairs}. Enter the results first."
        )
    if number > MAX_ROUNDS:
        raise LimitError(f"{path}: a tournament can have at most {MAX_ROUNDS} rounds.")
    if settings.rounds is None:
        raise InputError(
            f"{path} does not give the number of rounds, and the final round has rules of its own. "
            'Add a line such as "142 9" or "XXR 9".'
        )
    if number > settings.rounds:
        raise OutOfTurnError(
            f"{path}: all {settings.rounds} rounds are paired. For another, raise record 142 or XXR."
        )
    if settings.first_color is None and Feature.COLORS in system_of(settings).supports:
        raise InputError(
            f"{path} does not give the initial color, which is drawn by lot. "
            'Add the line "152 W" or "152 B" (or "XXC white1" or "XXC black1").'
        )
    return players_to_pair(tournament)


def format_pairing(pairing: Pairing) -> str:
    """Return the count of pairs, then a pair a line, with the bye last."""
    pairs = pairs_of(pairing)
    return f"{len(pairs)}\n" + "".join(f"{white} {black}\n" for white, black in pairs)
