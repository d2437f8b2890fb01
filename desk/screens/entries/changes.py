"""What the pages of a player and of a team share: byes, and bonus or penalty points."""

from typing import TypedDict

from swissopt.api import rulings
from swissopt.desk.screens.entries.listing import BYE_LABELS
from swissopt.desk.visit import Visit
from swissopt.director.teams.entrants import Entrant
from swissopt.models.byes import BYE_KINDS
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.teams.entrants import team_section
from swissopt.reports.labels import with_id
from swissopt.reports.standings import adjustment_label
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

_TEAM_BYE_LABELS = {PlayerOutcome.BYE: msg("bye for the odd team out")}


class ByeAsked(TypedDict):
    round: int | None
    kind: str
    cancel: bool
    force: bool


def shown(visit: Visit, entrant: Entrant) -> dict[str, object]:
    """Return what the cards of entry_cards.html show."""
    adjustments = visit.tournament.settings.adjustments
    labels = BYE_LABELS | _TEAM_BYE_LABELS if entrant.team else BYE_LABELS
    only_away = entrant.team and Feature.SCORING_BYES not in system_of(entrant.section.settings).supports
    offered = {"zero": BYE_KINDS["zero"]} if only_away else BYE_KINDS
    return {
        "p": entrant.ranked,
        "team": entrant.team,
        "section": entrant.section,
        "byes": [(number, labels[kind]) for number, kind in _byes(entrant)],
        "kinds": {word: labels[kind] for word, kind in offered.items()},
        "adjustments": [adjustment_label(each) for each in adjustments if each.player in entrant.ids],
    }


def bye_asked(visit: Visit) -> ByeAsked:
    kind, cancel = visit.text("kind"), bool(visit.text("cancel"))
    if kind not in BYE_KINDS and not cancel:
        raise InputError(msg("Choose the kind of bye."))
    return {
        "round": visit.number("round"),
        "kind": kind,
        "cancel": cancel,
        "force": bool(visit.text("force")),
    }


def adjust(visit: Visit, entrant: Entrant) -> list[Message]:
    cancel = bool(visit.text("cancel"))
    _, found, notes = rulings.adjust(
        visit.store,
        entrant.typed,
        visit.text("points") or None,
        reason=visit.text("reason"),
        standings_only=bool(visit.text("standings_only")),
        cancel=cancel,
        section=entrant.section.name or None,
    )
    who = entrant.typed if entrant.team else with_id(entrant.ranked)
    values = {"player": who, "what": adjustment_label(found)}
    if cancel:
        return [msg("Taken back for {player}: {what}", **values), *notes]
    return [msg("Recorded for {player}: {what}", **values), *notes]


def _byes(entrant: Entrant) -> list[tuple[int, PlayerOutcome]]:
    """Return the byes that the director gave. Those that a pairing allocated cannot be taken back."""
    section, who = team_section(entrant.section) if entrant.team else entrant.section, entrant.ranked
    past = (
        (round_.number, bye.kind)
        for round_ in section.rounds
        for bye in round_.byes
        if bye.player == who.id and bye.kind is not PlayerOutcome.BYE
    )
    allocated = (
        (b.round, PlayerOutcome.BYE) for b in section.settings.fixed if (b.white, b.black) == (who.id, None)
    )
    return [*past, *sorted(bye for bye in (*who.byes, *allocated) if bye[0] >= section.coming)]
