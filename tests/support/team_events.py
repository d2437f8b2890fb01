"""Seeded team events. Player "B3" is the third of team Birch, and ratings fall by team and by board."""

import random
from dataclasses import replace

from swissopt.api.event.core import event_over
from swissopt.director.audit.check import check_state
from swissopt.director.rounds.pair import pair_next_round
from swissopt.formats.store import MemoryStore, State
from swissopt.models.players import Player
from swissopt.models.rounds import Color, Result
from swissopt.models.settings import Settings
from swissopt.models.teams.settings import TeamSettings
from swissopt.models.tournament import Tournament

TEAMS = "Aspen Birch Cedar Dogwood Elm Fir Ginkgo Hazel Ironwood Juniper Kapok Larch".split()  # noqa: SIM905
PLAYED = (Result.WHITE_WINS, Result.BLACK_WINS, Result.DRAW)
FORFEITS = (Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT)


def team_players(teams=4, boards=4, reserves=1):
    """Return the entries. Past the twelfth team, "T13-2" is the second player of "Team 13"."""
    players = []
    for team in range(teams):
        name, key = (
            (TEAMS[team], TEAMS[team][0]) if team < len(TEAMS) else (f"Team {team + 1}", f"T{team + 1}-")
        )
        for place in range(1, boards + reserves + 1):
            rating = 2500 - team * min(20, 1000 // teams) - 7 * place
            players.append(Player(f"{key}{place}", f"{name} {place}", rating, other=(("team", name),)))
    return tuple(players)


def team_state(teams=4, boards=4, reserves=1, *, played=0, paired=False, seed=0, forfeits=0, **settings):
    """Return a State, with its records, after `played` rounds. With `paired`, one more awaits its results.

    `forfeits` is the share of games that are forfeited. `settings` are fields of Settings or TeamSettings.
    `Folder.create(path, state.tournament, print, extra=state.archive)` makes a folder of it.
    """
    own = {key: settings.pop(key) for key in list(settings) if key in TeamSettings.__dataclass_fields__}
    given = {"name": "Team cup", "rules": "team-round-robin", "first_color": Color.WHITE, **settings}
    chosen = Settings(**given, teams=TeamSettings(boards=boards, **own))
    state, rng = State(Tournament(chosen, team_players(teams, boards, reserves))), random.Random(seed)
    for _ in range(played):
        state = pair_next_round(state).state
        state = state.with_tournament(with_results(state.tournament, rng, forfeits))
    return pair_next_round(state).state if paired else state


def team_event(*sizes, **options):
    """Return the Tournament of `team_state`."""
    return team_state(*sizes, **options).tournament


def held(state):
    """Return an Event over a state, its store, and the list that collects its warnings."""
    store, warnings = MemoryStore(state), []
    return event_over(store, warnings.append), store, warnings


def remarks(store):
    """Return what `check` finds."""
    found = check_state(store.read()).findings
    return [str(finding.message) for finding in found if finding.kind not in ("rating-report", "corrected")]


def with_results(tournament, rng, forfeits=0):
    """Return the tournament with a random result on each open board of its latest round."""
    *earlier, last = tournament.rounds
    games = (
        game
        if game.result
        else replace(game, result=rng.choice(FORFEITS if rng.random() < forfeits else PLAYED))
        for game in last.games
    )
    return replace(tournament, rounds=(*earlier, replace(last, games=tuple(games))))


def scored_event(settings=(), **matches):
    """Return a finished round robin of four boards. AB="1=0+" gives Aspen's results against Birch."""
    teams = len(set("".join(matches)))
    state = team_state(teams, **dict(settings))
    signs = {
        "1": (Result.WHITE_WINS, Result.BLACK_WINS),
        "0": (Result.BLACK_WINS, Result.WHITE_WINS),
        "=": (Result.DRAW, Result.DRAW),
        "+": (Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT),
        "x": (Result.DOUBLE_FORFEIT, Result.DOUBLE_FORFEIT),
    }

    def result(game):
        pair = game.white[0] + game.black[0]
        is_black = pair not in matches
        return signs[matches[pair[::-1] if is_black else pair][game.seat.board - 1]][is_black]

    for _ in range(teams - 1 + teams % 2):
        state = pair_next_round(state).state
        *earlier, last = state.tournament.rounds
        last = replace(last, games=tuple(replace(game, result=result(game)) for game in last.games))
        state = state.with_tournament(replace(state.tournament, rounds=(*earlier, last)))
    return state.tournament
