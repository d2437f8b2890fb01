"""The builder of the Windows folder deletes and overwrites files, so it takes no folder that is in use."""

import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[1] / "scripts" / "windows_folder.py"


def test_a_folder_with_other_files_is_refused_and_left_alone(tmp_path):
    (tmp_path / "LICENSE.txt").write_text("mine")
    run = subprocess.run([sys.executable, SCRIPT, tmp_path], capture_output=True, text=True)
    assert run.returncode == 1 and "already in use" in run.stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("LICENSE.txt", "mine")]
