"""`rules`: list the rule sets, or print one."""

import click

from swissopt.commands.terminal.console import json_option, say, say_json, say_next, show, voice, warn
from swissopt.models.messages import action, msg


@click.command()
@click.argument("name", required=False)
@json_option
def rules(name: str | None, as_json: bool) -> None:
    """List the rule sets, or print the criteria of one.

    NAME is a rule set, or the path of a rules file, which is then checked too.
    """
    from swissopt.api.rules import rules_named, systems
    from swissopt.reports.terminal.rule_sets import rules_json, rules_text, systems_json, systems_text

    if name is not None:
        chosen = rules_named(name, warn)
        say_json(rules_json(chosen)) if as_json else say(rules_text(chosen, voice()))
    elif as_json:
        say_json(systems_json(systems()))
    else:
        show(systems_text(systems(), voice()))
        say_next(msg("Next, to see the criteria of one:"), action("rules", name=systems()[0].name))
