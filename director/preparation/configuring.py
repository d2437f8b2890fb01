"""Change the settings from plain values, which are checked as those of `tournament.toml` are."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from swissopt.director.preparation.promises import changes_since_round_one
from swissopt.director.preparation.team_settings import check_team_settings
from swissopt.formats.roster import Roster
from swissopt.formats.settings.document import Document
from swissopt.formats.settings.plain import Plain, merged, plain_settings
from swissopt.formats.settings.sections import misspelled_sections
from swissopt.formats.settings.toml_text import Place, canonical_key
from swissopt.formats.settings.tournament_file import given_settings
from swissopt.formats.settings.values import is_rules_file
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError
from swissopt.models.keys import keys_of
from swissopt.models.messages import Message, msg
from swissopt.models.sections import sections_of
from swissopt.models.settings import SectionSettings, Settings
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import parse_tiebreaks
from swissopt.systems.event.tiebreaks import tiebreaks_of
from swissopt.systems.registry import system_named

R = TypeVar("R", Settings, SectionSettings)

_PHONE_DIGITS = 7  # a timestamp has as many, and the name of a grade or a school has fewer
OVERTAKEN = msg("Somebody changed this meanwhile. To put your value in place of theirs, save again.")
GONE = msg("Somebody changed or removed this meanwhile. Look at the list again.")


class SettingsError(InputError):
    """Some values cannot be used. `found` says which, so that a form can show each beside its field."""

    found: tuple[tuple[Place, Message], ...] = ()


class Changes(Document):
    """Changed settings, whose problems keep their places when they are raised."""

    def raise_any(self) -> None:
        try:
            super().raise_any()
        except InputError as whole:
            error = SettingsError(whole.message)
            error.found = tuple(self.found)
            raise error from None


def configure(state: State, changes: Mapping[str, Any], seen: Plain | None = None) -> Outcome[bool]:
    """Change these keys, and answer whether anything is different.

    `seen` holds the plain settings as the caller last read them. A key that has changed since is refused.
    """
    before = state.tournament
    now = plain_settings(before.settings)
    wanted = merged(now, changes)
    keys = {canonical_key(key) for key in changes} | {"sections"}  # a section follows the event's tables
    document = Changes({key: value for key, value in wanted.items() if key in keys})
    for place in () if seen is None else _overtaken(changes, seen, now, wanted, ()):
        document.fault(place, OVERTAKEN)
    document.raise_any()
    after = replace(before, settings=_read(document, keys, before, now))
    if keys & {"rules", "tiebreaks"}:
        with document.reading(("tiebreaks",), "tiebreaks"):
            tiebreaks_of(after.settings)
    check_own_tiebreaks(document, after.settings)
    _check_length(document, before, after)
    check_team_settings(document, before, after)
    document.raise_any()
    if after == before:
        return Outcome(state, False)
    changed, known = state.with_tournament(after), _warnings(state)
    return Outcome(changed, True, tuple(each for each in _warnings(changed) if each not in known))


def change_table(
    state: State, key: str, seen: Plain | None, changes: Mapping[str, Any] | None
) -> Outcome[bool]:
    """Change one of a list of tables, such as a prize. No `seen` table adds one; no `changes` remove it.

    The table is found by its content, since its number changes when somebody removes another.
    """
    tables = plain_settings(state.tournament.settings).get(key, [])
    if seen is not None and seen not in tables:
        raise InputError(GONE)
    index = len(tables) if seen is None else tables.index(seen)
    tables[index : index + 1] = [] if changes is None else [merged(seen or {}, changes)]
    return configure(state, {key: tables})


def check_own_tiebreaks(document: Document, settings: Settings) -> None:
    """Note the tiebreaks of the school teams and of the sections that cannot be used."""
    with document.reading(("school_teams", "tiebreaks"), "tiebreaks"):
        parse_tiebreaks(settings.school_teams.tiebreaks if settings.school_teams else ())
    for own in settings.sections:
        with document.reading(("sections", own.name, "tiebreaks"), "tiebreaks"):
            tiebreaks_of(settings.of_section(own.name), own.tiebreaks or ())


def _overtaken(changes: Mapping[str, Any], seen: Any, now: Any, wanted: Any, at: Place) -> Iterator[Place]:
    for key, change in changes.items():
        was, held, new = (each.get(key) if isinstance(each, dict) else None for each in (seen, now, wanted))
        if isinstance(change, Mapping):
            yield from _overtaken(change, was, held, new, (*at, key))
        elif held not in (was, new):
            yield (*at, key)


def _read(document: Document, keys: set[str], tournament: Tournament, now: Plain) -> Settings:
    """Return the settings with these keys as the document has them, or at their defaults if it has not."""
    old = tournament.settings
    cleared = {each.field: each.default for key, each in keys_of(Settings).items() if key in keys}
    base = replace(old, sections=(), **cleared)  # type: ignore[arg-type]
    given = given_settings(document, Roster(tournament.players), own_columns(tournament), base)
    new = replace(base, **given)
    if "rules" in keys:
        new = _under_rules(document, (), replace(new, variant=None), old, now.get("rules"))
    held = {old.own_of(name).name: table.get("rules") for name, table in now.get("sections", {}).items()}
    for own in new.sections:
        before = old.own_of(own.name)
        own_rules = _under_rules(document, ("sections", own.name), own, before, held.get(before.name))
        new = new.with_own(own_rules)
    document.raise_any()
    return new


def _under_rules(document: Document, place: Place, new: R, old: R, held: str | None) -> R:
    """Keep a rules file that is in force. No other is read, since a rules file can name code to run."""
    if new.rules is None:
        return new
    if new.rules == held:
        return replace(new, rules=old.rules, variant=old.variant)
    with document.reading((*place, "rules"), "rules"):
        if is_rules_file(new.rules):
            raise InputError(
                msg("Choose rules by their name. A rules file can be named only in tournament.toml itself.")
            )
        return replace(new, rules=system_named(new.rules).name)
    return new


def own_columns(tournament: Tournament) -> list[str]:
    """Return the director's own headings, with any that the settings name although no player fills it."""
    settings = tournament.settings
    named = [*(rule.column for rule in settings.keep_apart), *(settings.show_columns or ())]
    named += [settings.school_teams.column] if settings.school_teams else []
    filled = [heading for player in tournament.players for heading, _ in player.other]
    return list(dict.fromkeys(filter(None, [*filled, *named])))


def grouping_columns(tournament: Tournament) -> list[str]:
    """Return the director's own headings, without those that mostly hold addresses, phones or dates."""
    votes = Counter[str]()
    for player in tournament.players:
        for heading, text in player.other:
            if text:
                votes[heading] += -1 if "@" in text or sum(map(str.isdigit, text)) >= _PHONE_DIGITS else 1
    return [heading for heading in own_columns(tournament) if votes[heading] >= 0]


def _check_length(document: Document, before: Tournament, after: Tournament) -> None:
    for section in sections_of(after):
        rounds, own = section.settings.rounds, after.settings.own_of(section.name)
        if rounds and rounds < len(section.rounds) and rounds != before.settings.of_section(own.name).rounds:
            is_shared = own.rounds is None and before.settings.own_of(own.name).rounds is None
            problem = msg(
                "Round {round} is already paired. Give at least that many.", round=len(section.rounds)
            )
            document.fault(
                ("rounds",) if is_shared else ("sections", own.name, "rounds"), section.about(problem)
            )


def _warnings(state: State) -> list[Message]:
    tournament = state.tournament
    return [*changes_since_round_one(state), *misspelled_sections(tournament.settings, tournament.players)]
