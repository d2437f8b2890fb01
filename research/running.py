"""Run a comparison: play what its folder still lacks, and summarize it."""

import json
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from swissopt.formats.single_file import write_file
from swissopt.models.messages import Warn, verbatim
from swissopt.research.journal import open_journal
from swissopt.research.scenario import Scenario
from swissopt.research.summary import summarize
from swissopt.research.workers import Work, workers


def run_comparison(
    scenario: Scenario,
    out: Path,
    *,
    tournaments: int,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    warn: Warn,
    progress: Callable[[int, int], None],
) -> dict[str, Any]:
    """Return the summary. `progress` hears the rows done and wanted, at the start and after each row."""
    wanted = tournaments * len(scenario.cells)
    with workers(jobs, scheduler, warn) as play_all, open_journal(out, scenario, seed) as journal:
        if journal.count > wanted:
            warn(
                verbatim(
                    f"{out} holds more tournaments. All are kept, and the first {tournaments} are summarized."
                ).as_warning()
            )
        progress(min(journal.count, wanted), wanted)
        with closing(
            play_all(Work([[cell] for cell in scenario.cells], seed), range(journal.count, wanted))
        ) as results:
            for (played,) in results:
                journal.append(played.values)
                progress(journal.count, wanted)
        summary = summarize(scenario, seed, tournaments, journal.rows())
        write_file(out / "summary.json", json.dumps(summary, indent=2) + "\n")
    return summary
