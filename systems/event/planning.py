"""The one way from a tournament to its next round."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple, get_args

from swissopt.models.entries import players_to_pair, requested_byes
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Argument, Message, joined, msg
from swissopt.models.progress import field_of
from swissopt.models.rounds import Bye, Game, Round
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.breaches import require_fixed_boards
from swissopt.systems.features import Feature
from swissopt.systems.protocol import Solver
from swissopt.systems.registry import pairing_system, system_of


class Plan(NamedTuple):
    before: Tournament  # with a forced board for each game that breaks an allowed rule, as its record
    round: Round
    messages: list[Message]


def plan_round(tournament: Tournament, allow: Collection[str] = (), solver: Solver = "fast") -> Plan:
    """Pair every section's next round. `allow` names the hard constraints that a dead end may break."""
    _require_known(solver)
    require_fixed_boards(tournament)
    sections, fixed = sections_of(tournament), tournament.settings.fixed
    games: list[Game] = []
    byes: list[Bye] = []
    messages: list[Message] = []
    with_requests: set[str] = set()
    for section in sections:
        system = pairing_system(section.settings)
        if allow:
            system.require(Feature.WAIVERS)
        planned = system.plan(section._replace(first_board=len(games) + 1), allow, solver)
        games += planned.round.games
        byes += planned.round.byes
        messages += planned.messages
        fixed += planned.forced
        if Feature.SCORING_BYES in system.supports:
            with_requests |= section.ids
    if not games:
        raise system_of(tournament.settings).nothing_to_pair(sections)
    byes += [bye for bye in requested_byes(tournament) if bye.player in with_requests]
    if fixed != tournament.settings.fixed:
        tournament = replace(tournament, settings=replace(tournament.settings, fixed=fixed))
    elif allow:
        messages.append(msg("This round breaks no rule, so {allow} was not used.", allow=Argument("allow")))
    return Plan(tournament, Round(len(tournament.rounds) + 1, tuple(games), tuple(byes)), messages)


def prepared(tournament: Tournament) -> tuple[Tournament, list[Message]]:
    """Write down what the next round relies on and no edit may shift, and say who will be free in it."""
    tournament = with_order_kept(tournament)
    notes: list[Message] = []
    for section in sections_of(tournament):
        system = system_of(section.settings)
        notes += [note for note in system.coming_notes(section) if note not in notes]
        for first in tournament.rounds[:1]:
            if (kept := system.kept_opening(section, first)) != first:
                tournament = replace(tournament, rounds=(kept, *tournament.rounds[1:]))
    return tournament, notes


def with_order_kept(tournament: Tournament) -> Tournament:
    """Write the systems' numbering into the seeds, so that no edit of a rating or a name can shift it."""
    order: list[str] = []
    numbered: set[str] = set()
    for section in sections_of(tournament):
        if (kept := system_of(section.settings).kept_order(section)) is not None:
            order += kept
            numbered |= section.ids
    if not numbered:
        return tournament
    seeds = {player: seed for seed, player in enumerate(order, start=1)}
    players = (replace(p, seed=seeds.get(p.id)) if p.id in numbered else p for p in tournament.players)
    return replace(tournament, players=tuple(players))


def coming_field(tournament: Tournament) -> list[str]:
    """Return the ids of those whom the next round will pair, or nobody while that cannot be known."""
    present = players_to_pair(tournament)
    if Feature.CRITERIA in system_of(tournament.settings).supports:
        return present  # the solver seats everybody, so there is no need to wait for it
    try:
        seated = set(field_of(plan_round(tournament).round))
    except (InputError, OutOfTurnError):
        return []
    return [player for player in present if player in seated]


def _require_known(solver: str) -> None:
    if solver not in get_args(Solver):
        known = joined(get_args(Solver))
        raise InputError(msg("There is no solver {name!r}. Choose from: {names}.", name=solver, names=known))
