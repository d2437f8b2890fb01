"""Play one simulated tournament. Its luck depends on the seed and its index, and never on the rules."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from swissopt.models.entries import players_to_pair
from swissopt.models.errors import NoLegalPairingError
from swissopt.models.players import initial_order
from swissopt.models.rounds import Color, Round
from swissopt.models.sections import Section
from swissopt.models.tournament import Tournament
from swissopt.research.playing.cell import Cell
from swissopt.research.playing.population import Dice, with_absences
from swissopt.research.playing.results import Hall, sits_wrong
from swissopt.systems.event.rule_sets import checked_pairing, round_of
from swissopt.systems.features import Feature
from swissopt.systems.protocol import System
from swissopt.systems.registry import system_of


class Simulated(NamedTuple):
    tournament: Tournament
    strongest_first: list[str]
    solve_seconds: float
    failed: bool  # the tournament stops short, at a round with no legal pairing
    strength: Mapping[str, float]
    by_seed: list[str]  # by rating, whatever the variant's seeding
    by_lot: list[str]  # the order of those whom the tiebreaks leave level
    followed: str | None
    replays: Mapping[tuple[int, int], int]  # of a knockout's drawn games, by round and board


def simulate(cell: Cell, seed: int, index: int) -> Simulated:
    dice, design, system = Dice(seed, index), cell.design, system_of(cell.settings)
    players, strengths = cell.population.draw(dice)
    ids, by_seed = [player.id for player in players], [player.id for player in initial_order(players)]
    # Equal strengths go by lot: the entry list's order would favor rules that keep the seeding.
    ranked = sorted(zip(strengths, dice.uniform("equals", len(ids)), ids, strict=True), reverse=True)
    strongest_first = [player for _, _, player in ranked]
    followed = design.followed.among(by_seed, strongest_first)
    forced = [(each.player.among(by_seed, strongest_first) or followed or "", each) for each in design.force]
    players, away = with_absences(players, cell.rates, cell.settings.rounds or 0, dice), []
    if Feature.ABSENCES not in system.supports:
        away = [(number, player.id) for player in players for number, _ in player.byes]
        players = tuple(replace(player, byes=()) for player in players)
    strength = dict(zip(ids, strengths, strict=True))
    hall = Hall(cell, dice, strength, forced, frozenset(away), Feature.BRACKET in system.supports)
    opening = design.opening(cell.settings, players, by_seed, dice)
    tournament, seconds, failed = _played_out(system, opening, hall, followed)
    by_lot = [ids[row] for row in dice.order("ties", len(ids))]
    return Simulated(
        tournament, strongest_first, seconds, failed, strength, by_seed, by_lot, followed, hall.replays
    )


def whole(tournament: Tournament) -> Section:
    """Return a simulated tournament as the one section that it is."""
    return Section("", frozenset(tournament.by_id), tournament)


def _played_out(
    system: System, tournament: Tournament, hall: Hall, followed: str | None
) -> tuple[Tournament, float, bool]:
    """Return the tournament as far as it goes, the seconds spent on pairing, and whether it is stuck."""
    seconds, color = 0.0, hall.cell.design.followed_color
    while not _is_over(system, tournament):
        start = time.perf_counter()
        try:
            round_ = _next_round(system, tournament)
            if color and followed and round_.number == 1:
                tournament, round_ = _opened_with(system, tournament, round_, followed, color)
        except NoLegalPairingError:
            return tournament, seconds, True
        seconds += time.perf_counter() - start
        tournament = tournament.followed_by(hall.played(round_))
    return tournament, seconds, False


def _is_over(system: System, tournament: Tournament) -> bool:
    is_decided = system.basis.is_decided  # walkovers can end a knockout early
    if len(tournament.rounds) == tournament.settings.rounds:
        return True
    return is_decided is not None and is_decided(whole(tournament))


def _next_round(system: System, tournament: Tournament) -> Round:
    if Feature.CRITERIA in system.supports and not tournament.settings.look_ahead:
        # This is the round that `plan` gives, less the cost of its warnings about later rounds.
        return round_of(tournament, [checked_pairing(tournament, players_to_pair(tournament))])
    round_ = system.plan(whole(tournament), (), "fast").round
    if Feature.SCORING_BYES in system.supports:
        return replace(round_, byes=round_.byes + round_of(tournament, []).byes)
    return round_


def _opened_with(
    system: System, tournament: Tournament, first: Round, player: str, color: Color
) -> tuple[Tournament, Round]:
    """Return the tournament and its round 1, with the first color that gives the player this one."""

    def is_wrong(round_: Round) -> bool:
        return any(sits_wrong(game, player, color) for game in round_.games)

    if is_wrong(first):
        other = (tournament.settings.first_color or Color.WHITE).opposite
        tournament = replace(tournament, settings=replace(tournament.settings, first_color=other))
        first = _next_round(system, tournament)
    if is_wrong(first):  # These rules draw a lot for each board, so the mirror image is as likely.
        first = replace(first, games=tuple(replace(g, white=g.black, black=g.white) for g in first.games))
    return tournament, first
