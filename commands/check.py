"""`check`: list every inconsistency."""

import sys
from pathlib import Path

import click

from swissopt.commands.console import directory_argument, folder_at, json_option, say, say_json, speller
from swissopt.models.errors import InputError
from swissopt.reports.text import counted


@click.command()
@directory_argument
@click.option("--confirm", is_flag=True, help="First enter every hand edit in corrections.csv.")
@json_option
def check(directory: Path, confirm: bool, as_json: bool) -> None:
    """Check the files, and each round against what was known then.

    The exit code is 3 if there is an error. DIR is the tournament folder, by default the current one.
    """
    from swissopt.director.audit.check import check_folder
    from swissopt.director.audit.corrections import confirm_hand_edits

    folder = folder_at(directory)
    for text in confirm_hand_edits(folder) if confirm else ():
        say(f"Confirmed: {text}", aside=as_json)
    report = check_folder(folder, speller(directory))
    if as_json:
        findings = [finding._asdict() for finding in report.findings]
        say_json({"ok": not report.errors, "reproduced": report.reproduced, "findings": findings})
    else:
        for finding in report.findings:
            say(f"{finding.level.capitalize()}: {finding.text}")
        if report.reproduced:
            rounds = "round" if len(report.reproduced) == 1 else "rounds"
            say(f"Solved again and found as published: {rounds} {', '.join(map(str, report.reproduced))}.")
        say(f"Found {counted(report.errors, 'error') if report.errors else 'no errors'}.")
    if report.errors:
        sys.exit(InputError.exit_code)
