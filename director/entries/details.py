"""Correct what an entry says about a person, such as a misspelled name or an old rating."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from swissopt.director.entries.lookup import find_player, with_player
from swissopt.director.entries.players import require_new
from swissopt.director.entries.typed_entry import typed_entry
from swissopt.director.ratings.refresh import describe_shift
from swissopt.formats.store import Outcome, State
from swissopt.models.messages import Message, sentences, warning
from swissopt.models.players import Player, fold
from swissopt.models.sections import Section, section_of
from swissopt.systems.event.matches import has_teams
from swissopt.systems.event.planning import with_order_kept

DETAILS = ("name", "rating", "club", "title", "federation", "fide_id", "sex", "birth_date")


def correct_player(state: State, who: str, typed: Mapping[str, str]) -> Outcome[Player]:
    """Replace some of `DETAILS` by what was typed. An empty text clears one, and the others stay."""
    before = with_order_kept(state.tournament)
    old = find_player(before, who)
    cells: dict[str, Any] = {"name": old.name, **typed}
    entry = typed_entry(**cells)
    player = replace(old, **{field: getattr(entry, field) for field in typed})
    if player == old:
        return Outcome(state, player)
    # An entry list may hold namesakes, so only a name or a FIDE id that changes must be new.
    changed = Player(
        old.id,
        "" if fold(player.name) == fold(old.name) else player.name,
        fide_id="" if player.fide_id == old.fide_id else player.fide_id,
    )
    require_new(before, changed)
    after = with_player(before, player)
    messages = _renumbered(section_of(before, old.id), section_of(after, old.id))
    return Outcome(state.with_tournament(after), player, tuple(messages))


def _renumbered(old: Section, new: Section) -> Iterator[Message]:
    moved = [now.name for was, now in zip(old.entrants, new.entrants, strict=True) if was.id != now.id]
    if old.rounds and moved and not has_teams(old.settings):  # teams have their numbers written down
        stands = warning("The correction is saved, and the rounds already paired stand as they are.")
        yield sentences(stands, describe_shift(old, moved))
