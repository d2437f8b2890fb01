"""The prize list for a terminal, and as JSON."""

from swissopt.models.prizes import money
from swissopt.models.tournament import Tournament
from swissopt.reports.text import Column, aligned, printable
from swissopt.scoring.prize_lists import listed
from swissopt.scoring.prizes import Awards


def prizes_table(tournament: Tournament, awards: Awards) -> str:
    rows, settings = awards.rows, tournament.settings
    title = "Provisional prizes" if awards.provisional else "Prizes"
    columns = [
        Column("Section", [row.section for row in rows]),
        Column("Name", [row.name for row in rows]),
        Column("Id", [row.id for row in rows], right=True),
        Column("Cash", [money(row.cash, settings.currency) if row.cash else "" for row in rows], right=True),
        Column("Trophy", [row.trophy for row in rows]),
        Column("Cash from", [listed(row.prizes) for row in rows]),
    ]
    working = [printable(f"- {line}") for line in awards.working if line not in awards.warnings]
    return "\n\n".join(
        [
            printable(f"{settings.name}: {title}" if settings.name else title),
            aligned(column for column in columns if any(column.cells)) if rows else "Nobody has won a prize.",
            *(["\n".join(["Working", *working])] if working else []),
        ]
    )


def prizes_json(awards: Awards) -> dict[str, object]:
    """Scripts depend on these keys, so keys are only ever added."""
    return {
        "cash": {row.id: float(row.cash) for row in awards.rows if row.cash},
        "trophies": {row.id: row.trophy for row in awards.rows if row.trophy},
        "fund": float(awards.fund),
        "unpaid": float(awards.fund - awards.paid),
        "provisional": awards.provisional,
        "working": list(awards.working),
    }
