"""`run.json`: what a folder's tables were played with, and whether a run may add to them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from swissopt.formats.single_file import write_file
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, msg
from swissopt.research.results.layout import RAW, Label, Layout

ORIGIN = "run.json"

_FORMAT = 2


@dataclass(frozen=True)
class Origin:
    seed: int
    versions: Mapping[str, str]
    layout: Layout | None  # which format 1 did not record
    keep: frozenset[str]


def write_origin(folder: Path, origin: Origin, layout: Layout) -> None:
    record = {
        "format": _FORMAT,
        "scenario": sha256("".join(cell.digest for cell in layout.cells).encode()).hexdigest(),
        "seed": origin.seed,
        "versions": origin.versions,
        "keep": sorted(origin.keep),
        "metrics": layout.metrics,
        "cells": [cell._asdict() for cell in layout.cells],
    }
    write_file(folder / ORIGIN, json.dumps(record, indent=2) + "\n")


def read_origin(folder: Path) -> Origin:
    try:
        record = json.loads((folder / ORIGIN).read_bytes())
        layout = None if record["format"] == 1 else _layout(record)
        keep = frozenset(record.get("keep", ()) & RAW.keys())
        return Origin(record["seed"], record["versions"], layout, keep)
    except (ValueError, TypeError, LookupError):
        raise refusal(f"{folder / ORIGIN} is not a record that this version wrote.") from None


def _layout(record: Mapping[str, Any]) -> Layout:
    if record["format"] != _FORMAT or not record["cells"]:
        raise ValueError(record["format"])
    cells = (Label(str(c["variant"]), dict(c["sweep"]), str(c["digest"])) for c in record["cells"])
    return Layout(tuple(cells), tuple(record["metrics"]))


def refusal(problem: str) -> InputError:
    text = msg(
        "{problem} Name another folder with {out}, or delete this one to start again.",
        problem=problem,
        out=Argument("out"),
    )
    return InputError(text)


def other_scenario(folder: Path, detail: str = "") -> InputError:
    return refusal(
        f"{folder} holds results of another scenario, or of this one before it was changed.{detail}"
    )


def check_origin(folder: Path, found: Origin, wanted: Origin) -> None:
    if found.seed != wanted.seed:
        raise refusal(f"{folder} holds results of seed {found.seed}, not {wanted.seed}.")
    if found.layout and found.versions != wanted.versions:
        raise refusal(f"{folder} holds results of other versions, {json.dumps(found.versions)}.")


def check_cells(folder: Path, played: Sequence[Label], former: Layout, layout: Layout) -> None:
    """A scenario may gain cells, but losing or changing one that was played would lose its results."""
    digests = {cell.digest for cell in layout.cells}
    if played and former.metrics != layout.metrics:
        changed = ", ".join(sorted({*former.metrics} ^ {*layout.metrics})) or "their order"
        raise other_scenario(folder, f" Its metrics differ in {changed}.")
    for cell in played:
        if cell.digest not in digests:
            point = "".join(f", {key} = {text}" for key, text in cell.sweep.items())
            raise other_scenario(folder, f" Its {cell.variant!r}{point} has changed or is gone.")
