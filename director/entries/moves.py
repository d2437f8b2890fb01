"""Move a player to a section that has not started."""

from dataclasses import replace

from swissopt.director.entries.bye_policy import SCORING_BYES
from swissopt.director.entries.fixed_boards import without_boards_of
from swissopt.director.entries.guards import how_to_return, require_planned, takes_part
from swissopt.director.entries.lookup import find_player, with_player
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Message, action, msg, sentences
from swissopt.models.players import Player, fold
from swissopt.models.progress import people_in
from swissopt.models.sections import Section, section_of, sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.sections import find_section
from swissopt.systems.event.length import last_round, with_length
from swissopt.systems.event.matches import has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def move_player(state: State, who: str, name: str) -> Outcome[Player]:
    """Put a player who has not been paired yet into another section."""
    tournament = state.tournament
    player = find_player(tournament, who)
    source = section_of(tournament, player.id)
    if has_teams(source.settings) or has_teams(tournament.settings.of_section(name)):
        raise InputError(_only_with_a_team(player, state))
    name = _section_name(tournament, name)
    if fold(name) == fold(source.name):
        raise InputError(msg("{name} is already in section {section}.", name=player.name, section=name))
    _require_free_to_leave(source, player)
    for target in sections_of(tournament):
        if target.name == name:
            _require_not_started(target, player)
    player = replace(_as_new(source, player), section=name)
    tournament, cancelled = without_boards_of(with_player(without_rows(tournament, player), player), player)
    tournament, lengths = with_length(tournament)
    target = section_of(tournament, player.id)
    require_planned(target, player.first_round)
    player, lapsed = _with_possible_byes(target, player)
    messages = tuple(map(Message.as_warning, (*cancelled, *lapsed, *lengths)))
    return Outcome(state.with_tournament(with_player(tournament, player)), player, messages)


def section_names(tournament: Tournament) -> list[str]:
    """Return each section's name once. One that the settings announce may still be empty."""
    settings = tournament.settings
    names = [
        *(section.name for section in sections_of(tournament)),
        *(own.name for own in settings.sections),
        *(name for name, _ in settings.section_limits),
    ]
    spelled: dict[str, str] = {}
    for name in names:
        spelled.setdefault(fold(name), name)
    return list(spelled.values())


def _only_with_a_team(player: Player, state: State) -> Message:
    return msg(
        "Where teams play, nobody changes sections alone. For another team of the section, use `{remedy}`. "
        "For a whole team that has not played, change the column `section` in {file}.",
        remedy=action("move", player=player.id, team=...),
        file=state.places.entries,
    )


def _section_name(tournament: Tournament, typed: str) -> str:
    found = next((name for name in section_names(tournament) if fold(name) == fold(typed)), None)
    return find_section(tournament, typed).name if found is None else found


def _require_free_to_leave(source: Section, player: Player) -> None:
    if player.last_round is not None and player.last_round < source.coming:
        raise InputError(sentences(msg("{name} has withdrawn.", name=player.name), how_to_return(player)))
    # A table or a bracket also counts on a player who has been free so far.
    is_drawn = system_of(source.settings).sets_length and _has_started(source)
    if is_drawn or any(takes_part(player, round_) for round_ in source.rounds):
        fault = msg(
            "{name} cannot be moved: section {section} has started with them.",
            name=player.name,
            section=source.name,
        )
        raise OutOfTurnError(sentences(fault, _other_ways(source, player)))


def _require_not_started(target: Section, player: Player) -> None:
    if _has_started(target):
        fault = msg(
            "{name} cannot be moved: section {section} has started.", name=player.name, section=target.name
        )
        raise OutOfTurnError(sentences(fault, _other_ways(target, player)))


def _other_ways(started: Section, player: Player) -> Message:
    if all(round_.open_games == round_.games for round_ in started.rounds):
        unpair = action("unpair", section=started.name) if started.name else action("unpair")
        return msg("Take its round back first, with `{remedy}`.", remedy=unpair)
    return msg(
        "Withdraw them with `{withdraw}`, and enter them anew with `{add}`, under a name that differs.",
        withdraw=action("withdraw", player=player.id),
        add=action("add_player"),
    )


def _has_started(section: Section) -> bool:
    """Rounds pass by a section that has no two players, without starting it."""
    return any(section.ids.intersection(people_in(round_)) for round_ in section.rounds)


def _as_new(source: Section, player: Player) -> Player:
    """Return the entry without what it says of the rounds that its old section has paired."""
    if not _has_started(source):
        return player
    return replace(
        player,
        first_round=player.first_round if player.first_round > source.coming else 1,
        byes=tuple(bye for bye in player.byes if bye[0] >= source.coming),
    )


def without_rows(tournament: Tournament, player: Player) -> Tournament:
    """An absence that is written out would make the new section seem to have paired that round."""
    rounds = (replace(r, byes=tuple(b for b in r.byes if b.player != player.id)) for r in tournament.rounds)
    return replace(tournament, rounds=tuple(rounds))


def _with_possible_byes(section: Section, player: Player) -> tuple[Player, list[Message]]:
    supports, last = system_of(section.settings).supports, last_round(section) or MAX_ROUNDS
    kept = tuple(
        (number, kind)
        for number, kind in player.byes
        if number <= last and (Feature.SCORING_BYES if kind in SCORING_BYES else Feature.ABSENCES) in supports
    )
    return replace(player, byes=kept), [
        msg(
            "The bye of {name} in round {round} is cancelled: section {section} has no such bye.",
            name=player.name,
            round=number,
            section=section.name,
        )
        for number, kind in player.byes
        if (number, kind) not in kept
    ]
