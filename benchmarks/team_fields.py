"""Simulated team events."""

import random
from collections.abc import Iterator
from dataclasses import replace

from swissopt.models.players import Player
from swissopt.models.rounds import Color, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import KeepApart, Settings
from swissopt.models.teams.settings import ColorType, Score, TeamSettings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.planning import plan_round, prepared

_FORFEITS = (Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT)
_BYES = (PlayerOutcome.ABSENT, PlayerOutcome.HALF_BYE, PlayerOutcome.FULL_BYE)


def usual_event(size: int, boards: int = 6, color_type: ColorType = ColorType.A) -> Tournament:
    """Nine rounds in which everybody turns up."""
    teams = TeamSettings(boards=boards, color_type=color_type)
    settings = Settings(f"{size} teams", 9, "fide-team", Color.WHITE, teams=teams)
    return Tournament(settings, tuple(p for team in range(size) for p in _roster(team, size, boards)))


def untidy_event(dice: random.Random) -> Tournament:
    """A small event by any settings, with late entries, withdrawals, byes, short teams and bans."""
    size, boards, rounds = dice.randint(8, 22), dice.randint(2, 4), dice.randint(4, 8)
    rosters = [
        _untidy(_roster(team, size, boards + dice.randint(0, 1)), rounds, dice) for team in range(size)
    ]
    teams = TeamSettings(
        boards=boards,
        order=tuple(_name(team) for team in range(size)),
        primary=dice.choice(list(Score)),
        secondary_for_colors=dice.random() < 0.7,
        color_type=dice.choice(list(ColorType)),
    )
    bans = (
        KeepApart(
            tuple(roster[0].id for roster in dice.sample(rosters, 2)), last_round=dice.randint(2, rounds)
        )
        for _ in range(dice.randint(0, 4))
    )
    settings = Settings(
        "Untidy",
        rounds,
        "fide-team",
        dice.choice(list(Color)),
        keep_apart=tuple(bans),
        acceleration="baku" if teams.primary is Score.MATCH_POINTS and dice.random() < 0.25 else "",
        teams=teams,
    )
    return Tournament(settings, tuple(player for roster in rosters for player in roster))


def played(event: Tournament, dice: random.Random, forfeits: float = 0) -> Iterator[Tournament]:
    """Yield the event after each round. `forfeits` is the share of games, and of matches, not played."""
    for _ in range(event.settings.rounds or 0):
        event, _ = prepared(event, [""])
        event = event.followed_by(_finished(event, plan_round(event).round, dice, forfeits))
        yield event


def _name(team: int) -> str:
    return f"Team {team + 1:04}"


def _roster(team: int, size: int, players: int) -> list[Player]:
    name, rating = _name(team), 2600 - 1000 * team // size
    return [
        Player(f"{team + 1}-{place}", f"{name}, P{place}", rating - 20 * place, other=(("team", name),))
        for place in range(1, players + 1)
    ]


def _untidy(roster: list[Player], rounds: int, dice: random.Random) -> list[Player]:
    """The first player misses only what the whole team misses, so that every match has a game."""
    first = dice.randint(2, 3) if dice.random() < 0.12 else 1
    last = dice.randint(3, rounds) if dice.random() < 0.05 else None
    numbers = range(first, (last or rounds) + 1)
    byes = {number: dice.choice(_BYES) for number in numbers if dice.random() < 0.04}
    players = []
    for player in roster:
        own = {n: PlayerOutcome.ABSENT for n in numbers if player is not roster[0] and dice.random() < 0.1}
        asked = tuple(sorted((own | byes).items()))
        players.append(replace(player, first_round=first, last_round=last, byes=asked))
    return players


def _finished(event: Tournament, round_: Round, dice: random.Random, forfeits: float) -> Round:
    matches = sorted({game.seat.match for game in round_.games if game.seat})
    forfeited = {match for match in matches if dice.random() < forfeits}

    def result(game: Game) -> Result:
        if (game.seat and game.seat.match in forfeited) or dice.random() < forfeits:
            return dice.choice(_FORFEITS)
        if dice.random() < 0.3:
            return Result.DRAW
        lead = (event.by_id[game.white].rating or 0) - (event.by_id[game.black].rating or 0)
        return Result.WHITE_WINS if dice.random() < 1 / (1 + 10 ** (-lead / 400)) else Result.BLACK_WINS

    return replace(round_, games=tuple(replace(game, result=result(game)) for game in round_.games))
