"""Where the event stands, and what deserves a look before the next step."""

from typing import NamedTuple

from swissopt.director.audit.corrections import Ledger
from swissopt.director.entries.bye_policy import policy_breaches
from swissopt.director.preparation.promises import changes_since_round_one
from swissopt.director.progress import NextStep, is_over, next_step, no_shows
from swissopt.formats.folder.trail import Change
from swissopt.formats.store import Outcome, State
from swissopt.models.messages import Message
from swissopt.models.rounds import Game
from swissopt.systems.event.findings import idle_settings, overtaken_rounds, undecided_games
from swissopt.systems.event.length import with_length
from swissopt.systems.event.planning import coming_field
from swissopt.systems.registry import system_of


class Status(NamedTuple):
    next: NextStep
    is_over: bool
    to_pair: list[str] | None  # None after the last round, or while results must first say who plays
    undecided: list[tuple[int, Game]]
    hand_edits: list[Change]


def status_of(state: State) -> Outcome[Status]:
    ledger = Ledger(state)
    warnings = standing_warnings(state, ledger) + [text for _, text in overtaken_rounds(state.tournament)]
    tournament = with_length(state.tournament)[0]
    planned, step, to_pair = tournament.settings.rounds, next_step(tournament), None
    if planned is None or len(tournament.rounds) < planned:
        to_pair = coming_field(tournament)
        if not to_pair and system_of(tournament.settings).sets_length:
            to_pair = None
    if to_pair and step.action.operation in ("pair", "record"):
        warnings += no_shows(tournament, to_pair, is_saved=False)
    status = Status(step, is_over(tournament), to_pair, undecided_games(tournament), ledger.hand_edits)
    return Outcome(state.with_tournament(tournament), status, tuple(w.as_warning() for w in warnings))


def standing_warnings(state: State, ledger: Ledger) -> list[Message]:
    """Return the warnings that hold until the director acts on them."""
    warnings = [
        *(report for _, report in ledger.edit_reports()),
        *ledger.warnings(),
        *changes_since_round_one(state),
        *policy_breaches(state.tournament),
        *idle_settings(state.tournament.settings),
    ]
    return [message.as_warning() for message in warnings]
