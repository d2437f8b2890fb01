"""A cell's digest changes with the researcher's code and what it reads, and with nothing else."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.own_code import BY_NAME, HELPER, NOTEBOOK, cells, notebook, on_path, played, write_modules

from swissopt.research.own.fingerprints import fingerprint


@pytest.fixture
def folder(tmp_path):
    with on_path(tmp_path):
        yield tmp_path


def digest(source):
    return fingerprint(notebook(source)["f"]).digest


@pytest.mark.parametrize(
    "source",
    [
        "f = lambda: @",
        "K = @\nf = lambda: [K for _ in 'a']",
        "f = (lambda k: lambda: k)(@)",
        "def f(k=@): pass",
        "def f(*, k=@): pass",
        "def g(): return f() + @\ndef f(): return g()",
        "K = {'a': [{@, 'b'}]}\nK['self'] = K\nf = lambda: K",
        "import functools\nf = functools.partial(lambda k: k, @)",
        "import functools\ng = functools.cache(lambda: @)\nf = lambda: g()",
        "import numpy as np\nK = np.zeros(5000)\nK[2500] = @\nf = lambda: K",
        "import numpy as np\nf = np.vectorize(lambda x: @)",
        "import pandas as pd\nK = pd.DataFrame({'a': [@], 'b': ['x']})\nf = lambda: K",
        "import pandas as pd\nK = pd.DataFrame({'a': [0]}, index=[@])\nf = lambda: K",
        "import math\ng = [0, math.sin, math.cos][@]\nf = lambda: g(1)",
        "import threading\nL = threading.Lock()\nf = lambda: (L, @)",
        "class C:\n def __call__(self): return @\nf = C()",
        "class C:\n k = @\nf = lambda: C.k",
        "class C:\n lambda_ = @\nf = lambda: C.lambda_",
        "class C:\n @@property\n def k(self): return @\nclass D(C): pass\nf = D()",
        "class C:\n def m(self): return self.k\nc = C()\nc.k = @\nf = c.m",
        "import enum\nclass E(enum.Enum):\n A = @\nf = lambda: E.A.value",
    ],
)
def test_a_digest_follows_the_code_and_what_it_reads(source):
    one, two = (source.replace("@@", "$").replace("@", k).replace("$", "@") for k in "12")
    assert digest(one) == digest(f"\n\nunread = 5\n{one}") != digest(two)


def test_a_notebooks_digests_are_the_same_in_another_process():
    script = (
        "from support.own_code import *\n"
        "names = notebook(NOTEBOOK.replace('> LIMIT', \"> LIMIT and a.rating not in {'x', 'y', 'z'}\"))\n"
        "said = ' '.join(cell.digest for cell in cells(names['scenario']))\n"
    )
    path = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
    environment = os.environ | {"PYTHONPATH": path, "PYTHONHASHSEED": "7"}
    there = subprocess.check_output(
        [sys.executable, "-c", f"{script}print(said)"], env=environment, text=True
    )
    assert there.strip() == notebook(script)["said"]


def test_using_a_notebooks_objects_leaves_their_digests():
    scenario = notebook(NOTEBOOK)["scenario"]
    before = [cell.digest for cell in cells(scenario)]
    played(scenario, tournaments=1)
    assert [cell.digest for cell in cells(scenario)] == before


@pytest.mark.parametrize("kind", BY_NAME)
def test_a_digest_follows_a_module_that_the_named_one_imports(folder, kind):
    first = cells(BY_NAME[kind])[0].digest
    write_modules(folder, lab_helper=HELPER)
    assert cells(BY_NAME[kind])[0].digest == first
    write_modules(folder, lab_helper=HELPER.replace("100", "200"))
    assert cells(BY_NAME[kind])[0].digest != first


@pytest.mark.parametrize(
    "source",
    [
        "import lab_helper\nf = lambda: lab_helper.is_wide(1, 2)",
        "from lab_helper import is_wide\nf = lambda: is_wide(1, 2)",
        "def f():\n from lab_helper import GAP\n return GAP",
        "def f():\n import lab_study\n return lab_study.steep(1, 2)",
    ],
)
def test_an_edited_module_differs_both_before_and_after_it_is_imported_again(folder, source):
    """In between, the old code runs, so its results must not pass for the new code's."""
    first = digest(source)
    (folder / "lab_helper.py").write_text(HELPER.replace("100", "2000"), encoding="utf-8")
    stale = digest(source)
    importlib.reload(sys.modules["lab_helper"])
    assert len({first, stale, digest(source)}) == 3


def test_other_variants_and_names_leave_a_cells_digest():
    scenario = notebook(NOTEBOOK)["scenario"]
    club, near = cells(scenario)
    (alone,) = cells(scenario | {"variants": [{"name": "renamed", "rules": "club"}]})
    assert alone.digest == club.digest != near.digest


def test_cells_share_games_only_if_they_differ_in_tiebreaks_alone():
    variants = ["club", {"name": "b", "tiebreaks": ["SB"]}, {"name": "c", "pattern": "fold"}]
    a, b, c = cells({"variants": variants})
    assert a.games_key == b.games_key != c.games_key
    assert a.digest != b.digest
