"""A comparison's tables and its summary as DataFrames."""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from swissopt.research.playing.rows import TEXT_COLUMNS
from swissopt.research.results.journal import Journal
from swissopt.research.results.layout import RESULTS, Layout, spelled, unguarded
from swissopt.research.results.summary import KINDS

_OF_A_DIFFERENCE = {
    "mean": "difference",
    "low": "difference_low",
    "high": "difference_high",
    "p": "p",
    "p_holm": "p_holm",
}


def table_frame(journal: Journal, name: str, tournaments: int) -> pd.DataFrame:
    """Both kinds of journal are read from the text of their rows, so their frames are the same."""
    columns, sizes = journal.layout.columns(name), []
    text = io.BytesIO()
    text.write(spelled(columns) + b"\n")
    for block in journal.first(name, tournaments):
        sizes.append(len(block))
        text.writelines(row + b"\n" for row in block)
    text.seek(0)
    texts = [] if name == RESULTS else [column for column in columns if column in TEXT_COLUMNS]
    rows = pd.read_csv(
        text,
        header=0,
        names=list(columns),
        dtype=dict.fromkeys(texts, str),
        keep_default_na=False,
        na_values=[""],
        converters={column: _exact for column in columns if _is_real(name, column)},
        low_memory=False,
    )
    for column in texts:
        rows[column] = rows[column].replace(
            {text: unguarded(text) for text in rows[column].dropna().unique()}
        )
    indexes, cells = np.divmod(np.repeat(np.arange(len(sizes)), sizes), len(journal.layout.cells))
    names = _names(journal.layout).iloc[cells].reset_index(drop=True)
    return pd.concat([pd.DataFrame({"tournament": indexes + 1}), names, rows], axis="columns")


def _is_real(table: str, column: str) -> bool:
    """These columns are floats even in a run where every value happens to be whole."""
    return column != "failed" if table == RESULTS else "score" in column or "strength" in column


def _exact(text: str) -> float:
    """The parser of older versions of pandas can miss a float's last digit."""
    return float(text or "nan")


def _names(layout: Layout) -> pd.DataFrame:
    """A row for each cell. A sweep over numbers gives numbers, ready to be an axis."""
    names = pd.DataFrame([{"variant": cell.variant, **cell.sweep} for cell in layout.cells])
    for key in layout.swept:
        numbers = pd.to_numeric(names[key], errors="coerce")
        if numbers.notna().all():
            names[key] = numbers
    return names


def summary_frame(summary: Mapping[str, Any], layout: Layout) -> pd.DataFrame:
    """A row for each metric of each cell, with the question's metric first."""
    variants = summary["variants"]
    metrics = sorted(variants[0]["metrics"], key=lambda metric: metric != summary["metric"])
    kinds = dict(zip(KINDS, ("", "sweep_") if layout.swept else ("",), strict=False))
    rows = [_summary_row(variant, metric, kinds) for metric in metrics for variant in variants]
    names = pd.concat([_names(layout)] * len(metrics), ignore_index=True)
    return pd.concat([names, pd.DataFrame(rows)], axis="columns")


def _summary_row(variant: Mapping[str, Any], metric: str, kinds: Mapping[str, str]) -> dict[str, object]:
    row: dict[str, object] = {
        "metric": metric,
        "tournaments": variant["tournaments"],
        "failed": variant["failed"],
    }
    row |= {key: _number(variant["metrics"][metric][key]) for key in ("mean", "low", "high")}
    for kind, prefix in kinds.items():
        difference = variant[kind].get(metric, {})
        point = ", ".join(f"{key}={text}" for key, text in difference.get("against_sweep", {}).items())
        row[f"{prefix}against"] = point or difference.get("against")
        row |= {prefix + column: _number(difference.get(key)) for key, column in _OF_A_DIFFERENCE.items()}
        row[f"{prefix}survives"] = difference.get("survives", False)
    return row


def _number(value: float | None) -> float:
    return np.nan if value is None else value
