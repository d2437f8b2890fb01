"""Points for rounds that were paired without a player, as a late entry's were."""

from dataclasses import replace

from swissopt.director.audit.corrections import Ledger
from swissopt.director.audit.records import outcomes_in
from swissopt.director.entries.bye_policy import late_entry_kind
from swissopt.director.entries.guards import round_in_play
from swissopt.formats.folder.trail import BY_HAND, NOT_PAIRED, Change
from swissopt.formats.store import State
from swissopt.models.messages import Message, all_of, plural
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, PlayerOutcome
from swissopt.models.sections import Section, section_of
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def missed_byes(section: Section, player: Player, kind: PlayerOutcome | None) -> dict[int, PlayerOutcome]:
    """Return a new entry's byes by round: of that kind or else the announced one, up to the limit."""
    announced = late_entry_kind(section, player)
    if kind is None:
        kind = announced
    elif kind is not PlayerOutcome.ABSENT:
        system_of(section.settings).require(Feature.SCORING_BYES)
    # An absence is written out only as an exception to the policy, which would otherwise seem forgotten.
    if kind is announced is PlayerOutcome.ABSENT:
        return {}
    return dict.fromkeys(range(1, player.first_round)[: section.settings.max_late_entry_byes], kind)


def past_the_limit(section: Section, player: Player, kind: PlayerOutcome | None) -> list[Message]:
    """Return a note on the missed rounds that `max_late_entry_byes` leaves without a bye."""
    most = section.settings.max_late_entry_byes
    if most is None or (kind or late_entry_kind(section, player)) is PlayerOutcome.ABSENT:
        return []
    left = range(most + 1, player.first_round)
    note = plural(
        "{name} gets no bye for round {rounds}: `max_late_entry_byes` allows {most}.",
        "{name} gets no bye for rounds {rounds}: `max_late_entry_byes` allows {most}.",
        len(left),
        name=player.name,
        rounds=all_of(left),
        most=most,
    )
    return [note] if left else []


def with_requests(section: Section, player: Player, byes: dict[int, PlayerOutcome]) -> Player:
    """Return a late entry with a request for each bye whose round may yet be paired, or paired anew.

    A request counts only for a player who is entered, so they enter at once and sit those rounds out.
    """
    away = range(section.coming - bool(round_in_play(section)), player.first_round)
    if not any(number in byes for number in away):
        return player
    requests = dict(player.byes) | {number: byes.get(number, PlayerOutcome.ABSENT) for number in away}
    return replace(player, first_round=away.start, byes=tuple(sorted(requests.items())))


def with_past_bye(state: State, player: str, number: int, kind: PlayerOutcome | None, how: str) -> State:
    """Write a player's bye into a paired round, or with None take it out. `how` is for the trail."""
    tournament = state.tournament
    old = tournament.rounds[number - 1]
    others = (bye for bye in old.byes if bye.player != player)
    new = replace(old, byes=(*others, *([Bye(player, kind)] if kind else [])))
    if number < len(section_of(tournament, player).rounds):
        was, now = (outcomes_in(round_).get((player, ""), NOT_PAIRED) for round_ in (old, new))
        state = _in_the_trail(state, Change(number, None, player, "", was, now), how)
    rounds = tuple(new if round_ is old else round_ for round_ in tournament.rounds)
    return state.with_tournament(replace(tournament, rounds=rounds))


def _in_the_trail(state: State, change: Change, how: str) -> State:
    """A later round was paired on this one. A hand edit that is confirmed or overwritten is told first."""
    ledger = Ledger(state)
    ledger.enter([edit for edit in ledger.hand_edits if edit[:4] == change[:4]], BY_HAND)
    if change.was != change.now:
        ledger.enter([change], how)
    return state.with_documents(ledger.trail.filing())
