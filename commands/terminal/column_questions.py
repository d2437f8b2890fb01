"""Ask which column of an entry list holds a field."""

import re

import click

from swissopt.commands.terminal.asking import ask
from swissopt.commands.terminal.console import show, voice
from swissopt.formats.intake.mapping import ColumnMapping, Doubt
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, one_of, sentences
from swissopt.reports.terminal.mapping import candidates_table


def settle_at_terminal(doubt: Doubt, mapping: ColumnMapping) -> list[int]:
    offered = sorted(doubt.candidates) or [column.number for column in mapping.columns]
    show(candidates_table([mapping.column(number) for number in offered], voice()), aside=True)
    default = None if doubt.blocking else list(mapping.sources.get(doubt.field, ()))
    hint = msg("Type {numbers}.", numbers=one_of(offered))

    def parse(typed: str) -> list[int]:
        words = re.findall(r"[^\s,;#]+", typed)
        if not words and default is not None:
            return default
        if words == ["0"] and doubt.field != "name":
            return []
        is_countable = len(words) == 1 or (len(words) > 1 and doubt.field == "rating")
        if not is_countable or not set(words) <= set(map(str, offered)):
            raise InputError(hint)
        return list(map(int, words))

    answer = ask(_question(doubt.field, default), parse, hint)
    if answer is None:
        raise click.Abort
    show("", aside=True)
    return answer


def _question(field: str, default: list[int] | None) -> Message:
    return sentences(
        msg("Which column holds `{field}`? Type its number.", field=field),
        msg("Of several numbers, the first column in which a player has a rating counts.")
        if field == "rating"
        else None,
        None if field == "name" else msg("0 is for none."),
        None if default is None else msg("[{number}]", number=default[0] if default else 0),
    )
