"""`init` and `import-trf`: the two ways to make a tournament folder."""

from pathlib import Path

import click

from swissopt.commands.terminal.asking import has_terminal
from swissopt.commands.terminal.console import (
    PATH,
    directory_argument,
    folder_at,
    say,
    say_next_step,
    show,
    tell_all,
    voice,
    warn,
)
from swissopt.commands.terminal.language import chosen_language
from swissopt.models.rounds import Color
from swissopt.models.teams.settings import MAX_BOARDS
from swissopt.reports.terminal.entries import imported, started

map_option = click.option(
    "--map",
    "choices",
    metavar="FIELD=HEADING",
    multiple=True,
    help="Say which column holds a field. rating=FIDE,National takes the first that a player has.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The file's text encoding, such as cp1253, if it is not recognized."
)


@click.command()
@directory_argument
@click.option("--players", "entry_list", metavar="FILE", type=PATH, required=True, help="The entry list.")
@click.option("--rounds", metavar="N", type=click.IntRange(min=1), help="The number of rounds.")
@click.option("--rules", metavar="NAME", help="The pairing rules. By default club.")
@click.option(
    "--first-color",
    type=click.Choice(["white", "black"], case_sensitive=False),
    help="The top player's color in round 1. Drawn by lot if not given.",
)
@click.option("--name", default="", help="The tournament's name, for headings.")
@click.option("--quads", is_flag=True, help="Split the field by rating into round robins of four.")
@click.option(
    "--boards",
    metavar="N",
    type=click.IntRange(1, MAX_BOARDS),
    help="The boards of a team match. By default 4.",
)
@map_option
@encoding_option
def init(
    directory: Path,
    entry_list: Path,
    rounds: int | None,
    rules: str | None,
    first_color: str | None,
    name: str,
    quads: bool,
    boards: int | None,
    choices: tuple[str, ...],
    encoding: str | None,
) -> None:
    """Make a tournament folder from an entry list.

    The list may be a web form's or another program's export. What each column was taken for is shown.
    """
    from swissopt.api import starting
    from swissopt.commands.terminal.column_questions import settle_at_terminal
    from swissopt.formats.intake.choices import parse_choices
    from swissopt.reports.terminal.mapping import mapping_table
    from swissopt.reports.terminal.rosters import entrants_text

    color = Color(first_color) if first_color else None
    given = {
        "name": name or None,
        "rounds": rounds,
        "rules": rules,
        "first_color": color,
        "language": chosen_language(),
    }
    options = {key: value for key, value in given.items() if value is not None}
    outcome = starting.init(
        folder_at(directory),
        entry_list,
        options,
        warn,
        encoding,
        quads=quads,
        boards=boards,
        choices=parse_choices(choices),
        settle=settle_at_terminal if has_terminal() else None,
    )
    tournament = outcome.state.tournament
    show(mapping_table(outcome.value.columns, voice()) + "\n")
    show(entrants_text(tournament, voice()) + "\n")
    say(started(tournament, directory.resolve()))
    tell_all(outcome.messages)
    say_next_step(tournament, directory)


@click.command("import-trf")
@click.argument("file", type=PATH)
@directory_argument
@click.option("--rules", metavar="NAME", help="The rules for the coming rounds, in place of the file's.")
@encoding_option
def import_trf(file: Path, directory: Path, rules: str | None, encoding: str | None) -> None:
    """Make a tournament folder from a FIDE report file (TRF).

    Each player's id is their starting rank.
    """
    from swissopt.api import starting

    outcome = starting.import_trf(folder_at(directory), file, rules, warn, encoding)
    say(imported(outcome.state.tournament, directory.resolve()))
    tell_all(outcome.messages)
    say_next_step(outcome.state.tournament, directory)
