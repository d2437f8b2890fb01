"""The director's page for one player. It is the only one that shows their contact details."""

from collections.abc import Callable

from starlette.responses import Response

from swissopt.api import entries, rulings
from swissopt.desk.screen import Handler
from swissopt.desk.screens.entries.listing import BYE_LABELS, badges
from swissopt.desk.screens.entries.remedies import offers_force, seat_offer
from swissopt.desk.visit import Visit
from swissopt.director.entries.lookup import find_player
from swissopt.models.byes import BYE_KINDS
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section, section_of
from swissopt.reports.labels import with_id
from swissopt.reports.standings import adjustment_label
from swissopt.reports.terminal import entries as said


def page(visit: Visit, only: str | None = None, *refusal: Message) -> Response:
    """Show every form, or `only` the one that a remedy opened. Without a player, ask for one first."""
    if not visit.text("player"):
        return visit.page("players_choose.html", only=only or "player")
    tournament = visit.tournament
    player = find_player(tournament, visit.text("player"))
    section, (entrant,) = section_of(tournament, player.id), rulings.entrants(tournament, [player.id])
    return visit.page(
        "players_player.html",
        *refusal,
        status=422 if refusal else 200,
        only=only,
        can_force=bool(refusal),
        p=player,
        section=section,
        badges=list(badges(section, player)),
        byes=[(number, BYE_LABELS[kind]) for number, kind in _byes(section, player)],
        kinds={word: BYE_LABELS[kind] for word, kind in BYE_KINDS.items()},
        adjustments=[adjustment_label(a) for a in tournament.settings.adjustments if a.player in entrant.ids],
        elsewhere=[name for name in entries.section_names(tournament) if name != section.name],
        offers=seat_offer(tournament, player),
    )


def form_of(operation: str) -> Handler:
    return lambda visit: page(visit, operation)


def saving(operation: str) -> Handler:
    def save(visit: Visit) -> Response:
        try:
            messages = CHANGES[operation](visit, visit.text("player"))
        except InputError as error:
            if not offers_force(error.message):
                raise
            return page(visit, operation, error.message)
        return visit.done(*messages, to=visit.url("players/player", player=visit.text("player")))

    return save


def _byes(section: Section, player: Player) -> list[tuple[int, PlayerOutcome]]:
    """Return the byes that the director gave. Those that a pairing allocated cannot be taken back."""
    past = (
        (round_.number, bye.kind)
        for round_ in section.rounds
        for bye in round_.byes
        if bye.player == player.id and bye.kind is not PlayerOutcome.BYE
    )
    allocated = (
        (b.round, PlayerOutcome.BYE)
        for b in section.settings.fixed
        if (b.white, b.black) == (player.id, None)
    )
    return [*past, *sorted(bye for bye in (*player.byes, *allocated) if bye[0] >= section.coming)]


def _correct(visit: Visit, who: str) -> list[Message]:
    """Only what was edited is sent on, so that a change made elsewhere to another field stays."""
    edited = [f for f in entries.DETAILS if f in visit.form and visit.text(f) != visit.text(f"was_{f}")]
    _, player, notes = entries.correct_player(
        visit.store, who, {field: visit.text(field) for field in edited}
    )
    return [msg("{player}: the entry is saved.", player=with_id(player)), *notes]


def _bye(visit: Visit, who: str) -> list[Message]:
    kind, cancel = visit.text("kind"), bool(visit.text("cancel"))
    if kind not in BYE_KINDS and not cancel:
        raise InputError(msg("Choose the kind of bye."))
    state, change, notes = entries.bye(
        visit.store,
        who,
        round=visit.number("round"),
        kind=kind,
        cancel=cancel,
        force=bool(visit.text("force")),
    )
    return [said.bye_changed(change, section_of(state.tournament, change.player.id).settings.points), *notes]


def _withdraw(visit: Visit, who: str) -> list[Message]:
    _, player, notes = entries.withdraw(visit.store, who, after=visit.number("after"))
    return [said.withdrawn(player), *notes]


def _return(visit: Visit, who: str) -> list[Message]:
    _, player, notes = entries.return_player(visit.store, who)
    return [said.returned(player), *notes]


def _move(visit: Visit, who: str) -> list[Message]:
    _, player, notes = entries.move(visit.store, who, visit.text("section"))
    return [said.moved(player), *notes]


def _set_table(visit: Visit, who: str) -> list[Message]:
    _, player, notes = entries.set_table(visit.store, who, visit.text("table"))
    return [said.table_set(player), *notes]


def _adjust(visit: Visit, who: str) -> list[Message]:
    cancel = bool(visit.text("cancel"))
    (entrant,) = rulings.entrants(visit.tournament, [find_player(visit.tournament, who).id])
    _, found, notes = rulings.adjust(
        visit.store,
        entrant.typed,
        visit.text("points") or None,
        reason=visit.text("reason"),
        standings_only=bool(visit.text("standings_only")),
        cancel=cancel,
        section=entrant.section.name or None,
    )
    values = {"player": with_id(entrant.ranked), "what": adjustment_label(found)}
    if cancel:
        return [msg("Taken back for {player}: {what}", **values), *notes]
    return [msg("Recorded for {player}: {what}", **values), *notes]


# Each is named as its operation is, and returns what the director is told.
CHANGES: dict[str, Callable[[Visit, str], list[Message]]] = {
    "correct_player": _correct,
    "bye": _bye,
    "withdraw": _withdraw,
    "return_player": _return,
    "move": _move,
    "set_table": _set_table,
    "adjust": _adjust,
}
