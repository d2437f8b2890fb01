"""`repair`: mend the latest round after no-shows and latecomers."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from swissopt.commands.console import (
    directory_argument,
    folder_at,
    json_option,
    say,
    say_json,
    say_next_step,
    warn,
)
from swissopt.commands.report import refresh_report
from swissopt.reports.text import counted

if TYPE_CHECKING:
    from swissopt.director.rounds.repair import Repair
    from swissopt.models.rounds import Game, Round


@click.command()
@directory_argument
@click.option("--absent", metavar="PLAYER", multiple=True, help="A player who did not turn up.")
@click.option("--arrive", metavar="PLAYER", multiple=True, help="A player who is here after all.")
@click.option("--started", metavar="BOARD", type=int, multiple=True, help="A board that must stay as it is.")
@click.option("--yes", is_flag=True, help="Save without asking.")
@click.option("--dry-run", is_flag=True, help="Show the change without saving anything.")
@json_option
def repair(
    directory: Path,
    absent: tuple[str, ...],
    arrive: tuple[str, ...],
    started: tuple[int, ...],
    yes: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Mend the latest round, moving the fewest boards.

    It shows the change and asks before saving. Repeat --absent, --arrive and --started as needed. Changes
    to players.csv count too: a new entry comes in, and whoever is no longer in this round goes out.
    """
    from swissopt.director.rounds.repair import plan_repair, save_repair
    from swissopt.reports.json.tables import round_json
    from swissopt.reports.terminal.tables import round_table

    folder = folder_at(directory)
    plan = plan_repair(folder, absent, arrive, started)
    old, new = plan.old.rounds[-1], plan.new.rounds[-1]
    for text in plan.warnings:
        warn(text)
    saved = False
    if not plan.changes_anything:
        say(f"Round {new.number} needs no repair. Name players with --absent or --arrive.", as_json)
    else:
        if not as_json:
            say(round_table(plan.new) + "\n")
        say("\n".join(_change(plan)) + "\n", as_json)
        if dry_run:
            say("This was a dry run: nothing was saved.", as_json)
        elif not yes and not _has_terminal():
            say("Nothing was saved, since there is no terminal to ask on. To save, add --yes.", as_json)
        elif yes or _agrees():
            copy, saved = save_repair(folder, plan), True
            say(f"Saved as {folder.round_path(new.number)}. The old round is kept as {copy}.", as_json)
        else:
            say("Nothing was saved.", as_json)
    if as_json:
        removed, added = (
            [{"board": game.board, "white": game.white, "black": game.black} for game in games]
            for games in (_only_in(old, new), _only_in(new, old))
        )
        say_json(round_json(plan.new) | {"removed": removed, "added": added, "saved": saved})
    if saved:
        refresh_report(plan.new, directory, as_json)
        say_next_step(plan.new, directory, as_json)


def _only_in(round_: "Round", other: "Round") -> list["Game"]:
    seats = {(game.board, game.white, game.black) for game in other.games}
    return [game for game in round_.games if (game.board, game.white, game.black) not in seats]


def _change(plan: "Repair") -> list[str]:
    from swissopt.director.progress import describe_game

    old, new = plan.old.rounds[-1], plan.new.rounds[-1]
    removed, added = _only_in(old, new), _only_in(new, old)
    lines = [f"The repair keeps {len(old.games) - len(removed)} of {counted(len(old.games), 'board')}."]
    lines += [f"  Removed: {describe_game(plan.old, game)}" for game in removed]
    lines += [f"  Added: {describe_game(plan.new, game)}" for game in added]
    results = {(game.white, game.black): game.result for game in new.games}
    lines += [
        f"  Forfeit taken back: {describe_game(plan.old, game)} (was {game.result})"
        for game in old.games
        if game.result and game.result != results.get((game.white, game.black))
    ]
    was, now = ({bye.player: bye.kind.value for bye in round_.byes} for round_ in (old, new))
    lines += [
        f"  {plan.new.by_id[i].name}: {now.get(i) or f'no longer {was[i]}'}"
        for i in was | now
        if was.get(i) != now.get(i)
    ]
    lines += [
        f"  {player.name}: players.csv now has them in round {new.number}"
        for player in plan.new.players
        if player != plan.old.by_id[player.id]
    ]
    return lines


def _has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _agrees() -> bool:
    click.echo("Save this round? [y/N] ", nl=False, err=True)
    with suppress(UnicodeDecodeError):
        return sys.stdin.readline().strip().lower() in ("y", "yes")
    return False
