"""`explain`: say why a round was paired as it was."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from swissopt.commands.console import (
    PATH,
    folder_at,
    json_option,
    note,
    say,
    say_json,
    say_next_step,
    with_progress,
)
from swissopt.commands.operands import optional_directory

if TYPE_CHECKING:
    from swissopt.director.inquiries import RoundInquiry
    from swissopt.models.tournament import Tournament

_DEPARTURES = 30  # that get a cause without --detail, since each takes a solve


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

    With no PLAYER, explain the whole round, or why the next one cannot be paired.
    """
    from swissopt.director.audit.records import reading
    from swissopt.director.inquiries import RoundInquiry
    from swissopt.reports.json.explanations import dead_end_json
    from swissopt.systems.length import refuse_if_scheduled
    from swissopt.systems.registry import scheduled
    from swissopt.systems.swiss.dead_end import DeadEndError

    directory, player = optional_directory(words, "PLAYER")
    if why_not is not None and player is None:
        raise click.UsageError("--why-not needs a PLAYER: whose opponent it would be.")
    if proposal is not None and player is not None:
        raise click.UsageError("--proposal judges a whole round, so give no PLAYER.")
    folder = folder_at(directory)
    try:
        with reading(folder) as tournament:
            if proposal is not None or export_model is not None:
                refuse_if_scheduled(tournament, "there is no proposal to judge and no model to export")
            if scheduled(tournament.settings.rules):
                _explain_scheduled(tournament, number, player, why_not, as_json)
                say_next_step(tournament, directory, aside=True)
                return
            if (player, number, proposal, export_model) == (None,) * 4:
                _raise_any_dead_end(tournament)
            inquiry = RoundInquiry(folder, tournament, number)
    except DeadEndError as error:
        if player is not None or proposal is not None or export_model is not None:
            raise
        say_json(dead_end_json(error)) if as_json else say(str(error))
        return
    if player is not None:
        _explain_player(inquiry, tournament, player, why_not, detail, as_json)
    elif proposal is not None:
        _judge(inquiry, proposal, detail, as_json)
    else:
        _explain_round(inquiry, detail, as_json)
    if export_model is not None:  # last, so that a refused question leaves no files
        from swissopt.reports.exports.models import export_models

        count = export_models(inquiry.explainers(), export_model)
        note(f"Wrote {count} models and levels.json to {export_model}.")
    say_next_step(tournament, directory, aside=True)


def _explain_scheduled(
    tournament: "Tournament", number: int | None, who: str | None, rival: str | None, as_json: bool
) -> None:
    from swissopt.director.entries.lookup import find_opponent, find_player
    from swissopt.systems.prearranged import ScheduledRound

    round_ = ScheduledRound(tournament, number)
    if who is None:
        text, answer = round_.overview()
    elif rival is None:
        text, answer = round_.why(find_player(tournament, who).id)
    else:
        text, answer = round_.why_not(find_player(tournament, who).id, find_opponent(tournament, rival))
    say_json(answer) if as_json else say(text)


def _raise_any_dead_end(tournament: "Tournament") -> None:
    from contextlib import suppress

    from swissopt.director.progress import require_pairable
    from swissopt.models.errors import InputError, LimitError, OutOfTurnError
    from swissopt.systems.planning import plan_round

    with suppress(InputError, LimitError, OutOfTurnError):
        require_pairable(tournament)
        plan_round(tournament)


def _explain_player(
    inquiry: "RoundInquiry",
    tournament: "Tournament",
    text: str,
    rival: str | None,
    detail: bool,
    as_json: bool,
) -> None:
    from swissopt.director.entries.lookup import find_opponent, find_player
    from swissopt.reports.json.explanations import why_json, why_not_json
    from swissopt.reports.terminal import explanations

    player = find_player(tournament, text).id
    explainer = inquiry.explainer_of(player)
    if rival is None:
        why = explainer.why(player)
        if as_json:
            say_json(why_json(explainer, why, detail))
        else:
            say(explanations.why_text(explainer, why, detail))
        return
    other = find_opponent(tournament, rival)
    answer = inquiry.why_not(player, other)
    if as_json:
        found = {"opponent": other, **why_not_json(answer)}
        say_json({**why_json(explainer, explainer.why(player), detail), "why_not": found})
    else:
        say(explanations.why_not_text(explainer, answer, detail))


def _judge(inquiry: "RoundInquiry", path: Path, detail: bool, as_json: bool) -> None:
    from swissopt.commands.console import warn
    from swissopt.formats.roster import Roster
    from swissopt.formats.sheets.round_file import parse_round
    from swissopt.formats.text import read_bytes
    from swissopt.reports.json.explanations import why_not_json
    from swissopt.reports.terminal.explanations import why_not_text

    number = inquiry.round.number
    proposal = parse_round(read_bytes(path), str(path), number, Roster(inquiry.before.players), warn).round
    answers = [(explainer, explainer.judge(proposal)) for explainer in inquiry.explainers()]
    if as_json:
        sections = [{"section": e.section.name, **why_not_json(answer)} for e, answer in answers]
        say_json({"round": number, "sections": sections})
        return
    for explainer, answer in answers:
        heading = f"Section {explainer.section.name}\n" if explainer.section.name else ""
        say(heading + why_not_text(explainer, answer, detail))


def _explain_round(inquiry: "RoundInquiry", detail: bool, as_json: bool) -> None:
    from swissopt.reports.json.explanations import section_json
    from swissopt.reports.terminal.explanations import round_text
    from swissopt.solver.explain.overview import departures

    found = [
        (
            e,
            departures(e.opponents, None if detail else _DEPARTURES, with_progress)
            if e.best is not None
            else [],
        )
        for e in inquiry.explainers()
    ]
    if as_json:
        say_json({"round": inquiry.round.number, "sections": [section_json(*each) for each in found]})
    else:
        say("\n\n".join(round_text(*each) for each in found) or f"Round {inquiry.round.number} has no games.")
