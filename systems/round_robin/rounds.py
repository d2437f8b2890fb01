"""Pair and check the rounds of a round robin."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from swissopt.director.progress import describe_game
from swissopt.models.errors import InputError, InvalidPairingError
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Game, Outcome, Result, Round
from swissopt.models.tournament import Tournament
from swissopt.systems.planning import Planned, in_section
from swissopt.systems.registry import DOUBLE_ROUND_ROBIN, ROUND_ROBINS, scheduled
from swissopt.systems.round_robin.table import Draw, draws_of

if TYPE_CHECKING:
    from swissopt.scoring.standings import Standings

# By whether White and Black are there.
_RESULTS = {
    (True, True): Result.PENDING,
    (True, False): Result.WHITE_WINS_BY_FORFEIT,
    (False, True): Result.BLACK_WINS_BY_FORFEIT,
    (False, False): Result.DOUBLE_FORFEIT,
}


def sound_draws(tournament: Tournament) -> list[Draw]:
    """Return the draws, or refuse if the tables cannot be played on from here."""
    draws = draws_of(tournament)
    for draw in draws:
        if strays := draw.strays():
            number, game = strays[0]
            raise InputError(
                f"Round {number}, {describe_game(tournament, game)} is not in the Berger table, so the table "
                "cannot be followed. Put back that round's pairs and the players' sections. If the event "
                "began elsewhere, give its draw numbers in a column `seed` of players.csv."
            )
        if left_out := draw.left_out():
            raise InputError(
                f"{left_out[0].name} (id {left_out[0].id}) has no number in the round robin, which was "
                "drawn without them. Take their row out of players.csv, or withdraw them."
            )
    if not any(draw.rounds for draw in draws):
        raise InputError(
            "A round robin needs at least two players in one section. Use `swissopt add-player`."
        )
    return draws


def plan_round_robin(tournament: Tournament) -> Planned:
    """Read the next round from the tables. The game of somebody who is away is a forfeit."""
    number = len(tournament.rounds) + 1
    games: list[Game] = []
    warnings = []
    met = {(game.white, game.black) for round_ in tournament.rounds for game in round_.games}
    for draw in sound_draws(tournament):
        if len(draw.ids) == 1:
            name = tournament.by_id[draw.ids[0]].name
            warnings.append(in_section(draw.section, f"{name} has nobody to play, and is left out."))
        for ids in draw.boards(number):
            # Where the first game was played the wrong way round, the return game still reverses it.
            white, black = (tournament.by_id[i] for i in (ids[::-1] if ids in met else ids))
            result = _RESULTS[_is_there(white, number), _is_there(black, number)]
            games.append(Game(len(games) + 1, white.id, black.id, result))
            warnings += [
                f"{player.name} is away in round {number}, and loses on board {len(games)} by forfeit."
                + " A round robin has no byes that score." * _wants_points(player, number)
                for player in (white, black)
                if not _is_there(player, number)
            ]
    round_ = Round(number, tuple(games))
    if faults := round_robin_faults(tournament, round_):
        heading = f"Round {number} failed its check and was not saved. This is a fault in swissopt:"
        raise InvalidPairingError("\n  ".join([heading, *faults]))
    return Planned(round_, warnings)


def _is_there(player: Player, number: int) -> bool:
    return player.is_entered(number) and player.requested_bye(number) is None


def _wants_points(player: Player, number: int) -> bool:
    return player.requested_bye(number) in (Outcome.HALF_BYE, Outcome.FULL_BYE)


def round_robin_faults(before: Tournament, round_: Round) -> list[str]:
    """Return what no round robin allows. It consults no table, so any order of rounds passes."""
    most = 2 if scheduled(before.settings.rules) == DOUBLE_ROUND_ROBIN else 1
    met = Counter((game.white, game.black) for earlier in before.rounds for game in earlier.games)
    seats = Counter(player for game in round_.games for player in (game.white, game.black))
    faults = [f"{before.by_id[i].name} is paired {times} times." for i, times in seats.items() if times > 1]
    for game in round_.games:
        white, black = before.by_id[game.white], before.by_id[game.black]
        who = f"{white.name} and {black.name} (board {game.board})"
        if fold(white.section) != fold(black.section):
            faults.append(f"{who} are in different sections.")
        elif met[white.id, black.id] + met[black.id, white.id] >= most:
            faults.append(f"{who} have already been paired{' twice' * (most - 1)}.")
        elif met[white.id, black.id]:
            faults.append(f"{who} have the same colors as in their first game.")
    return faults


def table_gaps(tournament: Tournament) -> list[tuple[int, str]]:
    """Return the round and a sentence for each game that a paired round lacks, and each free point."""
    if scheduled(tournament.settings.rules) not in ROUND_ROBINS:
        return []
    gaps, name = [], {player.id: player.name for player in tournament.players}
    followed = [draw for draw in draws_of(tournament) if not draw.strays()]
    for round_ in tournament.rounds:
        number, seated = round_.number, {i for game in round_.games for i in (game.white, game.black)}
        gaps += [
            (number, f"Round {number} lacks the game {name[white]} - {name[black]}. Add it to its file.")
            for draw in followed
            for white, black in draw.boards(number)
            if white not in seated
        ]
    points = tournament.settings.points
    scoring = [
        (round_.number, name[bye.player])
        for round_ in tournament.rounds
        for bye in round_.byes
        if points.of(bye.kind) > points.of(Outcome.ABSENT)
    ]
    if len(dict(scoring)) < len(tournament.rounds):  # a point for every free round favors nobody
        gaps += [
            (number, f"{who} scores for a bye in round {number}, which others do not. Delete that row.")
            for number, who in scoring
        ]
    return gaps


def with_draw_kept(tournament: Tournament) -> Tournament:
    """Write the draw into the seeds, so that no edit of a rating or a name can shift it."""
    order = [player for draw in sound_draws(tournament) for player in draw.ids]
    seeds = {player: seed for seed, player in enumerate(order, start=1)}
    return replace(tournament, players=tuple(replace(p, seed=seeds.get(p.id)) for p in tournament.players))


def seat_late(tournament: Tournament, player: Player) -> tuple[Tournament, list[str]]:
    """Give a new or returning entry the empty number if they need one, or refuse them."""
    draw = next(draw for draw in draws_of(tournament) if player.id in draw.section.ids)
    if player.id not in draw.ids:
        raise InputError(
            f"{player.name} cannot enter: the round robin has begun, and every number of its table is taken. "
            "Only an odd field has room for one more."
        )
    games = (game for round_ in tournament.rounds for game in round_.games)
    if draw.ids[-1] != player.id or any(player.id in (game.white, game.black) for game in games):
        return tournament, []
    notes = [
        f"{player.name} takes the empty number, and has missed {tournament.by_id[white].name} - "
        f"{tournament.by_id[black].name} of round {round_.number}. To make it up or to score it as a "
        "forfeit, add it to that round's file."
        for round_ in tournament.rounds
        for white, black in draw.boards(round_.number)
        if player.id in (white, black)
    ]
    return with_draw_kept(tournament), notes


def free_notes(before: Tournament) -> list[str]:
    """Say who has no game in the coming round."""
    number = len(before.rounds) + 1
    free = [player for draw in draws_of(before) if (player := draw.free(number))]
    notes = [f"{before.by_id[player].name} (id {player}) is free in round {number}." for player in free]
    if free and before.settings.points.absent:
        notes.append(
            "A free round scores as an absence. For it to score nothing, take `absent` out of [points]."
        )
    return notes


def free_rounds(tournament: Tournament) -> set[tuple[int, str]]:
    """Return each paired round and id without a game in the table: the odd one out, or a finished section."""
    if scheduled(tournament.settings.rules) not in ROUND_ROBINS:
        return set()
    return {
        (round_.number, player)
        for draw in draws_of(tournament)
        for round_ in tournament.rounds
        for player in (draw.ids if round_.number > draw.rounds else [draw.free(round_.number)])
        if player
    }


def with_under_half(standings: "Standings", tournament: Tournament) -> "Standings":
    """Return the standings with a mark on each of the early leavers."""
    early = {i: (*standings.marks.get(i, ()), "under-half") for i in early_leavers(tournament)}
    return replace(standings, marks={**standings.marks, **early})


def early_leavers(tournament: Tournament) -> list[str]:
    """Return the ids of those who have left, or will, before playing half of their games."""
    if scheduled(tournament.settings.rules) not in ROUND_ROBINS:
        return []
    paired = len(tournament.rounds)
    played = Counter(
        player
        for round_ in tournament.rounds
        for game in round_.games
        for player, outcome in zip((game.white, game.black), game.result.outcomes, strict=True)
        if outcome.played or outcome is Outcome.PENDING
    )
    leavers = []
    for draw in draws_of(tournament):
        for player in draw.ids:
            last = tournament.by_id[player].last_round
            if last is not None and last < draw.rounds:
                to_come = sum(draw.free(number) != player for number in range(paired + 1, last + 1))
                if 2 * (played[player] + to_come) < draw.games_each:
                    leavers.append(player)
    return leavers
