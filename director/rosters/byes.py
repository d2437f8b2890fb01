"""Byes in a team event. A team's bye is one that all its players have, and a player alone only sits out."""

from collections.abc import Iterator, Sequence

from swissopt.director.entries.bye_policy import SCORING_BYES, breaches_by, has_scoring_byes, past_breaches_by
from swissopt.director.entries.byes import (
    ByeChange,
    asking_for,
    cancel_bye,
    excused,
    give_bye,
    in_paired_round,
    no_such_bye,
)
from swissopt.director.entries.fixed_boards import fixed_for, require_unfixed, with_board, without_board
from swissopt.director.entries.guards import (
    cancel_first,
    coming_round,
    require_entered,
    require_planned,
    require_taking_part,
)
from swissopt.director.entries.lookup import find_player, with_player, with_players
from swissopt.director.entries.short_teams import shortage
from swissopt.director.teams.entrants import Entrant, entered_team, entrants_for
from swissopt.director.teams.lookup import refuse_team_as_player
from swissopt.formats.store import Outcome, State
from swissopt.models.byes import BYE_KINDS
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Message, all_of, msg, warning
from swissopt.models.players import Player
from swissopt.models.progress import field_of
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.settings import FixedBoard
from swissopt.models.teams.entrants import team_section
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import teams_by_player
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def change_bye(
    state: State, who: str, kind: PlayerOutcome | None, number: int | None = None, force: bool = False
) -> Outcome[ByeChange]:
    """Give one player of any event a bye, or with no `kind` cancel theirs."""
    refuse_team_as_player(state.tournament, who)
    player = find_player(state.tournament, who)
    if player.id in teams_by_player(state.tournament):
        return _sit_out(state, player, kind, number)
    return cancel_bye(state, who, number) if kind is None else give_bye(state, who, kind, number, force)


def give_team_bye(
    state: State,
    text: str,
    kind: PlayerOutcome,
    number: int | None = None,
    force: bool = False,
    section: str | None = None,
) -> Outcome[ByeChange]:
    """Give a team a bye in a round, by default its next, in place of any that it has in it."""
    team = entered_team(state.tournament, text, section)
    view = team_section(team.section)
    if number and kind is not PlayerOutcome.BYE and _was_left_out(team, number):
        if number >= team.ranked.first_round:
            require_taking_part(team, number)
        faults = past_breaches_by(view, team.ranked, number, kind) if kind in SCORING_BYES else []
        return _in_paired_round(state, team, number, kind)._replace(messages=tuple(excused(faults, force)))
    number = coming_round(team.section, number)
    needed = Feature.ABSENCES if kind is PlayerOutcome.ABSENT else Feature.SCORING_BYES
    system_of(team.section.settings).require(needed)
    require_planned(team.section, number)
    require_taking_part(team, number)
    tournament, before = _without_bye(state.tournament, team, number)
    if kind is PlayerOutcome.BYE:
        tournament, messages = with_board(tournament, FixedBoard(number, team.stand_in, force=force))
    else:
        require_unfixed(tournament, team.ids[0], number)
        faults = breaches_by(view, team.ranked, [number]) if kind in SCORING_BYES else []
        messages = [*excused(faults, force), *_absences_replaced(tournament, team, number)]
        tournament = _with_requests(tournament, team, number, kind)
    change = ByeChange(team.ranked, number, before, kind)
    return Outcome(state.with_tournament(tournament), change, tuple(messages))


def cancel_team_bye(
    state: State, text: str, number: int | None = None, section: str | None = None
) -> Outcome[ByeChange]:
    team = entered_team(state.tournament, text, section)
    if number and _was_left_out(team, number):
        outcome = _in_paired_round(state, team, number, None)
    else:
        number = coming_round(team.section, number)
        tournament, before = _without_bye(state.tournament, team, number)
        outcome = Outcome(state.with_tournament(tournament), ByeChange(team.ranked, number, before, None))
    if outcome.value.before is None:
        raise no_such_bye(team.ranked, number)
    return outcome


