"""`explain`: say why a round was paired as it was."""

from pathlib import Path

import click

from swissopt.commands.terminal.console import (
    PATH,
    folder_at,
    json_option,
    misuse,
    say_json,
    say_next_step,
    show,
    tell_all,
    voice,
    with_progress,
)
from swissopt.commands.terminal.operands import optional_directory
from swissopt.models.errors import NoLegalPairingError
from swissopt.models.messages import Argument, msg


@click.command()
@click.argument("words", metavar="[DIR] [PLAYER]", nargs=-1)
@click.option("--round", "number", metavar="N", type=click.IntRange(min=1), help="By default the latest.")
@click.option("--why-not", metavar="PLAYER", help="Judge a game against this player, or `bye`.")
@click.option("--proposal", metavar="FILE", type=PATH, help="Judge a whole round, given as a round file.")
@click.option("--export-model", metavar="FOLDER", type=PATH, help="Write the CP-SAT models and level costs.")
@click.option("--detail", is_flag=True, help="Leave nothing out.")
@json_option
def explain(
    words: tuple[str, ...],
    number: int | None,
    why_not: str | None,
    proposal: Path | None,
    export_model: Path | None,
    detail: bool,
    as_json: bool,
) -> None:
    """Say why a player got this opponent and this color.

    With no PLAYER, explain the whole round, or why the next one cannot be paired. In a team event,
    PLAYER may also be a team.
    """
    from swissopt.api import explaining
    from swissopt.reports.json.explanations import explanation_json
    from swissopt.reports.terminal.explanations import explanation_text

    directory, player = optional_directory(words, "PLAYER")
    if why_not is not None and player is None:
        raise misuse(msg("{option} needs a PLAYER: whose opponent it would be.", option=Argument("why_not")))
    if proposal is not None and player is not None:
        raise misuse(msg("{option} judges a whole round, so give no PLAYER.", option=Argument("proposal")))
    outcome = explaining.explain(
        folder_at(directory),
        player,
        round=number,
        why_not=why_not,
        proposal=None if proposal is None else explaining.proposal_in(proposal),
        detail=detail,
        verdict_only=not as_json,
        export_to=export_model,
        progress=lambda players: with_progress(players, msg("Checking causes")),
    )
    if as_json:
        say_json(explanation_json(outcome.value, detail, voice()))
    else:
        show(explanation_text(outcome.value, detail, voice()))
    tell_all(outcome.messages)
    if not isinstance(outcome.value, NoLegalPairingError):  # which lists the next steps itself
        say_next_step(outcome.state.tournament, directory, aside=True)
