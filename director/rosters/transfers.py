"""Move a player up or down their team's order, or to another team while they have not played."""

from dataclasses import replace

from swissopt.director.entries.guards import require_taking_part
from swissopt.director.entries.lookup import find_player, with_player
from swissopt.director.entries.moves import without_rows
from swissopt.director.entries.short_teams import shortage
from swissopt.director.rosters.cells import (
    team_named,
    with_cells,
    with_name_replaced,
    with_place,
    with_stand_in,
)
from swissopt.director.rosters.joining import in_step_with
from swissopt.director.teams.entrants import Entrant, as_entrant, entrants_for
from swissopt.director.teams.lookup import find_team, sections_with_teams
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Argument, Message, action, msg, warning
from swissopt.models.players import Player
from swissopt.models.progress import field_of, people_in
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import section_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.entrants import admit
from swissopt.systems.event.length import with_length


def place_player(state: State, who: str, team: str | None, board: int | None) -> Outcome[Player]:
    """Without `board`, a player who changes teams is the last reserve."""
    player = find_player(state.tournament, who)
    (section,) = sections_with_teams(state.tournament, section_of(state.tournament, player.id).name)
    old = entrants_for(state.tournament)[player.id]
    name = old.typed if team is None else find_team(section, team).name
    if name != old.typed:
        before = state.tournament
        state, _, messages = transfer(state, player.id, name)
        if teammate := next((each for each in old.ids if each != player.id), None):
            messages += tuple(shortage(before, state.tournament, before.by_id[teammate], section.coming))
    elif board is None:
        raise InputError(
            msg(
                "{name} is already in team {team}. Give another team, or another place with {board}.",
                name=player.name,
                team=name,
                board=Argument("board"),
            )
        )
    else:
        stands = warning("The new order applies to the rounds that are still to be paired.")
        messages = (stands,) if section.rounds else ()
    tournament = with_place(state.tournament, player.id, board) if board else state.tournament
    return Outcome(state.with_tournament(tournament), tournament.by_id[player.id], messages)


def transfer(state: State, who: str, name: str) -> Outcome[Player]:
    """Put the player with that id last in the team of that name, which may be a new one."""
    tournament = state.tournament
    player, old = tournament.by_id[who], entrants_for(tournament)[who]
    section, columns = old.section, old.section.settings.teams
    _require_free_to_leave(player, old)
    own_byes = tuple(bye for bye in player.byes if bye[0] >= section.coming and bye not in old.ranked.byes)
    player = replace(
        player,
        first_round=max(player.first_round, section.coming),
        last_round=None if player.last_round == old.ranked.last_round else player.last_round,
        byes=own_byes,
    )
    if known := team_named(section, name):
        new = as_entrant(section, known)
        player, name = in_step_with(new, player), new.typed
        require_taking_part(new, player.first_round)
    tournament, notes = _left_behind(with_player(without_rows(tournament, player), player), old, player)
    tournament = with_cells(tournament, columns.column, [(player, name)])
    tournament = with_cells(tournament, columns.board_column, [(tournament.by_id[who], "")])
    if known:
        tournament = with_place(tournament, who, len(tournament.players))
    tournament, seated = admit(tournament, tournament.by_id[who])
    tournament, lengths = with_length(tournament)
    messages = tuple(map(Message.as_warning, (*notes, *seated, *lengths)))
    return Outcome(state.with_tournament(tournament), tournament.by_id[who], messages)


def _require_free_to_leave(player: Player, team: Entrant) -> None:
    """A team's score is that of its players' rows, so a row that counts cannot change teams."""
    teammates = set(team.ids) - {player.id}
    for round_ in team.section.rounds:
        kinds = [bye.kind for bye in round_.byes if bye.player == player.id]
        holds_bye = (
            set(kinds) - {PlayerOutcome.ABSENT} and teammates and teammates.isdisjoint(people_in(round_))
        )
        if player.id in field_of(round_) or holds_bye:
            raise OutOfTurnError(
                msg(
                    "{name} cannot change teams: round {round} has them in team {team}. If the team only has "
                    "a new name, use `{remedy}`.",
                    name=player.name,
                    round=round_.number,
                    team=team.typed,
                    remedy=action("rename_team", team=team.typed, name=...),
                )
            )


def _left_behind(tournament: Tournament, team: Entrant, player: Player) -> tuple[Tournament, list[Message]]:
    """What the settings say of the old team stays with it, or goes with it if nobody is left."""
    settings = tournament.settings
    if teammate := next((each for each in team.ids if each != player.id), None):
        return replace(tournament, settings=with_stand_in(settings, player.id, teammate)), []
    if with_stand_in(settings, player.id, "") != settings:
        raise InputError(
            msg(
                "{name} is the last player of team {team}, which the settings name by the id {id}, as for a "
                "fixed match. Take that out first.",
                name=player.name,
                team=team.typed,
                id=player.id,
            )
        )
    gone = msg("Team {team} has no player left, and is taken out of the event.", team=team.typed)
    settings = with_name_replaced(tournament, team.section, team.typed, None)
    return replace(tournament, settings=settings), [gone]
