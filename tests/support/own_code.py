"""A researcher's modules on disk, and a notebook's functions."""

import importlib
import sys
from contextlib import contextmanager

from swissopt.research.reading.scenario import load_scenario
from swissopt.research.workers import Work, workers

SMALL = {"rounds": 3, "variants": ["club"], "field": {"players": 8}}
HELPER = "GAP = 100\n\ndef is_wide(a, b):\n    return abs(a - b) > GAP\n"
STUDY = '''
import lab_helper
from swissopt import Criterion

WIDE = Criterion("wide", "", "", ["rating"], lambda a, b: int(lab_helper.is_wide(a.rating, b.rating)))

def wide_games(players, games):
    """Games between players
    far apart.

    More."""
    return sum(map(lab_helper.is_wide, games.white_strength, games.black_strength))

def steep(white, black):
    return (0.8, 0.1, 0.1) if lab_helper.is_wide(white, black) else (0.3, 0.4, 0.3)
'''
BY_NAME = {
    "criterion": {"variants": [{"name": "mine", "levels": ["lab_study:WIDE", "score-groups"]}]},
    "metric": {"metrics": {"wide": "lab_study:wide_games"}},
    "model": {"outcomes": {"model": "lab_study:steep"}},
}
NOTEBOOK = """
from dataclasses import dataclass
from swissopt import Criterion

LIMIT = 150

@dataclass
class Slope:
    scale: float
    def __call__(self, white, black):
        wins = 0.8 / (1 + 10 ** ((black - white) / self.scale))
        return wins, 0.2, 0.8 - wins

def top(count):
    return lambda players, games: players.nsmallest(count, "place").strength.mean()

far = Criterion("far", "", "", ["rating"], lambda a, b: int(abs(a.rating - b.rating) > LIMIT))
scenario = {
    "variants": ["club", {"name": "near", "levels": ["score-groups", far]}],
    "outcomes": {"model": Slope(300)},
    "metrics": {"top": top(3)},
}
"""


def notebook(source):
    """Run a cell, as a notebook does, and return its names."""
    names = {"__name__": "__main__"}
    exec(source, names)
    return names


def write_modules(folder, **sources):
    """Write modules, and forget those imported before, as a new Python would have."""
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    for stale in folder.glob("__pycache__/*"):
        stale.unlink()
    _forget()


def _forget():
    for name in [name for name in sys.modules if name.startswith("lab_")]:
        del sys.modules[name]
    importlib.invalidate_caches()


@contextmanager
def on_path(folder):
    write_modules(folder, lab_helper=HELPER, lab_study=STUDY)
    sys.path.insert(0, str(folder))
    try:
        yield folder
    finally:
        sys.path.remove(str(folder))
        _forget()


def cells(keys):
    return load_scenario(SMALL | keys, print).cells


def played(keys, tournaments=2, jobs=1, scheduler=None, warn=print, after_each=lambda done: None):
    """Return each tournament's values, players and games, without the time that it took."""
    groups, found = [[cell] for cell in cells(keys)], []
    with workers(jobs, scheduler, warn) as play:
        work = Work(groups, 1, frozenset({"players", "games"}))
        for (each,) in play(work, range(tournaments * len(groups))):
            found.append(each._replace(values=each.values | {"solve_seconds": None}))
            after_each(len(found))
    return found
