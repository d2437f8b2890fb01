"""Where the event stands, and what deserves a look before the next step."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.audit.accepted import unaccepted
from swissopt.director.audit.corrections import Ledger
from swissopt.director.audit.no_shows import no_shows
from swissopt.director.entries.bye_policy import policy_breaches
from swissopt.director.preparation.promises import changes_since_round_one
from swissopt.director.progress import NextStep, chosen_sections, has_finished, is_in_step, next_step
from swissopt.formats.folder.trail import Change
from swissopt.formats.store import Outcome, State
from swissopt.models.messages import Message
from swissopt.models.rounds import Game
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.findings import idle_in_sections, overtaken_rounds, undecided_games
from swissopt.systems.event.length import is_fully_paired, last_round, with_length
from swissopt.systems.event.oversights import doubtful_settings
from swissopt.systems.event.planning import coming_field
from swissopt.systems.registry import system_of


class Progress(NamedTuple):
    """How far one section has come, or all of them while they run as one."""

    section: str | None
    tournament: Tournament
    next: NextStep
    is_over: bool
    to_pair: list[str] | None  # None after the last round, or while results must first say who plays
    undecided: list[tuple[int, Game]]


class Status(NamedTuple):
    whole: Progress  # of all that was asked about
    sections: list[Progress]
    runs_as_one: bool  # whether the sections share their settings and their round
    hand_edits: list[Change]


def status_of(state: State, name: str | None = None) -> Outcome[Status]:
    ledger = Ledger(state)
    warnings = standing_warnings(state, ledger) + [text for _, text in overtaken_rounds(state.tournament)]
    tournament = with_length(state.tournament)[0]
    parts = [_progress(tournament, section) for section in chosen_sections(tournament, name)]
    for part in parts:
        if part.to_pair and part.next.action.operation in ("pair", "record"):
            warnings += no_shows(state, part.tournament, part.to_pair, is_saved=False)
    whole = parts[0] if name is not None else _together(tournament, parts)
    as_one = (
        name is None
        and is_in_step(tournament)
        and all(s.settings == tournament.settings for s in sections_of(tournament))
    )
    status = Status(whole, parts, as_one, ledger.doubtful_edits)
    return Outcome(
        state.with_tournament(tournament), status, tuple(w.as_warning() for w in unaccepted(state, warnings))
    )


def _progress(tournament: Tournament, section: Section) -> Progress:
    system, to_pair = system_of(section.settings), None
    if not is_fully_paired(section):
        to_pair = coming_field(section) or (None if system.sets_length else [])
    own = replace(section.tournament, settings=replace(section.settings, rounds=last_round(section)))
    step = next_step(tournament, section.name if len(section.ids) < len(tournament.players) else None)
    return Progress(section.name, own, step, has_finished(section), to_pair, system.undecided(section))


def _together(tournament: Tournament, parts: list[Progress]) -> Progress:
    fields = [part.to_pair for part in parts if part.to_pair is not None]
    coming = {player for field in fields for player in field}
    to_pair = [player.id for player in tournament.seeding if player.id in coming] if fields else None
    is_over = all(part.is_over for part in parts)
    return Progress(None, tournament, next_step(tournament), is_over, to_pair, undecided_games(tournament))


def standing_warnings(state: State, ledger: Ledger) -> list[Message]:
    """Return the warnings that hold until the director acts on them."""
    warnings = [
        *(report for _, report in ledger.edit_reports()),
        *ledger.warnings(),
        *changes_since_round_one(state),
        *policy_breaches(state.tournament),
        *doubtful_settings(state.tournament),
        *idle_in_sections(state.tournament),
    ]
    return [message.as_warning() for message in warnings]
