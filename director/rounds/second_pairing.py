"""After a correction, the offer to pair again a round that rests on the wrong result."""

from collections.abc import Collection

from swissopt.director.audit.records import known_when_paired
from swissopt.formats.store import State
from swissopt.models.messages import Message, action, msg
from swissopt.models.sections import Section, sections_of
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def offers_to_pair_again(state: State, corrected: Collection[str]) -> list[Message]:
    """Return an offer for each section of these players whose latest round can still be taken back."""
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
        if not section.ids.isdisjoint(corrected) and _is_worth_pairing_again(state, section)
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
