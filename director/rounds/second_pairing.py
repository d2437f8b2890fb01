"""After a correction, the offer to pair again a round that rests on the wrong result."""

from collections.abc import Iterable

from swissopt.director.audit.corrections import Ledger, confirm_hand_edits
from swissopt.director.audit.records import known_when_paired
from swissopt.formats.folder.trail import Change
from swissopt.formats.store import Outcome, State
from swissopt.models.messages import Message, action, msg
from swissopt.models.rounds import Result
from swissopt.models.sections import Section, sections_of
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def confirm_corrections(state: State) -> Outcome[list[Message]]:
    """Confirm the hand edits, which are corrections like any other."""
    edits = Ledger(state).hand_edits
    state, confirmed, _ = confirm_hand_edits(state)
    return Outcome(state, confirmed, tuple(offers_to_pair_again(state, edits)))


def offers_to_pair_again(state: State, changes: Iterable[Change]) -> list[Message]:
    """Return an offer for each corrected section whose latest round can still be taken back."""
    # A postponed game was meant to count as a draw for pairing, so its result corrects no mistake.
    corrections = [change for change in changes if change.was != Result.POSTPONED]
    sections = sections_of(state.tournament)
    return [
        section.about(
            msg(
                "Round {round} was paired before this correction, and has no results yet. It may stand. "
                "If play has not begun, you can use `{remedy}` and then pair it again.",
                round=len(section.rounds),
                remedy=action("unpair", section=section.name) if len(sections) > 1 else action("unpair"),
            )
        )
        for section in sections
        if any(c.white in section.ids and c.round < len(section.rounds) for c in corrections)
        and _is_worth_pairing_again(state, section)
    ]


def _is_worth_pairing_again(state: State, section: Section) -> bool:
    # A schedule does not depend on results, and a bracket has a warning of its own.
    if {Feature.SCHEDULE, Feature.BRACKET} & set(system_of(section.settings).supports):
        return False
    if any(game.result for game in section.rounds[-1].games):
        return False
    # A correction that is undone leaves the round resting on the right results again.
    known = known_when_paired(state, len(section.rounds), section)
    return known.corrected or known.made is None
