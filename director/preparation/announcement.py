"""What should be published before round 1, and is missing or wrong in the settings."""

import json
from collections.abc import Iterator
from dataclasses import replace

from swissopt.director.preparation.promises import tiebreak_order, tiebreaks_line
from swissopt.formats.store import State
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.players import fold
from swissopt.models.prizes import titled
from swissopt.models.sections import sections_of
from swissopt.models.settings import Settings, section_heading
from swissopt.models.time_control import parse_time_control
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def omissions(state: State) -> list[Message]:
    """Return a warning for each item that should be published, and that the settings lack or get wrong."""
    found = (*_missing_lines(state), *_missing_tables(state), *_doubtful(state.tournament))
    return [message.as_warning() for message in found]


def offers_byes(settings: Settings) -> bool:
    return _has_scoring_byes(settings) and settings.bye_rounds != () and settings.max_byes != 0


def section_names(tournament: Tournament) -> list[str]:
    """The announced sections, and then any others that the entry list has."""
    settings, names = tournament.settings, dict[str, str]()
    for name in (
        *(name for name, _ in settings.section_limits),
        *(section.name for section in sections_of(tournament)),
        *(own.name for own in settings.sections),
    ):
        names.setdefault(fold(name), name)
    return [name for name in names.values() if name]


def announced_sections(tournament: Tournament) -> dict[str, Settings]:
    """Return each section's settings, less the times and byes of the event's rounds that it does not play.

    The name is empty for the players who are in no section, or for an event that has none.
    """
    names = section_names(tournament)
    if not names or any(not player.section.strip() for player in tournament.players):
        names.append("")
    return {name: _as_announced(tournament.settings, name) for name in names}


def _as_announced(event: Settings, name: str) -> Settings:
    own, settings = event.own_of(name), event.of_section(name)
    if own.rounds and own.round_times is None:
        settings = replace(settings, round_times=settings.round_times[: own.rounds])
    if own.rounds and own.bye_rounds is None and settings.bye_rounds:
        settings = replace(settings, bye_rounds=tuple(n for n in settings.bye_rounds if n <= own.rounds))
    return settings


def _missing_lines(state: State) -> Iterator[Message]:
    """An item that a section lacks as the event does is told once, as a line for the event."""
    place, shared = state.places.settings, list(_missing(state.tournament.settings))
    lacks = {name: list(_missing(own)) for name, own in announced_sections(state.tournament).items()}
    for lack, line in shared:
        if any((lack, line) in each for each in lacks.values()):
            yield sentences(
                lack, msg("In {settings}, add something like `{line}`.", settings=place, line=line)
            )
    for name, each in lacks.items():
        for lack, line in (item for item in each if item not in shared):
            remedy = msg(
                "In {settings}, add something like `{line}` below the heading [{table}].",
                settings=place,
                line=line,
                table=section_heading(name),
            )
            yield sentences(lack, remedy)


def _has_scoring_byes(settings: Settings) -> bool:
    return Feature.SCORING_BYES in system_of(settings).supports


def _missing(s: Settings) -> Iterator[tuple[Message, str]]:
    """Each item that the settings lack, and a line that would supply it."""
    if not s.date:
        yield msg("The announcement does not give the date."), 'date = "14 March"'
    if not s.venue:
        yield msg("The announcement does not give the venue."), 'venue = "Town hall"'
    if not s.rounds:
        yield msg("The announcement does not give the number of rounds."), "rounds = 5"
    if not s.time_control:
        yield msg("The announcement does not give the time control."), 'time_control = "G/25 d5"'
    if not s.round_times:
        yield (
            msg("The announcement does not give the times of the rounds."),
            'round_times = ["19:00", "20:05"]',
        )
    if s.tiebreaks is None and tiebreak_order(s):  # a system without a default order needs none
        lack = msg("The announcement does not give a tiebreak order of your own, only the default.")
        yield lack, tiebreaks_line(s)
    yield from _missing_terms(s)


def _missing_terms(s: Settings) -> Iterator[tuple[Message, str]]:
    if s.bye_rounds is None and s.max_byes is None and _has_scoring_byes(s):
        lack = msg("The announcement does not give the bye policy, which is `max_byes = 0` for no byes.")
        yield lack, "bye_rounds = [1, 2]"
    if offers_byes(s) and not s.bye_deadline:
        yield msg("The announcement does not give the deadline for byes."), 'bye_deadline = "before round 1"'
    if s.forfeit_minutes is None:
        yield msg("The announcement does not give the forfeit time."), "forfeit_minutes = 15"
    if not s.entry_fee:
        yield msg("The announcement does not give the entry fee."), 'entry_fee = "10, juniors 5"'
    if not s.rated:
        yield msg("The announcement does not give whether the event is rated, true or false."), "rated = true"
    if not s.membership and s.is_rated:
        lack = msg("The announcement does not give the membership that players need.")
        yield lack, 'membership = "Club members only"'


def _missing_tables(state: State) -> Iterator[Message]:
    settings, names = state.tournament.settings, section_names(state.tournament)
    if not settings.prizes:
        yield msg(
            "The announcement does not give the prizes, if there are any. In {settings}, add a `[[prize]]` "
            "table for each.",
            settings=state.places.settings,
        )
    for name in names[len(settings.section_limits) :] if len(names) > 1 else ():
        has_table = settings.own_of(name) in settings.sections
        yield msg(
            "The announcement does not give who may enter section {section}. In {settings}, add something "
            'like `{key} = "who may enter"` below the heading [{table}].',
            section=name,
            settings=state.places.settings,
            key="who" if has_table else json.dumps(name, ensure_ascii=False),
            table=section_heading(name) if has_table else "sections",
        )


def _doubtful(tournament: Tournament) -> Iterator[Message]:
    shared = list(_contradictions(tournament.settings))
    yield from shared
    for name, settings in announced_sections(tournament).items():
        for doubt in _contradictions(settings):
            if doubt not in shared:
                yield msg("Section {section}: {text}", section=name, text=doubt)
    yield from _homeless_prizes(tournament)


def _contradictions(settings: Settings) -> Iterator[Message]:
    rounds = settings.rounds
    if settings.time_control:
        try:
            parse_time_control(settings.time_control)
        except InputError as error:
            yield sentences(error.message, msg("It is printed as you wrote it in `time_control`."))
    if rounds and settings.round_times and len(settings.round_times) != rounds:
        yield msg(
            "`rounds` is {rounds}, but `round_times` lists {times}. Give a time for each round.",
            rounds=rounds,
            times=len(settings.round_times),
        )
    if late := [number for number in settings.bye_rounds or () if rounds and number > rounds]:
        yield msg(
            "`bye_rounds` has round {round}, but the last is {last}. Remove it.", round=late[0], last=rounds
        )


def _homeless_prizes(tournament: Tournament) -> Iterator[Message]:
    for prize in titled(tournament.settings.prizes) if len(section_names(tournament)) > 1 else ():
        if prize.needs_section:
            yield msg(
                "The prize {prize} names no section, so nobody could win it. Give it a `section`.",
                prize=prize.label,
            )
