"""Pair a round of a TRF: read, derive, solve and validate."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from swissopt.commands.trf_engine.checker import pairs_of
from swissopt.formats.text import read_text
from swissopt.formats.trf import check_rules_fit, parse_trf
from swissopt.formats.trf.reader import read_unknown_value
from swissopt.models.acceleration import added_points, virtual_points, with_group_a_kept
from swissopt.models.entries import players_to_pair
from swissopt.models.errors import InputError, LimitError, OutOfTurnError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Warn, verbatim
from swissopt.models.position import Pairing
from swissopt.models.rounds import Color
from swissopt.models.sections import sections_of
from swissopt.models.settings import Settings, VirtualPoints
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.settings import Score
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams
from swissopt.systems.event.rule_sets import checked_pairing
from swissopt.systems.features import Feature
from swissopt.systems.registry import TRF_DEFAULT, system_named, system_of

DUTCH = TRF_DEFAULT.name


def pair_file(path: Path, rules: str = DUTCH) -> Pairing:
    """Return the next round of a TRF, as `swissopt-engine -p` does. Ids are the file's numbers."""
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

    Unless `rules` overrules it, a FIDE system other than the one asked for is refused.
    `text` is the file, if it was read. A team event is returned as the tournament of its teams.
    """
    file = None
    if rules is not None and any(mark in rules for mark in "./\\"):
        from swissopt.formats.settings.rules_file import (
            read_rules,  # kept off the usual path, for its import time
        )

        file = read_rules(Path(rules), warn)
        rules = file.variant.base
    name = None if rules is None else swiss_rules(rules)
    text = read_text(path, warn) if text is None else text
    tournament = _under_rules(text, path, name, overrules, warn)
    if tournament.settings.first_color is None:
        tournament = _with_drawn_color(tournament, text, path, warn)
    if has_teams(tournament.settings):
        if baku and tournament.settings.teams.primary is not Score.MATCH_POINTS:
            raise InputError(f"{path} ranks by game points, but Baku needs match points. Leave out -b.")
        # The points in a rules file are those of a game, so they come before the teams' scores.
        settings = file.applied_to(tournament.settings, warn) if file else tournament.settings
        (section,) = sections_of(replace(tournament, settings=settings))
        return _accelerated(team_section(section.as_for_pairing()).tournament, baku, path, warn)
    tournament = _as_for_pairing(_accelerated(tournament, baku, path, warn), text, path)
    return replace(tournament, settings=file.applied_to(tournament.settings, warn)) if file else tournament


def _under_rules(text: str, path: Path, name: str | None, overrules: bool, warn: Warn) -> Tournament:
    tournament = parse_trf(text, str(path), warn, any_system=overrules and name is not None)
    settings = tournament.settings
    if name is not None:
        check_rules_fit(settings, system_named(name), str(path))
    if name is None:
        name = settings.rules
        if Feature.CRITERIA not in system_named(name).supports:
            remedy = "--rules fide-team" if has_teams(settings) else "--dutch or --rules NAME"
            raise InputError(
                f"{path} is a {name} event, which the engine does not pair. "
                f"To pair it as a Swiss, add {remedy}."
            )
    elif settings.rules not in (name, DUTCH):
        # Managers pass --dutch by habit, so a flag alone does not put one FIDE system in another's place.
        if not overrules and (named := system_named(settings.rules)).short_name:
            raise InputError(
                f"{path} names {named.trf_code}. Pair it with --{named.short_name}, "
                f"or overrule the file with --rules {name}."
            )
        warn(verbatim(f"{path} is a {settings.rules} event, but is paired by the {name} rules as asked."))
    return replace(tournament, settings=replace(settings, rules=name))


def _accelerated(tournament: Tournament, baku: bool, path: Path, warn: Warn) -> Tournament:
    """The checker pairs round 1 without its record, so group A is written down while that is at hand."""
    return with_group_a_kept(_with_baku(tournament, path, warn) if baku else tournament)


def _as_for_pairing(tournament: Tournament, text: str, path: Path) -> Tournament:
    """Count each postponed game as a draw, and make up any difference to the file's `X` in virtual points."""
    if not any(round_.postponed_games for round_ in tournament.rounds):
        return tournament
    settings = tournament.settings
    if extra := read_unknown_value(text, str(path)) - settings.points.draw:
        steps = tuple(
            VirtualPoints((game.white, game.black), extra, round_.number + 1, MAX_ROUNDS)
            for round_ in tournament.rounds
            for game in round_.postponed_games
        )
        settings = replace(settings, virtual_points=virtual_points(tournament) + steps)
    return Tournament(settings, tournament.players, tuple(r.as_for_pairing() for r in tournament.rounds))


def _with_drawn_color(tournament: Tournament, text: str, path: Path, warn: Warn) -> Tournament:
    """Draw the initial color from the file's content as JaVaFo does, so that one file gives one round."""
    if Feature.COLORS not in system_of(tournament.settings).supports:
        return tournament
    color = Color.BLACK if crc32(" ".join(text.split()).encode(errors="replace")) % 2 else Color.WHITE
    warn(
        verbatim(
            f"{path} does not give the initial color, so {color} was drawn. "
            'To choose it, add the line "152 W" or "152 B" (or "XXC white1" or "XXC black1").'
        )
    )
    return replace(tournament, settings=replace(tournament.settings, first_color=color))


def _with_baku(tournament: Tournament, path: Path, warn: Warn) -> Tournament:
    """Apply -b. Where the file has virtual points, they are the past and -b is the round to pair."""
    settings, coming = tournament.settings, len(tournament.rounds) + 1
    baku = replace(tournament, settings=replace(settings, acceleration="baku", virtual_points=()))
    if not settings.virtual_points:
        return baku
    if added_points(tournament, coming):
        warn(verbatim(f"{path} gives its own virtual points, which are used in place of -b."))
        return tournament
    if settings.rounds is None:
        return tournament  # a finished report, with no round to pair
    present = tuple(
        replace(step, first_round=coming, last_round=coming)
        for step in virtual_points(baku)
        if step.first_round <= coming <= step.last_round
    )
    return replace(tournament, settings=replace(settings, virtual_points=settings.virtual_points + present))


def refuse_teams(settings: Settings, flag: str) -> None:
    if has_teams(settings):
        raise InputError(f"{flag} is for individual events. For teams, the engine has -p and -c.")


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
    return players_to_pair(tournament)


def format_pairing(pairing: Pairing) -> str:
    """Return the count of pairs, then a pair a line, with the bye last."""
    pairs = pairs_of(pairing)
    return f"{len(pairs)}\n" + "".join(f"{white} {black}\n" for white, black in pairs)
