"""`report`: write the pages for the wall."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from swissopt.commands.terminal.console import (
    PATH,
    directory_argument,
    folder_at,
    note,
    page_voice,
    say,
    tell_all,
    warn,
    with_progress,
)
from swissopt.commands.terminal.operands import section_option
from swissopt.models.errors import SwissoptError
from swissopt.models.messages import Argument, Message, msg

if TYPE_CHECKING:
    from swissopt.api.publishing import Draft, Progress
    from swissopt.reports.pages.why_views import Seats


@click.command()
@directory_argument
@click.option(
    "--round", "number", metavar="N", type=click.IntRange(min=1), help="The round. By default the latest."
)
@click.option("--output", metavar="FILE", type=PATH, help="Write this .html file in place of report.html.")
@click.option("--crosstable", metavar="FILE", type=PATH, help="Also write the crosstable, as .csv or .xlsx.")
@click.option(
    "--why/--no-why", default=None, help="Give the reasons for each board. By default, up to 400 players."
)
@section_option
def report(
    directory: Path,
    number: int | None,
    output: Path | None,
    crosstable: Path | None,
    why: bool | None,
    section: str | None,
) -> None:
    """Write pairings, slips, standings and more as a page to print.

    The page is report.html in DIR, the tournament folder, which is by default the current one.
    """
    from swissopt.api import publishing, wall

    folder = folder_at(directory)
    with wall.rewriting(folder, output, section):
        _, draft, lacking = publishing.draft_report(
            folder, output, round=number, crosstable=crosstable, section=section
        )
        publishing.publish(draft, page_voice())
        _say_path(draft)
        if crosstable:
            publishing.publish_crosstable(draft.report.wall, crosstable, page_voice())
            say(msg("Crosstable: {path}", path=crosstable.resolve()))
    if why is not False:
        tell_all(lacking)
    if draft.report.wants_reasons(why):
        note(msg("It can be printed now. Adding the reasons for each board; reload the page when this ends."))
        _add_reasons(draft)
    elif draft.report.explainers and why is None:
        note(
            msg(
                "With so many players, the reasons for each board take a while. {argument} adds them.",
                argument=Argument("why", True),
            )
        )


def update_report(directory: Path, aside: bool = False, why: bool = False) -> None:
    """Rewrite the folder's report after a step that is already saved, and that must not seem to fail."""
    from swissopt.api import wall

    try:
        with wall.WallPage(directory).rewriting():
            draft = write_quietly(directory)
        if draft.report.wants_reasons(why):
            _add_reasons(draft)
    except Exception as error:
        warn(wall.out_of_date(reason_for(error)))
    else:
        _say_path(draft, aside)


def write_quietly(directory: Path) -> "Draft":
    """The step that changed the folder has just read its files, and has given their warnings."""
    from swissopt.api import publishing
    from swissopt.formats.folder.store import Folder

    draft = publishing.draft_report(Folder(directory, lambda warning: None)).value
    publishing.publish(draft, page_voice())
    return draft


def reason_for(error: Exception) -> Message:
    if isinstance(error, SwissoptError):
        return error.message
    return msg("This is a fault in swissopt: {error}.", error=repr(error))


def explain_page(draft: "Draft", progress: "Progress") -> tuple[Message, ...]:
    """Add the reasons. The page is free for newer results while they are solved, and is locked only then."""
    from swissopt.api.publishing import add_reasons
    from swissopt.api.wall import WallPage

    with ExitStack() as stack:

        def then_lock(seats: Sequence["Seats"]) -> Iterator["Seats"]:
            yield from progress(seats)
            if draft.path:
                stack.enter_context(WallPage(draft.path.parent).locked())

        return add_reasons(draft, page_voice(), then_lock)


def _add_reasons(draft: "Draft") -> None:
    label = msg("Explaining the boards")
    tell_all(explain_page(draft, lambda seats: with_progress(seats, label)))


def _say_path(draft: "Draft", aside: bool = False) -> None:
    if draft.path:
        say(msg("Report, to open in a browser and print: {path}", path=draft.path.resolve()), aside)
