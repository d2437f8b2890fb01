"""Players who did not turn up in the last round, and may have gone home."""

from collections.abc import Collection, Iterator, Mapping

from swissopt.director.audit.records import pairings_of
from swissopt.formats.folder.records import Made, Records
from swissopt.formats.store import State
from swissopt.models.entries import players_to_pair
from swissopt.models.messages import Message, action, itemized, warning
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import section_argument, section_of
from swissopt.models.teams.rosters import Team
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import matches_in, teams_by_player
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def no_shows(state: State, before: Tournament, field: Collection[str], is_saved: bool) -> list[Message]:
    """Return a warning for each player of the next round's field who missed the last one unannounced."""
    number, wanted = len(before.rounds), set(field)
    can_repair = Feature.REPAIR in system_of(before.settings).supports
    if not can_repair:
        # Those who are known to be away are paired all the same, and need no warning.
        wanted &= set(players_to_pair(before, number)) & set(players_to_pair(before))
    teams, warnings = teams_by_player(before), []
    for team in _missing_teams(before):
        if wanted & (roster := {player.id for player in team.roster}):
            wanted -= roster
            warnings.append(
                _team_no_show(team, number, section_argument(section_of(state.tournament, team.roster[0].id)))
            )
    for player in _missing(state, before) if number else ():
        if player in wanted:
            repair = action("repair", absent=[player]) if can_repair and is_saved else None
            if player in teams:
                where = section_argument(section_of(state.tournament, player))
                repair = action("lineup", team=teams[player].name, players=..., **where) if is_saved else None
            warnings.append(
                itemized(_no_show(before, player, is_saved), [repair, action("withdraw", player=player)])
            )
    return warnings


def _missing_teams(before: Tournament) -> Iterator[Team]:
    """Those that forfeited every board of their last match."""
    for _, part in matches_in(before, before.rounds[-1:]):
        for match in part.matches:
            for side, team in enumerate((match.white, match.black)):
                if all(board.sides[side].outcome is PlayerOutcome.FORFEIT_LOSS for board in match.boards):
                    yield team


def _team_no_show(team: Team, number: int, where: Mapping[str, str]) -> Message:
    fact = warning(
        "{team} forfeited its match in round {missed}, and is still entered for round {round}. "
        "If it has left:",
        team=team.name,
        missed=number,
        round=number + 1,
    )
    return itemized(fact, [action("withdraw", team=team.name, **where)])


def _missing(state: State, before: Tournament) -> Iterator[str]:
    """Those who forfeited the last round, and those whom a repair took out of it."""
    last = before.rounds[-1]
    for game in last.games:
        for player, outcome in zip((game.white, game.black), game.result.outcomes, strict=True):
            if outcome is PlayerOutcome.FORFEIT_LOSS:
                yield player
    # An absence that was announced has a row too, but that player was never expected.
    absent = [
        bye.player
        for bye in last.byes
        if bye.kind is PlayerOutcome.ABSENT
        and before.by_id[bye.player].is_entered(last.number)
        and before.by_id[bye.player].requested_bye(last.number) is None
    ]
    # An imported round does not say which of its absences were announced.
    for known in pairings_of(state, last.number, Records(state.archive)) if absent else ():
        if known.made is Made.REPAIRED:
            yield from (player for player in absent if player not in known.others)


def _no_show(before: Tournament, player: str, is_saved: bool) -> Message:
    number = len(before.rounds)
    values = {"name": before.by_id[player].name, "id": player, "missed": number, "round": number + 1}
    if is_saved:
        return warning(
            "{name} (id {id}) did not turn up in round {missed}, and is paired in round {round}. "
            "If they have left:",
            **values,
        )
    return warning(
        "{name} (id {id}) did not turn up in round {missed}, and is to be paired in round {round}. "
        "If they have left:",
        **values,
    )
