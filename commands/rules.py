"""`rules`: list the rule sets, or print one."""

from pathlib import Path

import click

from swissopt.commands.console import json_option, say, say_json, warn

_SUMMARIES = {
    "club": "The default: equal scores, top half against bottom half, then colors, over the whole round",
    "fide-dutch": "FIDE's Dutch system of 2026",
    "us-chess": "The US Chess rules, with color switches inside the 80- and 200-point limits",
    "matching-dutch": "A best matching in which opponents are half a score group apart",
    "matching-burstein": "A best matching in which opponents are far apart in rank",
    "matching-monrad": "A best matching in which opponents are neighbors in rank",
    "matching-random": "A best matching in which opponents are drawn by lot",
    "matching-random2": "A best matching in which opponents are drawn by lot from opposite halves",
    "round-robin": "Everybody plays everybody, by Berger tables",
    "double-round-robin": "The same twice, with the colors reversed",
    "knockout": "A seeded bracket",
}


@click.command()
@click.argument("name", required=False)
@json_option
def rules(name: str | None, as_json: bool) -> None:
    """List the rule sets, or print the criteria of one.

    NAME is a rule set, or the path of a rules file, which is then checked too.
    """
    from swissopt.formats.settings.rules_file import is_rules_file, read_rules
    from swissopt.reports.terminal.rule_sets import rule_set_json, rule_set_text
    from swissopt.reports.text import Column, aligned
    from swissopt.solver.rules.rule_sets import RULE_SETS
    from swissopt.solver.rules.variants import varied
    from swissopt.systems.registry import system_name

    if name is None:
        if as_json:
            say_json({"rules": [{"name": key, "text": text} for key, text in _SUMMARIES.items()]})
        else:
            say(aligned([Column("Name", list(_SUMMARIES)), Column("Pairs by", list(_SUMMARIES.values()))]))
            say("\nNext, to see the criteria of one:\n  swissopt rules club")
        return
    if is_rules_file(name):
        chosen = varied(read_rules(Path(name), warn).variant)
    elif (name := system_name(name)) in RULE_SETS:
        chosen = RULE_SETS[name]
    else:
        text = f"{_SUMMARIES[name]}. It has a fixed schedule, and so no criteria."
        say_json({"name": name, "text": text}) if as_json else say(text)
        return
    say_json(rule_set_json(chosen)) if as_json else say(rule_set_text(chosen))
