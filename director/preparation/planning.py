"""Plan an event from what the director gives, and from its settings and entries for the rest."""

from dataclasses import replace

from swissopt.director.preparation.announcement import section_names
from swissopt.director.preparation.clock import time_of_day
from swissopt.director.preparation.timetable import Plan, make_plan
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, joined, msg, sentences
from swissopt.models.players import Player, fold
from swissopt.models.sections import Section, sections_of
from swissopt.models.settings import Settings
from swissopt.models.teams.entrants import team_section
from swissopt.models.time_control import TimeControl, parse_time_control
from swissopt.models.tournament import Tournament
from swissopt.scoring.sections import find_section
from swissopt.systems.event.length import last_round
from swissopt.systems.event.matches import has_teams, team_sections
from swissopt.systems.registry import system_of


class MissingValueError(InputError):
    """A value was left out, and the tournament cannot supply it."""


def plan_event(
    state: State,
    booked: int,
    players: int | None,
    time_control: str | None,
    start: int | None,
    rounds: int | None,
    section: str | None = None,
) -> Outcome[Plan]:
    tournament, apart = _planned(state.tournament, section)
    settings = tournament.settings
    if has_teams(settings):
        sections, boards = _team_sizes(tournament, players)
    else:
        sections, boards = [players] if players else _section_sizes(tournament), []
    control = _control(state.with_tournament(tournament), time_control)
    if start is None and settings.round_times:
        start = time_of_day(settings.round_times[0])
    system = system_of(settings)
    chosen = system if system.sets_length and rounds is None else None
    source = msg(
        "The plan follows `rounds = {rounds}` in {settings}. Try another number with {argument}.",
        rounds=settings.rounds,
        settings=state.places.settings,
        argument=Argument("rounds"),
    ).in_forms(msg("The plan follows the number of rounds in Settings."))
    notes = (source,) if settings.rounds and not (rounds or chosen) else ()
    try:
        plan = make_plan(sections, control, booked, rounds or settings.rounds, chosen, start, boards)
    except InputError as error:
        raise InputError(sentences(*notes, error.message)) from None
    return Outcome(state, replace(plan, is_mixed=bool(apart)), (*notes, *apart))


def _planned(tournament: Tournament, name: str | None) -> tuple[Tournament, list[Message]]:
    """Return one section, or else everybody under the settings of the section that has the most rounds."""
    settings = tournament.settings
    if name is not None:
        if tournament.players or fold(name) not in map(fold, section_names(tournament)):
            return find_section(tournament, name).tournament, []
        return replace(tournament, settings=settings.of_section(name)), []
    sections = sections_of(tournament)
    longest = max(sections, key=lambda section: (last_round(section) or 0, len(section.ids)))
    others = [s.name for s in sections if s.name and _timing(s.settings) != _timing(longest.settings)]
    note = msg(
        "The timetable is that of the section with the most rounds. These have other rules, rounds or times: "
        "{sections}. Plan each with {argument}.",
        sections=joined(others),
        argument=Argument("section"),
    )
    return replace(tournament, settings=longest.settings), [note] if others else []


def _timing(settings: Settings) -> tuple[object, ...]:
    return system_of(settings).name, settings.rounds, settings.time_control, settings.round_times


def _section_sizes(tournament: Tournament) -> list[int]:
    """Count those who are in to the end. A house player only fills an odd seat."""
    staying = {
        player.id
        for section in sections_of(tournament)
        for player in section.entrants
        if not player.house and _stays(section, player)
    }
    if not staying:
        raise _no_field()
    return [size for section in sections_of(tournament) if (size := len(section.ids & staying))]


def _team_sizes(tournament: Tournament, players: int | None) -> tuple[list[int], list[int]]:
    """Return the teams of each team section, and the boards of its matches. `players` has no reserves."""
    if players:
        return [players // tournament.settings.teams.boards], [tournament.settings.teams.boards]
    views = [team_section(section) for section in team_sections(tournament)]
    if not any(view.ids for view in views):
        raise _no_field()
    sizes = [
        (sum(_stays(view, team) for team in view.entrants), view.settings.teams.boards) for view in views
    ]
    return [size for size, _ in sizes], [boards for _, boards in sizes]


def _stays(section: Section, entrant: Player) -> bool:
    return entrant.last_round is None or 0 < (section.settings.rounds or 0) <= entrant.last_round


def _no_field() -> MissingValueError:
    return MissingValueError(
        msg("Give the number of players that you expect with {players}.", players=Argument("players"))
    )


def _control(state: State, given: str | None) -> TimeControl:
    if text := given or state.tournament.settings.time_control:
        return parse_time_control(text)
    raise MissingValueError(
        msg(
            'Give {argument}, such as "G/25 d5", or set it in {settings}.',
            argument=Argument("time_control"),
            settings=state.places.settings,
        )
    )
