"""Put Windows' own Python and wheels into a folder, from any system."""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Under Wine 8, Python 3.12 crashes as soon as it asks for the version of Windows.
VERSION = "3.11"
# pip judges environment markers for the machine that it runs on, so it would leave these out.
WINDOWS_ONLY = ["colorama", "tzdata"]


def prepare(*command, env=None):
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, env=env):
        sys.exit("Setting up failed; the lines above say why. Run this again once that is put right.")


def require_programs(*programs):
    for program in programs:
        if not shutil.which(program):
            sys.exit(f"{program} is not installed. Install it, and run this again.")


def pip_install(target, *what):
    for_windows = ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"]
    quietly = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    prepare(sys.executable, "-m", "pip", "install", *quietly, *for_windows, "--target", target, *what)


def requirements(*extras):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    optional = [each for extra in extras for each in project["optional-dependencies"][extra]]
    return project["dependencies"] + optional + WINDOWS_ONLY


def install_python(python, wanted):
    """Install Python and the `wanted` libraries in a folder, unless that is what was installed last."""
    if not (python / "python.exe").exists():
        source = ["--platform", "win-64", "--channel", "conda-forge"]
        prepare("micromamba", "create", "--yes", "--prefix", python, *source, f"python={VERSION}")
    stamp, libraries = python / "requirements.txt", python / "Lib" / "site-packages"
    if not stamp.exists() or stamp.read_text().splitlines() != wanted:
        stamp.unlink(missing_ok=True)
        shutil.rmtree(libraries, ignore_errors=True)
        pip_install(libraries, *wanted)
        stamp.write_text("\n".join(wanted))


def install_checkout(target):
    with tempfile.TemporaryDirectory() as work:
        # A copy is built, because an old build/ in the checkout would bring deleted modules back.
        source = Path(work, "source")
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "tests"))
        pip_install(target, "--no-deps", "--upgrade", source)
