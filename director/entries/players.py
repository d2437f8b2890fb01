"""Late entries, withdrawals and returns."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.entries.lookup import find_player
from swissopt.director.progress import describe_game, no_such_round
from swissopt.formats.folder.store import Folder
from swissopt.models.errors import InputError, LimitError, OutOfTurnError
from swissopt.models.limits import MAX_PLAYERS, MAX_ROUNDS
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Bye, Outcome, Round
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.sections import find_section
from swissopt.systems.length import with_length
from swissopt.systems.registry import KNOCKOUT, ROUND_ROBINS, scheduled
from swissopt.systems.round_robin.rounds import early_leavers, seat_late


class Changed(NamedTuple):
    """A tournament after a step, the player as they now stand, and what else the director should know."""

    tournament: Tournament
    player: Player
    notes: list[str]


def round_in_play(tournament: Tournament) -> Round | None:
    """Return the latest round, while it has a board without a result."""
    return tournament.rounds[-1] if tournament.rounds and tournament.rounds[-1].open_games else None


def require_planned(tournament: Tournament, number: int) -> None:
    planned = tournament.settings.rounds
    if planned is not None and number > planned:
        raise no_such_round(tournament, number)
    if number > MAX_ROUNDS:
        raise LimitError(f"A tournament can have at most {MAX_ROUNDS} rounds.")


def require_entered(player: Player, number: int) -> None:
    if number < player.first_round:
        raise InputError(f"{player.name} enters in round {player.first_round}, after round {number}.")
    if not player.is_entered(number):
        raise InputError(
            f"{player.name} is withdrawn from round {number}. To bring them back, use `swissopt return`."
        )


def with_player(tournament: Tournament, player: Player) -> Tournament:
    """Return the tournament with this in place of the entry that has the same id."""
    return replace(tournament, players=tuple(player if p.id == player.id else p for p in tournament.players))


def add_player(folder: Folder, entry: Player, section: str | None, first_round: int | None) -> Changed:
    """Enter a player under the next free id, by default from the first round that can still seat them."""
    with folder.lock():
        tournament = folder.load()
        if len(tournament.players) >= MAX_PLAYERS:
            raise LimitError(f"A tournament can have at most {MAX_PLAYERS:,} players.")
        notes = _check_new(tournament, entry)
        system = scheduled(tournament.settings.rules)
        if system == KNOCKOUT and tournament.rounds:
            can_redraw = all(round_.open_games == round_.games for round_ in tournament.rounds)
            raise OutOfTurnError(
                f"{entry.name} cannot enter: the knockout has begun, and its bracket is drawn."
                + " To draw it again, take round 1 back with `swissopt unpair` first." * can_redraw
            )
        earliest = len(tournament.rounds) + (round_in_play(tournament) is None or system is not None)
        if first_round is not None and first_round < earliest:
            raise OutOfTurnError(
                f"Round {first_round} is over. {entry.name} can enter from round {earliest}."
            )
        require_planned(tournament, first_round or earliest)
        # Gaps are not filled: they may be the ids of players who were removed.
        highest = max((int(i) for i in tournament.by_id if i.isdecimal() and len(i) < 19), default=0)
        headings = {fold(heading): heading for p in tournament.players for heading, _ in p.other}
        player = replace(
            entry,
            id=str(highest + 1),
            section=_section_for(tournament, entry, section),
            first_round=first_round or earliest,
            other=tuple((headings.get(fold(heading), heading), text) for heading, text in entry.other),
        )
        tournament = replace(tournament, players=(*tournament.players, player))
        tournament, more = _rescheduled(tournament, player)
        notes += more
        folder.save(tournament)
    return Changed(tournament, player, notes)


def _rescheduled(tournament: Tournament, player: Player) -> tuple[Tournament, list[str]]:
    """Fit a table or a bracket to the field, now that this player has come."""
    if tournament.rounds and scheduled(tournament.settings.rules) in ROUND_ROBINS:
        return seat_late(tournament, player)
    return with_length(tournament)


def _check_new(tournament: Tournament, entry: Player) -> list[str]:
    """Refuse a player who is already entered, and return a warning for each who may be."""
    notes, words = [], sorted(fold(entry.name).replace(",", " ").split())
    for player in tournament.players:
        known = f"{player.name} (id {player.id})"
        remedy = "" if player.last_round is None else " To bring them back, use `swissopt return`."
        if fold(player.name) == fold(entry.name):
            raise InputError(f"{known} is already entered.{remedy} For another person, make the name differ.")
        if entry.fide_id.strip("0") and player.fide_id == entry.fide_id:
            raise InputError(f"{known} already has the FIDE id {entry.fide_id}.{remedy} Check the number.")
        if sorted(fold(player.name).replace(",", " ").split()) == words:
            notes.append(f"{known} has nearly the same name. If they are one person, withdraw the new entry.")
    return notes


def _section_for(tournament: Tournament, entry: Player, section: str | None) -> str:
    if section is not None:
        return find_section(tournament, section).name
    names = [known.name for known in sections_of(tournament)]
    if len(names) > 1:
        choices = ", ".join(f'"{name}"' for name in names)
        raise InputError(f"Say where {entry.name} plays, with --section and one of: {choices}.")
    return names[0]


def withdraw_player(folder: Folder, who: str, after: int | None = None) -> Changed:
    """Leave a player out of every round after that one, by default the latest that is paired."""
    with folder.lock():
        tournament = folder.load()
        player, paired = find_player(tournament, who), len(tournament.rounds)
        if after is None:
            if player.last_round is not None and player.last_round <= paired:
                raise OutOfTurnError(f"{player.name} has already withdrawn.")
            after = paired
        else:
            require_planned(tournament, after)
        for round_ in tournament.rounds[after:]:
            if _takes_part(player, round_):
                raise OutOfTurnError(
                    f"{player.name} is already in round {round_.number}. Withdraw them without --after."
                )
        system = scheduled(tournament.settings.rules)
        repair = "" if system else f", or pair the opponent again with `swissopt repair --absent {player.id}`"
        notes = [
            f"{player.name} is still on {describe_game(tournament, game)}. If that game will not be played, "
            f"record the forfeit{repair}."
            for round_ in tournament.rounds[-1:]
            for game in round_.open_games
            if player.id in (game.white, game.black)
        ]
        settings = tournament.settings
        void = [b for b in settings.fixed if b.round > max(after, paired) and player.id in (b.white, b.black)]
        notes += [f"What was fixed for {player.name} in round {board.round} is cancelled." for board in void]
        settings = replace(settings, fixed=tuple(board for board in settings.fixed if board not in void))
        player = replace(player, last_round=after)
        tournament = replace(with_player(tournament, player), settings=settings)
        tournament, length = with_length(tournament)
        notes += length
        if system in ROUND_ROBINS and (paired or after):
            notes.append(f"The remaining games of {player.name} will be written as forfeits.")
            if player.id in early_leavers(tournament):
                notes.append(
                    f"{player.name} leaves before playing half of their games, so is marked under-half."
                )
        folder.save(tournament)
    return Changed(tournament, player, notes)


def _takes_part(player: Player, round_: Round) -> bool:
    return any(player.id in (game.white, game.black) for game in round_.games) or any(
        bye.player == player.id and bye.kind is not Outcome.ABSENT for bye in round_.byes
    )


def return_player(folder: Folder, who: str) -> Changed:
    """Undo a withdrawal. The rounds that were paired meanwhile stay absences."""
    with folder.lock():
        tournament = folder.load()
        player = find_player(tournament, who)
        if player.last_round is None:
            raise OutOfTurnError(f"{player.name} has not withdrawn.")
        missed = {round_.number: round_ for round_ in tournament.rounds[player.last_round :]}
        # A request that lapsed during the withdrawal must not look as if it had been granted.
        byes = tuple(
            (number, kind)
            for number, kind in player.byes
            if number not in missed or Bye(player.id, kind) in missed[number].byes
        )
        player = replace(player, last_round=None, byes=byes)
        tournament, notes = _rescheduled(with_player(tournament, player), player)
        folder.save(tournament)
    return Changed(tournament, player, notes)


def awaits_a_seat(tournament: Tournament, player: Player) -> bool:
    """Whether the player is entered for the round in play, which was paired without them."""
    round_ = round_in_play(tournament)
    return (
        round_ is not None
        and not scheduled(tournament.settings.rules)
        and player.is_entered(round_.number)
        and player.requested_bye(round_.number) is None
        and not _takes_part(player, round_)
    )
