"""The reference material that lies beside the checkout, where there is any."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference material in ../shared is absent")


def shared_files(pattern):
    """Return the matching files as parameters, or one parameter that skips and says why."""
    if not SHARED.is_dir():
        return [pytest.param(None, marks=needs_shared, id="absent")]
    files = sorted(SHARED.glob(pattern))
    assert files, f"../shared has no {pattern}"
    return [pytest.param(path, id=path.stem) for path in files]
