"""Late entries."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from swissopt.director.entries.guards import how_to_return, require_planned, round_in_play, takes_part
from swissopt.director.entries.lookup import describe_player, name_words
from swissopt.director.entries.missed_rounds import missed_byes, past_the_limit, with_past_bye, with_requests
from swissopt.director.entries.tables import require_table_fits, table_rivals
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError, LimitError, OutOfTurnError
from swissopt.models.limits import MAX_PLAYERS
from swissopt.models.messages import Argument, Message, joined, msg, sentences, warning
from swissopt.models.players import Player, fold
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section, section_of, sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.sections import find_section
from swissopt.systems.event.entrants import admit, require_entries_open
from swissopt.systems.event.matches import teams_by_player
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

_LONGEST_NUMBERED_ID = 18  # digits; the entry list's reader numbers new rows by the same rule
_BY_COMMAND = "add-player command"


class Entered(NamedTuple):
    player: Player
    byes: dict[int, PlayerOutcome]  # for the rounds that they miss, by round


def add_player(
    state: State,
    entry: Player,
    name: str | None,
    first_round: int | None,
    missed: PlayerOutcome | None = None,
) -> Outcome[Entered]:
    """Enter a player in the section of that name, by default from the first round that can still seat them.

    `missed` is their bye for each round before that, by default the announced one.
    """
    require_enterable(state, entry)
    section = section_for(state.tournament, entry, name)
    can_join = bool(round_in_play(section)) and Feature.REPAIR in system_of(section.settings).supports
    player = replace(entry, first_round=first_round_for(section, entry, first_round, can_join))
    byes, limited = missed_byes(section, player, missed), past_the_limit(section, player, missed)
    state, player, notes = append_player(state, section, with_requests(section, player, byes), limited)
    for number, kind in byes.items():
        if number < section.coming:
            state = with_past_bye(state, player.id, number, kind, _BY_COMMAND)
    return Outcome(state, Entered(player, byes), notes)


def require_enterable(state: State, entry: Player) -> None:
    if len(state.tournament.players) >= MAX_PLAYERS:
        raise LimitError(msg("A tournament can have at most {most:,} players.", most=MAX_PLAYERS))
    require_new(state.tournament, entry)
    require_table_fits(state, entry)


def append_player(
    state: State, section: Section, entry: Player, remarks: Sequence[Message] = ()
) -> Outcome[Player]:
    """Give an entry its id, and its row at the end of the list."""
    tournament = state.tournament
    headings = {fold(heading): heading for p in tournament.players for heading, _ in p.other}
    player = replace(
        entry,
        id=_next_id(tournament),
        section=section.name,
        other=tuple((headings.get(fold(heading), heading), text) for heading, text in entry.other),
    )
    after, notes = admit(replace(tournament, players=(*tournament.players, player)), player)
    messages = (*_namesakes(tournament, entry), *table_rivals(after, player), *remarks, *notes)
    return Outcome(state.with_tournament(after), player, tuple(map(Message.as_warning, messages)))


def awaits_a_seat(tournament: Tournament, player: Player) -> bool:
    """Whether the player is entered for the round in play, which was paired without them."""
    section = section_of(tournament, player.id)
    round_ = round_in_play(section)
    return (
        round_ is not None
        and Feature.REPAIR in system_of(section.settings).supports
        and player.is_entered(round_.number)
        and player.requested_bye(round_.number) is None
        and not takes_part(player, round_)
    )


def require_new(tournament: Tournament, entry: Player) -> None:
    for player in tournament.players:
        if fold(player.name) == fold(entry.name):
            fault = msg("{player} is already entered.", player=describe_player(player))
            remedy = msg("For another person, make the name differ.")
        elif entry.fide_id.strip("0") and player.fide_id == entry.fide_id:
            known = describe_player(player)
            fault = msg("{player} already has the FIDE id {number}.", player=known, number=entry.fide_id)
            remedy = msg("Check the number.")
        else:
            continue
        if team := teams_by_player(tournament).get(player.id):
            fault = sentences(
                fault, msg("They play for {team}, and nobody can be on two teams.", team=team.name)
            )
        raise InputError(
            sentences(fault, None if player.last_round is None else how_to_return(player), remedy)
        )


def _namesakes(tournament: Tournament, entry: Player) -> list[Message]:
    words = name_words(entry.name)
    return [
        warning(
            "{player} has nearly the same name. If they are one person, withdraw the new entry.",
            player=describe_player(player),
        )
        for player in tournament.players
        if name_words(player.name) == words
    ]


def _next_id(tournament: Tournament) -> str:
    """Gaps are not filled: they may be the ids of players who were removed."""
    numbers = (int(i) for i in tournament.by_id if i.isdecimal() and len(i) <= _LONGEST_NUMBERED_ID)
    number = max(numbers, default=0) + 1
    while str(number) in tournament.by_id:  # the ids that are too long to count are still taken
        number += 1
    return str(number)


def first_round_for(section: Section, entry: Player, wanted: int | None, can_join: bool) -> int:
    """`can_join` says whether the round in play can still seat them."""
    earliest = len(section.rounds) + (0 if can_join else 1)
    if wanted is not None and wanted < earliest:
        raise OutOfTurnError(
            msg(
                "Round {round} is over. {name} can enter from round {earliest}.",
                round=wanted,
                name=entry.name,
                earliest=earliest,
            )
        )
    require_planned(section, wanted or earliest)
    return wanted or earliest


def section_for(tournament: Tournament, entry: Player, name: str | None) -> Section:
    sections = sections_of(tournament) if name is None else [find_section(tournament, name)]
    require_entries_open(sections, entry.name)
    if len(sections) > 1:
        raise InputError(
            msg(
                "Say where {name} plays, with {section} and one of: {choices}.",
                name=entry.name,
                section=Argument("section"),
                choices=joined(f'"{section.name}"' for section in sections),
            )
        )
    return sections[0]
