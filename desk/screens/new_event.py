"""Make an event from an entry list: its columns, its names, and the rules, with advice on rounds and time."""

from dataclasses import replace

from starlette.responses import Response

from swissopt.api import new_events, preparation
from swissopt.desk.screen import Screen
from swissopt.desk.screens.new_teams import Rosters, chosen_team_settings, rosters_in, typed_boards
from swissopt.desk.screens.start import folder_of_events, language_names, open_event
from swissopt.desk.screens.uploaded_list import ENCODINGS, Reading, hold, read_held
from swissopt.desk.settings.choices import rules_field
from swissopt.desk.visit import Visit, whole_number
from swissopt.director.preparation.advice import advice
from swissopt.director.preparation.defaults import suggested_rounds
from swissopt.director.preparation.timetable import Plan, rounds_to_meet_all
from swissopt.formats.intake.advice import unused_teams
from swissopt.formats.store import MemoryStore, State
from swissopt.formats.text import clean
from swissopt.locales import find_language
from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.messages import Message, msg
from swissopt.models.players import Player
from swissopt.models.sections import sections_of
from swissopt.models.settings import Settings
from swissopt.models.teams.settings import TeamSettings
from swissopt.models.time_control import parse_time_control
from swissopt.models.tournament import Tournament
from swissopt.reports.terminal.plan import clock_note, fit_note, kit_note, plan_headline
from swissopt.systems.features import Feature
from swissopt.systems.protocol import System
from swissopt.systems.registry import system_named

screen = Screen("new", per_event=False)

# A plan needs a clock and a length. Until both are given, only the parts that depend on neither are shown.
_ANY_CONTROL, _ANY_HOURS = "G/30", "24"


@screen.post("list")
def send_list(visit: Visit) -> Response:
    return visit.done(to=visit.url("new", list=hold(visit), language=visit.voice.language))


@screen.get()
def review(visit: Visit) -> Response:
    reading = _read(visit)
    players = reading.brought.players if reading.brought else ()
    rosters = rosters_in(visit, reading) if _is_for_teams(visit) else None
    suggested = _suggested_rounds(players, rosters)
    # The suggestion follows the rules and the teams, until the director has changed it.
    is_given = "rounds" in visit.query and visit.text("rounds") != visit.text("suggested")
    rounds = visit.text("rounds") if is_given else suggested
    has_plan = bool(rosters.teams) if rosters else len(players) > 1 and not _has_quads(visit)
    advised, plan = _advice(visit, players, rounds) if has_plan else ([], None)
    return visit.page(
        "start_new.html",
        reading=reading,
        encodings=ENCODINGS,
        rules=rules_field(),
        chosen_rules=visit.text("rules") or Settings().rules,
        languages=language_names(),
        rounds=rounds,
        suggested=suggested,
        boards=typed_boards(visit),
        rosters=rosters,
        unused_teams=unused_teams(reading.mapping) if reading.mapping and not rosters else None,
        advice=advised,
        plan=plan,
    )


@screen.post()
def create(visit: Visit) -> Response:
    brought = _read(visit).required()
    settings = _settings(visit, visit.text("rounds"))
    if not settings.name:
        raise InputError(msg("Give the event a name."))
    root, quads = folder_of_events(visit), _has_quads(visit)
    made = new_events.event_from_list(root, brought, settings, visit.heard.append, quads=quads)
    return open_event(visit, made.value, *made.messages)


def _system(visit: Visit) -> System:
    return system_named(visit.text("rules") or Settings().rules)


def _is_for_teams(visit: Visit) -> bool:
    return Feature.TEAMS in _system(visit).supports


def _has_quads(visit: Visit) -> bool:
    return bool(visit.text("quads")) and not _is_for_teams(visit)


def _read(visit: Visit) -> Reading:
    return read_held(visit, TeamSettings() if _is_for_teams(visit) else None)


def _settings(visit: Visit, typed_rounds: str) -> Settings:
    system = _system(visit)
    rounds = None if system.sets_length or _has_quads(visit) else whole_number(typed_rounds)
    if rounds == 0:
        raise InputError(msg("An event needs one round at least."))
    if control := clean(visit.text("time_control")):
        parse_time_control(control)
    language = find_language(visit.text("event_language")) or visit.voice.language
    name = clean(visit.text("name"))
    settings = Settings(name=name, rules=system.name, rounds=rounds, time_control=control, language=language)
    return replace(settings, teams=chosen_team_settings(visit)) if _is_for_teams(visit) else settings


def _suggested_rounds(players: tuple[Player, ...], rosters: Rosters | None) -> str:
    if rosters:
        field = max(map(len, rosters.sections), default=0)
    else:
        field = max((len(section.ids) for section in sections_of(Tournament(Settings(), players))), default=0)
    if field < 2:
        return ""
    return str(max(1, min(suggested_rounds(field), rounds_to_meet_all(field))))


def _advice(visit: Visit, players: tuple[Player, ...], rounds: str) -> tuple[list[Message], Plan | None]:
    """Return what to tell, and the plan too if its timetable rests on what the director gave."""
    control, hours = visit.text("time_control"), visit.text("hours")
    try:
        plan = _plan(visit, players, rounds)
    except SwissoptError as error:
        return [error.message.as_warning()], None
    # The steps that the advice names are for an event that exists. Here the form takes their place.
    told = [plan_headline(plan), *(message for message in advice(plan) if not message.actions)]
    if plan.chosen and plan.system:  # The form's rounds cannot change these rules' length.
        told = [
            msg(
                "{system}: this field plays until round {rounds}.",
                system=plan.system.title,
                rounds=plan.rounds,
            )
        ]
    if control and hours:
        return [*told, kit_note(plan), clock_note(plan), fit_note(plan)], plan
    return [*told, msg("Give the time control and the hours booked, to see whether the rounds fit.")], None


def _plan(visit: Visit, players: tuple[Player, ...], rounds: str) -> Plan:
    settings = _settings(visit, rounds)
    return preparation.plan(
        MemoryStore(State(Tournament(replace(settings, rounds=None), players))),
        preparation.parse_hours(visit.text("hours") or _ANY_HOURS),
        time_control=settings.time_control or _ANY_CONTROL,
        rounds=settings.rounds,
    ).value
