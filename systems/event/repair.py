"""Mend a published round after no-shows and latecomers."""

from collections.abc import Collection

from swissopt.models.boards import reseated
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg
from swissopt.models.position import Pairing
from swissopt.models.rounds import Bye, PlayerOutcome, Round
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import pairing_system


def repaired_round(
    whole: Tournament, before: Tournament, published: Round, field: Collection[str], started: Collection[int]
) -> tuple[Round, list[Message]]:
    """Return the legal round for `field` that moves the fewest boards.

    Started boards and those fixed by hand stay. A kept board keeps its number, colors and result.
    `before` is what is repaired, without that round. `whole` also has the other sections' boards.
    """
    present = set(field)
    intact = [game for game in published.games if game.white in present and game.black in present]
    for game in published.games:
        if game.board in started and game not in intact:
            absent = before.by_id[game.black if game.white in present else game.white].name
            raise InputError(
                msg(
                    "Board {board} has started, so {name} cannot be taken out of this round.",
                    board=game.board,
                    name=absent,
                )
            )
    fixed = {(board.white, board.black) for board in before.settings.fixed if board.round == published.number}
    staying = [game for game in intact if game.board in started or (game.white, game.black) in fixed]
    waiting = present.difference(*((game.white, game.black) for game in staying))
    warnings: list[Message] = []
    games, byes = list(staying), []
    for section in sections_of(before, published.number - 1):
        players = waiting & section.ids
        movable = [game for game in intact if game.white in players and game.black in players]
        promised = [bye for bye in published.byes if bye.player in players and (bye.player, None) in fixed]
        if promised and len(players) % 2:
            byes.append(Bye(promised[0].player))
            players.remove(promised[0].player)
        pairing = Pairing(())
        if len(players) != 2 * len(movable):
            pairing = pairing_system(section.settings).reseat(
                section.as_for_pairing(), present & section.ids, players, movable
            )
        moved = {pairing.bye}.union(*pairing.boards)
        games += [game for game in movable if game.white not in moved]
        added, displaced = reseated(
            whole, section, published, games, section.next_round(pairing.boards).games
        )
        games += added
        warnings += displaced
        byes += [Bye(pairing.bye)] if pairing.bye is not None else []
    byes += [bye for bye in published.byes if bye.kind is not PlayerOutcome.BYE and bye.player not in present]
    return Round(published.number, tuple(sorted(games, key=lambda game: game.board)), tuple(byes)), warnings
