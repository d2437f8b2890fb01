"""The one way from a tournament to its next round."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

from swissopt.models.acceleration import with_group_a_kept
from swissopt.models.boards import Seating
from swissopt.models.entries import requested_byes
from swissopt.models.errors import InputError, OutOfTurnError, SwissoptError
from swissopt.models.messages import Argument, Message, joined, msg
from swissopt.models.progress import field_of
from swissopt.models.rounds import Bye, PlayerOutcome, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.breaches import require_fixed_boards
from swissopt.systems.event.rosters import with_teams_numbered
from swissopt.systems.features import Feature
from swissopt.systems.protocol import Planned, Solver
from swissopt.systems.registry import pairing_system, system_of

Planner = Callable[[Section, Collection[str], Solver], Planned]


class Plan(NamedTuple):
    before: Tournament  # with a forced board for each game that breaks an allowed rule, as its record
    round: Round
    messages: list[Message]


def plan_round(
    tournament: Tournament,
    allow: Collection[str] = (),
    solver: Solver = "fast",
    sections: Sequence[Section] | None = None,
) -> Plan:
    """Pair the next round of some sections, which is the same for all of them, or else of the foremost.

    `allow` names the hard constraints that a dead end may break.
    """
    plan = plan_sections(tournament, sections or foremost_sections(tournament), allow, solver)
    if not plan.round.games:
        raise nothing_to_pair(sections or sections_of(tournament))
    return plan


def plan_by_system(section: Section, allow: Collection[str], solver: Solver) -> Planned:
    """Ask a section's system for its next round. This is the one slow step of a pairing."""
    return pairing_system(section.settings).plan(section, allow, solver)


def plan_sections(
    tournament: Tournament,
    sections: Sequence[Section],
    allow: Collection[str],
    solver: Solver,
    planner: Planner = plan_by_system,
) -> Plan:
    """Do as `plan_round` does, but return a round without games where there is nobody to pair."""
    _require_known(solver)
    require_fixed_boards(tournament, sections)
    number, settings, seating = sections[0].coming, tournament.settings, Seating(tournament, sections)
    byes: list[Bye] = []
    messages: list[Message] = []
    with_requests: set[str] = set()
    resting: set[str] = set()
    for section in sections:
        system = pairing_system(section.settings)
        if allow and not any(Feature.WAIVERS in system_of(s.settings).supports for s in sections):
            system.require(Feature.WAIVERS)
        planned = planner(section.as_for_pairing(), allow, solver)
        messages += [*planned.messages, *seating.seat(section, planned.round.games)]
        byes += planned.round.byes
        settings = replace(settings, fixed=settings.fixed + planned.forced) if planned.forced else settings
        if Feature.SCORING_BYES in system.supports:
            with_requests |= section.ids
            resting.update(system.resting(section))
    byes += [
        Bye(bye.player, PlayerOutcome.ABSENT) if bye.player in resting else bye
        for bye in requested_byes(tournament, number)
        if bye.player in with_requests
    ]
    if settings is not tournament.settings:
        tournament = replace(tournament, settings=settings)
    elif allow:
        messages.append(msg("This round breaks no rule, so {allow} was not used.", allow=Argument("allow")))
    return Plan(tournament, Round(number, seating.games, tuple(byes)), messages)


def foremost_sections(tournament: Tournament) -> list[Section]:
    sections = sections_of(tournament)
    number = max(section.coming for section in sections)
    return [section for section in sections if section.coming == number]


def nothing_to_pair(sections: Sequence[Section]) -> SwissoptError:
    return system_of(sections[0].settings).nothing_to_pair(sections)


def prepared(tournament: Tournament, names: Collection[str]) -> tuple[Tournament, list[Message]]:
    """Write down what these sections' next round relies on and no edit may shift, and say who is free."""
    tournament = with_order_kept(tournament, names)
    tournament = with_group_a_kept(tournament, lambda section: system_of(section.settings).entrants(section))
    notes: list[Message] = []
    for section in (section for section in sections_of(tournament) if section.name in names):
        system = system_of(section.settings)
        notes += [note for note in system.coming_notes(section) if note not in notes]
        for first in tournament.rounds[: min(1, len(section.rounds))]:
            if (kept := system.kept_opening(section, first)) != first:
                tournament = replace(tournament, rounds=(kept, *tournament.rounds[1:]))
    return tournament, notes


def with_order_kept(tournament: Tournament, starting: Collection[str] = ()) -> Tournament:
    """Write the systems' numbering into the seeds, so that no edit of a rating or a name can shift it.

    A section that has not begun keeps following its entry list, unless it is among those `starting`.
    """
    tournament = with_teams_numbered(tournament, starting)
    order: list[str] = []
    numbered: set[str] = set()
    for section in sections_of(tournament):
        has_begun = section.rounds or section.name in starting
        if has_begun and (kept := system_of(section.settings).kept_order(section)) is not None:
            order += kept
            numbered |= section.ids
    if not numbered:
        return tournament
    seeds = {player: seed for seed, player in enumerate(order, start=1)}
    players = (replace(p, seed=seeds.get(p.id)) if p.id in numbered else p for p in tournament.players)
    return replace(tournament, players=tuple(players))


def coming_field(section: Section) -> list[str]:
    """Return the ids of those whom the next round will pair, or nobody while that cannot be known."""
    system, present = system_of(section.settings), section.present()
    if Feature.CRITERIA in system.supports:
        return present  # the solver seats everybody, so there is no need to wait for it
    try:
        seated = set(field_of(system.plan(section, (), "fast").round))
    except (InputError, OutOfTurnError):
        return []
    return [player for player in present if player in seated]


def _require_known(solver: str) -> None:
    if solver not in get_args(Solver):
        known = joined(get_args(Solver))
        raise InputError(msg("There is no solver {name!r}. Choose from: {names}.", name=solver, names=known))
