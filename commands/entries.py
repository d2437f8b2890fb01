"""`add-player`, `withdraw` and `return`: changes to the entry list."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from swissopt.commands.ratings import list_option, require_list, speed_option
from swissopt.commands.terminal.console import folder_at, say, say_next, say_next_step, tell_all
from swissopt.commands.terminal.operands import (
    board_option,
    player_or_team,
    split_directory,
    team_option,
    team_section_option,
)
from swissopt.models.byes import MISSED_KINDS
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, action, msg
from swissopt.models.sections import section_of
from swissopt.reports.terminal.entries import entered, missed_rounds, returned, withdrawn
from swissopt.reports.terminal.rosters import placed, team_returned, team_withdrawn

if TYPE_CHECKING:
    from swissopt.formats.store import Outcome
    from swissopt.models.players import Player


@click.command("add-player")
@click.argument("words", metavar="[DIR] NAME", nargs=-1)
@click.option("--rating", metavar="N", default="", help="Leave it out for an unrated player.")
@list_option
@speed_option
@click.option("--team", metavar="TEAM", help="Their team in a team event. A new name starts a new team.")
@board_option
@click.option("--section", metavar="NAME", help="Needed where there are several.")
@click.option(
    "--first-round",
    metavar="N",
    type=click.IntRange(min=1),
    help="By default the round in play, or else the next.",
)
@click.option(
    "--missed",
    type=click.Choice(MISSED_KINDS, case_sensitive=False),
    help="Their bye for each round that they missed. By default as announced, or else zero.",
)
@click.option("--table", metavar="N", default="", help="A fixed table, at which they have every game.")
@click.option("--house", is_flag=True, help="Plays only when the field is odd, and wins no prize.")
@click.option("--late", is_flag=True, help="Counts as a late entry even in round 1.")
@click.option("--title", default="", help="Such as FM.")
@click.option("--federation", default="", help="Such as GRE.")
@click.option("--fide-id", default="", help="The FIDE id.")
@click.option("--sex", default="", help="For the rating report.")
@click.option("--birth-date", default="", help="For the rating report.")
@click.option("--club", default="", help="The player's club.")
@click.option("--tags", metavar="A,B,...", default="", help="Such as junior.")
@click.option("--column", "columns", metavar="HEADING=TEXT", multiple=True, help="A column of your own.")
def add_player(
    words: tuple[str, ...],
    file: Path | None,
    speed: str | None,
    team: str | None,
    board: int | None,
    section: str | None,
    first_round: int | None,
    missed: str | None,
    columns: tuple[str, ...],
    **typed: Any,
) -> None:
    """Enter another player.

    DIR is the tournament folder, by default the current one. With --list, NAME is a name or a FIDE id to
    look up, and whatever you do not give is taken from the list.
    """
    from swissopt.api import entries, rating_lists

    directory, (name,) = split_directory(words, "NAME")
    store = folder_at(directory)
    require_list(file, "speed", speed)
    found = rating_lists.Found(name, {})
    if file is not None:
        _, found, notes = rating_lists.look_up(
            store, file, name, fide_id=typed["fide_id"], speed=speed, section=section
        )
        tell_all(notes)
    entry = found.complete(entries.typed_entry(found.name, columns=map(_own_column, columns), **typed))
    outcome = entries.add_player(
        store, entry, section=section, first_round=first_round, missed=missed, team=team, board=board
    )
    player, byes = outcome.value
    home = section_of(outcome.state.tournament, player.id)
    say(entered(player))
    if entries.has_teams(home.settings):
        say(placed(home, player))
    if byes:
        say(missed_rounds(byes, home))
    _close(outcome, player, directory)


@click.command()
@click.argument("words", metavar="[DIR] PLAYER", nargs=-1)
@click.option(
    "--after", metavar="N", type=click.IntRange(min=0), help="Their last round. By default the latest paired."
)
@team_option
@team_section_option
def withdraw(words: tuple[str, ...], after: int | None, team: str | None, section: str | None) -> None:
    """Leave a player or a team out of the coming rounds.

    They keep their points and stay in the standings. PLAYER is an id, a name or part of one.
    """
    from swissopt.api import entries, teams

    directory, who = player_or_team(words, team, section)
    if team is None:
        outcome = entries.withdraw(folder_at(directory), who, after=after)
        say(withdrawn(outcome.value))
    else:
        outcome = teams.withdraw_team(folder_at(directory), who, after=after, section=section)
        say(team_withdrawn(outcome.value))
    tell_all(outcome.messages)
    say_next_step(outcome.state.tournament, directory)


@click.command("return")
@click.argument("words", metavar="[DIR] PLAYER", nargs=-1)
@team_option
@team_section_option
def return_(words: tuple[str, ...], team: str | None, section: str | None) -> None:
    """Bring a withdrawn player or team back.

    Rounds that they missed count as absences. PLAYER is an id, a name or part of one.
    """
    from swissopt.api import entries, teams

    directory, who = player_or_team(words, team, section)
    if team is None:
        outcome = entries.return_player(folder_at(directory), who)
        say(returned(outcome.value))
        _close(outcome, outcome.value, directory)
    else:
        outcome = teams.return_team(folder_at(directory), who, section=section)
        say(team_returned(outcome.value))
        tell_all(outcome.messages)
        say_next_step(outcome.state.tournament, directory)


def _own_column(typed: str) -> tuple[str, str]:
    heading, equals, text = typed.partition("=")
    if not equals:
        raise InputError(
            msg(
                "{flag} needs a heading and a text, such as phone=2101234567, not {text!r}.",
                flag=Argument("column"),
                text=typed,
            )
        )
    return heading, text


def _close(outcome: "Outcome[Any]", player: "Player", directory: Path) -> None:
    from swissopt.api.entries import awaits_a_seat

    tournament = outcome.state.tournament
    tell_all(outcome.messages)
    if awaits_a_seat(tournament, player):
        purpose = msg(
            "Round {round} was paired without them. Next, to seat them in it:",
            round=len(section_of(tournament, player.id).rounds),
        )
        say_next(purpose, action("repair", arrive=[player.id]))
    else:
        say_next_step(tournament, directory)
