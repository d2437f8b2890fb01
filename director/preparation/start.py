"""The first step of a tournament: settle what its settings leave open, and say what was assumed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from swissopt.director.preparation.defaults import (
    entrant_count,
    open_length_note,
    seeding_notes,
    with_drawn_color,
)
from swissopt.director.preparation.quads import split_into_quads
from swissopt.director.preparation.timetable import SMALLEST_SWISS, rounds_to_meet_all
from swissopt.formats.settings.rules_file import is_rules_file
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import LimitError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Message, action, joined, msg, warning
from swissopt.models.players import fold
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import sections_of
from swissopt.models.settings import Settings
from swissopt.models.teams.line_ups import short_teams
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import is_known, parse_tiebreaks
from swissopt.systems.event.findings import idle_in_sections
from swissopt.systems.event.length import with_length
from swissopt.systems.event.matches import has_teams, team_sections
from swissopt.systems.event.oversights import doubtful_settings
from swissopt.systems.event.rosters import require_rosters, unnumbered_players
from swissopt.systems.features import Feature
from swissopt.systems.registry import FOR_SMALL_FIELDS, system_named, system_of


def start_tournament(state: State, quads: bool = False) -> Outcome[None]:
    """Make players and settings ready to be paired. Any rounds that come with them are left as they are."""
    state, notes = state.with_tournament(_checked(state.tournament)), []
    if quads:
        split = split_into_quads(state)
        state, notes = split.state, list(split.messages)
    tournament, length = with_length(state.tournament)
    notes += [*length, *_length_notes(tournament), *doubtful_settings(tournament)]
    if not tournament.rounds:
        notes += [note for section in team_sections(tournament) for note in short_teams(section, 1)]
        notes += unnumbered_players(tournament)
        notes += [*seeding_notes(tournament), *_system_advice(state.with_tournament(tournament))]
        if tournament.settings.first_color is None and _any_has(tournament, Feature.COLOR_LOT):
            tournament, lot = with_drawn_color(tournament)
            notes.append(lot)
    return Outcome(state.with_tournament(tournament), None, tuple(notes))


def adopt_tournament(state: State) -> Outcome[None]:
    """Make a tournament that another program's file describes ready to be paired on."""
    tournament = _checked(state.tournament)
    settings, notes = _with_usable_tiebreaks(tournament.settings)
    tournament, length = with_length(replace(tournament, settings=settings))
    notes += length + idle_in_sections(tournament)
    if _pays_free_rounds(tournament):
        notes.append(_free_round_note(state))
    if tournament.settings.rounds is None:
        notes.append(open_length_note(tournament))
    return Outcome(state.with_tournament(tournament), None, tuple(notes))


def _checked(tournament: Tournament) -> Tournament:
    """Refuse too many rounds or unknown rules, and give the rules their proper spelling."""
    require_rosters(tournament)
    settings = tournament.settings
    if not is_rules_file(settings.rules):
        settings = replace(settings, rules=system_named(settings.rules).name)
    if settings.rounds is not None and settings.rounds > MAX_ROUNDS:
        raise LimitError(
            msg(
                "A tournament can have at most {most} rounds, not {rounds}.",
                most=MAX_ROUNDS,
                rounds=settings.rounds,
            )
        )
    return replace(tournament, settings=settings)


def _any_has(tournament: Tournament, feature: Feature) -> bool:
    return any(feature in system_of(section.settings).supports for section in sections_of(tournament))


def _sharing(tournament: Tournament) -> Tournament:
    """Return the event of the sections that have neither rules nor a length of their own."""
    apart = {fold(own.name) for own in tournament.settings.sections if own.rules or own.rounds}
    players = tuple(player for player in tournament.players if fold(player.section) not in apart)
    return replace(tournament, players=players)


