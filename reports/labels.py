"""The labels that the terminal's tables, the pages and the exports share."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from swissopt.models.messages import Message, joined, msg
from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

if TYPE_CHECKING:
    from swissopt.scoring.codes import Tiebreak

UNPLAYED = {
    PlayerOutcome.FORFEIT_WIN: msg("Won by forfeit"),
    PlayerOutcome.FORFEIT_LOSS: msg("Lost by forfeit"),
    PlayerOutcome.BYE: msg("Bye"),
    PlayerOutcome.FULL_BYE: msg("Full-point bye"),
    PlayerOutcome.HALF_BYE: msg("Half-point bye"),
    PlayerOutcome.ABSENT: msg("Absent"),
}
FREE = msg("Free")
POSTPONED = msg("postponed")
NO_SECTION = msg("Without a section")
_MARKS = {"house": msg("house"), "withdrawn": msg("withdrawn"), "under-half": msg("under-half")}


def sides(tournament: Tournament) -> tuple[Message, Message]:
    """Return what the two players of a game are called, in the order in which a result names them."""
    if Feature.COLORS in system_of(tournament.settings).supports:
        return msg("White"), msg("Black")
    return msg("Player 1"), msg("Player 2")


def with_id(player: Player) -> Message:
    return msg("{name} (id {id})", name=player.name, id=player.id)


def titled(tournament: Tournament, title: Message) -> Message:
    """Put the event's name, if it has one, before a title."""
    return joined([tournament.settings.name or None, title], ": ")


def round_title(tournament: Tournament) -> Message:
    """Name the latest round."""
    number, planned = len(tournament.rounds), tournament.settings.rounds
    if planned:
        return msg("Round {round} of {rounds}", round=number, rounds=planned)
    return msg("Round {round}", round=number)


def marks_label(marks: Iterable[str]) -> Message | None:
    """Put into words the codes with which the standings mark a player."""
    labels = [_MARKS[mark] for mark in marks]
    return joined(labels) if labels else None


def tiebreak_label(tiebreak: "Tiebreak") -> Message:
    return msg("{tiebreak} ({code})", tiebreak=tiebreak.name, code=tiebreak.code)


def tiebreak_order(tiebreaks: Iterable["Tiebreak"]) -> Message:
    if labels := [tiebreak_label(tiebreak) for tiebreak in tiebreaks]:
        return msg("Tiebreaks, in order: {tiebreaks}.", tiebreaks=joined(labels))
    return msg("Tiebreaks, in order: none.")
