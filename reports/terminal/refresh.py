"""What a rating list changes in the entry list."""

from itertools import groupby

from swissopt.director.ratings.refresh import RefreshPlan
from swissopt.models.messages import Message, Voice, msg
from swissopt.reports.text import Column, aligned


def refresh_table(plan: RefreshPlan, voice: Voice) -> str:
    """A row for each player who changes, and a column for each of the entry list's that does."""
    rows = {who: {c.column: c for c in own} for who, own in groupby(plan.changes, lambda c: (c.id, c.name))}
    columns = [Column(msg("Id"), [who[0] for who in rows]), Column(msg("Name"), [who[1] for who in rows])]
    for column in dict.fromkeys(change.column for change in plan.changes):
        changes = (row.get(column) for row in rows.values())
        columns.append(Column(column, [f"{c.old or '-'} -> {c.new}" if c else "" for c in changes]))
    return aligned(columns, voice)


def refresh_summary(plan: RefreshPlan) -> Message:
    return msg(
        "Players found in the list: {found} of {total}. Entries that change: {changed}.",
        found=plan.found,
        total=plan.found + len(plan.unmatched),
        changed=len({change.id for change in plan.changes}),
    )