def _length_notes(tournament: Tournament) -> Iterator[Message]:
    sharing = _sharing(tournament)
    if sharing.players or not tournament.players:
        yield from _on_length(sharing)
    for section in sections_of(tournament):
        if section.ids.isdisjoint(sharing.by_id):
            yield from map(section.about, _on_length(section.tournament))


def _on_length(tournament: Tournament) -> Iterator[Message]:
    rounds, players = tournament.settings.rounds, entrant_count(tournament)
    if system_of(tournament.settings).sets_length:
        return
    if rounds is None:
        yield open_length_note(tournament)
    elif players > 1 and rounds > (most := rounds_to_meet_all(players)):
        yield (
            warning(
                "Without a rematch, {teams} teams cannot play beyond round {most} of {rounds}.",
                teams=players,
                most=most,
                rounds=rounds,
            )
            if has_teams(tournament.settings)
            else warning(
                "Without a rematch, {players} players cannot play beyond round {most} of {rounds}.",
                players=players,
                most=most,
                rounds=rounds,
            )
        )


def _system_advice(state: State) -> Iterator[Message]:
    system = system_of(state.tournament.settings)
    largest = max(Counter(fold(p.section) for p in _sharing(state.tournament).players).values(), default=0)
    if _any_has(state.tournament, Feature.SCHEDULE):
        yield msg("`{remedy}` prints every round.", remedy=action("schedule")).in_forms(
            msg("Every round is known in advance, and can be printed now.")
        )
    elif not system.sets_length and Feature.TEAMS not in system.supports and 2 < largest < SMALLEST_SWISS:
        yield msg(
            "Under ten players a round robin is usually better than a Swiss. "
            'It takes {rounds} rounds: set `rules = "{rules}"` in {settings}.',
            rounds=rounds_to_meet_all(largest),
            rules=FOR_SMALL_FIELDS.name,
            settings=state.places.settings,
        ).in_forms(
            msg(
                "Under ten players a round robin is usually better than a Swiss. It takes {rounds} "
                "rounds, and you can choose it in Settings.",
                rounds=rounds_to_meet_all(largest),
            )
        )


def _with_usable_tiebreaks(settings: Settings) -> tuple[Settings, list[Message]]:
    codes, basis, notes = settings.tiebreaks or (), system_of(settings).basis, []
    if unknown := [code for code in codes if not is_known(code)]:
        notes.append(
            msg(
                "swissopt does not have these tiebreaks of the file and left them out: {codes}. "
                "Tied players may rank differently from the official standings.",
                codes=joined(unknown),
            )
        )
    if barred := [code for code in filter(is_known, codes) if any(map(basis.bars, parse_tiebreaks([code])))]:
        notes.append(
            msg(
                "These tiebreaks do not apply in a round robin, and were left out: {codes}.",
                codes=joined(barred),
            )
        )
    kept = tuple(code for code in codes if code not in unknown + barred)
    return replace(settings, tiebreaks=kept or None) if notes else settings, notes


def _free_round_note(state: State) -> Message:
    if has_teams(state.tournament.settings):
        return msg(
            "The file gives points for a free round, and they were kept. For it to score nothing, "
            "set `bye_match_points = 0` and `bye_game_points = 0` under [teams] in {settings}.",
            settings=state.places.settings,
        )
    return msg(
        "The file gives points for a free round, and they were kept. For it to score nothing, "
        "set `bye = 0` under [points] in {settings}.",
        settings=state.places.settings,
    ).in_forms(
        msg(
            "The file gives points for a free round, and they were kept. For it to score nothing,"
            " make the bye for the odd player worth 0 in Settings."
        )
    )


def _pays_free_rounds(tournament: Tournament) -> bool:
    settings = tournament.settings
    return (
        Feature.SCHEDULE in system_of(settings).supports
        and bool(settings.points.of(PlayerOutcome.BYE))
        and any(bye.kind is PlayerOutcome.BYE for round_ in tournament.rounds for bye in round_.byes)
    )
