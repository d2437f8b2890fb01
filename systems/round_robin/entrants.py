"""Players who join a round robin late, or leave it early."""

from collections import Counter

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.players import Player
from swissopt.models.rounds import PlayerOutcome
from swissopt.systems.round_robin.numbering import BergerTable
from swissopt.systems.round_robin.planning import require_followed


def seat_late(table: BergerTable, player: Player) -> list[Message] | None:
    """Return a note on each game missed by an entrant who takes the empty number, or None for any other."""
    section = table.section
    if player.id not in table.ids:
        raise InputError(
            msg(
                "{name} cannot enter: the round robin has begun, and every number of its table is taken. "
                "Only an odd field has room for one more.",
                name=player.name,
            )
        )
    games = (game for round_ in section.rounds for game in round_.games)
    if table.ids[-1] != player.id or any(player.id in (game.white, game.black) for game in games):
        return None
    require_followed(table)
    return [
        msg(
            "{name} takes the empty number, and has missed {white} - {black} of round {round}. "
            "To make it up or to score it as a forfeit, add it to that round's file.",
            name=player.name,
            white=section.names(white),
            black=section.names(black),
            round=round_.number,
        )
        for round_ in section.rounds
        for white, black in table.boards(round_.number)
        if player.id in (white, black)
    ]


def leaving_notes(table: BergerTable, player: Player) -> list[Message]:
    if not table.section.rounds and not player.last_round:
        return []  # the table will be drawn without them
    notes = [msg("The remaining games of {name} will be written as forfeits.", name=player.name)]
    if player.id in early_leavers(table):
        notes.append(
            msg(
                "{name} leaves before playing half of their games, so is marked under-half.", name=player.name
            )
        )
    return notes


def early_leavers(table: BergerTable) -> list[str]:
    """Return the ids of those who have left, or will, before playing half of their games."""
    section = table.section
    played = Counter(
        player
        for round_ in section.rounds
        for game in round_.games
        for player, outcome in zip((game.white, game.black), game.result.outcomes, strict=True)
        if outcome.played or outcome is PlayerOutcome.PENDING
    )
    leavers = []
    for player in table.ids:
        last = section.tournament.by_id[player].last_round
        if last is not None and last < table.rounds:
            to_come = sum(table.free(number) != player for number in range(section.coming, last + 1))
            if 2 * (played[player] + to_come) < table.games_each:
                leavers.append(player)
    return leavers
