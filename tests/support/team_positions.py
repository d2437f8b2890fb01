"""Small seeded `fide-team` events, with absences, forfeits and bans, as they stand before each round."""

import random
from dataclasses import replace
from fractions import Fraction

from support.team_events import team_players, with_results

from swissopt.models.errors import NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.models.rounds import Color, PlayerOutcome
from swissopt.models.sections import sections_of
from swissopt.models.settings import KeepApart, Settings, VirtualPoints
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.line_ups import lined_up
from swissopt.models.teams.settings import ColorType, Score, TeamSettings
from swissopt.models.tournament import Tournament
from swissopt.solver.pairing import pair_position
from swissopt.systems.registry import system_named
from swissopt.systems.swiss.rounds import round_of

SYSTEM = system_named("fide-team")


def odd_event(dice, color_type=None):
    """An event before round 1 with absences, and perhaps a ban and virtual points."""
    size, rounds = dice.randint(6, 13), dice.randint(5, 8)
    kinds = (PlayerOutcome.ABSENT, PlayerOutcome.HALF_BYE, PlayerOutcome.FULL_BYE)
    away = {
        first.other: tuple((n, dice.choice(kinds)) for n in range(1, rounds + 1) if dice.random() < 0.08)
        for first in team_players(size, 1, 0)
    }
    players = tuple(replace(player, byes=away[player.other]) for player in team_players(size, 2, 0))
    ids = [player.id for player in players[::2]]
    teams = TeamSettings(
        boards=2,
        primary=dice.choice(list(Score)),
        secondary_for_colors=dice.random() < 0.7,
        color_type=color_type or dice.choice(list(ColorType)),
    )
    settings = Settings(
        rules="fide-team",
        rounds=rounds,
        first_color=dice.choice(list(Color)),
        keep_apart=(KeepApart(tuple(dice.sample(ids, 3))),) * dice.randint(0, 1),
        virtual_points=(VirtualPoints(tuple(ids[:4]), Fraction(1), 1, 2),) * (dice.random() < 0.2),
        teams=teams,
    )
    return Tournament(settings, players)


def solved(section, solver="fast"):
    view = team_section(section)
    try:
        return pair_position(position_of(view.tournament), SYSTEM.among_teams.rules_in(view), solver)
    except NoLegalPairingError:
        return None


def positions(seeds, color_type=None):
    """Yield each section before a round, with its pairing or, at a dead end, None."""
    for seed in seeds:
        dice = random.Random(seed)
        event = odd_event(dice, color_type)
        while len(event.rounds) < event.settings.rounds:
            (section,) = sections_of(event)
            yield section, (pairing := solved(section))
            if pairing is None:
                break
            round_ = lined_up(section, round_of(team_section(section).tournament, [pairing]))
            asked = round_of(event, []).byes
            event = with_results(
                event.followed_by(replace(round_, byes=(*{*round_.byes, *asked},))), dice, 0.2
            )
