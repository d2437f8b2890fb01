"""A criterion of the user's own is loaded if it is installed, and a folder's code never runs."""

import os
import subprocess
import sys

import pytest

MODULE = """
import pathlib
pathlib.Path({mark!r}).touch()
from swissopt import Criterion
X = Criterion("x", "", "Nothing.", pair_cost=lambda a, b: 0)
"""
SCRIPT = "import swissopt; swissopt.open_tournament('.').standings()"


def folder_naming(tmp_path, criterion):
    folder = tmp_path / "event"
    folder.mkdir()
    (folder / "players.csv").write_text("id,name,rating\n1,Ann,1900\n2,Bob,1800\n")
    (folder / "tournament.toml").write_text('name = "Sent"\nrounds = 1\nrules = "rules.toml"\n')
    (folder / "rules.toml").write_text(f'levels = ["score-groups", "{criterion}"]\n')
    return folder


def plant(path, tmp_path):
    path.write_text(MODULE.format(mark=str(tmp_path / "ran")))


def python(*arguments, cwd, path=None):
    paths = filter(None, [os.environ.get("PYTHONPATH"), path and str(path)])
    env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    return subprocess.run([sys.executable, *arguments], cwd=cwd, env=env, capture_output=True, text=True)


@pytest.mark.parametrize("way", [("-m", "swissopt", "status", "."), ("-c", SCRIPT), ("script.py",)])
def test_no_file_of_the_folder_runs(tmp_path, way):
    """Neither the module that the rules name, nor one that is called like a library."""
    folder = folder_naming(tmp_path, "house:X")
    for name in ("house", "click", "tomllib", "fractions", "msvcrt"):
        plant(folder / f"{name}.py", tmp_path)
    (folder / "script.py").write_text(SCRIPT)
    assert "must be installed or on PYTHONPATH" in python(*way, cwd=folder).stderr
    assert not (tmp_path / "ran").exists()


def test_a_folder_is_no_package_even_below_pythonpath(tmp_path):
    folder = folder_naming(tmp_path, "event.house:X")
    plant(folder / "house.py", tmp_path)
    plant(folder / "__init__.py", tmp_path)
    assert python("-m", "swissopt", "status", "event", cwd=tmp_path, path=tmp_path).returncode == 3
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["venv.__main__:X", "this:s", "tool:X"])
def test_a_module_that_is_not_of_criteria_is_not_imported(tmp_path, name):
    folder = folder_naming(tmp_path, name)
    (tmp_path / "tool.py").write_text("X = print('The tool ran.')")
    done = python("-m", "swissopt", "status", ".", cwd=folder, path=tmp_path)
    assert (done.returncode, done.stdout) == (3, "")
    assert name in done.stderr


@pytest.mark.parametrize("name", ["house:X", "house.games:X"])
def test_a_module_on_pythonpath_is_loaded(tmp_path, name):
    folder = folder_naming(tmp_path, name)
    (tmp_path / "house").mkdir()
    (tmp_path / "house" / "__init__.py").write_text("from .games import X")
    plant(tmp_path / "house" / "games.py", tmp_path)
    (folder / "house.py").write_text("raise SystemExit(9)")
    assert python("-m", "swissopt", "status", ".", cwd=folder, path=tmp_path).returncode == 0
    assert (tmp_path / "ran").exists()


def test_a_script_in_the_folder_still_imports_its_own_modules(tmp_path):
    folder = folder_naming(tmp_path, "half-split")
    plant(folder / "mine.py", tmp_path)
    assert python("-c", "import swissopt, mine", cwd=folder).returncode == 0


def test_the_record_of_a_round_cannot_name_a_file_of_the_folder_either(tmp_path):
    folder = folder_naming(tmp_path, "half-split")
    assert python("-m", "swissopt", "solve-round", ".", cwd=folder).returncode == 0
    record = folder / "rounds" / "01.known.json"
    assert "half-split" in record.read_text()
    record.write_text(record.read_text().replace("half-split", "house:X"))
    plant(folder / "house.py", tmp_path)
    assert "house:X could not be loaded" in python("-m", "swissopt", "explain", ".", "Ann", cwd=folder).stderr
    assert not (tmp_path / "ran").exists()
