"""Plan an event from what the director gives, and from its settings and entries for the rest."""

from swissopt.director.preparation.clock import time_of_day
from swissopt.director.preparation.timetable import Plan, make_plan
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, msg, sentences
from swissopt.models.sections import sections_of
from swissopt.models.time_control import TimeControl, parse_time_control
from swissopt.models.tournament import Tournament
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
) -> Outcome[Plan]:
    settings = state.tournament.settings
    sections = [players] if players else _section_sizes(state.tournament)
    control = _control(state, time_control)
    if start is None and settings.round_times:
        start = time_of_day(settings.round_times[0])
    system = system_of(settings)
    chosen = system if system.sets_length and rounds is None else None
    source = msg(
        "The plan follows `rounds = {rounds}` in {settings}. Try another number with {argument}.",
        rounds=settings.rounds,
        settings=state.places.settings,
        argument=Argument("rounds"),
    )
    notes = (source,) if settings.rounds and not (rounds or chosen) else ()
    try:
        plan = make_plan(sections, control, booked, rounds or settings.rounds, chosen, start)
    except InputError as error:
        raise InputError(sentences(*notes, error.message)) from None
    return Outcome(state, plan, notes)


def _section_sizes(tournament: Tournament) -> list[int]:
    """Count those who are in to the end. A house player only fills an odd seat."""
    last = tournament.settings.rounds
    staying = {
        player.id
        for player in tournament.players
        if not player.house and (player.last_round is None or (last and player.last_round >= last))
    }
    if not staying:
        raise MissingValueError(
            msg("Give the number of players that you expect with {players}.", players=Argument("players"))
        )
    return [size for section in sections_of(tournament) if (size := len(section.ids & staying))]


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
