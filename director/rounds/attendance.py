"""Who is in a round after no-shows and latecomers, and which of its boards may still move."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, msg, warning
from swissopt.models.outcome_labels import result_label
from swissopt.models.players import Player, fold
from swissopt.models.progress import describe_game, field_of, game_on
from swissopt.models.rounds import Bye, Game, PlayerOutcome, Result, Round
from swissopt.models.tournament import Tournament


def _is_expected(player: Player, number: int) -> bool:
    return player.is_entered(number) and player.requested_bye(number) is None


def boards_that_stay(
    before: Tournament,
    round_: Round,
    leaving: set[str],
    coming: set[str],
    started: Collection[int],
    warnings: list[Message],
) -> tuple[Round, set[int]]:
    """Return the round without the forfeits that the repair takes back, and the boards that cannot move."""
    kept = {game_on(round_, board).board for board in started}
    games = []
    for game in round_.games:
        sides = dict(zip((game.white, game.black), game.result.outcomes, strict=True))
        if game.board in kept or sides[game.white].played:
            if gone := [i for i in sides if i in leaving]:
                raise InputError(_not_absent(before, gone[0], game))
            kept.add(game.board)
        elif game.result is not Result.PENDING:
            unnamed = [i for i in sides if i not in leaving and i not in coming]
            expected = [i for i in unnamed if _is_expected(before.by_id[i], round_.number)]
            if len(expected) == 2:
                kept.add(game.board)
            else:
                games.append(replace(game, result=Result.PENDING))
                warnings += [
                    warning(
                        "{name} had forfeited on board {board}, and is now taken to be present. "
                        "If that is wrong, add `{remedy}`.",
                        name=before.by_id[i].name,
                        board=game.board,
                        remedy=Argument("absent", [i]),
                    )
                    for i in expected
                    if sides[i] is PlayerOutcome.FORFEIT_LOSS
                ]
                continue
        games.append(game)
    return replace(round_, games=tuple(games)), kept


def new_field(
    before: Tournament, round_: Round, leaving: set[str], coming: set[str], kept: set[int]
) -> list[str]:
    seated = {i for game in round_.games if game.board in kept for i in (game.white, game.black)}
    paired = set(field_of(round_))
    out = leaving | ({bye.player for bye in round_.byes} - paired - coming)
    present = [
        p for p in before.seeding if p.id in seated or (p.id not in out and _is_expected(p, round_.number))
    ]
    field = {p.id for p in present if not p.house or p.id in seated}
    waiting = Counter(fold(before.by_id[i].section) for i in field - seated)
    for board in before.settings.fixed:
        if board.round == round_.number and board.black is None and board.white in field:
            waiting[fold(before.by_id[board.white].section)] = 0  # the director wants this bye
    # A house player who already has a board is the one to keep, since that moves nobody.
    for player in sorted(present, key=lambda p: p.id not in paired):
        if player.id not in field and waiting[fold(player.section)] % 2:
            waiting[fold(player.section)] += 1
            field.add(player.id)
    # As when the round was paired, whoever has nobody to play is left out, and gets no point for it.
    sizes = Counter(fold(before.by_id[i].section) for i in field)
    return [p.id for p in present if p.id in field and (p.id in paired or sizes[fold(p.section)] > 1)]


def byes_after(before: Tournament, published: Round, repaired: Round, leaving: set[str]) -> tuple[Bye, ...]:
    """The allocated byes, then a row for each who asked for a bye or did not turn up."""
    number, field = published.number, set(field_of(repaired))
    rows: dict[str, PlayerOutcome] = {
        bye.player: bye.kind for bye in published.byes if bye.kind is not PlayerOutcome.BYE
    }
    for player in before.seeding:
        if player.is_entered(number) and (kind := player.requested_bye(number)):
            rows.setdefault(player.id, kind)
        elif player.id in leaving:
            rows.setdefault(player.id, PlayerOutcome.ABSENT)
    allocated = [bye for bye in repaired.byes if bye.kind is PlayerOutcome.BYE]
    return (*allocated, *(Bye(player, kind) for player, kind in rows.items() if player not in field))


def _not_absent(before: Tournament, player: str, game: Game) -> Message:
    values = {"name": before.by_id[player].name, "game": describe_game(before, game)}
    if game.result:
        return msg(
            "{name} cannot be absent: {game} has the result {result}.",
            result=result_label(game.result),
            **values,
        )
    return msg("{name} cannot be absent: {game} has started.", **values)
