"""What an import adds and changes, for the director to read before it is saved."""

from collections.abc import Iterator

from swissopt.director.importing.plan import ImportPlan
from swissopt.formats.sheets.cells import byes_text
from swissopt.models.messages import Message, Voice, msg
from swissopt.reports.text import Column, aligned


def import_tables(plan: ImportPlan, voice: Voice) -> Iterator[str]:
    """Yield a headed table for each part of the plan that has somebody in it."""
    parts = (
        (msg("New entries:"), _added(plan)),
        (msg("Changes:"), _updated(plan)),
        (msg("Not in the list, and still entered:"), _unlisted(plan)),
    )
    for heading, columns in parts:
        if shown := [column for column in columns if any(column.cells)]:
            yield f"{voice.say(heading)}\n{aligned(shown, voice)}\n"


def import_totals(plan: ImportPlan) -> Message:
    return msg(
        "New: {added}. Changed: {updated}. Unchanged: {unchanged}. Skipped: {skipped}.",
        added=len(plan.added),
        updated=len(plan.updated),
        unchanged=len(plan.unchanged),
        skipped=len(plan.skipped),
    )


def _added(plan: ImportPlan) -> list[Column]:
    return [
        Column(msg("Id"), [player.id for player in plan.added], right=True),
        Column(msg("Name"), [player.name for player in plan.added]),
        Column(msg("Rating"), [str(player.rating or "") for player in plan.added], right=True),
        Column(msg("Section"), [player.section for player in plan.added]),
        Column(msg("First round"), [str(player.first_round) for player in plan.added], right=True),
        Column(msg("Byes"), [byes_text(player.byes) for player in plan.added]),
    ]


def _updated(plan: ImportPlan) -> list[Column]:
    rows = [(update.player, change) for update in plan.updated for change in update.changes]
    return [
        Column(msg("Id"), [player.id for player, _ in rows], right=True),
        Column(msg("Name"), [player.name for player, _ in rows]),
        Column(msg("Column"), [change.column for _, change in rows]),
        Column(msg("Before"), [change.before for _, change in rows]),
        Column(msg("After"), [change.after for _, change in rows]),
    ]


def _unlisted(plan: ImportPlan) -> list[Column]:
    return [
        Column(msg("Id"), [player.id for player in plan.unlisted], right=True),
        Column(msg("Name"), [player.name for player in plan.unlisted]),
    ]
