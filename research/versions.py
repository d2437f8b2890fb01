"""The versions that a comparison's results depend on."""

from importlib.metadata import version


def deciding_versions() -> dict[str, str]:
    """The packages whose version could change a result."""
    return {package: version(package) for package in ("swissopt", "ortools", "numpy")}
