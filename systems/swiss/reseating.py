"""Mend a published round after no-shows and latecomers."""

from collections.abc import Collection
from itertools import chain, count

from swissopt.models.errors import InputError, NoLegalPairingError
from swissopt.models.position import Pairing
from swissopt.models.rounds import Bye, Game, Outcome, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.solver.rules.rule_sets import rules_of
from swissopt.systems.breaches import require_valid
from swissopt.systems.planning import in_section, round_of


def repaired_round(
    before: Tournament, published: Round, field: Collection[str], started: Collection[int]
) -> Round:
    """Return the legal round for `field` that moves the fewest boards.

    Started boards and those fixed by hand stay. A kept board keeps its number, colors and result.
    """
    present = set(field)
    intact = [game for game in published.games if game.white in present and game.black in present]
    for game in published.games:
        if game.board in started and game not in intact:
            absent = before.by_id[game.black if game.white in present else game.white].name
            raise InputError(
                f"Board {game.board} has started, so {absent} cannot be taken out of this round."
            )
    fixed = {(board.white, board.black) for board in before.settings.fixed if board.round == published.number}
    staying = [game for game in intact if game.board in started or (game.white, game.black) in fixed]
    waiting = present.difference(*((game.white, game.black) for game in staying))
    spare_boards = count(max((game.board for game in published.games), default=0) + 1)
    games, byes = list(staying), []
    for section in sections_of(before):
        players = waiting & section.ids
        movable = [game for game in intact if game.white in players and game.black in players]
        promised = [bye for bye in published.byes if bye.player in players and (bye.player, None) in fixed]
        if promised and len(players) % 2:
            byes.append(Bye(promised[0].player))
            players.remove(promised[0].player)
        pairing = _reseat(section, present & section.ids, players, movable)
        moved = {pairing.bye}.union(*pairing.boards)
        games += [game for game in movable if game.white not in moved]
        kept = {game.board for game in games}
        free = (g.board for g in published.games if g.white in section.ids and g.board not in kept)
        games += [
            Game(n, *board) for board, n in zip(pairing.boards, chain(free, spare_boards), strict=False)
        ]
        byes += [Bye(pairing.bye)] if pairing.bye is not None else []
    byes += [bye for bye in published.byes if bye.kind is not Outcome.BYE and bye.player not in present]
    return Round(published.number, tuple(sorted(games, key=lambda game: game.board)), tuple(byes))


def _reseat(section: Section, field: set[str], players: set[str], movable: list[Game]) -> Pairing:
    from swissopt.models.features import position_of
    from swissopt.solver.repair import reseat

    if len(players) == 2 * len(movable):
        return Pairing(())
    before = section.tournament
    position = position_of(before, field).among(players)
    try:
        pairing = reseat(position, rules_of(before.settings), [(g.white, g.black) for g in movable])
    except NoLegalPairingError as error:
        remedy = "Started and fixed boards were left alone. Record a forfeit, or edit the round's file."
        raise NoLegalPairingError(in_section(section, f"{error}\n{remedy}")) from None
    moved = {pairing.bye}.union(*pairing.boards)
    stay = (player for g in movable if not moved & {g.white, g.black} for player in (g.white, g.black))
    new = round_of(before, [pairing])
    allocated = tuple(bye for bye in new.byes if bye.kind is Outcome.BYE)
    require_valid(before, Round(new.number, new.games, allocated), players.difference(stay))
    return pairing
