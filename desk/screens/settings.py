"""The settings, the sections, the prizes and who is kept apart, as forms."""

import json
from collections.abc import Callable
from typing import NamedTuple

from starlette.responses import Response

from swissopt.api import configuring, preparation
from swissopt.api.configuring import Plain, SettingsError, plain_settings, spelling_in
from swissopt.desk.screen import Screen
from swissopt.desk.settings import event_forms, table_forms, team_forms
from swissopt.desk.settings.fields import Group, nested
from swissopt.desk.settings.filling import Filling, seen_in
from swissopt.desk.visit import Visit
from swissopt.director.preparation.advice import advice
from swissopt.director.preparation.announcement import section_names
from swissopt.formats.store import Outcome
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, lines, msg
from swissopt.models.tournament import Tournament
from swissopt.reports.terminal.plan import clock_note, fit_note, plan_headline

screen = Screen("settings", label=msg("Settings"), order=80, operations={"configure": "settings"})


class Part(NamedTuple):
    label: Message
    form: Callable[[Tournament], list[Group]] = lambda _: []
    incomplete: Message | None = None  # what to say if its table lacks something
    table_form: Callable[[Tournament, Plain], list[Group]] | None = None  # for each item, if it has a list


# A part that has a list is named by that list's key.
PARTS = {
    "event": Part(msg("The event"), event_forms.event),
    "matches": Part(msg("Team matches"), team_forms.matches),
    "points": Part(msg("Points and byes"), event_forms.points),
    "tiebreaks": Part(msg("Tiebreaks"), event_forms.tiebreaks),
    "sections": Part(msg("Sections")),
    "prize": Part(msg("Prizes"), event_forms.fund, table_form=table_forms.prize),
    "keep_apart": Part(
        msg("Keep apart"),
        incomplete=msg("Name two or more players, or choose what they share."),
        table_form=table_forms.keep_apart,
    ),
    "teams": Part(msg("School teams"), event_forms.teams, msg("Choose what forms a team.")),
    "columns": Part(msg("Published columns"), event_forms.columns),
    "reports": Part(msg("Rating reports"), event_forms.reports),
}


@screen.get()
def show(visit: Visit) -> Response:
    return _part_page(visit, Filling(_groups(visit)))


@screen.post()
def save(visit: Visit) -> Response:
    seen, within = seen_in(visit) or {}, _section_place(visit)
    filling = Filling.sent(visit, _groups(visit), seen)
    changes = filling.changes
    if changes.get("school_teams", {}).get("column", "") is None:
        changes["school_teams"] = None
    if within:
        changes, seen = nested({within: changes}), nested({within: seen})
    try:
        return _saved(visit, configuring.configure(visit.store, changes, seen))
    except SettingsError as error:
        return _part_page(visit, filling, *filling.refuse(error, within, PARTS[_part(visit)].incomplete))


@screen.post("section/remove")
def remove_section(visit: Visit) -> Response:
    place, seen = ("sections", visit.text("section")), seen_in(visit)
    try:
        return _saved(visit, configuring.configure(visit.store, nested({place: None}), nested({place: seen})))
    except SettingsError as error:
        raise InputError(error.found[0][1]) from None


@screen.get("item")
def show_item(visit: Visit) -> Response:
    tables, number = _values(visit).get(_part(visit), []), visit.number("number")
    if number is not None and not 1 <= number <= len(tables):
        raise InputError(configuring.GONE)
    held = tables[number - 1] if number else None
    return _page(visit, "settings_item.html", Filling(_item_groups(visit, held or {})), held)


@screen.post("item")
def save_item(visit: Visit) -> Response:
    key, seen = _part(visit), seen_in(visit)
    is_held = seen in _values(visit).get(key, [])
    groups = _item_groups(visit, seen if seen and is_held else {})
    if seen is not None and not is_held:
        anew = msg("Somebody changed or removed this meanwhile. Save again to add yours as a new one.")
        return _page(
            visit, "settings_item.html", Filling.sent(visit, groups, {}), None, InputError(anew).message
        )
    filling = Filling.sent(visit, groups, seen or {})
    try:
        return _saved(visit, configuring.change_table(visit.store, key, seen, filling.changes))
    except SettingsError as error:
        refusal = filling.refuse(error, (key,), PARTS[key].incomplete)
        return _page(visit, "settings_item.html", filling, seen, *refusal)


