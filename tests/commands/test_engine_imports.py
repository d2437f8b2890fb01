"""What the engine loads before it pairs."""

import subprocess
import sys


def test_reading_a_file_and_deriving_a_position_do_not_load_pandas():
    program = (
        "import sys, swissopt.commands.trf_engine.next_round, swissopt.models.features;"
        "print('pandas' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.strip() == "False"
