"""Simulated team events."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from swissopt.models.players import Player
from swissopt.models.rounds import Color, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import KeepApart, Settings
from swissopt.models.teams.settings import ColorType, Score, TeamSettings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.planning import plan_round, prepared

SIX_BOARDS = TeamSettings(boards=6)
_FORFEITS = (Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT)
_BYES = (PlayerOutcome.ABSENT, PlayerOutcome.HALF_BYE, PlayerOutcome.FULL_BYE)


def usual_event(
    size: int, rounds: int = 9, teams: TeamSettings = SIX_BOARDS, bans: Sequence[range] = ()
) -> Tournament:
    """An event in which everybody turns up. Each ban holds the places of teams that must not meet."""
    rosters = [_roster(team, size, teams.boards) for team in range(size)]
    apart = tuple(KeepApart(tuple(rosters[team][0].id for team in ban)) for ban in bans)
    settings = Settings(f"{size} teams", rounds, "fide-team", Color.WHITE, keep_apart=apart, teams=teams)
    return Tournament(settings, tuple(player for roster in rosters for player in roster))


def untidy_swiss(dice: random.Random) -> Tournament:
    """A small event by any settings, with late entries, withdrawals, byes, short teams and bans."""
    size, rounds = dice.randint(6, 30), dice.randint(4, 9)
    teams = _any_settings(size, dice)
    rosters = [
        _untidy(_roster(team, size, teams.boards + dice.randint(0, 1)), rounds, dice) for team in range(size)
    ]
    bans = (
        KeepApart(
            tuple(roster[0].id for roster in dice.sample(rosters, dice.randint(2, 4))),
            first_round=dice.randint(1, 2),
            last_round=dice.randint(2, rounds),
        )
        for _ in range(dice.randint(0, 4))
    )
    suits_baku = teams.primary is Score.MATCH_POINTS and teams.win == 2 * teams.draw
    settings = Settings(
        "Untidy",
        rounds,
        "fide-team",
        dice.choice(list(Color)),
        keep_apart=tuple(bans),
        acceleration="baku" if suits_baku and dice.random() < 0.5 else "",
        teams=teams,
    )
    return Tournament(settings, tuple(player for roster in rosters for player in roster))


def untidy_round_robin(dice: random.Random) -> Tournament:
    """A single or a double round robin, with absent players and teams that leave."""
    size, cycles = dice.randint(3, 12), dice.randint(1, 2)
    teams, rounds = _any_settings(size, dice), cycles * (size + size % 2 - 1)
    players = []
    for team in range(size):
        last = dice.randint(2, rounds) if dice.random() < 0.05 else None
        players += _with_absences(_roster(team, size, teams.boards + 1), 1, last, {}, rounds, dice)
    rules = "team-round-robin" if cycles == 1 else "team-double-round-robin"
    return Tournament(Settings("Untidy", rounds, rules, teams=teams), tuple(players))


def _any_settings(size: int, dice: random.Random) -> TeamSettings:
    boards, win = dice.randint(2, 5), Fraction(dice.choice((2, 2, 3)))
    bye_wins = dice.random() < 0.25
    return TeamSettings(
        boards=boards,
        order=tuple(_name(team) for team in range(size)),
        board_colors=dice.choice(("WB", "WBBW")),
        primary=dice.choice(list(Score)),
        secondary_for_colors=dice.random() < 0.6,
        color_type=dice.choice(list(ColorType)),
        win=win,
        bye_match_points=win if bye_wins else None,
        bye_game_points=Fraction(boards) if bye_wins else None,
    )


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
    first = dice.randint(2, 3) if dice.random() < 0.08 else 1
    last = dice.randint(3, rounds) if dice.random() < 0.05 else None
    byes = {n: dice.choice(_BYES) for n in range(first, (last or rounds) + 1) if dice.random() < 0.04}
    return _with_absences(roster, first, last, byes, rounds, dice)


def _with_absences(
    roster: list[Player],
    first: int,
    last: int | None,
    byes: dict[int, PlayerOutcome],
    rounds: int,
    dice: random.Random,
) -> list[Player]:
    """The first player misses only what the whole team misses, so that every match has a game."""
    numbers = range(first, (last or rounds) + 1)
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
        if game.result is not Result.PENDING:
            return game.result
        if (game.seat and game.seat.match in forfeited) or dice.random() < forfeits:
            return dice.choice(_FORFEITS)
        if dice.random() < 0.3:
            return Result.DRAW
        lead = (event.by_id[game.white].rating or 0) - (event.by_id[game.black].rating or 0)
        return Result.WHITE_WINS if dice.random() < 1 / (1 + 10 ** (-lead / 400)) else Result.BLACK_WINS

    return replace(round_, games=tuple(replace(game, result=result(game)) for game in round_.games))
