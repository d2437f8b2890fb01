"""Withdrawals, and returns from them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from swissopt.director.entries.fixed_boards import without_boards_of
from swissopt.director.entries.guards import require_planned, takes_part
from swissopt.director.entries.lookup import find_player, with_player, with_players
from swissopt.director.entries.short_teams import shortage
from swissopt.director.teams.entrants import entrants_for
from swissopt.director.teams.lookup import refuse_team_as_player
from swissopt.formats.store import Outcome, State
from swissopt.models.errors import OutOfTurnError
from swissopt.models.messages import Argument, Message, action, msg, sentences
from swissopt.models.players import Player
from swissopt.models.progress import describe_game
from swissopt.models.rounds import Bye
from swissopt.models.sections import Section, section_of, sections_of
from swissopt.systems.event.entrants import admit, after_withdrawal
from swissopt.systems.event.length import with_length
from swissopt.systems.event.matches import has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def withdraw_player(state: State, who: str, after: int | None = None) -> Outcome[Player]:
    """Leave a player out of every round after that one, by default their section's latest."""
    tournament = state.tournament
    refuse_team_as_player(tournament, who)
    player = find_player(tournament, who)
    section = section_of(tournament, player.id)
    last = _last_round(section, player, after)
    player = replace(player, last_round=last)
    until = max(last, len(section.rounds))
    tournament, cancelled = without_boards_of(with_player(tournament, player), player, after=until)
    tournament, notes = after_withdrawal(tournament, player)
    messages = (
        *_open_games(section, player),
        *cancelled,
        *notes,
        *shortage(state.tournament, tournament, player, until + 1),
    )
    return Outcome(state.with_tournament(tournament), player, tuple(map(Message.as_warning, messages)))


def withdraw_players(state: State, players: Sequence[Player]) -> Outcome[None]:
    """Withdraw many after their sections' latest rounds, rebuilding the tournament once and not for each."""
    tournament, ids = state.tournament, {player.id for player in players}
    gone, messages = list[Player](), list[Message]()
    for section in sections_of(tournament):
        unfinished = (game for r in section.rounds for game in (*r.open_games, *r.postponed_games))
        seated = {player for game in unfinished for player in (game.white, game.black)}
        for player in (player for player in players if player.id in section.ids):
            gone.append(replace(player, last_round=_last_round(section, player, None)))
            tournament, cancelled = without_boards_of(tournament, player, after=len(section.rounds))
            messages += [*(_open_games(section, player) if player.id in seated else ()), *cancelled]
    tournament, notes = with_length(with_players(tournament, gone))
    for section in sections_of(tournament):
        system = system_of(section.settings)
        notes += [n for p in section.entrants if p.id in ids for n in system.withdrawal_notes(section, p)]
    return Outcome(state.with_tournament(tournament), None, tuple(map(Message.as_warning, messages + notes)))


def return_player(state: State, who: str) -> Outcome[Player]:
    """Undo a withdrawal. The rounds that were paired meanwhile stay absences."""
    tournament = state.tournament
    refuse_team_as_player(tournament, who)
    player = find_player(tournament, who)
    if player.last_round is None:
        raise OutOfTurnError(msg("{name} has not withdrawn.", name=player.name))
    section = section_of(tournament, player.id)
    player = as_returned(section, player)
    tournament, notes = admit(with_player(tournament, player), player)
    notes += shortage(state.tournament, tournament, player, section.coming)
    return Outcome(state.with_tournament(tournament), player, tuple(map(Message.as_warning, notes)))


def as_returned(section: Section, player: Player) -> Player:
    missed = {round_.number: round_ for round_ in section.rounds[player.last_round :]}
    # A request that lapsed during the withdrawal must not look as if it had been granted.
    byes = tuple(
        (number, kind)
        for number, kind in player.byes
        if number not in missed or Bye(player.id, kind) in missed[number].byes
    )
    return replace(player, last_round=None, byes=byes)


def _last_round(section: Section, player: Player, after: int | None) -> int:
    paired = len(section.rounds)
    if after is None:
        if player.last_round is not None and player.last_round <= paired:
            raise OutOfTurnError(msg("{name} has already withdrawn.", name=player.name))
        return paired
    require_planned(section, after)
    for round_ in section.rounds[after:]:
        if takes_part(player, round_):
            raise OutOfTurnError(
                msg(
                    "{name} is already in round {round}. Withdraw them without {after}.",
                    name=player.name,
                    round=round_.number,
                    after=Argument("after"),
                )
            )
    return after


def _open_games(section: Section, player: Player) -> Iterator[Message]:
    if Feature.REPAIR in system_of(section.settings).supports:
        remedy = msg(
            "If that game will not be played, record the forfeit, or pair the opponent again with "
            "`{remedy}`.",
            remedy=action("repair", absent=[player.id]),
        )
    elif has_teams(section.settings):
        remedy = msg(
            "If that game will not be played, record the forfeit, or put in a reserve with `{remedy}`.",
            remedy=entrants_for(section.tournament)[player.id].step("lineup", players=...),
        )
    else:
        remedy = msg("If that game will not be played, record the forfeit.")
    for game in section.rounds[-1].open_games if section.rounds else ():
        if player.id in (game.white, game.black):
            seated = msg(
                "{name} is still on {game}.", name=player.name, game=describe_game(section.tournament, game)
            )
            yield sentences(seated, remedy)
    for round_ in section.rounds:
        for game in round_.postponed_games:
            if player.id in (game.white, game.black):
                yield msg(
                    "{name} still has a postponed game in round {round}: {game}. "
                    "If it will not be played, record the forfeit.",
                    name=player.name,
                    round=round_.number,
                    game=describe_game(section.tournament, game),
                )