def _sit_out(
    state: State, player: Player, kind: PlayerOutcome | None, number: int | None
) -> Outcome[ByeChange]:
    """Keep one player out of a round's line-up, or with no `kind` let them play after all."""
    team = entrants_for(state.tournament)[player.id]
    if kind in (PlayerOutcome.FULL_BYE, PlayerOutcome.BYE):
        word = next(word for word, each in BYE_KINDS.items() if each is kind)
        raise InputError(
            msg(
                "In a team event only a whole team can have that bye: `{remedy}`. One player just sits out.",
                remedy=team.step("bye", **({"round": number} if number else {}), kind=word),
            )
        )
    number = number or team.section.coming
    if number < team.section.coming:
        raise OutOfTurnError(
            msg(
                "Round {round} is already paired. Change who plays in it with `{remedy}`.",
                round=number,
                remedy=team.step("lineup", players=..., round=number),
            )
        )
    if team.ranked.requested_bye(number) in SCORING_BYES:
        whole = msg("The whole of team {team} has a bye in round {round}.", team=team.typed, round=number)
        raise cancel_first(whole, team.step("bye", round=number, cancel=True))
    before, now = player.requested_bye(number), kind and PlayerOutcome.ABSENT
    if now:
        require_planned(team.section, number)
        require_entered(player, number)
    elif before is None:
        raise no_such_bye(player, number)
    player = asking_for(player, number, now)
    tournament = with_player(state.tournament, player)
    messages = tuple(shortage(state.tournament, tournament, player, number))
    return Outcome(state.with_tournament(tournament), ByeChange(player, number, before, now), messages)


def _was_left_out(team: Entrant, number: int) -> bool:
    rounds = team.section.rounds
    is_paired = number <= len(rounds) and has_scoring_byes(team.section)
    return is_paired and set(team.ids).isdisjoint(field_of(rounds[number - 1]))


def _in_paired_round(
    state: State, team: Entrant, number: int, kind: PlayerOutcome | None
) -> Outcome[ByeChange]:
    rows = team_section(team.section).rounds[number - 1].byes
    before = next((bye.kind for bye in rows if bye.player == team.ranked.id), None)
    # A late team's rounds are those before its first, for which its first players stand.
    present = [
        p for p in _roster(state.tournament, team) if p.is_entered(max(number, team.ranked.first_round))
    ]
    for player in present:
        state = in_paired_round(state, player, number, kind).state
    return Outcome(state, ByeChange(team.ranked, number, before, kind))


def _roster(tournament: Tournament, team: Entrant) -> Sequence[Player]:
    return [tournament.by_id[player] for player in team.ids]


def _with_requests(
    tournament: Tournament, team: Entrant, number: int, kind: PlayerOutcome | None
) -> Tournament:
    """A player who has withdrawn gets the request too, or their return would call the bye off."""
    roster = (player for player in _roster(tournament, team) if player.first_round <= number)
    return with_players(tournament, [asking_for(player, number, kind) for player in roster])


def _without_bye(
    tournament: Tournament, team: Entrant, number: int
) -> tuple[Tournament, PlayerOutcome | None]:
    """Take away the team's bye in that round, and also return which it was. A player's own absence stays."""
    before, board = team.ranked.requested_bye(number), fixed_for(tournament, team.ids[0], number)
    if before is not None:
        tournament = _with_requests(tournament, team, number, None)
    if board is not None and board.black is None:
        return without_board(tournament, board), PlayerOutcome.BYE
    return tournament, before


def _absences_replaced(tournament: Tournament, team: Entrant, number: int) -> Iterator[Message]:
    if away := [player.name for player in _roster(tournament, team) if player.requested_bye(number)]:
        yield warning(
            "The team's bye replaces the absence of {names} in round {round}. If you cancel it, enter that "
            "absence again.",
            names=all_of(away),
            round=number,
        )
