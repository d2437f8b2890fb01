"""Who wins what."""

from typing import NamedTuple

from swissopt.director.preparation.promises import changes_since_round_one
from swissopt.director.progress import is_over
from swissopt.formats.store import Outcome, Store
from swissopt.scoring.prizes.awards import Awards
from swissopt.systems.event.length import with_known_length
from swissopt.systems.event.oversights import short_sections
from swissopt.systems.event.prizes import prizes_of


class Payout(NamedTuple):
    awards: Awards
    is_over: bool  # the whole tournament, whichever section is shown


def payout(store: Store, section: str | None = None) -> Outcome[Payout]:
    """Share out the prizes as the standings are now. The messages say what the director has to settle."""
    state = store.read()
    tournament = with_known_length(state.tournament)
    awards = prizes_of(tournament, section)
    messages = (
        *changes_since_round_one(state),
        *short_sections(tournament),
        *awards.warnings,
        *awards.cautions,
    )
    return Outcome(state, Payout(awards, is_over(tournament)), messages)
