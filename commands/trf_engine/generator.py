"""Play a random tournament, pairing each round by the rules."""

from dataclasses import replace
from random import Random

from swissopt.commands.trf_engine.arguments import Request
from swissopt.commands.trf_engine.next_round import read_tournament, refuse_teams, swiss_rules
from swissopt.commands.trf_engine.recipe import Odds, Recipe, read_config, recipe_from, recipe_like
from swissopt.formats.trf import format_trf
from swissopt.models.entries import players_to_pair
from swissopt.models.errors import NoLegalPairingError
from swissopt.models.messages import Warn, verbatim
from swissopt.models.players import Player
from swissopt.models.rounds import Color, Game, PlayerOutcome, Result
from swissopt.models.tournament import Tournament
from swissopt.systems.event.rule_sets import checked_pairing, round_of

_ATTEMPTS = 10
_FORFEITS = (Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT) * 4 + (Result.DOUBLE_FORFEIT,)
_UNRATED = 1400  # the strength at which a player without a rating plays


def generate_file(request: Request, warn: Warn) -> tuple[Tournament, str]:
    """Return a random tournament and its TRF. The seed is in the name, and gives the same file again."""
    seed = Random().randrange(2**32) if request.seed is None else request.seed
    rng = Random(seed)
    if request.source:
        recipe = recipe_like(read_tournament(request.source, request.rules, warn), str(request.source))
    else:
        recipe = recipe_from(read_config(request.config, warn) if request.config else {}, rng)
    settings = replace(
        recipe.settings,
        name=f"Random tournament {seed}",
        rules=swiss_rules(request.rules or recipe.settings.rules),
        first_color=recipe.settings.first_color or rng.choice(list(Color)),
        acceleration="baku" if request.baku else recipe.settings.acceleration,
    )
    refuse_teams(settings, "-g")
    tournament = generate(replace(recipe, settings=settings), rng)
    if (played := len(tournament.rounds)) != settings.rounds:
        warn(
            verbatim(
                f"Round {played + 1} of {settings.rounds} has no legal pairing, so the file stops before it."
            )
        )
    # Only the older records can tell bbpPairings that absences or forfeits earn points.
    old = settings.points.absent or settings.points.forfeit_loss
    return tournament, format_trf(tournament, "16" if old else "2026", warn)


def generate(recipe: Recipe, rng: Random) -> Tournament:
    """Play the tournament, starting afresh after a dead end. If every attempt meets one, keep the longest."""
    attempts = []
    for _ in range(_ATTEMPTS):
        attempts.append(play_out(Tournament(recipe.settings, entries_for(recipe, rng)), recipe.odds, rng))
        if len(attempts[-1].rounds) == recipe.settings.rounds:
            break
    return max(attempts, key=lambda tournament: len(tournament.rounds))


def entries_for(recipe: Recipe, rng: Random) -> tuple[Player, ...]:
    """Return the players with their requested byes, which leave at least two to pair in every round."""
    byes: dict[str, list[tuple[int, PlayerOutcome]]] = {player_id: [] for player_id in recipe.ratings}
    for number in range(1, (recipe.settings.rounds or 0) + 1):
        asking = {
            player_id: kind
            for player_id in byes
            for kind, chance in recipe.byes.items()
            if rng.random() < chance
        }
        for player_id in rng.sample(list(asking), min(len(asking), len(byes) - 2)):
            byes[player_id].append((number, asking[player_id]))
    return tuple(
        Player(player_id, f"Player {seed:04}", rating, seed=seed, byes=tuple(byes[player_id]))
        for seed, (player_id, rating) in enumerate(recipe.ratings.items(), start=1)
    )


def play_out(tournament: Tournament, odds: Odds, rng: Random) -> Tournament:
    """Pair and play the remaining rounds, up to the first that has no legal pairing."""
    while len(tournament.rounds) < (tournament.settings.rounds or 0):
        try:
            round_ = round_of(tournament, [checked_pairing(tournament, players_to_pair(tournament))])
        except NoLegalPairingError:
            break
        games = tuple(played(game, tournament, odds, rng) for game in round_.games)
        tournament = replace(tournament, rounds=(*tournament.rounds, replace(round_, games=games)))
    return tournament


def played(game: Game, tournament: Tournament, odds: Odds, rng: Random) -> Game:
    if rng.random() < odds.forfeit:
        return replace(game, result=rng.choice(_FORFEITS))
    white, black = (tournament.by_id[side].rating or _UNRATED for side in (game.white, game.black))
    if rng.random() < odds.draw:
        result = Result.DRAW
    elif rng.random() < 1 / (1 + 10 ** ((black - white) / 400)):
        result = Result.WHITE_WINS
    else:
        result = Result.BLACK_WINS
    return replace(game, result=result, rated=rng.random() >= odds.unrated)