@screen.post("item/remove")
def remove_item(visit: Visit) -> Response:
    _item_groups(visit, {})  # only the lists that have a form can lose an item
    return _saved(visit, configuring.change_table(visit.store, _part(visit), seen_in(visit), None))


@screen.post("plan")
def plan(visit: Visit) -> Response:
    """Advise on the rounds and the time control as they are typed, and leave the form as it is."""
    if not (time_control := visit.text("time_control")):
        raise InputError(msg("Fill in the time control first."))
    booked = preparation.parse_hours(visit.text("hours"))
    outcome = preparation.plan(visit.store, booked, time_control=time_control, rounds=visit.number("rounds"))
    filling = Filling.sent(visit, _groups(visit), seen := seen_in(visit) or {})
    made = outcome.value
    said = lines(plan_headline(made), *advice(made), clock_note(made), fit_note(made))
    return _page(visit, "settings.html", filling, seen, said)


def _parts(visit: Visit) -> dict[str, Part]:
    """Only an event with teams has matches, and school teams are made of players who enter alone."""
    is_hidden = {"matches": not visit.has_teams, "teams": visit.has_only_teams}
    return {key: part for key, part in PARTS.items() if not is_hidden.get(key)}


def _part(visit: Visit) -> str:
    return visit.text("part") if visit.text("part") in _parts(visit) else "event"


def _values(visit: Visit) -> Plain:
    return plain_settings(visit.tournament.settings)


def _section_place(visit: Visit) -> tuple[str, ...]:
    """The table of the section whose form this is, if it is one's."""
    if _part(visit) != "sections" or not (name := " ".join(visit.text("section").split())):
        return ()
    known = dict.fromkeys([*_values(visit).get("sections", ()), *section_names(visit.tournament)])
    return ("sections", spelling_in(known, name))


def _groups(visit: Visit) -> list[Group]:
    if place := _section_place(visit):
        return event_forms.section(visit.tournament, place[1])
    return PARTS[_part(visit)].form(visit.tournament)


def _item_groups(visit: Visit, held: Plain) -> list[Group]:
    if (form := PARTS[_part(visit)].table_form) is None:
        raise InputError(configuring.GONE)
    return form(visit.tournament, held)


def _listed(visit: Visit) -> list[tuple[str, list[Message]]]:
    """The name of each of a part's items, and what it says."""
    values, key = _values(visit), _part(visit)
    if key != "sections":
        tables = values.get(key, []) if PARTS[key].table_form else []
        return [(t.get("name", ""), table_forms.summary(_item_groups(visit, t), t)) for t in tables]
    own = values.get("sections", {})
    return [
        (
            name,
            table_forms.summary(
                event_forms.section(visit.tournament, name), own.get(spelling_in(own, name), {})
            ),
        )
        for name in section_names(visit.tournament)
    ]


def _part_page(visit: Visit, filling: Filling, *messages: Message) -> Response:
    values = _values(visit)
    if place := _section_place(visit):
        held = values.get("sections", {}).get(place[1])
        return _page(visit, "settings_item.html", filling, held, *messages)
    keys = {each.path[0] for group in filling.groups for each in group.fields}
    return _page(visit, "settings.html", filling, {k: v for k, v in values.items() if k in keys}, *messages)


def _page(visit: Visit, template: str, filling: Filling, held: Plain | None, *messages: Message) -> Response:
    return visit.page(
        template,
        *messages,
        status=422 if any(message.level == "error" for message in messages) else 200,
        parts=_parts(visit),
        part=_part(visit),
        section=next(iter(_section_place(visit)[1:]), None),
        listed=_listed(visit) if template == "settings.html" else (),
        filling=filling,
        held=held,
        seen=json.dumps(held),
    )


def _saved(visit: Visit, outcome: Outcome[bool]) -> Response:
    said = msg("The settings are saved.") if outcome.value else msg("Nothing was changed.")
    return visit.done(said, *outcome.messages, to=visit.url("settings", part=_part(visit)))
