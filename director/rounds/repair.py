"""Mend the latest round after no-shows and latecomers."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from swissopt.director.audit.corrections import Ledger
from swissopt.director.audit.records import copy_of_round, entered_in, faults_then, known_before
from swissopt.director.entries.lookup import find_player
from swissopt.director.preparation.defaults import with_drawn_color
from swissopt.director.progress import describe_game, field_of, game_on, paired_round
from swissopt.formats.folder.records import Made
from swissopt.formats.folder.store import Folder
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Bye, Outcome, Result, Round
from swissopt.models.tournament import Tournament
from swissopt.systems.length import refuse_if_scheduled


class Repair(NamedTuple):
    old: Tournament
    new: Tournament
    warnings: list[str]

    @property
    def changes_anything(self) -> bool:
        return self.new != self.old


def plan_repair(
    folder: Folder, absent: Collection[str] = (), arrive: Collection[str] = (), started: Collection[int] = ()
) -> Repair:
    """Work out the repair without saving it. Players are given as the director names them."""
    from swissopt.systems.swiss.reseating import repaired_round

    old = folder.load()
    refuse_if_scheduled(old, "nobody can be paired anew", "Enter a forfeit with `swissopt result`.")
    round_ = paired_round(old, None)
    number = round_.number
    if unfinished := [r.number for r in old.rounds[:-1] if r.open_games]:
        raise OutOfTurnError(
            f"Round {unfinished[0]} lacks a result, so round {number} cannot be repaired yet. "
            "Enter it with `swissopt result`."
        )
    leaving, coming = ({find_player(old, text).id for text in texts} for texts in (absent, arrive))
    if both := sorted(leaving & coming):
        raise InputError(f"{old.by_id[both[0]].name} is given as both absent and arriving. Choose one.")
    players = tuple(entered_in(p, number) if p.id in coming else p for p in old.players)
    before = replace(old, players=players, rounds=old.rounds[:-1])
    warnings = [text for _, text in Ledger(folder, old).edit_reports(None)]
    warnings += [
        f"{p.name} had withdrawn, and now plays in the later rounds too."
        for p in old.players
        if p.last_round != before.by_id[p.id].last_round
    ]

    round_, kept = _boards_that_stay(before, round_, leaving, coming, started, warnings)
    field = _new_field(before, round_, leaving, coming, kept)
    if alone := [before.by_id[i].name for i in sorted(coming - set(field)) if not before.by_id[i].house]:
        raise InputError(f"{alone[0]} would have nobody to play in round {number}, so nothing was changed.")
    drawn = before if before.settings.first_color else with_drawn_color(before)[0]
    repaired = repaired_round(drawn, round_, field, kept) if len(field) > 1 else Round(number)
    if not repaired.games:
        raise InputError(
            f"Round {number} would have no game left, so it was not repaired. "
            "Enter forfeits with `swissopt result`, or take the round back with `swissopt unpair`."
        )
    repaired = replace(repaired, byes=_byes(before, round_, repaired, leaving))
    if repaired.games == old.rounds[-1].games and set(repaired.byes) == set(round_.byes):
        return Repair(old, replace(old, players=players), warnings)
    return Repair(old, replace(drawn, rounds=(*before.rounds, repaired)), warnings)


def save_repair(folder: Folder, repair: Repair) -> Path:
    """Save a planned repair, and return the copy of the round that it replaces."""
    with folder.lock():
        if folder.load() != repair.old:
            raise OutOfTurnError(
                "The tournament changed after the repair was worked out, so nothing was saved. "
                "Run the command again."
            )
        round_ = repair.new.rounds[-1]
        copy = copy_of_round(folder, round_.number)
        before = replace(repair.new, rounds=repair.new.rounds[:-1])
        files = Ledger(folder, repair.old).files_for(before, round_, Made.REPAIRED, _carried(folder, repair))
        folder.save(repair.new, {**copy, **files})
    return folder.path / next(iter(copy))


def _carried(folder: Folder, repair: Repair) -> tuple[int, ...]:
    """The kept boards that were legal when published. A correction or a new ban since does not fault them."""
    round_ = repair.new.rounds[-1]
    known = known_before(folder, repair.old, round_.number)
    is_legal = known.made is Made.SOLVER or not faults_then(known, known.published)
    legal = {(g.white, g.black) for g in known.published.games if is_legal or g.board in known.carried}
    return tuple(game.board for game in round_.games if (game.white, game.black) in legal)


def _is_expected(player: Player, number: int) -> bool:
    return player.is_entered(number) and player.requested_bye(number) is None


def _boards_that_stay(
    before: Tournament,
    round_: Round,
    leaving: set[str],
    coming: set[str],
    started: Collection[int],
    warnings: list[str],
) -> tuple[Round, set[int]]:
    """Return the round without the forfeits that the repair takes back, and the boards that cannot move."""
    kept = {game_on(round_, board).board for board in started}
    games = []
    for game in round_.games:
        sides = dict(zip((game.white, game.black), game.result.outcomes, strict=True))
        if game.board in kept or sides[game.white].played:
            if gone := [i for i in sides if i in leaving]:
                raise InputError(
                    f"{before.by_id[gone[0]].name} cannot be absent: {describe_game(before, game)} "
                    f"has {f'the result {game.result}' if game.result else 'started'}."
                )
            kept.add(game.board)
        elif game.result is not Result.PENDING:
            unnamed = [i for i in sides if i not in leaving and i not in coming]
            expected = [i for i in unnamed if _is_expected(before.by_id[i], round_.number)]
            if len(expected) == 2:
                kept.add(game.board)
            else:
                games.append(replace(game, result=Result.PENDING))
                warnings += [
                    f"{before.by_id[i].name} had forfeited on board {game.board}, and is now taken to be "
                    f"present. If that is wrong, add `--absent {i}`."
                    for i in expected
                    if sides[i] is Outcome.FORFEIT_LOSS
                ]
                continue
        games.append(game)
    return replace(round_, games=tuple(games)), kept


def _new_field(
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


def _byes(before: Tournament, published: Round, repaired: Round, leaving: set[str]) -> tuple[Bye, ...]:
    """The allocated byes, then a row for each who asked for a bye or did not turn up."""
    number, field = published.number, set(field_of(repaired))
    rows: dict[str, Outcome] = {bye.player: bye.kind for bye in published.byes if bye.kind is not Outcome.BYE}
    for player in before.seeding:
        if player.is_entered(number) and (kind := player.requested_bye(number)):
            rows.setdefault(player.id, kind)
        elif player.id in leaving:
            rows.setdefault(player.id, Outcome.ABSENT)
    allocated = [bye for bye in repaired.byes if bye.kind is Outcome.BYE]
    return (*allocated, *(Bye(player, kind) for player, kind in rows.items() if player not in field))
