"""Each player's estimated FIDE rating change and performance."""

from swissopt.director.entries.lookup import find_player
from swissopt.formats.store import Outcome, Store
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, msg
from swissopt.models.sections import section_of, sections_of
from swissopt.reports.rating_changes import doubts
from swissopt.scoring.ratings.changes import Estimate, estimates_of
from swissopt.scoring.sections import find_section


def rating_changes(store: Store, *, section: str | None = None) -> Outcome[list[Estimate]]:
    """Return the estimates section by section, in the order of pairing numbers."""
    state = store.read()
    chosen = sections_of(state.tournament) if section is None else [find_section(state.tournament, section)]
    found = [estimate for each in chosen for estimate in estimates_of(each).values()]
    return Outcome(state, found, tuple(doubts(found)))


def rating_working(store: Store, who: str, *, section: str | None = None) -> Outcome[Estimate]:
    """Return one player's estimate, which holds its working."""
    state = store.read()
    player = find_player(state.tournament, who)
    if section is not None and player.id not in find_section(state.tournament, section).ids:
        raise InputError(
            msg(
                "{name} (id {id}) is not listed. Leave out {argument}.",
                name=player.name,
                id=player.id,
                argument=Argument("section"),
            )
        )
    found = estimates_of(section_of(state.tournament, player.id))[player.id]
    return Outcome(state, found, tuple(doubts([found])))
