"""FIDE's rating list: look a player up, or refresh the field. The store is not locked while it is read."""

from pathlib import Path

from swissopt.director.ratings import refresh, search
from swissopt.director.ratings.choice import choose, describe_listed
from swissopt.director.ratings.refresh import RefreshPlan
from swissopt.director.ratings.search import Found
from swissopt.formats.fide_list.reader import open_list
from swissopt.formats.store import Outcome, Store
from swissopt.models.messages import msg
from swissopt.models.rating_lists import Speed
from swissopt.models.sections import sections_of
from swissopt.scoring.sections import find_section

__all__ = ["Found", "look_up", "plan_refresh", "save_refresh"]


def look_up(
    store: Store, file: Path, text: str, *, fide_id: str, speed: str | None, section: str | None
) -> Outcome[Found]:
    """Find the one player with that FIDE id or name, with the rating that counts in that section."""
    state = store.read()
    tournament = state.tournament
    sections = sections_of(tournament) if section is None else [find_section(tournament, section)]
    settings = sections[0].settings if len(sections) == 1 else tournament.settings
    with open_list(file) as source:
        choice = choose(source, settings, Speed(speed) if speed else None)
        found, listed = search.look_up(source, choice, text, fide_id)
    shown = msg("Found in the list: {listed}.", listed=describe_listed(listed, choice))
    return Outcome(state, found, (choice.reason, shown))


def plan_refresh(store: Store, file: Path, speed: str | None, section: str | None) -> Outcome[RefreshPlan]:
    state = store.read()
    with open_list(file) as source:
        return refresh.plan_refresh(state, source, Speed(speed) if speed else None, section)


def save_refresh(store: Store, plan: RefreshPlan) -> Outcome[RefreshPlan]:
    return store.change(lambda state: refresh.save_refresh(state, plan))
