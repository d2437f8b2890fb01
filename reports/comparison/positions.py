"""How variants differ on a real position, for a terminal and as a page. Both show the same tables."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from swissopt.formats.single_file import write_file
from swissopt.models.messages import ENGLISH
from swissopt.reports.comparison.page import make_folder
from swissopt.reports.pages.templating import render
from swissopt.reports.text import Column, aligned, printable

Json = Mapping[str, Any]

_TOTALS = {
    "positions": "Positions",
    "same": "Same round",
    "failed": "No legal round",
    "boards": "Boards",
    "other_opponents": "Other opponents",
    "other_colors": "Other colors",
}
_MARKS = {None: "", "opponent": " *", "colors": " ~"}
_LEGEND = (
    "Each variant is set against the round that was played, or else against the first variant that has one. "
    "* marks other opponents, and ~ the same game with other colors. Lower costs are better."
)


class _Block(NamedTuple):
    caption: str
    columns: Sequence[Column] = ()
    notes: Sequence[str] = ()


def positions_text(found: Json) -> str:
    """The rounds, and then the totals, which a terminal thus leaves in view."""
    parts = [printable(f"{found['scenario']}: {found['event']}"), _LEGEND]
    for heading, blocks in [*_rounds(found), _totals(found)]:
        parts.append(printable(heading))
        for caption, columns, notes in blocks:
            lines = [printable(caption), aligned(columns, ENGLISH), *map(printable, notes)]
            parts.append("\n".join(filter(None, lines)))
    return "\n\n".join(parts)


def write_positions(found: Json, scenario_text: str, out: Path) -> Path:
    """Write `report.html` into `out`, and return its path."""
    from importlib.metadata import version

    page = render(
        "position_comparison.html",
        ENGLISH,
        found=found,
        legend=_LEGEND,
        parts=[_totals(found), *_rounds(found)],
        scenario_text=scenario_text,
        version=version("swissopt"),
    )
    make_folder(out)
    write_file(out / "report.html", page)
    return out / "report.html"


def _totals(found: Json) -> tuple[str, list[_Block]]:
    variants = found["variants"]
    counts = [Column(title, [str(v[key]) for v in variants], right=True) for key, title in _TOTALS.items()]
    return "Totals", [_Block("", [Column("Variant", [v["name"] for v in variants]), *counts])]


def _rounds(found: Json) -> Iterator[tuple[str, list[_Block]]]:
    for round_ in found["rounds"]:
        heading = f"Round {round_['round']}" + (f", section {round_['section']}" if round_["section"] else "")
        variants = round_["variants"]
        blocks = [
            _Block(f"{variant['name']} has no legal round:", notes=[f"- {f}" for f in variant["dead_end"]])
            for variant in variants
            if variant["boards"] is None
        ]
        paired = [variant for variant in variants if variant["boards"] is not None]
        if any(board["change"] for variant in paired for board in variant["boards"]):
            blocks += [_boards(round_, found["players"]), *map(_costs, paired)]
        elif len(paired) + (round_["played"] is not None) > 1:
            what = "the same round" if round_["played"] is None else "the round that was played"
            blocks.append(_Block(f"Every {'other ' * bool(blocks)}variant gives {what}."))
        elif paired:
            blocks += [_boards(round_, found["players"]), _costs(paired[0])]
        yield heading, blocks


def _boards(round_: Json, names: Mapping[str, str]) -> _Block:
    rounds = [("Played", round_["played"]), *((v["name"], v["boards"]) for v in round_["variants"])]
    rounds = [(name, boards) for name, boards in rounds if boards is not None]
    count = max(len(boards) for _, boards in rounds)
    shown = [n for n in range(count) if any(b["change"] for _, boards in rounds for b in boards[n : n + 1])]
    shown = shown or list(range(count))

    def cell(board: Json) -> str:
        black = "bye" if board["black"] is None else names[board["black"]]
        return f"{names[board['white']]} - {black}{_MARKS[board['change']]}"

    columns = [
        Column(name, [cell(boards[n]) if n < len(boards) else "" for n in shown]) for name, boards in rounds
    ]
    numbers = Column("Board", [str(n + 1) for n in shown], right=True)
    notes = [f"Boards left out because no variant has a new game there: {count - len(shown)}."]
    return _Block("Board by board, White first:", [numbers, *columns], notes if count > len(shown) else [])


def _costs(variant: Json) -> _Block:
    costs = variant["costs"]
    levels = next(cost["levels"] for cost in costs if cost["of"] == variant["name"])
    columns = [Column("Level", [level["name"] for level in levels])]
    notes = []
    for cost in costs:
        cells = [str(level["cost"]) for level in cost["levels"]] or ["-"] * len(levels)
        columns.append(Column("Played" if cost["of"] is None else cost["of"], cells, right=True))
        whose = "The round that was played" if cost["of"] is None else f"The round of {cost['of']}"
        if cost["faults"]:
            notes.append(f"{whose} breaks a hard constraint. {' '.join(cost['faults'])}")
        elif cost["verdict"] == "later":
            notes.append(f"{whose} comes later in the rules' order ({cost['first_difference']}).")
        elif cost["first_difference"]:
            notes.append(f"{whose} first differs on {cost['first_difference']}.")
    return _Block(f"Costs under {variant['name']}:", columns, notes)
