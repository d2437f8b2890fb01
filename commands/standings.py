"""`standings`: rank the players."""

from pathlib import Path
from typing import Any

import click

from swissopt.commands.school_teams import TeamOptions, show_teams, team_options
from swissopt.commands.terminal.console import (
    directory_argument,
    folder_at,
    json_option,
    misuse,
    say,
    say_json,
    say_next,
    say_next_step,
    show,
    tell_all,
    voice,
)
from swissopt.models.messages import Argument, lines, msg, one_of


@click.command()
@directory_argument
@click.option("--tiebreaks", metavar="A,B,...", help="Tiebreaks in place of the tournament's, such as BH,SB.")
@click.option("--section", metavar="NAME", help="Show only this section.")
@click.option("--round", "number", type=int, metavar="N", help="Rank as after this round.")
@click.option("--min-rating", type=int, metavar="N", help="Show only players rated at least this.")
@click.option("--max-rating", type=int, metavar="N", help="Show only players rated at most this, or unrated.")
@click.option("--by", metavar="COLUMN", help="Rank each value of this column apart, such as each grade.")
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help="Show only the first N ranks of each. With --teams, count each team's best N.",
)
@click.option("--player", "who", metavar="PLAYER", help="Work out this player's tiebreaks, round by round.")
@click.option("--boards", is_flag=True, help="In a team event, show each player's results, board by board.")
@click.option("--output", type=click.Path(path_type=Path), metavar="FILE", help="Also save as .csv or .xlsx.")
@click.option("--rating-changes", is_flag=True, help="Add estimated FIDE rating changes and performances.")
@team_options
@json_option
def standings(
    directory: Path,
    tiebreaks: str | None,
    section: str | None,
    number: int | None,
    min_rating: int | None,
    max_rating: int | None,
    by: str | None,
    top: int | None,
    who: str | None,
    boards: bool,
    output: Path | None,
    rating_changes: bool,
    as_json: bool,
    **for_teams: Any,
) -> None:
    """Rank the players by score and tiebreaks.

    Sections are ranked apart. DIR is the tournament folder, by default the current one.
    """
    from swissopt.api import ranking
    from swissopt.reports.json.standings import standings_json
    from swissopt.reports.json.working import working_json
    from swissopt.reports.terminal.boards import boards_table
    from swissopt.reports.terminal.standings import standings_table
    from swissopt.reports.terminal.working import tie_text

    folder, options = folder_at(directory), TeamOptions(**for_teams)
    if who is None and options.name_one_team and ranking.ranks_teams(folder, section):
        who, options = options.team, options._replace(team=None)  # a team that plays matches, not a school
    if boards and (options.are_given or (who, min_rating, max_rating, by, top) != (None,) * 5):
        others = one_of(map(Argument, ("player", "team", "teams", "min_rating", "max_rating", "by", "top")))
        raise misuse(msg("{argument} does not go with {others}.", argument=Argument("boards"), others=others))
    if options.are_given:
        if (who, min_rating, max_rating, by) != (None,) * 4 or rating_changes:
            flags = one_of(map(Argument, ("player", "min_rating", "max_rating", "by", "rating_changes")))
            raise misuse(msg("Teams cannot be ranked with {arguments}.", arguments=flags))
        show_teams(folder, options, top, tiebreaks, section, number, output, as_json)
        return
    state, found, messages = ranking.standings(
        folder,
        tiebreaks,
        section=section,
        round=number,
        min_rating=min_rating,
        max_rating=max_rating,
        by=by,
        top=top,
        rating_changes=rating_changes,
        boards=boards,
    )
    tell_all([*found.provisional, *messages])
    tie = None if who is None else ranking.tiebreak_working(found, who)
    if as_json:
        say_json(working_json(tie, voice()) if tie else standings_json(found.standings))
    elif tie:
        show(tie_text(found.tournament, tie, voice()))
    elif boards:
        show(boards_table(found.tournament, found.standings, voice()))
    else:
        show(standings_table(found.tournament, found.standings, voice()))
    if output is not None:
        ranking.export_standings(found, output, voice(), boards=boards)
        say(lines("", msg("Saved the standings as {path}.", path=output)), aside=as_json)
    if found.is_over:
        from swissopt.api.results import closing_steps

        say(lines("", msg("The tournament is over.")), aside=as_json)
        say_next(*closing_steps(state.tournament)[0], aside=as_json)
    else:
        say_next_step(state.tournament, directory, aside=as_json)
