"""Take back the latest round."""

from dataclasses import replace
from pathlib import Path

from swissopt.director.audit.records import copy_of_round
from swissopt.formats.folder.records import Records, record_name
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import OutOfTurnError
from swissopt.models.messages import action, itemized, joined, msg, sentences
from swissopt.models.progress import describe_game, paired_round
from swissopt.models.rounds import Game, Round
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def unpair_round(state: State) -> Outcome[Path]:
    """Remove the latest round, which must have no results, and return where its copy is kept."""
    tournament = state.tournament
    round_ = paired_round(tournament, None)
    _require_no_results(state, round_)
    copy = copy_of_round(state, round_.number)
    state = state.with_tournament(replace(tournament, rounds=tournament.rounds[:-1]))
    state = state.with_documents({**copy, record_name(round_.number): None})
    return Outcome(state, state.places.document(next(iter(copy))))


def _require_no_results(state: State, round_: Round) -> None:
    can_repair = Feature.REPAIR in system_of(state.tournament.settings).supports
    written = [] if can_repair else _written_forfeits(state, round_.number)
    if finished := [game for game in round_.games if game.result and game not in written]:
        remedy = sentences(
            msg("To pair around them, use `{remedy}`.", remedy=action("repair")) if can_repair else None,
            msg(
                "A result that was entered by mistake is removed with `{remedy}`.",
                remedy=action("record", board=..., result=""),
            ),
        )
        heading = msg("Round {round} has results, so it cannot be unpaired:", round=round_.number)
        boards = [
            joined([describe_game(state.tournament, game), game.result.value], ": ") for game in finished
        ]
        raise OutOfTurnError(itemized(heading, boards, remedy))


def _written_forfeits(state: State, number: int) -> list[Game]:
    """The forfeits that the round was paired with, which nobody entered."""
    record = Records(state.archive).get(number)
    return [game for game in record.published.games if game.result] if record else []
