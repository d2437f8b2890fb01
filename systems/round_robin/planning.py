"""Read the next round of a round robin from its Berger table."""

from collections.abc import Iterator

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, sentences, warning
from swissopt.models.players import Player
from swissopt.models.progress import describe_game
from swissopt.models.rounds import Game, PlayerOutcome, Result, Round
from swissopt.systems.protocol import Planned, left_out
from swissopt.systems.round_robin.numbering import BergerTable

# By whether White and Black are there.
_RESULTS = {
    (True, True): Result.PENDING,
    (True, False): Result.WHITE_WINS_BY_FORFEIT,
    (False, True): Result.BLACK_WINS_BY_FORFEIT,
    (False, False): Result.DOUBLE_FORFEIT,
}


def require_followed(table: BergerTable) -> None:
    """Refuse a table that cannot be played on from here."""
    if strays := table.strays():
        number, game = strays[0]
        raise InputError(
            msg(
                "Round {round}, {game} is not in the Berger table, so the table cannot be followed. Put back "
                "that round's pairs and the players' sections. If the event began elsewhere, give its draw "
                "numbers in a column `seed` of players.csv.",
                round=number,
                game=describe_game(table.section.tournament, game),
            )
        )
    if unnumbered := table.left_out():
        raise InputError(
            msg(
                "{name} (id {id}) has no number in the round robin, which was drawn without them. "
                "Take their row out of players.csv, or withdraw them.",
                name=unnumbered[0].name,
                id=unnumbered[0].id,
            )
        )


def plan_from(table: BergerTable) -> Planned:
    """Return the section's next round. The game of somebody who is away is a forfeit."""
    require_followed(table)
    section, number = table.section, table.section.coming
    warnings = [section.about(left_out(section, table.ids[0]))] if len(table.ids) == 1 else []
    met = {(game.white, game.black) for round_ in section.rounds for game in round_.games}
    games = []
    for board, ids in enumerate(table.boards(number), start=1):
        # Where the first game was played the wrong way round, the return game still reverses it.
        white, black = (section.tournament.by_id[i] for i in (ids[::-1] if ids in met else ids))
        games.append(
            Game(board, white.id, black.id, _RESULTS[_is_there(white, number), _is_there(black, number)])
        )
        warnings += [
            _away(one, other, number)
            for one, other in ((white, black), (black, white))
            if not _is_there(one, number)
        ]
    return Planned(Round(number, tuple(games)), warnings)


def free_notes(table: BergerTable) -> Iterator[Message]:
    """Say who has no game in the coming round."""
    section = table.section
    if player := table.free(section.coming):
        yield msg(
            "{name} (id {id}) is free in round {round}.",
            name=section.names(player),
            id=player,
            round=section.coming,
        )
        if section.settings.points.absent:
            yield msg(
                "A free round scores as an absence. For it to score nothing, take `absent` out of [points]."
            )


def _is_there(player: Player, number: int) -> bool:
    return player.is_entered(number) and player.requested_bye(number) is None


def _away(player: Player, opponent: Player, number: int) -> Message:
    forfeit = warning(
        "{name} is away in round {round}, and loses the game against {opponent} by forfeit.",
        name=player.name,
        round=number,
        opponent=opponent.name,
    )
    wants_points = player.requested_bye(number) in (PlayerOutcome.HALF_BYE, PlayerOutcome.FULL_BYE)
    return sentences(forfeit, msg("A round robin has no byes that score.") if wants_points else None)
