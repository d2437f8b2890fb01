"""What cannot be tested under Wine, which scripts/wine.py runs the tests with."""

import os

import pytest

needs_dask = pytest.mark.skipif(
    os.name == "nt" and "WINEPREFIX" in os.environ,
    reason="Dask waits for the clock to give the same time five times, which under Wine it never does",
)
