"""Send cells to another process, which plays them only if it has the same code."""

import pickle
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from swissopt.formats.text import clean
from swissopt.models.errors import InputError
from swissopt.research.own.fingerprints import Import
from swissopt.research.playing.cell import Cell
from swissopt.research.versions import deciding_versions

_own_versions = cache(deciding_versions)


@dataclass(frozen=True)
class Parcel:
    """Cells as bytes, so that a scheduler needs none of their modules, and a worker can check first."""

    versions: dict[str, str]
    imports: tuple[Import, ...]
    cells: bytes

    @classmethod
    def of(cls, cells: Sequence[Cell]) -> "Parcel":
        import cloudpickle  # type: ignore[import-untyped]

        try:
            packed = cloudpickle.dumps(tuple(cells))
        except Exception as error:  # each class refuses in its own way
            raise InputError(
                f"Your functions hold something that cannot be sent to a worker: {clean(str(error))}. "
                "Create it inside the function, or run with one job."
            ) from None
        prints = [code for cell in cells for code in cell.own_code]
        imports = sorted({each for code in prints for each in code.imports})
        return cls(_versions(with_python=bool(prints)), tuple(imports), packed)

    def open(self) -> tuple[Cell, ...]:
        if (here := _versions(with_python="python" in self.versions)) != self.versions:
            raise InputError(
                f"A worker has {here}, but this machine has {self.versions}. "
                "Install the same versions on every machine."
            )
        try:
            for each in self.imports:
                _require_same(each)
            return _unpacked(self.cells)
        except InputError:
            raise
        except ImportError as error:
            raise InputError(f"A worker lacks a module: {error}. Install it on every machine.") from None
        except Exception as error:  # whatever the worker's copy of a module raises
            raise InputError(
                f"A worker could not load your code: {error!r}. Put the same files on every machine."
            ) from None


def _versions(with_python: bool) -> dict[str, str]:
    """A researcher's function travels as bytecode, which only the same Python can run."""
    python = {"python": f"{sys.version_info.major}.{sys.version_info.minor}"}
    return _own_versions() | python if with_python else _own_versions()


@cache
def _require_same(wanted: Import) -> None:
    """One check is enough, since a worker never imports a module again."""
    if not wanted.is_same_here():
        raise InputError(
            f"A worker has another version of your module {wanted.module!r}, or of one that it imports. "
            "Put the same files on every machine, and restart the workers. If the module was edited or "
            "changed after this Python imported it, restart this Python too."
        )


@lru_cache(maxsize=32)
def _unpacked(cells: bytes) -> tuple[Cell, ...]:
    found: tuple[Cell, ...] = pickle.loads(cells)
    return found
