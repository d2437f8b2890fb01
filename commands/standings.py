"""`standings`: rank the players."""

from dataclasses import replace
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
from swissopt.models.errors import InputError
from swissopt.reports.text import counted

if TYPE_CHECKING:
    from swissopt.models.players import Player
    from swissopt.models.tournament import Tournament
    from swissopt.scoring.standings import Standings


@click.command()
@directory_argument
@click.option("--tiebreaks", metavar="A,B,...", help="Tiebreaks in place of the tournament's, such as BH,SB.")
@click.option("--section", metavar="NAME", help="Show only this section.")
@click.option("--round", "number", type=int, metavar="N", help="Rank as after this round.")
@click.option("--min-rating", type=int, metavar="N", help="Show only players rated at least this.")
@click.option("--max-rating", type=int, metavar="N", help="Show only players rated at most this, or unrated.")
@click.option("--player", "who", metavar="PLAYER", help="Work out this player's tiebreaks, round by round.")
@click.option("--output", type=click.Path(path_type=Path), metavar="FILE", help="Also save as .csv or .xlsx.")
@json_option
def standings(
    directory: Path,
    tiebreaks: str | None,
    section: str | None,
    number: int | None,
    min_rating: int | None,
    max_rating: int | None,
    who: str | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Rank the players by score and tiebreaks.

    Sections are ranked apart. DIR is the tournament folder, by default the current one.
    """
    from swissopt.director.entries.lookup import find_player
    from swissopt.director.preparation.announcement import changes_since_round_one
    from swissopt.director.progress import is_over, unfinished_rounds
    from swissopt.reports.json.tables import standings_json
    from swissopt.reports.terminal.tables import standings_table
    from swissopt.scoring.standings import after_round, standings_of
    from swissopt.systems.length import with_known_length
    from swissopt.systems.round_robin.rounds import with_under_half

    folder = folder_at(directory)
    tournament = with_known_length(folder.load())
    for change in changes_since_round_one(folder, tournament):
        warn(change)
    then = after_round(tournament, number)
    ranking = standings_of(then, tiebreaks, section, min_rating=min_rating, max_rating=max_rating)
    ranking = with_under_half(ranking, tournament)
    for round_ in unfinished_rounds(then):
        boards = counted(len(round_.open_games), "board")
        warn(f"Round {round_.number} has {boards} without a result, so these standings are provisional.")
    for notice in ranking.notices:
        warn(notice)
    if who is not None:
        _show_working(then, ranking, find_player(tournament, who), as_json)
    elif as_json:
        say_json(standings_json(ranking))
    else:
        say(standings_table(then, ranking))
    if output is not None:
        from swissopt.reports.exports.tables import export_standings

        export_standings(then, ranking, output)
        say(f"\nSaved the standings as {output}.", aside=as_json)
    if is_over(tournament):
        say("\nThe tournament is over: there is no next step.", aside=as_json)
    else:
        say_next_step(tournament, directory, aside=as_json)


def _show_working(tournament: "Tournament", ranking: "Standings", player: "Player", as_json: bool) -> None:
    """Show those on the player's score, or at their stage of a knockout, and then the player's terms."""
    from swissopt.reports.json.tables import standings_json
    from swissopt.reports.terminal.tables import standings_table
    from swissopt.reports.terminal.tiebreak_working import working_json, working_of, working_text

    table = ranking.table
    keys = table[table.columns.intersection(["score", "section"])]
    if ranking.progress:
        keys = keys.assign(score=[ranking.progress[i].level for i in table["id"]])
    own = keys[table["id"] == player.id]
    if own.empty:
        raise InputError(
            f"{player.name} (id {player.id}) is not in that section or rating class. "
            "Leave out --section, --min-rating and --max-rating."
        )
    level = replace(ranking, table=table[(keys == own.iloc[0]).all(axis=1)])
    workings = working_of(tournament, player, ranking.tiebreaks)
    if as_json:
        say_json(standings_json(level) | {"player": player.id, "working": working_json(workings)})
    else:
        say(standings_table(tournament, level))
        if workings:
            say(f"\nThe working for {player.name} (id {player.id})\n\n{working_text(workings)}")
