"""A system sees one section at a time, and the event puts the sections' rounds together."""

import random
from dataclasses import replace

import pytest

from swissopt.models.errors import InputError, InvalidPairingError, NoLegalPairingError
from swissopt.models.messages import Level, msg
from swissopt.models.players import Player
from swissopt.models.rounds import Color, Game, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.breaches import round_breaches
from swissopt.systems.event.length import with_length
from swissopt.systems.event.planning import plan_round, prepared
from swissopt.systems.features import Feature
from swissopt.systems.registry import SYSTEMS, system_named


def event(rules, **sizes):
    players = tuple(
        Player(f"{name}{n}", f"{name}{n}", rating=2000 - 10 * n, section=name)
        for name, size in sizes.items()
        for n in range(1, size + 1)
    )
    return with_length(Tournament(Settings(rules=rules, rounds=3, first_color=Color.WHITE), players))[0]


def played_on(tournament):
    """Pair a round as a director does. A game's result depends only on its players."""
    plan = plan_round(prepared(tournament, {"A", "B"})[0])
    assert round_breaches(plan.before, plan.round) == []
    results = [Result.WHITE_WINS, Result.BLACK_WINS]
    games = (replace(g, result=random.Random(g.white + g.black).choice(results)) for g in plan.round.games)
    return replace(plan.before, rounds=(*plan.before.rounds, replace(plan.round, games=tuple(games))))


def pairs(round_, section):
    return [(game.white, game.black) for game in round_.games if game.white.startswith(section)]


@pytest.mark.parametrize("rules", [system.name for system in SYSTEMS if Feature.TEAMS not in system.supports])
def test_a_section_is_paired_as_it_would_be_alone_on_boards_of_its_own(rules):
    together, alone = event(rules, A=7, B=10), event(rules, B=10)
    for _ in range(3):
        together, alone = played_on(together), played_on(alone)
        games = together.rounds[-1].games
        assert len({game.board for game in games}) == len(games)
        assert pairs(together.rounds[-1], "B") == pairs(alone.rounds[-1], "B") != []


def test_a_forfeit_is_announced_with_its_players():
    tournament = event("round-robin", A=4, B=4)
    away = tuple(replace(p, first_round=2) if p.id == "B1" else p for p in tournament.players)
    (warning,) = plan_round(replace(tournament, players=away)).messages
    assert str(warning) == "B1 is away in round 1, and loses the game against B4 by forfeit."
    assert warning.level is Level.WARNING


@pytest.mark.parametrize("rules", ["club", "round-robin", "knockout"])
def test_a_game_across_sections_is_a_breach(rules):
    found = round_breaches(event(rules, A=2, B=2), Round(1, (Game(1, "A1", "B1"),)))
    assert "A1 and B1 (board 1) are in different sections." in map(str, found)


def test_an_allowed_rule_is_broken_in_every_section_that_needs_it():
    stuck = played_on(event("club", A=2, B=2))
    with pytest.raises(NoLegalPairingError):
        plan_round(stuck)
    plan = plan_round(stuck, allow=["no-rematch"])
    forced = [(board.white, board.black) for board in plan.before.settings.fixed if board.force]
    assert forced == [("A2", "A1"), ("B2", "B1")] == pairs(plan.round, "")


def test_a_round_that_breaks_its_own_system_is_not_returned(monkeypatch):
    monkeypatch.setattr(system_named("round-robin"), "breaches", lambda *_: [msg("Wrong.")], raising=True)
    with pytest.raises(InvalidPairingError, match="Wrong"):
        plan_round(event("round-robin", A=4))


def test_an_unknown_solver_is_refused():
    with pytest.raises(InputError, match="fast, plain"):
        plan_round(event("club", A=4), solver="slow")
