"""scripts/try.py gets a user from a Python that cannot work to one that can."""

import importlib.util
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture
def script(tmp_path):
    """The script, with its environment in an empty folder and its commands noted instead of run."""
    spec = importlib.util.spec_from_file_location("try_script", ROOT / "scripts" / "try.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.VENV, module.SCRIPTS, module.PYTHON = tmp_path, tmp_path, tmp_path / "python"
    module.commands = []
    module.prepare = lambda *command: module.commands.append(command)
    return module


@pytest.mark.parametrize("minor", [9, 10, 15])
def test_a_wrong_python_is_told_the_versions_and_a_way_to_get_one(script, monkeypatch, minor):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as refusal:
        patch.setattr(sys, "version_info", (3, minor, 0))
        script.main(["demo"])
    assert f"needs Python 3.11 to 3.14, and this is Python 3.{minor}." in refusal.value.code
    assert "uv run --no-project --python 3.14 " in refusal.value.code
    assert script.commands == []


def test_a_working_environment_serves_whichever_python_runs_the_script(script, monkeypatch):
    (script.SCRIPTS / "pip").touch()
    script.PYTHON = Path(sys.executable)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 15, 0))
        script.install(for_tests=False)
    assert [command[2] for command in script.commands] == ["pip"]


def test_the_script_and_the_package_name_the_same_versions(script):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["requires-python"] == f">=3.{script.OLDEST_PYTHON[1]},<3.{script.NEWEST_PYTHON[1] + 1}"
