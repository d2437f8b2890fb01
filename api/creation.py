"""Make an `Event` from a program's rows, or from a TRF."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from swissopt.api.event import arguments
from swissopt.api.event.core import Event, event_over
from swissopt.api.given_settings import with_given
from swissopt.api.tables import Rows, choices_from, entries_from, rounds_from
from swissopt.director.inquiries import first_color_shown
from swissopt.director.preparation.start import adopt_tournament, start_tournament
from swissopt.formats.intake.choices import Choices
from swissopt.formats.roster import Roster
from swissopt.formats.sheets.match_rows import check_matches
from swissopt.formats.sheets.rosters import check_new_rosters
from swissopt.formats.sheets.round_file import layout_for
from swissopt.formats.store import MemoryStore, State
from swissopt.formats.trf import reader as trf
from swissopt.models.messages import Level, Message, Warn
from swissopt.models.settings import Settings
from swissopt.models.teams.settings import TeamSettings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.rosters import team_settings
from swissopt.systems.registry import system_of

Listener = Callable[[str], None] | None


def new_tournament(
    players: Rows,
    games: Rows = (),
    *,
    path: str | PathLike[str] | None = None,
    quads: bool = False,
    map: Mapping[str, str | Sequence[str]] | Sequence[str] | None = None,
    warn: Listener = None,
    **settings: Any,
) -> Event:
    """Return an event with these players and games so far, held in memory unless `path` names a folder.

    `settings` are the keys of `tournament.toml`. `quads` splits the field into round robins of four.
    Columns are judged as by `init`, and `map` says which is which: `{"rating": ["FIDE", "National"]}`.
    Warnings go to `warn`, or else to Python's `warnings`.
    """
    folder = arguments.optional(arguments.path, "path", path)
    heard: list[Message] = []
    outcome = start_tournament(
        state_from(players, games, settings, heard.append, choices_from(map)), arguments.flag("quads", quads)
    )
    # The advice that `init` gives a director is not for a program.
    heard += (message for message in outcome.messages if message.level is Level.WARNING)
    event = in_memory(outcome.state, heard, warn)
    return event if folder is None else event.save(folder)


def read_trf(
    path: str | PathLike[str], *, encoding: str | None = None, warn: Listener = None, **settings: Any
) -> Event:
    """Return the event of a TRF, held in memory. `settings` replace those that the file gives."""
    heard: list[Message] = []
    read = trf.read_trf(
        arguments.path("path", path),
        heard.append,
        arguments.optional(arguments.text, "encoding", encoding),
        any_system=settings.get("rules") is not None,
    )
    given = with_given(read.settings, settings, Roster(read.players), (), heard.append)
    trf.check_rules_fit(read.settings, system_of(given), str(path))
    outcome = adopt_tournament(State(replace(read, settings=given)))
    return in_memory(outcome.state, [*heard, *outcome.messages], warn)


def state_from(
    players: object, games: object, settings: Mapping[str, object], warn: Warn, choices: Choices | None = None
) -> State:
    entries = entries_from(players, warn, choices, _teams_in(settings))
    roster = Roster(entries.players)
    given = with_given(Settings(), settings, roster, entries.table.own_columns().values(), warn)
    check_new_rosters(entries, given)
    rounds = rounds_from(() if games is None else games, roster, layout_for(given), warn)
    tournament = Tournament(given, entries.players, rounds)
    check_matches(tournament)
    if tournament.rounds and given.first_color is None:
        # The lot was drawn before round 1, and must not be drawn again at each call.
        tournament = replace(tournament, settings=replace(given, first_color=first_color_shown(tournament)))
    return State(tournament)


def _teams_in(given: Mapping[str, object]) -> TeamSettings | None:
    """The columns are judged before the settings are read, since those may name players."""
    table = given.get("teams")
    headings = {
        key: text
        for key, text in (table.items() if isinstance(table, Mapping) else ())
        if key in ("column", "board_column") and isinstance(text, str)
    }
    teams = replace(TeamSettings(), **headings)  # type: ignore[arg-type]
    return team_settings(Settings(rules=str(given.get("rules")), teams=teams))


def in_memory(state: State, heard: list[Message], warn: Listener) -> Event:
    """Return the event, once it has passed on the warnings that arose while it was read."""
    event = event_over(MemoryStore(state), arguments.listener("warn", warn))
    for message in heard:
        event._tell(message)
    return event
