"""Record the order in which a play-off put tied players or teams, or take it back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from swissopt.director.entries.lookup import describe_player
from swissopt.director.teams.entrants import Entrant, find_entrant
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Message, action, all_of, msg, warning
from swissopt.models.players import Player
from swissopt.models.rulings import Playoff
from swissopt.models.sections import Section
from swissopt.systems.event.length import last_round
from swissopt.systems.event.ranking import score_section
from swissopt.systems.event.tiebreaks import section_tiebreaks


def record_playoff(state: State, who: Sequence[str], section_name: str | None = None) -> Outcome[Playoff]:
    """Record an order, best first. It replaces an earlier one that has none but these entrants."""
    entrants = [find_entrant(state.tournament, each, section_name) for each in who]
    ids = tuple(entrant.stand_in for entrant in entrants)
    if len(set(ids)) < max(len(ids), 2):
        raise InputError(
            msg("A play-off needs two teams or more. Name each once, best first.")
            if entrants and entrants[0].team
            else msg("A play-off needs two players or more. Name each once, best first.")
        )
    section = entrants[0].section
    _require_one_section(section, entrants)
    _require_finished(section, [state.tournament.by_id[i] for entrant in entrants for i in entrant.ids])
    notes = tuple(_check_tie(section, [entrant.ranked.id for entrant in entrants]))
    earlier, added = state.tournament.settings.playoffs, Playoff(ids, len(section.rounds))
    named = {player for entrant in entrants for player in entrant.ids}
    kept = [each for each in earlier if not set(each.players) <= named]
    for shared in (entrant for entrant in entrants if any(_is_in(entrant, each) for each in kept)):
        raise InputError(
            msg(
                "{player} is in another play-off. Name all of its players too, in one order, or "
                "remove it with `{remedy}`.",
                player=shared.described,
                remedy=shared.remedy("playoff", players=[shared.typed], cancel=True),
            )
        )
    if len(kept) < len(earlier):
        notes = (msg("This replaces the earlier play-off of these players."), *notes)
    return Outcome(_with(state, (*kept, added)), added, notes)


def cancel_playoff(state: State, who: Sequence[str], section_name: str | None = None) -> Outcome[Playoff]:
    """Remove the play-off that has all these entrants. Naming one is enough."""
    entrants = [find_entrant(state.tournament, each, section_name) for each in who]
    playoffs = state.tournament.settings.playoffs
    for playoff in playoffs:
        if entrants and all(_is_in(entrant, playoff) for entrant in entrants):
            return Outcome(_with(state, tuple(each for each in playoffs if each is not playoff)), playoff)
    raise InputError(
        msg("No play-off has these players. `{remedy}` shows who has played one.", remedy=action("standings"))
    )


def _is_in(entrant: Entrant, playoff: Playoff) -> bool:
    return not set(entrant.ids).isdisjoint(playoff.players)


def _require_one_section(section: Section, entrants: Sequence[Entrant]) -> None:
    for outsider in (entrant for entrant in entrants if entrant.ids[0] not in section.ids):
        raise InputError(
            msg(
                "{first} and {second} are in different sections. Record a play-off for each section.",
                first=entrants[0].described,
                second=outsider.described,
            )
        )


def _require_finished(section: Section, players: Sequence[Player]) -> None:
    """Other players' games may go on, since they cannot change these players' points."""
    if len(section.rounds) < (last := last_round(section) or 1):
        raise OutOfTurnError(
            msg("A play-off settles the final places, and round {round} is still to be played.", round=last)
        )
    for round_ in section.rounds:
        waiting = {
            i for game in (*round_.open_games, *round_.postponed_games) for i in (game.white, game.black)
        }
        for player in (player for player in players if player.id in waiting):
            raise OutOfTurnError(
                msg(
                    "{player} has no result in round {round} yet. Enter it first, with `{remedy}`.",
                    player=describe_player(player),
                    round=round_.number,
                    remedy=action("record", board=..., result=..., round=round_.number),
                )
            )


def _check_tie(section: Section, ids: Sequence[str]) -> Iterator[Message]:
    """Refuse players who are not level, and warn of those who are left out of a tie that nothing breaks."""
    scored = score_section(section, section_tiebreaks(section))
    level = dict(zip(scored.sheet.ids, scored.levels.tolist(), strict=True))
    for other in (player for player in ids if level[player] != level[ids[0]]):
        raise InputError(
            msg(
                "{names} are not tied, so a play-off cannot order them. See `{remedy}`.",
                names=scored.section.names(ids[0], other),
                remedy=action("standings"),
            )
        )
    place = dict(zip(scored.sheet.ids, scored.places[len(scored.values)].tolist(), strict=True))
    held = {place[player] for player in ids}
    settled = {*ids, *(player for playoff in scored.playoffs for player in playoff.players)}
    if left_out := [player for player in place if place[player] in held and player not in settled]:
        yield warning(
            "Also tied on every tiebreak, and now ranked lower for not being in the play-off: {names}.",
            names=all_of(scored.section.tournament.by_id[player].name for player in left_out),
        )


def _with(state: State, playoffs: tuple[Playoff, ...]) -> State:
    settings = replace(state.tournament.settings, playoffs=playoffs)
    return state.with_tournament(replace(state.tournament, settings=settings))
