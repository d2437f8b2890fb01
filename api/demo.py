"""Play the sample tournament through in a folder."""

import random
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from swissopt.director.preparation.demo import play_round, sample_tournament
from swissopt.formats.folder.store import Folder
from swissopt.models.errors import InputError
from swissopt.models.messages import Warn, msg
from swissopt.models.tournament import Tournament


def unused_demo_path() -> Path:
    paths = (Path("swissopt-demo" if n == 1 else f"swissopt-demo-{n}") for n in count(1))
    return next(path for path in paths if not path.exists())


def play_demo(path: Path, seed: int, warn: Warn) -> Iterator[Tournament]:
    """Make the sample folder, and yield the tournament as each round ends."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(msg("{folder} is already in use. Give the demo a new or empty folder.", folder=path))
    sample, dice = sample_tournament(), random.Random(seed)
    folder = Folder.create(path, sample, warn)
    for _ in range(sample.settings.rounds or 0):
        yield folder.change(lambda state: play_round(state, dice)).state.tournament
