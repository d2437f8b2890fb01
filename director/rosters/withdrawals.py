"""A whole team withdraws, and returns. It takes part for as long as any of its players does."""

from collections.abc import Iterator
from dataclasses import replace

from swissopt.director.entries.fixed_boards import without_boards_of
from swissopt.director.entries.guards import require_planned, takes_part
from swissopt.director.entries.lookup import with_players
from swissopt.director.entries.withdrawals import as_returned
from swissopt.director.teams.entrants import Entrant, entered_team, entrants_for
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import OutOfTurnError
from swissopt.models.messages import Argument, Message, action, msg
from swissopt.models.players import Player
from swissopt.systems.event.entrants import admit, after_withdrawal


def withdraw_team(
    state: State, text: str, after: int | None = None, section: str | None = None
) -> Outcome[Player]:
    """Leave a team out of every round after that one, by default the latest. Answer with it as an entrant."""
    tournament = state.tournament
    team = entered_team(tournament, text, section)
    last, until_now = _last_round(team, after), team.ranked.last_round
    leaving = [
        replace(player, last_round=last)
        for player in map(tournament.by_id.__getitem__, team.ids)
        if player.last_round in (None, until_now) or last < (player.last_round or 0)
    ]
    tournament = with_players(tournament, leaving)
    tournament, cancelled = without_boards_of(tournament, leaving[0], after=len(team.section.rounds))
    tournament, notes = after_withdrawal(tournament, leaving[0])
    messages = tuple(map(Message.as_warning, (*_open_matches(team), *cancelled, *notes)))
    return Outcome(state.with_tournament(tournament), replace(team.ranked, last_round=last), messages)


def return_team(state: State, text: str, section: str | None = None) -> Outcome[Player]:
    """Undo a team's withdrawal. Whoever had left it earlier stays withdrawn."""
    tournament = state.tournament
    team = entered_team(tournament, text, section)
    if (last := team.ranked.last_round) is None:
        raise OutOfTurnError(msg("Team {team} has not withdrawn.", team=team.ranked.name))
    roster = [tournament.by_id[player] for player in team.ids]
    back = [as_returned(team.section, player) for player in roster if player.last_round == last]
    tournament, notes = admit(with_players(tournament, back), back[0])
    notes += [
        msg(
            "{name} left before the team did, and stays withdrawn. To bring them back, use `{remedy}`.",
            name=player.name,
            remedy=action("return_player", player=player.id),
        )
        for player in roster
        if player.last_round != last
    ]
    returned = entrants_for(tournament)[back[0].id].ranked
    return Outcome(state.with_tournament(tournament), returned, tuple(map(Message.as_warning, notes)))


def _last_round(team: Entrant, after: int | None) -> int:
    section, name, paired = team.section, team.ranked.name, len(team.section.rounds)
    if after is None:
        if team.ranked.last_round is not None and team.ranked.last_round <= paired:
            raise OutOfTurnError(msg("Team {team} has already withdrawn.", team=name))
        return paired
    require_planned(section, after)
    for round_ in section.rounds[after:]:
        if any(takes_part(section.tournament.by_id[player], round_) for player in team.ids):
            raise OutOfTurnError(
                msg(
                    "Team {team} is already in round {round}. Withdraw it without {after}.",
                    team=name,
                    round=round_.number,
                    after=Argument("after"),
                )
            )
    return after


def _open_matches(team: Entrant) -> Iterator[Message]:
    for round_ in team.section.rounds:
        if any({g.white, g.black} & set(team.ids) for g in (*round_.open_games, *round_.postponed_games)):
            yield msg(
                "The match of {team} in round {round} is not finished. If it will not be played, use "
                "`{remedy}`.",
                team=team.ranked.name,
                round=round_.number,
                remedy=team.remedy("forfeit", teams=[team.typed], round=round_.number),
            )
