"""`status`: where the event stands, and what to do next."""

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
    speller,
    warn,
)
from swissopt.reports.text import counted

if TYPE_CHECKING:
    from swissopt.director.audit.status import Status


@click.command()
@directory_argument
@json_option
def status(directory: Path, as_json: bool) -> None:
    """Say where the event stands and what to do next.

    DIR is the tournament folder, by default the current one.
    """
    from swissopt.director.audit.status import status_of

    found = status_of(folder_at(directory), speller(directory))
    if as_json:
        say_json(_as_json(found))
    else:
        say("\n".join(_lines(found)))
    for text in found.warnings:
        warn(text)
    say_next_step(found.tournament, directory, aside=as_json)


def _lines(found: "Status") -> list[str]:
    from swissopt.director.progress import describe_game, is_over, undecided_games, unfinished_rounds
    from swissopt.systems.registry import scheduled

    tournament = found.tournament
    settings, paired = tournament.settings, len(tournament.rounds)
    of = f" of {settings.rounds}" if settings.rounds else ""
    players = counted(len(tournament.players), "player")
    lines = [f"{settings.name or 'Tournament'}: {players}, {settings.rules} rules."]
    for round_ in unfinished_rounds(tournament):
        boards = counted(len(round_.open_games), "board")
        lines.append(f"Round {round_.number}{of} has {boards} without a result:")
        lines += [f"  {describe_game(tournament, game)}" for game in round_.open_games]
    if not paired:
        lines.append("No round has been paired yet.")
    elif not tournament.rounds[-1].games:
        lines.append(f"Round {paired}{of} has no games.")
    elif not tournament.rounds[-1].open_games:
        over = " The tournament is over." if is_over(tournament) else ""
        lines.append(f"Round {paired}{of} has all its results.{over}")
    for number, game in undecided_games(tournament):
        lines.append(f"Nobody advances yet from round {number}, {describe_game(tournament, game)}.")
    is_known = found.to_pair or not scheduled(settings.rules)
    if is_known and (settings.rounds is None or paired < settings.rounds):
        lines.append(f"Round {paired + 1}{of} has {counted(len(found.to_pair), 'player')} to pair.")
        for player in tournament.players:
            if player.last_round is not None and player.last_round <= paired:
                lines.append(f"  {player.name} (id {player.id}): withdrawn")
            elif player.first_round > paired + 1:
                lines.append(f"  {player.name} (id {player.id}): starts in round {player.first_round}")
            elif kind := player.requested_bye(paired + 1):
                lines.append(f"  {player.name} (id {player.id}): {kind}")
    return lines


def _as_json(found: "Status") -> dict[str, object]:
    from swissopt.director.progress import is_over, next_step

    tournament = found.tournament
    return {
        "name": tournament.settings.name,
        "rules": tournament.settings.rules,
        "round": len(tournament.rounds),
        "rounds": tournament.settings.rounds,
        "players": len(tournament.players),
        "over": is_over(tournament),
        "next": next_step(tournament).command,
        "open_boards": [
            {"round": round_.number, "board": game.board, "white": game.white, "black": game.black}
            for round_ in tournament.rounds
            for game in round_.open_games
        ],
        "to_pair": found.to_pair,
        "hand_edits": [
            {"round": number, "board": board, "white": white, "black": black or None, "was": was, "is": now}
            for number, board, white, black, was, now in found.hand_edits
        ],
        "warnings": found.warnings,
    }
