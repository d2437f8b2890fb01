"""Refresh the field from a rating list: a plan that can be shown, and the step that saves it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from swissopt.director.entries.lookup import describe_player
from swissopt.director.ratings.choice import (
    Choice,
    cell_of,
    choose,
    describe_listed,
    listed_values,
    with_cell,
)
from swissopt.director.ratings.matching import Match, looks_mistaken, match_all
from swissopt.formats.fide_list.reader import RatingList
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import OutOfTurnError
from swissopt.models.messages import Message, itemized, joined, msg, plural, sentences, warning
from swissopt.models.players import Player, fold
from swissopt.models.rating_lists import Listed, Speed, listed_id
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.ratings.k_factor import K_COLUMN
from swissopt.scoring.sections import find_section
from swissopt.systems.event.matches import has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

_ONLY_FILLED = ("sex", "birth_date")  # what the director has entered there is at least as exact
_FROZEN_FROM = 4  # C.04.2, 2.3
_MOST_SUGGESTED = 5


class Change(NamedTuple):
    """One cell of the entry list."""

    id: str
    name: str
    column: str
    old: str
    new: str


class Unmatched(NamedTuple):
    id: str
    name: str
    candidates: tuple[Listed, ...]


@dataclass(frozen=True)
class RefreshPlan:
    changes: tuple[Change, ...]
    unmatched: tuple[Unmatched, ...]
    found: int  # how many entrants are in the list


def plan_refresh(
    state: State, source: RatingList, speed: Speed | None, name: str | None
) -> Outcome[RefreshPlan]:
    """Work out what the list changes, in the section of that name or in all. Nothing is saved."""
    tournament = state.tournament
    sections = sections_of(tournament) if name is None else [find_section(tournament, name)]
    choices = [(section, choose(source, section.settings, speed)) for section in sections]
    entrants = [(player, choice) for section, choice in choices for player in section.entrants]
    matches = match_all(source, [player for player, _ in entrants], tournament.players)
    changes: list[Change] = []
    remarks: list[Message] = []
    unmatched = []
    for player, choice in entrants:
        match = matches[player.id]
        remarks += _remarks(state, player, match, choice)
        if match.listed:
            changes += _changes(player, match.listed, choice)
        else:
            unmatched.append(Unmatched(player.id, player.name, match.candidates))
    plan = RefreshPlan(tuple(changes), tuple(unmatched), len(entrants) - len(unmatched))
    messages = (*_reasons(choices), *remarks, *_under_way(tournament, changes))
    return Outcome(state, plan, messages)


def save_refresh(state: State, plan: RefreshPlan) -> Outcome[RefreshPlan]:
    """Make the changes that were shown, unless one of those cells has been edited since."""
    for change in plan.changes:
        player = state.tournament.by_id.get(change.id)
        if player is None or (player.name, cell_of(player, change.column)) != (change.name, change.old):
            raise OutOfTurnError(
                msg(
                    "The entry of {name} has changed in the meantime, so nothing was saved. Try again.",
                    name=change.name,
                )
            )
    return Outcome(state.with_tournament(_changed(state.tournament, plan.changes)), plan)


def _changes(player: Player, listed: Listed, choice: Choice) -> Iterator[Change]:
    for column, new in listed_values(listed, choice).items():
        old = cell_of(player, column)
        if old != new and not (old and column in _ONLY_FILLED):
            yield Change(player.id, player.name, column, old, new)


def _changed(tournament: Tournament, changes: Iterable[Change]) -> Tournament:
    players = dict(tournament.by_id)
    headings = (heading for player in players.values() for heading, _ in player.other)
    k_heading = next((heading for heading in headings if fold(heading) == K_COLUMN), K_COLUMN)
    for change in changes:
        players[change.id] = with_cell(players[change.id], change.column, change.new, k_heading)
    return replace(tournament, players=tuple(players.values()))


def _reasons(choices: list[tuple[Section, Choice]]) -> list[Message]:
    if all(choice == choices[0][1] for _, choice in choices):
        return [choices[0][1].reason]
    return [section.about(choice.reason) for section, choice in choices]


def _remarks(state: State, player: Player, match: Match, choice: Choice) -> Iterator[Message]:
    who, number = describe_player(player), listed_id(player.fide_id)
    if match.listed is None:
        yield _not_found(state, player, match, choice).as_warning()
        return
    listed = describe_listed(match.listed, choice)
    if not number:
        yield warning("{player} is matched by name alone to {listed}.", player=who, listed=listed)
    elif looks_mistaken(player, match.listed):
        yield warning("{player} has the FIDE id of {listed}. Check the number.", player=who, listed=listed)
    if player.rating and not choice.of(match.listed):
        yield warning(
            "{player} is unrated in the list, and keeps the rating {rating}.",
            player=who,
            rating=player.rating,
        )


def _not_found(state: State, player: Player, match: Match, choice: Choice) -> Message:
    who = describe_player(player)
    if listed_id(player.fide_id):
        return msg(
            "{player} has the FIDE id {number}, which is not in the list.", player=who, number=player.fide_id
        )
    if not match.candidates:
        return msg("{player} has no FIDE id, and was not found by name.", player=who)
    hidden = len(match.candidates) - _MOST_SUGGESTED
    rest = [plural("and {count} more", "and {count} more", hidden)] if hidden > 0 else []
    heading = msg(
        "{player} has no FIDE id. If one of these is right, put the id in the column `fide_id` of {file}:",
        player=who,
        file=state.places.entries,
    )
    return itemized(
        heading, [*(describe_listed(c, choice) for c in match.candidates[:_MOST_SUGGESTED]), *rest]
    )


def _under_way(tournament: Tournament, changes: list[Change]) -> Iterator[Message]:
    rerated = {change.id for change in changes if change.column == "rating"}
    for old, new in zip(sections_of(tournament), sections_of(_changed(tournament, changes)), strict=True):
        moved = [now.name for was, now in zip(old.entrants, new.entrants, strict=True) if was.id != now.id]
        if old.rounds and (moved or rerated & old.ids):
            begun = warning("Play has begun, and FIDE rates an event by the list in force on its first day.")
            yield old.about(
                sentences(
                    begun, describe_shift(old, moved) if moved and not has_teams(old.settings) else None
                )
            )


def describe_shift(section: Section, moved: list[str]) -> Message:
    shift = msg(
        "The pairing numbers of {count} players would change, starting with {names}.",
        count=len(moved),
        names=joined(moved[:2], "; "),
    )
    if (
        len(section.rounds) < _FROZEN_FROM
        or Feature.FROZEN_NUMBERS not in system_of(section.settings).supports
    ):
        return shift
    frozen = msg(
        "FIDE's rules freeze them once round {round} is paired (C.04.2, 2.3). Wait until the event is over, "
        "or first give the present order in a column `seed`.",
        round=_FROZEN_FROM,
    )
    return sentences(shift, frozen)
