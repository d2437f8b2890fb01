"""Write a round's CP-SAT models and level costs to a folder, for researchers."""

import json
from collections.abc import Sequence
from pathlib import Path

from swissopt.formats.single_file import write_file
from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.systems.explainer import Explainer


def export_models(explainers: Sequence[Explainer], path: Path) -> int:
    """Write a file for each solve, and `levels.json` to list them. Return the number of models."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(msg("{path} is already in use. Give the models a new or empty folder.", path=path))
    path.mkdir(parents=True, exist_ok=True)
    sections, count = [], 0
    for explainer in explainers:
        if (found := explainer.models()) is None:
            continue
        models = []
        for solved in found.solved:
            count += 1
            name = f"{count:04}.pb.txt"
            write_file(path / name, solved.text)
            models.append({"file": name, "rule": solved.level, "objective": solved.objective})
        costs = [
            {"rule": level.name, "article": level.article, "text": str(level.sentence), "cost": level.cost}
            for level in found.levels
        ]
        sections.append(
            {"section": explainer.section.name, "rules": found.rules, "levels": costs, "models": models}
        )
    index = {"format": 1, "round": explainers[0].round.number if explainers else None, "sections": sections}
    write_file(path / "levels.json", json.dumps(index, indent=2, ensure_ascii=False) + "\n")
    return count
