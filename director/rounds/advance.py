"""Record who goes on from a drawn game of a knockout."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.audit.corrections import Ledger
from swissopt.director.entries.lookup import find_player
from swissopt.director.rounds.results import overtaken, with_game
from swissopt.formats.folder.trail import BY_HAND, Change
from swissopt.formats.store import Filing, Outcome, State
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Argument, action, msg, one_of, sentences
from swissopt.models.players import Player, fold
from swissopt.models.progress import describe_game, paired_round
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.sections import section_of, sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.findings import undecided_games
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


class Advanced(NamedTuple):
    round: int
    before: Game
    player: Player


def draws_to_decide(tournament: Tournament, number: int | None) -> list[tuple[int, Game]]:
    """Return the draws from which nobody advances yet, in that round or else in all."""
    _require_a_bracket(tournament)
    paired_round(tournament, number)
    return [(round_, game) for round_, game in undecided_games(tournament) if number in (None, round_)]


def side_named(tournament: Tournament, game: Game, text: str) -> str:
    """Return the id of the game's player that a color, an id or a name stands for. Blank stays blank."""
    if not text:
        return ""
    sides = {"white": game.white, "black": game.black}
    pair = tuple(tournament.by_id[player] for player in sides.values())
    remedy = msg(
        "Type {choices}.", choices=one_of(msg("{id} for {name}", id=p.id, name=p.name) for p in pair)
    )
    if color := sides.get(fold(text)):
        # White and Black are surnames too.
        if any(player.id != color and fold(text) in fold(player.name) for player in pair):
            raise InputError(
                sentences(msg("{text!r} is one player's color and the other's name.", text=text), remedy)
            )
        return color
    try:
        return find_player(Tournament(tournament.settings, pair), text).id
    except InputError:
        raise InputError(
            sentences(msg("{text!r} does not pick one of the two players.", text=text), remedy)
        ) from None


def record_advance(state: State, who: str, number: int | None = None) -> Outcome[Advanced]:
    """Enter that a player advances from their draw in round `number`, or else in their section's latest."""
    tournament = state.tournament
    _require_a_bracket(tournament)
    player = find_player(tournament, who)
    section = section_of(tournament, player.id)
    system_of(section.settings).require(Feature.BRACKET)
    round_ = paired_round(section.tournament, number)
    game = _drawn_game(tournament, round_, player)
    if game.advances != player.id:
        if round_.number < len(section.rounds):
            state = state.with_documents(_correction(state, round_.number, game, player))
        state = state.with_tournament(with_game(tournament, round_.number, replace(game, advances=player.id)))
    return Outcome(state, Advanced(round_.number, game, player), overtaken(state.tournament))


def _require_a_bracket(tournament: Tournament) -> None:
    systems = [system_of(section.settings) for section in sections_of(tournament)]
    if not any(Feature.BRACKET in system.supports for system in systems):
        systems[0].require(Feature.BRACKET)


def _drawn_game(tournament: Tournament, round_: Round, player: Player) -> Game:
    game = next((game for game in round_.games if player.id in (game.white, game.black)), None)
    if game is None:
        raise InputError(
            msg(
                "{name} has no game in round {round}. {option} names another.",
                name=player.name,
                round=round_.number,
                option=Argument("round"),
            )
        )
    values = {"round": round_.number, "game": describe_game(tournament, game), "remedy": action("record")}
    if game.result in (Result.PENDING, Result.POSTPONED):
        raise OutOfTurnError(
            msg("Round {round}, {game} has no result. Enter the draw first, with `{remedy}`.", **values)
        )
    if game.result is not Result.DRAW:
        raise InputError(
            msg(
                "Round {round}, {game} ended {result}, which settles who goes on. If that is wrong, correct "
                "it with `{remedy}`.",
                result=game.result.value,
                **values,
            )
        )
    return game


def _correction(state: State, number: int, game: Game, player: Player) -> Filing:
    """In a locked round another winner is a correction, although the game stays a draw."""
    ledger, draw = Ledger(state), Result.DRAW.value
    replaced = f" in place of {state.tournament.by_id[game.advances].name}" if game.advances else ""
    change = Change(number, game.board, game.white, game.black, draw, draw)
    # The draw itself may have been typed in since the round was locked.
    ledger.enter([edit for edit in ledger.hand_edits if edit[:4] == change[:4]], BY_HAND)
    ledger.enter([change], f"advance command: {player.name}{replaced}")
    return ledger.trail.filing()
